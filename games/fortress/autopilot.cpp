// The autopilot picks a place in the box to fly to. It tries the place in its head first, with the
// player's own steering, and takes the nearest place that it would reach alive.
#include "fortress/autopilot.hpp"

#include "fortress/flight.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// How far ahead it thinks, in ticks: long enough to cross the box.
constexpr int horizon = 110;
// A target further off than this will probably have been shot before it is reached.
constexpr int target_horizon = 32;
// The berth that it gives to everything, in world units.
constexpr float margin = 1.2F;
// The places that it considers form a grid of this many each way.
constexpr int grid = 11;

// Something to keep away from until a certain tick.
struct Hazard {
    const Body* body = nullptr;
    int until = 0;
};

// The d-pad that brings the ship to rest at `goal`.
Input fly_to(const Body& ship, Vec2 goal, const FlightRules& rules) {
    // How far short it would stop if it levelled off now.
    const auto shortfall = [&](float distance, float velocity, float angle) {
        return distance - velocity * tick_seconds * std::abs(angle) / (2 * rules.turn_per_tick);
    };
    const float left = shortfall(goal.x - ship.position.x, ship.velocity.x, ship.attitude.yaw);
    const float up = shortfall(goal.y - ship.position.y, ship.velocity.y, ship.attitude.pitch);
    constexpr float near_enough = 0.6F;
    return Input{}
        .set(Button::left, left > near_enough)
        .set(Button::right, left < -near_enough)
        .set(Button::down, up > near_enough)
        .set(Button::up, up < -near_enough);
}

// For how many ticks the ship would live if it flew to `goal`.
int survival(Body ship, Vec2 goal, std::span<const Hazard> hazards, const FlightRules& rules) {
    int last = 0;
    for (const Hazard& hazard : hazards) {
        last = std::max(last, hazard.until);
    }
    bool settled = false;
    for (int tick = 1; tick <= last; ++tick) {
        if (!settled) {
            steer(ship, fly_to(ship, goal, rules).direction(), rules);
            settled = ship.attitude.yaw == 0 && ship.attitude.pitch == 0 &&
                      ship.position.x == ship.previous.x && ship.position.y == ship.previous.y;
        }
        advance(ship);
        // The berth widens with time, so that a close shave now does not rule out every plan.
        ship.shape.radius = std::min(margin, to_float(tick) * 0.06F);
        for (const auto& [body, until] : hazards) {
            const Vec3 position = body->position + body->velocity * (to_float(tick) * tick_seconds);
            if (tick <= until && overlap(ship.shape, ship.position, body->shape, position)) {
                return tick;
            }
        }
    }
    return horizon + 1;
}

// Where it would like to be: in line with the nearest target that it has time to line up with.
Vec2 favourite_place(const World& world, const Rules& rules) {
    const Body& ship = world.ship_body();
    const float lowest = rules.flight.rail_height - rules.flight.reach;
    Vec2 place{ship.position.x, std::max(lowest, ship.position.y - 2)};
    float best = rules.cannon.speed * to_float(rules.cannon.lifetime) * tick_seconds;
    world.objects.each([&](const Target& target, const Body& body) {
        const Vec3 offset = body.position - ship.position;
        const float seconds_to_aim =
            0.55F + std::max(std::abs(offset.x) / 32, (std::abs(offset.y) - 3) / 22);
        const TargetType& type = rules.targets[target.type];
        const bool wanted = type.fuel > 0 && world.ship().fuel < rules.ship.fuel * 3 / 4;
        const float cost =
            offset.z + std::abs(offset.x) - to_float(type.points) / 40 - (wanted ? 50.F : 0.F);
        if (offset.z > ship.velocity.z * seconds_to_aim && cost < best) {
            best = cost;
            place = {body.position.x + body.velocity.x * offset.z / rules.cannon.speed,
                     std::max(lowest, body.position.y + 1)};
        }
    });
    return place;
}

// The favourite if it is safe; else the handiest place that is; else the one that lives longest.
Vec2 safest_place(const Body& ship, Vec2 favourite, std::span<const Hazard> hazards,
                  const FlightRules& rules) {
    Vec2 best = favourite;
    int longest = survival(ship, best, hazards, rules);
    if (longest > horizon) {
        return best;
    }
    const auto place = [&](int index) {
        const int row = index / grid;
        const Vec2 share = Vec2{to_float(index % grid), to_float(row)} * (2.F / (grid - 1));
        return Vec2{0, rules.rail_height} + (share - Vec2{1, 1}) * rules.reach;
    };
    // The index breaks ties, so that every standard library sorts alike.
    std::array<std::pair<float, int>, grid * grid> by_cost{};
    int index = 0;
    for (auto& entry : by_cost) {
        const Vec2 detour = place(index) - favourite;
        const Vec2 trip = place(index) - Vec2{ship.position.x, ship.position.y};
        entry = {length({detour.x, detour.y, 0}) + 2 * length({trip.x, trip.y, 0}), index};
        ++index;
    }
    std::sort(by_cost.begin(), by_cost.end());
    for (std::size_t i = 0; i < by_cost.size() && longest <= horizon; ++i) {
        const Vec2 candidate = place(by_cost[i].second);
        if (const int ticks = survival(ship, candidate, hazards, rules); ticks > longest) {
            best = candidate;
            longest = ticks;
        }
    }
    return best;
}

} // namespace

Input choose_input(const World& world, const Rules& rules) {
    const Body& ship = world.ship_body();
    const FlightRules& flight = rules.flight;

    std::array<Hazard, 48> found{};
    std::size_t count = 0;
    const auto fear = [&](const Body& body, int ticks) {
        const float closing = std::max(ship.velocity.z - body.velocity.z, 1.F) * tick_seconds;
        const float clearance = body.shape.half.z + body.shape.radius + ship.shape.half.z + margin;
        const float ahead = body.position.z - ship.position.z;
        const int past = floor_to_int((ahead + clearance) / closing) + 1;
        if (past > 0 && ahead - clearance < closing * to_float(ticks) && count < found.size()) {
            found[count++] = {&body, std::min(past, ticks)};
        }
    };
    world.objects.each([&](const Block&, const Body& body) { fear(body, horizon); });
    world.objects.each([&](const Bolt&, const Body& body) { fear(body, horizon); });
    world.objects.each([&](const Target&, const Body& body) { fear(body, target_horizon); });
    const std::span<const Hazard> hazards(found.data(), count);

    return fly_to(ship, safest_place(ship, favourite_place(world, rules), hazards, flight), flight)
        .set(Button::fire);
}

} // namespace halfspace::fortress
