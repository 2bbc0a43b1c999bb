// Save states: the whole arcade as bytes, for a front end's save slots, rewind, run-ahead and
// netplay. App::save and App::load come here; docs/develop/formats.md gives the layout.
//
// Each object with state has one `serialize(Archive&)`, which both saves and loads it. A change to
// what one holds is a new format, and needs a function like upgrade_state_1 for the last.
#pragma once

#include "arcade/session/cabinet.hpp"

namespace halfspace {

/// Fills `state`. Returns false if there is no room.
[[nodiscard]] bool write_state(Cabinet& cabinet, std::span<std::uint8_t> state, StateUse use);

/// Returns false, and changes nothing, if `state` is damaged or from a newer version. `scratch` is
/// memory that the next call can use again.
[[nodiscard]] bool read_state(Cabinet& cabinet, std::span<const std::uint8_t> state, StateUse use,
                              std::vector<std::uint8_t>& scratch);

/// The body of a state of format 1, rewritten in format 2. Throws DamagedBytes.
[[nodiscard]] std::string upgrade_state_1(std::string_view body);

} // namespace halfspace
