// The tick as a whole, the way through the stages, and the ship: its flight, fuel, shots and
// crashes.
#include "fortress/sim/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int flash_ticks = 5;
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
            world_.tally.ticks == 0) {
            summon_boss(*this);
        }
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
            world_.stage_began = world_.ticks;
            announce(row.stage == Stage::outer ? "level" : "stage");
        }
        if (!row.formation.empty()) {
            launch_wave(*this, row);
        }
    }

    void behave(Target& target, Body& body) { move_target(*this, target, body); }
    void behave(Boss& boss, Body& body) { move_boss(*this, boss, body); }

    void behave(Shot& /*shot*/, Body& body) {
        if (body.position.y < 0 &&
            rules_.row(world_, row_at(body.position.z)).stage != Stage::space) {
            spend(body, body.position, "spark");
        }
    }

    void behave(Bolt& /*bolt*/, Body& body) {
        if (body.position.y < 0 || ahead(body) < -rows_behind * cell_size) {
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

    void touch(Shot& /*shot*/, Body& body, Target& target, Body& other, Vec3 at) {
        if (rules_.targets[target.type].role == Role::core) {
            const Boss* boss = world_.objects.get<Boss>(world_.boss);
            const bool open = boss != nullptr && core_open(*boss, rules_.boss);
            spend(body, at, open ? "boss_hit" : "spark");
            if (open) {
                target.flash = flash_ticks;
                hit_core(*this, target, other);
            }
            return;
        }
        spend(body, at, "hit");
        target.flash = flash_ticks;
        if (count_down(target.health)) {
            destroy(target, other);
        }
    }

    void touch(Shot& /*shot*/, Body& body, Block& block, Body& /*other*/, Vec3 at) {
        if (solid(block)) {
            spend(body, at, "spark");
        }
    }

    void touch(Shot& /*shot*/, Body& body, Boss& /*boss*/, Body& /*other*/, Vec3 at) {
        spend(body, at, "spark");
    }

    void touch(Bolt& /*bolt*/, Body& body, Block& block, Body& /*other*/, Vec3 at) {
        if (solid(block)) {
            spend(body, at, "spark");
        }
    }

    void spend(const Body& shot, Vec3 at, std::string_view noise) {
        tick_.burst("sparks", {at.x, std::max(at.y, 1.F), at.z});
        sound(noise, at);
        world_.objects.remove(shot.self);
    }

    [[nodiscard]] bool solid(const Block& block) const {
        const Wall& wall = rules_.maps.walls[block.wall];
        return wall.solid(wall.parts[block.part].material, world_.wall_clock(block.row));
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
        if (count_down(ship.reload) && tick_.input.held(Button::fire)) {
            ship.reload = rules_.cannon.reload;
            const ShotRules shot = rules_.shot_on(world_);
            const Vec3 nose = rotation(body.attitude).forward;
            world_.objects.add(Shot{}, {.position = body.position + nose * rules_.cannon.muzzle,
                                        .velocity = nose * shot.speed,
                                        .shape = sphere(shot.radius),
                                        .team = Team::player,
                                        .lifetime = shot.lifetime});
            sound("shot", body.position);
        }
    }

    void burn_fuel(Ship& ship, Body& body) {
        const bool burning = world_.tally.ticks == 0;
        if (burning && count_down(ship.fuel)) {
            // With no fuel the nose drops. A tank shot on the way down still saves the ship.
            steer(body, {tick_.input.direction().x, 1}, flight_);
            if (body.position.y < flight_.lowest() + 0.1F) {
                crash(ship, body, Crash::fuel);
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
        const Stage stage = rules_.row(world_, row_at(body.position.z)).stage;
        const bool watched = stage == Stage::outer || stage == Stage::inner;
        ship.high = watched && body.position.y >= rules.high ? ship.high + 1 : 0;
        const int left = rules.patience - ship.high;
        if (left <= 0) {
            ship.high = 0;
            launch_missile(body.position + Vec3{0, 0, rules.distance}, {0, 0, -1});
        } else if (ship.high > 0 && left <= rules.lock_warning && left % lock_beat == 0) {
            announce("lock");
        }
    }

    void touch(Ship& ship, Body& body, Bolt& /*bolt*/, Body& other, Vec3 /*at*/) {
        if (ship.wrecked == 0) {
            spend(other, other.position, "hit");
            strike(ship, body, Crash::bolt);
        }
    }

    void touch(Ship& ship, Body& body, Target& target, Body& other, Vec3 /*at*/) {
        const Role role = rules_.targets[target.type].role;
        if (ship.wrecked == 0 && (role == Role::missile || role == Role::fighter)) {
            explode(target, other);
        }
        strike(ship, body, role == Role::missile ? Crash::missile : Crash::collision);
    }

    void touch(Ship& ship, Body& body, Block& block, Body& /*other*/, Vec3 /*at*/) {
        if (solid(block)) {
            strike(ship, body, Crash::wall);
        }
    }

    void strike(Ship& ship, Body& body, Crash cause) {
        if (ship.shield > 0) {
            // A shield never runs out inside something solid.
            ship.shield = std::max(ship.shield, 2);
        } else if (ship.wrecked == 0 && world_.tally.ticks == 0) {
            crash(ship, body, cause);
        }
    }

    void crash(Ship& ship, Body& body, Crash cause) {
        tick_.burst("crash", body.position);
        ship = {.fuel = ship.fuel,
                .wrecked = 1,
                .restart = restart_point(body.position.z),
                .cause = cause};
        body.velocity = {0, 0, body.velocity.z};
        Status& status = world_.status;
        ++status.deaths;
        ++world_.stats.deaths;
        world_.stats.chain.snap();
        status.over = count_down(status.lives);
        announce("crash", 1);
        if (status.over) {
            announce("game_over");
        }
    }

    // Back along the rail, but never out of the level or away from the boss, and then further back
    // until no wall is near.
    [[nodiscard]] float restart_point(float z) const {
        const Stage first = world_.boss ? Stage::boss : Stage::outer;
        const float earliest =
            row_position(world_.course.origin + rules_.layout(world_).start(first)).z;
        z -= rules_.crash.rewind;
        for (int row = row_at(z + rules_.crash.clearance); row >= row_at(z) - 1 && z > earliest;
             --row) {
            if (rules_.row(world_, row).wall) {
                z = std::min(z, row_position(row).z - rules_.crash.clearance);
            }
        }
        return std::max(z, earliest);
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
