// A Replay as the bytes of an .hsr file, and back. The file is compressed, ends with a checksum and
// is the same on every CPU. docs/develop/formats.md gives the layout.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// No replay file is longer than this.
inline constexpr std::size_t max_replay_bytes = std::size_t{64} << 20;

/// Compressing a long replay takes several frames' time. Without it the file is larger, but valid.
enum class Compression : std::uint8_t { full, none };

/// The bytes of a replay's file, the same on every CPU.
[[nodiscard]] std::string encode_replay(const Replay& replay,
                                        Compression compression = Compression::full);

/// A file name for a replay, "GAME-SCORE-HASH.hsr", which no other run shares.
[[nodiscard]] std::string replay_name(const Replay& replay);

/// Reads them back. Throws a ContentError that names `file` if they are not a replay, or are cut
/// short, damaged or from a newer version.
[[nodiscard]] Replay decode_replay(std::string_view bytes, std::string_view file);

} // namespace halfspace
