// The mixer in a save state, where it always has the same size.
// Loaded numbers are held to ranges in which no sum can overflow.
#include "audio/mixer.hpp"
#include "math/lists.hpp"
#include "world/archive.hpp"

#include <algorithm>

namespace halfspace {
namespace audio {
namespace {

// Far above anything that real sounds reach.
constexpr int loudest_filter = 4 * full_scale;
constexpr int loudest_bus = 256 * full_scale;

void serialize_level(Archive& archive, int& value, int least, int most) {
    archive.number(value, INT32_MIN, INT32_MAX);
    value = archive.loading() ? std::clamp(value, least, most) : value;
}

void serialize_wide(Archive& archive, std::int64_t& value, std::int64_t least, std::int64_t most) {
    auto bits = static_cast<std::uint64_t>(value);
    archive.bits(bits);
    value = archive.loading() ? std::clamp(static_cast<std::int64_t>(bits), least, most) : value;
}

void serialize_signal(Archive& archive, std::span<int> samples) {
    if (archive.loading()) {
        archive.read_words(samples.size(), [samples](std::size_t index, std::uint32_t word) {
            samples[index] = std::clamp(static_cast<int>(word), -loudest_bus, loudest_bus);
        });
    } else {
        archive.write_words(samples.size(), [samples](std::size_t index) {
            return static_cast<std::uint32_t>(samples[index]);
        });
    }
}

// As its place in a list, from 1, or 0 for null.
template <class Item>
void serialize_pointer(Archive& archive, const Item*& pointer, std::span<const Item* const> all) {
    std::size_t place =
        pointer != nullptr && !archive.loading() ? position_of(pointer, all) + 1 : 0;
    archive.number(place, 0, all.size());
    pointer = place == 0 ? nullptr : all[place - 1];
}

} // namespace

void Voice::serialize(Archive& archive, const SoundBank& bank) {
    serialize_pointer(archive, note_.patch, bank.patches());
    // A free voice takes the same room, so that nothing after it moves when a note ends.
    serialize_pointer(archive, score_, bank.scores());
    serialize_level(archive, note_.length, endless, INT32_MAX);
    serialize_level(archive, note_.pitch, -1024 * semitone, 1024 * semitone);
    serialize_level(archive, note_.volume, 0, 16 * unity);
    serialize_level(archive, note_.pan, -4 * unity, 4 * unity);
    serialize_wide(archive, age_, 0, UINT32_MAX);
    for (int* share : {&level_, &release_level_}) {
        serialize_level(archive, *share, 0, unity);
    }
    for (int* blocks : {&release_length_, &release_age_}) {
        serialize_level(archive, *blocks, 0, INT32_MAX / 2);
    }
    archive.flag(cut_);
    for (std::uint32_t* turning : {&phase_, &modulator_phase_, &noise_}) {
        archive.bits(*turning);
    }
    for (std::array<int, 2>* poles : {&lowpass_, &highpass_}) {
        for (int& pole : *poles) {
            serialize_level(archive, pole, -loudest_filter, loudest_filter);
        }
    }
    for (int* gain : {&left_gain_, &right_gain_, &echo_gain_}) {
        serialize_level(archive, *gain, -16 * unity, 16 * unity);
    }
}

void Channel::serialize(Archive& archive, const SoundBank& bank) {
    for (Voice& voice : voices_) {
        voice.serialize(archive, bank);
    }
    for (Playhead& playhead : playheads_) {
        serialize_pointer(archive, playhead.score, bank.scores());
        serialize_level(archive, playhead.time, 0, INT32_MAX / 2);
        archive.number(playhead.next_note, 0,
                       playhead.score != nullptr ? playhead.score->notes.size() : 0);
        serialize_level(archive, playhead.pan, -unity, unity);
    }
    archive.bits(notes_started_);
    for (int* share : {&volume_, &wanted_volume_, &speed_, &wanted_speed_, &fade_}) {
        serialize_level(archive, *share, 0, unity);
    }
    serialize_level(archive, intensity_, 1, max_intensity);
    serialize_level(archive, fade_slope_, -unity, unity);
}

void Master::serialize(Archive& archive) {
    serialize_signal(archive, echo_line_);
    archive.number(echo_position_, 0, echo_line_.size() - 1);
    archive.require(echo_position_ % block_frames == 0);
    serialize_level(archive, echo_tone_, -loudest_bus, loudest_bus);
    constexpr std::int64_t furthest = std::int64_t{loudest_bus} << 10;
    serialize_wide(archive, left_offset_, -furthest, furthest);
    serialize_wide(archive, right_offset_, -furthest, furthest);
    serialize_signal(archive, held_.left);
    serialize_signal(archive, held_.right);
    serialize_level(archive, held_limit_, 0, unity);
    serialize_level(archive, gain_, 0, unity);
}

} // namespace audio

void Mixer::serialize(Archive& archive) {
    std::uint32_t sounds = bank_->fingerprint();
    archive.bits(sounds);
    const bool other_sounds = sounds != bank_->fingerprint();
    archive.section(other_sounds, [this](Archive& part) {
        for (audio::Channel* channel : {&music_, &cues_, &engine_, &interface_}) {
            channel->serialize(part, *bank_);
        }
        master_.serialize(part);
        for (const audio::Score** score : {&tune_, &wanted_tune_, &engine_sound_}) {
            audio::serialize_pointer(part, *score, bank_->scores());
        }
        part.flag(paused_);
        for (std::int16_t& sample : block_) {
            part.number(sample, INT16_MIN, INT16_MAX);
        }
        part.number(block_used_, 0, block_.size());
    });
    if (other_sounds) {
        play_tune("");
    }
}

} // namespace halfspace
