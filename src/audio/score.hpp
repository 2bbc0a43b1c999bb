// Sounds and tunes as they are played. Both are a Score: a list of Notes in order of time, each
// with the Patch that says how it sounds. score_file.hpp reads them, a Channel steps through one,
// and a Voice plays each note.
#pragma once

#include "audio/units.hpp"

#include <vector>

namespace halfspace::audio {

/// The highest layer that a track may be in.
inline constexpr int max_intensity = 16;

/// What an oscillator makes.
enum class Wave : std::uint8_t { pulse, saw, triangle, noise, fm };

/// A setting that moves from one value to another over a Patch's `sweep`.
struct Sweep {
    int from = 0;
    int to = 0;
};

/// How a note sounds. docs/make/sound.md explains each member; units are those of units.hpp.
struct Patch {
    Wave wave = Wave::pulse;
    int attack = 0;
    int decay = 0;
    int sustain = 0;
    int release = 0;
    int sweep = 0;
    /// Added to the pitch at the start, and gone by the end of the sweep.
    int bend = 0;
    /// Added to the pitch each block.
    int slide = 0;
    int vibrato_depth = 0;
    /// In 2^-32 turns a block.
    std::uint32_t vibrato_rate = 0;
    int vibrato_onset = 0;
    std::vector<int> arpeggio;
    int arpeggio_step = 0;
    /// Added to the pitch of an engine at full speed.
    int rev = 0;
    Sweep duty;
    /// The modulator's frequency as a share of the carrier's.
    int ratio = 0;
    /// How far the modulator pushes the carrier, as a share of a turn.
    Sweep depth;
    /// The share of the way to its input that each filter goes in one sample.
    Sweep lowpass;
    int highpass = 0;
    int echo = 0;
};

/// One note of one layer.
struct Note {
    const Patch* patch = nullptr;
    int start = 0;
    /// How long until its release begins.
    int length = 0;
    int pitch = middle_c;
    int volume = unity;
    /// From -unity (left) to unity (right).
    int pan = 0;
    /// Whether a tune or an engine that plays this sound decides the length instead.
    bool stretches = false;
    /// The least intensity at which a tune plays it.
    std::uint8_t layer = 1;
};

/// A sound or a tune.
struct Score {
    /// In order of `start`.
    std::vector<Note> notes;
    /// On reaching `loop_end`, unless that is 0, playing goes on from `loop_start`.
    int loop_start = 0;
    int loop_end = 0;
};

} // namespace halfspace::audio
