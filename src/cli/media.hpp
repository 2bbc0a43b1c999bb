// The files that runs are kept in: PNG, animated PNG, WAV and replays. Each is written through an
// OutputFile, so a failure is thrown with its cause and leaves the old file.
#pragma once

#include "arcade/video/screen.hpp"
#include "records/replay/replay.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace halfspace {

/// The bytes of a PNG file of `image`.
[[nodiscard]] std::string encode_png(const Image& image);

/// The whole chunk for a type of four letters and the data that follows them.
[[nodiscard]] std::string png_chunk(std::string type_and_data);

/// The ticks from one frame of an animation to the next.
inline constexpr int ticks_an_animation_frame = 3;

/// Hands over each frame in turn: at least one, all of a size, and the same ones on every call.
using Film = std::function<void(const std::function<void(const Image&)>& take)>;

/// Writes an animated PNG that goes round for ever, or throws with the cause. It has 256 colours,
/// so it is exact if the film has no more. The film is run twice, and never held in memory.
void write_animation(const Film& film, const std::string& path);

/// Writes `ticks` ticks of sound to `path` as a 16-bit stereo WAV, or throws with the cause. `mix`
/// is called once for each tick's samples. The last tick fades out, so that the end does not click.
void write_wav(const std::string& path, int ticks,
               const std::function<void(std::span<std::int16_t>)>& mix);

/// A replay, and the game that it is of.
struct OpenedReplay {
    const GameInfo* game = nullptr;
    Replay replay;
};

/// Throws, with the path and the cause, if the file cannot be read, is no valid replay, or is of a
/// game that this program lacks.
[[nodiscard]] OpenedReplay open_replay(const std::string& path);

} // namespace halfspace
