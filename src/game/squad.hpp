// Formations as data. A Squad is a text grid of symbols that moves along a Path, and may spin,
// ripple, or trail out as a snake; docs/make/enemies.md lists the keys. A game decides what each
// symbol stands for, and keeps a PathPlace in each member:
//
//     PathPlace place = squad.start(member, mirrored);    // as it arrives
//     squad.advance(place);                               // once a tick
//     const Vec3 home = squad.position(member, place, ticks);
#pragma once

#include "game/enemy.hpp"

namespace halfspace {

/// The grid lies level, with its last row in front, towards +z.
struct Squad {
    static constexpr std::size_t max_members = 128;

    /// One symbol of the grid.
    struct Member {
        char symbol = '.';
        /// From the middle of the front row.
        Vec3 offset{};
        /// From its place to where it flies in from. The back and the wings have further to come.
        Vec3 entry{};
        /// Ticks by which it is ahead on the path.
        int lead = 0;
        /// Whether it belongs to the mirror image of a pair.
        bool mirrored = false;
    };

    /// From the front row to the back, each from the left.
    std::vector<Member> members{};
    /// Where the middle of the front row starts, and from there to the middle of the grid.
    Vec3 at{};
    Vec3 pivot{};
    Path path{};
    /// Degrees a tick, about the pivot.
    float spin = 0;
    /// Ticks after which it is due.
    int after = 0;

    /// Where on the path a member begins. `mirrored` turns the whole squad from left to right.
    [[nodiscard]] PathPlace start(const Member& member, bool mirrored) const;
    /// One tick along the path.
    void advance(PathPlace& place) const;
    /// Where a member belongs, once the squad has spun for some ticks.
    [[nodiscard]] Vec3 position(const Member& member, const PathPlace& place, int ticks) const;
};

/// What a squad's table may leave out: the units between columns and between rows, the way to where
/// it flies in from, and the ticks by which each column and each row leads the one before.
struct SquadLayout {
    Vec2 spacing{};
    Vec3 from{};
    Vec2 lead{};
};

/// A squad with no path, from rows of equal length in which '.' is empty.
[[nodiscard]] Squad make_squad(const std::vector<std::string>& rows, Vec3 at,
                               const SquadLayout& layout);

/// `taken`, followed by the `symbol` of each of `kinds`, or '.' for one that has none. Two alike
/// are an error.
[[nodiscard]] std::string read_symbols(const std::vector<Toml>& kinds, std::string taken);

/// Reads a list of up to 16 squads, whose grids may use `symbols`.
[[nodiscard]] std::vector<Squad> read_squads(const Toml& list, const std::string& symbols,
                                             const SquadLayout& usual);

} // namespace halfspace
