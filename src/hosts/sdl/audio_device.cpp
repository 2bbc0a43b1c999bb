#include "sdl/audio_device.hpp"

#include "audio/units.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdio>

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
    SDL_AudioSpec format{};
    format.freq = sample_rate;
    format.format = AUDIO_S16SYS;
    format.channels = 2;
    format.samples = period;
    if (started_) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    }
    if (device_ == 0) {
        std::fprintf(stderr, "halfspace: playing without sound: %s\n", SDL_GetError());
    } else {
        SDL_PauseAudioDevice(device_, 0);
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

void AudioDevice::feed(const std::function<void(std::span<std::int16_t>)>& mix) {
    if (device_ == 0) {
        return;
    }
    // Keep a period more than was lately needed. After a stall the queue shrinks again, slowly.
    const auto left = static_cast<int>(SDL_GetQueuedAudioSize(device_) / frame_bytes);
    appetite_ = std::max(appetite_ - 1, queued_ - left);
    const int periods = (appetite_ + period - 1) / period + 1;
    queued_ = std::max(left, std::clamp(periods * period, shortest_queue, longest_queue));

    const auto frames = static_cast<std::uint32_t>(queued_ - left);
    if (frames > 0) {
        mix(std::span(samples_).first(2 * frames));
        SDL_QueueAudio(device_, samples_.data(), frames * frame_bytes);
    }
}

} // namespace halfspace
