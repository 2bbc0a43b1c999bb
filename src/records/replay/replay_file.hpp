// Replays as bytes. docs/develop/formats.md gives the layout.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// No replay file is longer than this.
inline constexpr std::size_t max_replay_bytes = std::size_t{64} << 20;

/// The bytes of a replay's file, the same on every CPU.
[[nodiscard]] std::string encode_replay(const Replay& replay);

/// Reads them back. Throws a ContentError that names `file` if they are not a replay, or are cut
/// short, damaged or from a newer version.
[[nodiscard]] Replay decode_replay(std::string_view bytes, std::string_view file);

} // namespace halfspace
