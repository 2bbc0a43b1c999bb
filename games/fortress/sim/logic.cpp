// The tick as a whole, the way through the stages, and the ship: its flight, fuel and crashes.
#include "fortress/sim/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// A field or a gate is heard within this many units.
constexpr float earshot = 130;
// The rail takes this long to stop for a crash, and to pick up speed again.
constexpr float rail_easing_ticks = 20;
// Between the beeps of a missile's lock.
constexpr int lock_beat = 30;
// A wall in the way beeps on this beat, in ticks, for so many seconds before it is hit.
constexpr std::uint32_t wall_beat = 15;
constexpr float wall_alarm = 1.5F;

class Logic : public Combat {
public:
    using Combat::Combat;

    void run() {
        const int was_at = row_at(ship_body_.position.z);
        world_.objects.tick(*this);
        for (int row = was_at + 1; row <= row_at(ship_body_.position.z) && ship_.wrecked == 0;
             ++row) {
            enter_row(row);
        }
        if (world_.status.stage == static_cast<int>(stage_keys.size()) && !world_.boss &&
            world_.tally.ticks == 0 && world_.course.escape == 0) {
            summon_boss(*this);
        }
        count_down(world_.defence.alarm);
        keep_score();
        scroll(world_, rules_);
    }

    void enter_row(int number) {
        Status& status = world_.status;
        const Row& row = rules_.row(world_, number);
        const int stage = static_cast<int>(row.stage) + 1;
        if (world_.tally.ticks > 0 && number >= world_.course.origin) {
            for (Tally& tally = world_.tally;
                 tally.paid < static_cast<int>(tally.bonuses.size());) {
                award(tally.bonuses[static_cast<std::size_t>(tally.paid++)]);
            }
            status.level = world_.course.level;
            status.stage = 0;
            world_.tally = {};
            world_.stats = {};
            ship_.fuel = rules_.ship.fuel;
        }
        if (stage > status.stage) {
            status.stage = stage;
            world_.events.stage_began = world_.ticks;
            announce(row.stage == Stage::outer ? "level" : "stage");
        }
        if (row.formation != 0) {
            launch_wave(*this, row, number);
        }
        if (const auto prize = row.wall ? rules_.maps.walls[*row.wall].prize : std::nullopt) {
            choose_way(*prize, number);
        }
        const int escape = world_.course.escape;
        if (escape > 0 && number >= escape + rules_.layout(world_).escape_length()) {
            begin_tally();
        }
    }

    // The gap that the ship flies through decides what fills the next fork.
    void choose_way(const Bounds& prize, int number) {
        const Layout& layout = rules_.layout(world_);
        const Vec3 at{ship_body_.position.x, ship_body_.position.y, 0};
        const bool rich = overlap(sphere(0), at, box(prize.size()), prize.center());
        for (std::size_t index = 0; index < layout.slots.size(); ++index) {
            const Slot& slot = layout.slots[index];
            if (slot.forks && world_.course.origin + slot.start > number + rows_ahead) {
                std::uint8_t& strip = world_.course.hand[index];
                strip = static_cast<std::uint8_t>(strip % 2 + (rich ? 2 : 0));
                tell(rich ? News::rich_way : News::safe_way);
                announce(rich ? "rich_way" : "stage");
                return;
            }
        }
    }

    void behave(Target& target, Body& body) { move_target(*this, target, body); }
    void behave(Boss& /*boss*/, Body& body) { move_boss(*this, body); }
    void behave(Warden& warden, Body& body) { move_warden(*this, warden, body); }
    void behave(Item& item, Body& body) { move_item(*this, item, body); }
    void behave(Shot& shot, Body& body) { guide_shot(*this, shot, body); }

