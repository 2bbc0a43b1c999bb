// The whole state of a run of Pipe: the craft, the stretch of track that exists round it, the
// things that stand there, a duel's pursuer, and how far the dealing of patterns has come.
#pragma once

#include "pipe/sim/track.hpp"

namespace halfspace::pipe {

/// Where points float up from: beside a wing, since over the nose they would hide what is coming.
inline constexpr Vec3 popup_place{3.6F, 0, 0};

/// The craft's second move.
struct Overdrive {
    /// Up to OverdriveRules::full.
    std::int32_t charge = 0;
    /// What is left of it.
    std::int32_t ticks = 0;
    /// Counts up while the craft is in a car's draft.
    std::int32_t drafting = 0;
    /// Whether it starts by itself: the last steering, while it charged, was by mouse or finger.
    bool automatic = false;
};

/// The player. Its timers count ticks down to 0.
struct Craft {
    Distance distance = start_ring * ring_span;
    /// Degrees round the pipe, from -180 to 180.
    float angle = 0;
    /// Degrees a second towards its own right.
    float spin = 0;
    /// Units a second.
    float speed = 0;
    /// What is left of a jump, and of a press of jump that came too early.
    std::int32_t air = 0;
    std::int32_t jump_wish = 0;
    std::int32_t boost = 0;
    std::int32_t shields = 0;
    /// While this lasts, after a shield has broken, hazards break instead.
    std::int32_t grace = 0;
    /// Counts up from a crash.
    std::int32_t wrecked = 0;
    /// Counts up, for a moment, while left or right is held.
    std::int32_t steered = 0;
    /// True at first, as the press that starts a run is no jump.
    bool jump_held = true;
    Overdrive overdrive{};
};

/// A hazard or a pickup.
struct Thing {
    Distance distance = 0;
    /// Where it is when the craft gets there.
    float angle = 0;
    float height = 0;
    /// The speed of its zone, which turns the distance to it into a time.
    float pace = 0;
    /// The least room that there has been between it and the craft.
    float closest = 0;
    /// Positions in Patterns::kinds and Rules::zones.
    std::uint8_t kind = 0;
    std::uint8_t zone = 0;
    bool mirrored = false;
    /// Taken or broken.
    bool gone = false;
    bool passed = false;
    /// In a duel, a hazard is not there until the pursuer has flown over its place.
    bool unlaid = false;

    /// Whether it can be seen.
    [[nodiscard]] bool there() const { return !gone && !unlaid; }
};

/// The other craft of a duel.
struct Pursuer {
    enum class Phase : std::uint8_t {
        absent,
        passing, ///< from behind, overhead
        laying,  ///< at its lead
        chased,  ///< by a craft in overdrive, and down on the wall
        bolting, ///< back to its lead, after a ram that hit or missed
        burning,
        beaten,
    };

    Phase phase = Phase::absent;
    /// Ticks in this phase.
    std::int32_t age = 0;
    std::int32_t health = 0;
    /// Units ahead of the craft, degrees round the pipe, and units over the wall.
    float gap = 0;
    float angle = 0;
    float height = 0;
    /// While it is chased: the angle that it evades about, and which way, as 1 or -1.
    float anchor = 0;
    float sense = 1;
    /// Whether the last ram hit.
    bool rammed = false;

    /// Whether it has yet to be beaten.
    [[nodiscard]] bool fights() const { return phase > Phase::absent && phase < Phase::burning; }
};

/// The things near the craft, in order of distance.
struct Pool {
    std::array<Thing, 256> slots{};
    std::uint16_t count = 0;

    [[nodiscard]] Thing* begin() { return slots.data(); }
    [[nodiscard]] Thing* end() { return slots.data() + count; }
    [[nodiscard]] const Thing* begin() const { return slots.data(); }
    [[nodiscard]] const Thing* end() const { return slots.data() + count; }
};

/// Where a pattern begins whose hint is to be shown.
struct Notice {
    Distance distance = 0;
    std::uint16_t pattern = 0;
};

/// The hazards that are laid over the pattern being dealt, in order.
struct Overlay {
    struct Piece {
        /// In the pattern's own angles, before it is turned and mirrored.
        float angle = 0;
        /// How far along, in steps.
        std::uint16_t step = 0;
        std::uint8_t kind = 0;
    };

    std::array<Piece, 192> pieces{};
    std::uint8_t count = 0;
    /// From one of the pattern's rows to the next.
    std::uint8_t steps_a_row = 1;
};

/// How far the laying of patterns has come.
struct Dealer {
    Random random{};
    /// The next row: where it goes, and which one it is of which pattern.
    Distance distance = 0;
    std::uint16_t pattern = 0;
    std::uint16_t row = 0;
    /// How that pattern lies.
    float turn = 0;
    bool mirrored = false;
    /// The level that is being filled, how many patterns it has had, and which of its deck.
    std::int32_t level = 0;
    std::int32_t dealt = 0;
    std::uint64_t used = 0;
    std::uint8_t prizes_given = 0;
    /// The newest last.
    std::array<Notice, 3> notices{};
    Overlay overlay{};
};

/// What the player has done.
struct Stats {
    static constexpr int longest_gem_run = 5;

    /// Near misses that still count towards the multiplier, and the ticks until it next falls.
    std::int32_t heat = 0;
    std::int32_t cooling = 0;
    std::int32_t gems = 0;
    std::int32_t near_misses = 0;
    /// Gems taken since one was missed, up to the last note of their scale.
    std::int32_t gem_run = 0;
    /// The row of the last near miss, and the tick.
    Distance missed_row = 0;
    std::uint32_t missed_at = 0;
    /// Hazards smashed in overdrive, pursuers beaten, and times that the ending has been reached.
    std::int32_t smashed = 0;
    std::int32_t duels_won = 0;
    std::int32_t endings = 0;
    /// The tick at which the tune last changed, which the wall's lights count their beats from.
    std::uint32_t tune_changed = 0;
    /// The position in Patterns::kinds of what ended the run; Pattern::empty if a pursuer did.
    std::uint8_t fatal_kind = Pattern::empty;
};

/// How the pipe lies in the world outside it. Only the picture needs this.
struct Bearing {
    /// A landscape repeats after this many units each way.
    static constexpr float land_size = 1280;

    /// Degrees that the pipe has turned leftwards, and where that has led.
    float heading = 0;
    Vec2 place{};
    /// Degrees that the wall has turned about its axis.
    float roll = 0;
};

/// Everything.
struct World {
    Status status{};
    Difficulty difficulty = Difficulty::normal;
    Random random{};
    std::uint32_t ticks = 0;
    Track track{};
    Craft craft{};
    Pool things{};
    Dealer dealer{};
    Stats stats{};
    /// Radians that the pipe has lately turned through, leftwards and upwards. The sky moves by it.
    Vec2 lean{};
    Bearing bearing{};
    Pursuer pursuer{};
};

/// Whether every index, counter and loop's bound in a world is one that is safe to run and draw.
[[nodiscard]] bool is_valid(const World& world, const Rules& rules);

} // namespace halfspace::pipe
