// SDL's sound output. Samples are queued from the caller's thread, so the mixer needs no lock: make
// an AudioDevice after the Window, and feed() it once a frame.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace halfspace {

/// The default device. With none it says so on stderr, once, and stays silent until one is plugged
/// in. When its device goes, as a headset may, it takes the next.
class AudioDevice {
public:
    AudioDevice();
    ~AudioDevice();
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;

    /// Tops up the queue with as many samples as it needs from `mix`, such as Mixer::mix. Call it
    /// once a frame. The queue holds about 32 ms, or up to 128 ms while calls are far apart.
    void feed(const std::function<void(std::span<std::int16_t>)>& mix);

private:
    using Clock = std::chrono::steady_clock;

    void open();
    void reopen_if_needed();

    bool started_ = false;
    std::uint32_t device_ = 0;
    /// How many devices SDL knew of at the last try.
    int known_devices_ = 0;
    /// After a loss: when to try again, and how long to wait if that fails.
    Clock::time_point next_try_ = Clock::time_point::max();
    Clock::duration wait_{};
    std::vector<std::int16_t> samples_;
    /// In frames: how many were queued after the last call, and the most that the device has
    /// lately taken between two calls.
    int queued_ = 0;
    int peak_demand_ = 0;
};

} // namespace halfspace