    void behave(Bolt& /*bolt*/, Body& body) {
        // One from a weapon is gone as soon as it is well out of the way, to leave room for more.
        const bool wide = body.owner && (std::abs(body.position.x) > 70 || body.position.y > 110 ||
                                         ahead(body) < -60 || ahead(body) > 400);
        if (wide || body.position.y < 0 || ahead(body) < -rows_behind * cell_size) {
            world_.objects.remove(body.self);
        }
    }

    void behave(Block& block, Body& body) {
        const Wall& wall = rules_.maps.walls[block.wall];
        const auto& [material, bounds] = wall.parts[block.part];
        if (material == Material::brick) {
            return;
        }
        const std::uint32_t clock = world_.wall_clock(block.row);
        const Vec3 place = row_position(block.row) + bounds.center() + wall.shift(material, clock);
        body.velocity =
            Vec3{place.x - body.position.x, place.y - body.position.y, 0} / tick_seconds;
        const int beat = material == Material::gate ? std::max(wall.period / 2, 1) : wall.period;
        if (wall.phase(clock) % beat == 0 && ahead(body) > 0 && ahead(body) < earshot) {
            sound(material == Material::gate ? "gate" : "force_field", body.position);
        }
    }

    void touch(Shot& shot, Body& body, Target& target, Body& other, Vec3 at) {
        if (rules_.type(target).role == Role::core) {
            hit_core(*this, body, target, other, at);
        } else {
            hit_target(*this, shot, body, target, other, at);
        }
    }

    void touch(Shot& shot, Body& body, Part& part, Body& other, Vec3 at) {
        // What homes on one part finds its way past the others.
        if (shot.source == Source::gun || shot.quarry == other.self ||
            world_.objects.body(shot.quarry) == nullptr) {
            hit_part(*this, shot, body, part, at);
        }
    }

    void touch(OneOf<Shot, Bolt> auto& /*shot*/, Body& body, Block& block, Body& /*other*/,
               Vec3 at) {
        if (solid(world_, rules_, block)) {
            spend(body, at, "spark");
        }
    }

    void touch(Shot& /*shot*/, Body& body, Warden& /*warden*/, Body& /*other*/, Vec3 at) {
        spend(body, at, "spark");
    }

    void behave(Ship& ship, Body& body) {
        if (ship.wrecked > 0) {
            rewind(ship, body);
            return;
        }
        body.velocity.z =
            approach(body.velocity.z, flight_.speed, flight_.speed / rail_easing_ticks);
        count_down(ship.shield);
        burn_fuel(ship, body);
        if (ship.wrecked > 0) {
            return;
        }
        watch_height(ship, body);
        if (world_.ticks % wall_beat == 0) {
            if (const auto hit = coming_collision(world_, rules_);
                hit && hit->seconds < wall_alarm) {
                announce("wall");
            }
        }
        use_arms(*this);
    }

    void burn_fuel(Ship& ship, Body& body) {
        const bool burning = world_.tally.ticks == 0;
        if (burning && count_down(ship.fuel)) {
            // With no fuel the nose drops. A tank shot on the way down still saves the ship.
            steer(body, {tick_.input.direction().x, 1}, flight_);
            if (body.position.y < flight_.lowest() + 0.1F) {
                crash(Crash::fuel);
            }
            return;
        }
        steer(body, tick_.input.direction(), flight_);
        if (burning && ship.fuel <= rules_.ship.low_fuel && ship.fuel % ticks_per_second == 0) {
            announce("low_fuel");
        }
    }

    void watch_height(Ship& ship, const Body& body) {
        const MissileRules& rules = rules_.missile;
        const bool watched = rules_.place(world_, body.position.z).watched;
        ship.high = watched && body.position.y >= rules.high ? ship.high + 1 : 0;
        const int left = rules.patience - ship.high;
        if (left <= 0) {
            ship.high = 0;
            launch_missile(body.position + Vec3{0, 0, rules.distance}, {0, 0, -1});
        } else if (ship.high > 0 && left <= rules.lock_warning && left % lock_beat == 0) {
            announce("lock");
        }
    }

