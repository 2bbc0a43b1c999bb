#include "audio/channel.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace halfspace::audio {
namespace {

// From nothing to full, a volume takes 30 ms and a speed 200 ms.
constexpr int volume_slope = unity / (blocks_per_second * 30 / 1000);
constexpr int speed_slope = unity / (blocks_per_second / 5);

} // namespace

// A note that is cut needs a moment to fade, while the one that takes its place has begun.
Channel::Channel(std::size_t voices) : max_sounding_(voices), voices_(voices * 2) {}

void Channel::play(const Score& score, int pan) {
    for (Voice& voice : voices_) {
        if (voice.score() == &score) {
            voice.cut();
        }
    }
    // Its own playhead, or else a free one, or else the one that has played longest.
    const auto claim = [&](const Playhead& playhead) {
        return std::pair(playhead.score == &score    ? 2
                         : playhead.score == nullptr ? 1
                                                     : 0,
                         playhead.time);
    };
    *std::max_element(playheads_.begin(), playheads_.end(), [&](const auto& a, const auto& b) {
        return claim(a) < claim(b);
    }) = {.score = &score, .pan = pan};
}

void Channel::hold(const Score& score) {
    for (Note note : score.notes) {
        note.length = note.stretches ? endless : note.length;
        start(note, score);
    }
}

void Channel::release() {
    playheads_ = {};
    for (Voice& voice : voices_) {
        voice.release();
    }
}

void Channel::stop() {
    playheads_ = {};
    for (Voice& voice : voices_) {
        if (faded()) {
            voice = {};
        } else {
            voice.cut();
        }
    }
}

bool Channel::start(const Note& note, const Score& score) {
    Voice* free = nullptr;
    Voice* quietest = nullptr;
    std::size_t sounding = 0;
    for (Voice& voice : voices_) {
        if (!voice.busy()) {
            free = &voice;
        } else if (voice.sounding()) {
            ++sounding;
            if (quietest == nullptr || voice.weight() < quietest->weight()) {
                quietest = &voice;
            }
        }
    }
    if (free == nullptr) {
        return false; // a flood of notes: to drop this one is better than to click
    }
    if (sounding >= max_sounding_ && quietest != nullptr) {
        quietest->cut();
    }
    *free = Voice(note, &score, ++notes_started_);
    return true;
}

void Channel::advance(Playhead& playhead) {
    const Score& score = *playhead.score;
    const std::vector<Note>& notes = score.notes;
    const auto due = [&](const Note& note) { return note.start <= playhead.time; };
    while (playhead.next_note < notes.size() && due(notes[playhead.next_note])) {
        Note note = notes[playhead.next_note++];
        note.pan += playhead.pan;
        if (note.layer <= intensity_ && !start(note, score)) {
            // No voice comes free within a block, so the rest need not be tried one by one.
            const auto rest = std::span(notes).subspan(playhead.next_note);
            playhead.next_note += static_cast<std::size_t>(
                std::partition_point(rest.begin(), rest.end(), due) - rest.begin());
        }
    }
    if (++playhead.time == score.loop_end) {
        const auto in_intro = [&](const Note& note) { return note.start < score.loop_start; };
        playhead.time = score.loop_start;
        playhead.next_note = static_cast<std::size_t>(
            std::partition_point(notes.begin(), notes.end(), in_intro) - notes.begin());
    } else if (score.loop_end == 0 && playhead.next_note == notes.size()) {
        playhead = {};
    }
}

bool Channel::idle() const {
    return std::none_of(voices_.begin(), voices_.end(),
                        [](const Voice& voice) { return voice.busy(); });
}

void Channel::render(Bus& bus) {
    if (faded() && fade_slope_ < 0) {
        volume_ = wanted_volume_;
        return;
    }
    fade_ = std::clamp(fade_ + fade_slope_, 0, unity);
    volume_ = volume_ != wanted_volume_ && idle() ? wanted_volume_
                                                  : approach(volume_, wanted_volume_, volume_slope);
    speed_ = approach(speed_, wanted_speed_, speed_slope);
    for (Playhead& playhead : playheads_) {
        if (playhead.score != nullptr) {
            advance(playhead);
        }
    }
    for (Voice& voice : voices_) {
        if (voice.busy()) {
            voice.render(bus, scale(volume_, fade_), speed_);
        }
    }
}

} // namespace halfspace::audio
