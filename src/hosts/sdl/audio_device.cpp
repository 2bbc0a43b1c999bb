#include "sdl/audio_device.hpp"

#include "audio/units.hpp"
#include "content/brand.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace halfspace {
namespace {

// In frames: what the device takes at a time, and the bounds of the queue.
constexpr int period = 512;
constexpr int shortest_queue = 3 * period;
constexpr int longest_queue = 12 * period;
constexpr std::uint32_t frame_bytes = 2 * sizeof(std::int16_t);

} // namespace

AudioDevice::AudioDevice()
    : started_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0), samples_(2 * longest_queue) {
    if (started_) {
        open();
    }
    if (device_ == 0) {
        std::fprintf(stderr, "%s: playing without sound: %s\n", brand().name, SDL_GetError());
    }
}

AudioDevice::~AudioDevice() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
    if (started_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void AudioDevice::open() {
    SDL_AudioSpec format{};
    format.freq = sample_rate;
    format.format = AUDIO_S16SYS;
    format.channels = 2;
    format.samples = period;
    known_devices_ = SDL_GetNumAudioDevices(0);
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    queued_ = 0;
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

// Not every driver tells of a new device, so it is also looked for. That can take longer than a
// frame, and so is done ever more seldom.
void AudioDevice::reopen_if_needed() {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    if (device_ != 0 && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
        wait_ = 250ms;
        next_try_ = now + wait_;
    }
    if (started_ && device_ == 0 &&
        (now >= next_try_ || SDL_GetNumAudioDevices(0) != known_devices_)) {
        open();
        if (now >= next_try_) {
            wait_ = std::min<Clock::duration>(2 * wait_, 8s);
            next_try_ = now + wait_;
        }
    }
}

void AudioDevice::feed(const std::function<void(std::span<std::int16_t>)>& mix) {
    reopen_if_needed();
    if (device_ == 0) {
        return;
    }
    // Keep a period more than was lately needed. After a stall the queue shrinks again, slowly.
    const auto left = static_cast<int>(SDL_GetQueuedAudioSize(device_) / frame_bytes);
    peak_demand_ = std::max(peak_demand_ - 1, queued_ - left);
    const int periods = (peak_demand_ + period - 1) / period + 1;
    queued_ = std::max(left, std::clamp(periods * period, shortest_queue, longest_queue));

    const auto frames = static_cast<std::uint32_t>(queued_ - left);
    if (frames > 0) {
        mix(std::span(samples_).first(2 * frames));
        SDL_QueueAudio(device_, samples_.data(), frames * frame_bytes);
    }
}

} // namespace halfspace
