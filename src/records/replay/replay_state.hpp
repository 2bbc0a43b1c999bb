// Replays inside a save state. Nothing is packed, as a state may be saved for every frame, and a
// replay grows only at its end, so that little of a state changes from one frame to the next.
#pragma once

#include "records/date.hpp"
#include "records/replay/replay.hpp"
#include "world/archive.hpp"

namespace halfspace {

/// How much of each replay a save state has room for.
enum class ReplayRoom : std::uint8_t { whole, last_minutes };

/// An Input as a save state holds it.
[[nodiscard]] std::uint32_t to_word(const Input& input);
[[nodiscard]] Input to_input(std::uint32_t word);

/// Saves or loads a Date.
void serialize_date(Archive& archive, Date& date);

/// Saves a snapshot of a game, or reads one for the caller to load.
std::vector<std::uint8_t> serialize_snapshot(Archive& archive, const Game& game);

/// Writes a replay. What is left out of it is stood in for by a hash.
void save_replay(Archive& archive, const Replay& replay, ReplayRoom room);

/// A replay out of a save state.
struct LoadedReplay {
    Replay replay;
    /// False if its beginning was left out and is not known. Those ticks are then blank.
    bool whole = true;
    /// Up to which tick it is the same run as the known one; -1 if it is another from the start.
    int shared_ticks = -1;
};

/// Reads a replay of the game that `known` is of, and takes from `known` what was left out.
[[nodiscard]] LoadedReplay load_replay(Archive& archive, const Replay& known);

} // namespace halfspace
