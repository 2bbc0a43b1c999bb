// A run's inputs in few bytes, with nothing lost.
#pragma once

#include "game/input.hpp"
#include "records/bytes.hpp"

#include <span>
#include <vector>

namespace halfspace {

/// Writes the buttons as runs, and the stick as the error of a guess at where it goes next.
void write_inputs(ByteWriter& out, std::span<const Input> inputs);

/// Reads `count` inputs back.
[[nodiscard]] std::vector<Input> read_inputs(ByteReader& in, int count);

} // namespace halfspace
