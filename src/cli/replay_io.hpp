// Replay files that the command line names.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// A replay, and the game that it is of.
struct OpenedReplay {
    const GameInfo* game = nullptr;
    Replay replay;
};

/// Throws, with the path and the cause, if the file cannot be read, is no valid replay, or is of a
/// game that this program lacks.
[[nodiscard]] OpenedReplay open_replay(const std::string& path);

/// Writes a replay, for --record.
void write_replay(const Replay& replay, const std::string& path);

} // namespace halfspace
