#include "audio/mixer.hpp"

#include "math/vec.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr int pause_fade = audio::blocks_per_second / 30;
constexpr int tune_fade = audio::blocks_per_second * 2 / 5;

// Scaling by a power of two is exact, so the rounding mode plays no part.
int share_of(float value, int lowest = 0) {
    return std::clamp(floor_to_int(value * audio::unity), lowest, audio::unity);
}

int pan_of(float pan) {
    return share_of(pan, -audio::unity);
}

int volume_of(float setting) {
    return audio::scale(share_of(setting), share_of(setting));
}

} // namespace

Mixer::Mixer(const Assets& assets) : bank_(std::make_shared<const SoundBank>(assets)) {}

void Mixer::play(std::string_view sound, float pan) {
    if (const audio::Score* score = bank_->sound(SoundBank::shared_set, sound)) {
        interface_.play(*score, pan_of(pan));
    }
}

void Mixer::play_cue(std::string_view game, std::string_view sound, float pan) {
    if (const audio::Score* score = bank_->sound(game, sound)) {
        cues_.play(*score, pan_of(pan));
    }
}

void Mixer::play_tune(std::string_view tune) {
    cues_.stop();
    engine_.stop();
    set_ambience(SoundBank::shared_set, tune, "", 0);
}

void Mixer::set_ambience(std::string_view game, std::string_view tune, std::string_view engine,
                         float speed) {
    wanted_tune_ = bank_->tune(game, tune);
    const audio::Score* sound = bank_->sound(game, engine);
    if (sound != engine_sound_) {
        engine_sound_ = sound;
        engine_.release();
        if (sound != nullptr) {
            engine_.hold(*sound);
        }
    }
    engine_.set_speed(sound != nullptr ? share_of(speed) : 0);
}

void Mixer::set_volumes(float music, float effects) {
    music_.set_volume(volume_of(music));
    for (audio::Channel* channel : {&cues_, &engine_, &interface_}) {
        channel->set_volume(volume_of(effects));
    }
}

void Mixer::make_block() {
    const bool changing = tune_ != wanted_tune_;
    if (changing && (tune_ == nullptr || music_.faded())) {
        music_.stop();
        tune_ = wanted_tune_;
        if (tune_ != nullptr) {
            music_.play(*tune_);
        }
    }
    for (audio::Channel* channel : {&music_, &cues_, &engine_}) {
        if (paused_) {
            channel->fade_out(pause_fade);
        } else {
            channel->fade_in(pause_fade);
        }
    }
    if (tune_ != wanted_tune_ && !paused_) {
        music_.fade_out(tune_fade);
    }

    audio::Bus bus;
    for (audio::Channel* channel : {&music_, &cues_, &engine_, &interface_}) {
        channel->render(bus);
    }
    master_.process(bus, block_);
    block_used_ = 0;
}

void Mixer::mix(std::span<std::int16_t> samples) {
    while (!samples.empty()) {
        if (block_used_ == block_.size()) {
            make_block();
        }
        const std::size_t count = std::min(samples.size(), block_.size() - block_used_);
        std::copy_n(&block_[block_used_], count, samples.begin());
        block_used_ += count;
        samples = samples.subspan(count);
    }
}

} // namespace halfspace
