// What stands in the pipe, and the patterns that it stands in: pipe/patterns.toml.
#pragma once

#include "content/text/toml.hpp"

#include <array>

namespace halfspace::pipe {

/// The columns of a pattern that go once round the pipe.
inline constexpr int lanes = 12;

/// What a thing is. The first three are hazards.
enum class Form : std::uint8_t { cone, cube, cylinder, gem, pad, shield };

/// How a hazard moves while the craft comes nearer.
enum class Motion : std::uint8_t {
    still,
    turn,  ///< round the pipe, at `amount` degrees a second
    sway,  ///< from side to side, by `amount` degrees
    slide, ///< through `amount` degrees, into its place
    rise,  ///< up and down, and up when the craft arrives
    sink,  ///< up and down, and down when the craft arrives
};

/// What a symbol of the patterns stands for.
struct Kind {
    char symbol = ' ';
    Form form = Form::cube;
    /// In units: across the pipe, along it, and the least and greatest height.
    float width = 1;
    float depth = 1;
    Vec2 height{};
    Motion motion = Motion::still;
    float amount = 0;
    /// The seconds that the motion takes.
    float period = 1;
    /// For one that sinks: it cannot be hit, even where the wall tips a wing into its stub.
    bool harmless = false;

    /// Whether touching it is a crash.
    [[nodiscard]] bool hazard() const { return form <= Form::cylinder; }
};

/// A stretch of things, row by row.
struct Pattern {
    /// In a row, a lane that holds nothing.
    static constexpr std::uint8_t empty = 255;

    std::string name;
    /// Advice for a player who meets it at the start of a zone.
    std::string hint;
    /// Seconds from one row to the next.
    float beat = 0;
    /// Degrees by which each row is turned from the one before.
    float twist = 0;
    /// For each lane, a position in Patterns::kinds.
    std::vector<std::array<std::uint8_t, lanes>> rows{};
};

/// The whole file.
struct Patterns {
    std::vector<Kind> kinds;
    std::vector<Pattern> all;

    /// The position of the pattern that a string in a file names.
    [[nodiscard]] std::size_t find(const Toml& name) const;
};

/// Throws a ContentError if the file is wrong.
[[nodiscard]] Patterns load_patterns(const Assets& assets);

} // namespace halfspace::pipe