    void touch(Ship& ship, Body& /*body*/, Bolt& /*bolt*/, Body& other, Vec3 /*at*/) {
        if (ship.wrecked == 0) {
            spend(other, other.position, "hit");
            strike(ship, Crash::bolt);
        }
    }

    void touch(Ship& ship, Body& /*body*/, Target& target, Body& other, Vec3 /*at*/) {
        const TargetType& type = rules_.type(target);
        if (ship.wrecked == 0 && type.launched() && type.role != Role::core) {
            explode(target, other);
        }
        const Crash cause = type.hide == Hide::flame ? Crash::fire : Crash::collision;
        strike(ship, type.role == Role::missile ? Crash::missile : cause);
    }

    void touch(Ship& ship, Body& /*body*/, Part& /*part*/, Body& /*other*/, Vec3 /*at*/) {
        strike(ship, Crash::collision);
    }

    void touch(Ship& ship, Body& /*body*/, Block& block, Body& /*other*/, Vec3 /*at*/) {
        if (solid(world_, rules_, block)) {
            strike(ship, Crash::wall);
        }
    }

    void strike(Ship& ship, Crash cause) {
        if (ship.shield > 0) {
            // A shield never runs out inside something solid.
            ship.shield = std::max(ship.shield, 2);
        } else if (ship.wrecked == 0 && world_.tally.ticks == 0) {
            crash(cause);
        }
    }

    void rewind(Ship& ship, Body& body) {
        const CrashRules& rules = rules_.crash;
        if (world_.status.over || ship.wrecked < rules.pause) {
            ship.wrecked = std::min(ship.wrecked + 1, rules.pause);
            body.velocity.z = approach(body.velocity.z, 0, flight_.speed / rail_easing_ticks);
            return;
        }
        if (ship.wrecked++ == rules.pause) {
            clear_the_air();
            announce("rewind");
        }
        const Vec3 way = Vec3{0, flight_.rail_height, ship.restart} - body.position;
        const float step = flight_.speed * rules.rewind_pace * tick_seconds;
        body.attitude = {};
        if (way.z < -step) {
            body.velocity = way * (step / -way.z) / tick_seconds;
            return;
        }
        body.position += way;
        body.velocity = {};
        ship = {.fuel = rules_.ship.fuel, .shield = rules.shield};
        announce("respawn");
    }
};

} // namespace

void run_tick(const Tick& tick, std::span<const Explosion> explosions) {
    Logic(tick, explosions).run();
}

void steer(Body& ship, Vec2 stick, const FlightRules& rules) {
    const Vec3 low{-rules.reach, rules.rail_height - rules.reach, ship.position.z};
    const Vec3 high{rules.reach, rules.rail_height + rules.reach, ship.position.z};
    // Pushing against a side of the box levels the ship, so that it can skim the floor and still
    // shoot straight.
    const auto unless_blocked = [](float push, float position, float least, float most) {
        constexpr float touching = 0.01F;
        return (push < 0 ? position - least : most - position) < touching ? 0 : push;
    };
    const float left = unless_blocked(-stick.x, ship.position.x, low.x, high.x);
    const float up = unless_blocked(-stick.y, ship.position.y, low.y, high.y);

    Attitude& attitude = ship.attitude;
    attitude.yaw = approach(attitude.yaw, left * rules.limit.yaw, rules.turn_per_tick);
    attitude.roll = approach(attitude.roll, left * rules.limit.roll, rules.turn_per_tick);
    attitude.pitch = approach(attitude.pitch, up * rules.limit.pitch, rules.turn_per_tick);

    const Vec3 wanted = rotation(attitude).forward * rules.steering_speed;
    const Vec3 allowed =
        clamp(wanted, (low - ship.position) / tick_seconds, (high - ship.position) / tick_seconds);
    ship.velocity.x = allowed.x;
    ship.velocity.y = allowed.y;
}

} // namespace halfspace::fortress
