// Reading sounds and tunes from TOML. docs/make/sound.md describes the format.
#pragma once

#include "audio/notation.hpp"
#include "audio/sound_bank.hpp"
#include "content/text/toml.hpp"

namespace halfspace::audio {

/// One entry of `sounds`. The patches that its notes point to are added to `patches`.
[[nodiscard]] Score read_sound(const Toml& sound, std::deque<Patch>& patches, NoteCount& count);

/// One entry of `tunes`, played on the sounds that `bank` has for `set`.
[[nodiscard]] Score read_tune(const Toml& tune, const SoundBank& bank, std::string_view set,
                              NoteCount& count);

/// A number from `low` to 1, as a share.
[[nodiscard]] int read_share(const Toml& value, float fallback, float low = 0);

/// Puts a score's notes in order of time; those that start together keep their order.
void sort_notes(Score& score);

} // namespace halfspace::audio
