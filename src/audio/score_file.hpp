// Reading sounds and tunes from TOML, as docs/make/sound.md describes. read_sound and read_tune
// each make a Score, for the SoundBank. The notes in both are text, such as "E4:2 G4 . A3+C4+E4:4 |
// riff+5*2", which read_phrase (notation.cpp) turns into Marks.
#pragma once

#include "audio/sound_bank.hpp"
#include "content/text/toml.hpp"

namespace halfspace::audio {

/// The most notes, and the most steps, in a phrase or a tune.
inline constexpr std::size_t max_notes = 100'000;

/// Counts the notes of all phrases, sounds and tunes, each of which can be long in a few words.
class NoteCount {
public:
    /// Throws a ContentError that blames `value` if these make too many.
    void add(std::size_t notes, const Toml& value);

private:
    std::size_t notes_ = 0;
};

/// A note as written. Times are in steps.
struct Mark {
    int start = 0;
    int steps = 1;
    /// In semitones; middle C is 60.
    int key = middle_c / semitone;
    int volume = unity;
    /// Null for the track's own.
    const Score* sound = nullptr;
};

/// A stretch of music, and how long it lasts.
struct Phrase {
    std::vector<Mark> marks;
    int steps = 0;
};

/// What a text may refer to.
struct Vocabulary {
    /// By their names in small letters.
    std::map<std::string, Phrase, std::less<>> phrases;
    /// Where to look for a sound, whose name stands for one step of it. Null if there are none.
    const SoundBank* bank = nullptr;
    std::string_view set;
    /// The steps between bar lines.
    int bar = 16;

    /// A length in words, such as "2 bars and 3 steps".
    [[nodiscard]] std::string in_bars(int steps) const;
};

/// Whether `word` can be the name of a phrase.
[[nodiscard]] bool is_name(std::string_view word);

/// Whether `word` is a note in some letter case, such as "a1" or "Bb3", and so cannot be a name.
[[nodiscard]] bool is_note(std::string_view word);

/// Reads a string of notes, at least one step long. Throws a ContentError with the faulty line.
[[nodiscard]] Phrase read_phrase(const Toml& value, const Vocabulary& vocabulary);

/// One entry of `sounds`. The patches that its notes point to are added to `patches`.
[[nodiscard]] Score read_sound(const Toml& sound, std::deque<Patch>& patches, NoteCount& count);

/// One entry of `tunes`, played on the sounds that `bank` has for `set`.
[[nodiscard]] Score read_tune(const Toml& tune, const SoundBank& bank, std::string_view set,
                              NoteCount& count);

} // namespace halfspace::audio
