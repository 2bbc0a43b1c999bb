// The loudspeakers.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace halfspace {

/// SDL's sound output. Samples are queued from the caller's thread, so the mixer needs no lock.
/// With no device it says so on stderr, once, and stays silent. Make it after the Window.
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
    bool started_ = false;
    std::uint32_t device_ = 0;
    std::vector<std::int16_t> samples_;
    /// In frames: how many were queued after the last call, and the most that the device has
    /// lately taken between two calls.
    int queued_ = 0;
    int appetite_ = 0;
};

} // namespace halfspace
