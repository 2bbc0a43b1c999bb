// The autopilot picks a place in the box to fly to: the nearest to its favourite that it would
// reach alive. Steering across and up hardly affect each other, so it flies each way in its head
// just once for each goal, and tries those flights in pairs.
#include "fortress/pilot/pilot.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// How far ahead it thinks, in ticks: long enough to cross the box.
constexpr int horizon = 120;
// A target further off than this will probably have been shot before it is reached.
constexpr int target_horizon = 36;
// The berth that it gives to everything, in world units, and to what homes in on it.
constexpr float margin = 1.3F;
constexpr float missile_margin = 3;
// Each way it considers its favourite place, and an even spread of others.
constexpr std::size_t goals = 12;

// The ship's motion across the rail, or up.
struct Axis {
    float position = 0;
    float angle = 0;
    float limit = 0;
    float turn = 0;
    // Units a tick for each degree.
    float gain = 0;
    float low = 0;
    float high = 0;

    // The push, -1, 0 or 1, that brings it to rest at `goal`.
    [[nodiscard]] float push(float goal) const {
        constexpr float near_enough = 0.6F;
        const float shortfall = goal - position - gain * angle * std::abs(angle) / (2 * turn);
        return to_float(shortfall > near_enough) - to_float(shortfall < -near_enough);
    }
};

// Where the ship would be along an axis, tick by tick, on its way to a goal.
struct Track {
    float goal = 0;
    std::array<float, horizon + 1> places{};

    void fly(Axis axis, float to, int ticks) {
        goal = to;
        for (std::size_t tick = 1; tick <= static_cast<std::size_t>(ticks); ++tick) {
            axis.angle = approach(axis.angle, axis.push(goal) * axis.limit, axis.turn);
            axis.position = clamp(axis.position + axis.angle * axis.gain, axis.low, axis.high);
            places[tick] = axis.position;
        }
    }
};

// A rectangle in which the ship's centre must not be at a certain tick.
struct Hazard {
    int tick = 0;
    Vec2 centre{};
    Vec2 half{};
};

class Hazards {
public:
    Hazards(const World& world, const Rules& rules) : ship_(world.ship_body()) {
        world.objects.each([&](const Bolt&, const Body& body) { add(body, horizon, margin); });
        world.objects.each([&](const Block& block, const Body& body) {
            const Wall& wall = rules.maps.walls[block.wall];
            const Material material = wall.parts[block.part].material;
            const std::uint32_t clock = world.wall_clock(block.row);
            add(body, horizon, margin, [&](int tick) {
                return wall.shift(material, clock + static_cast<std::uint32_t>(tick)) -
                       wall.shift(material, clock);
            });
        });
        world.objects.each([&](const Target& target, const Body& body) {
            const Role role = rules.targets[target.type].role;
            if (role != Role::core) {
                add(body, role < Role::fighter ? target_horizon : 2 * target_horizon,
                    role == Role::missile ? missile_margin : margin);
            }
        });
    }

    // The last tick that matters.
    [[nodiscard]] int last() const { return last_; }

    // For how many ticks a ship on these tracks would live.
    [[nodiscard]] int survival(const Track& across, const Track& up) const {
        int ticks = horizon + 1;
        for (std::size_t i = 0; i < count_; ++i) {
            const auto& [tick, centre, half] = all_[i];
            const auto index = static_cast<std::size_t>(tick);
            if (tick < ticks && std::abs(across.places[index] - centre.x) < half.x &&
                std::abs(up.places[index] - centre.y) < half.y) {
                ticks = tick;
            }
        }
        return ticks;
    }

private:
    void add(const Body& body, int within, float berth) {
        add(body, within, berth,
            [&](int tick) { return body.velocity * (to_float(tick) * tick_seconds); });
    }

    template <class Travel>
    void add(const Body& body, int within, float berth, Travel travel) {
        const float closing = std::max(ship_.velocity.z - body.velocity.z, 1.F) * tick_seconds;
        const Vec3 half = body.shape.half + ship_.shape.half + Vec3{1, 1, 1} * body.shape.radius;
        const float ahead = body.position.z - ship_.position.z;
        const int first = std::max(floor_to_int((ahead - half.z) / closing), 1);
        const int last = std::min(floor_to_int((ahead + half.z) / closing) + 1, within);
        // A few moments of the passing stand for all of it.
        const int step = std::max((last - first + 3) / 4, 1);
        for (int next = first; first <= last && next < last + step && count_ < all_.size();
             next += step) {
            const int tick = std::min(next, last);
            const Vec3 place = body.position + travel(tick);
            // The berth widens with time, so that a close shave now does not rule out every plan.
            const float room = std::min(berth, 0.2F + to_float(tick) * 0.06F);
            all_[count_++] = {tick, {place.x, place.y}, {half.x + room, half.y + room}};
            last_ = std::max(last_, tick);
        }
    }

    const Body& ship_;
    std::array<Hazard, 160> all_{};
    std::size_t count_ = 0;
    int last_ = 0;
};

// Where it would like to be: in line with the best target that it has time to line up with.
Vec2 favourite_place(const World& world, const Rules& rules) {
    const Body& ship = world.ship_body();
    const float lowest = rules.flight.lowest();
    const float thirst = 1 - to_float(world.ship().fuel) / to_float(rules.ship.fuel);
    const float shot_speed = rules.shot_on(world).speed;
    // Keeping up with a target turns the nose, which throws the shots ahead by itself.
    const float lead = 1 - shot_speed / rules.flight_on(world).steering_speed;
    Vec2 place{ship.position.x, std::max(lowest, ship.position.y - 2)};
    float best = 170;
    world.objects.each([&](const Target& target, const Body& body) {
        const TargetType& type = rules.targets[target.type];
        const Body* carrier = world.objects.body(body.parent);
        const Vec3 velocity = carrier != nullptr ? carrier->velocity : body.velocity;
        const Vec3 offset = body.position - ship.position;
        const float seconds_to_aim =
            0.6F + std::max(std::abs(offset.x) / 32, (std::abs(offset.y) - 3) / 22);
        const bool tank = type.fuel > 0 && type.role != Role::core;
        const float cost = offset.z + std::abs(offset.x) - to_float(type.points) / 12 -
                           (tank ? 250 * thirst * thirst : 0);
        if (offset.z > std::max(ship.velocity.z - velocity.z, 1.F) * seconds_to_aim &&
            cost < best && type.role != Role::missile) {
            best = cost;
            const float seconds = offset.z / std::max(shot_speed - velocity.z, 1.F);
            const Vec3 meeting = body.position + velocity * (seconds * lead);
            place = {meeting.x, type.grounded() ? lowest : meeting.y};
        }
    });
    return place;
}

// The favourite if it is safe; else the handiest place that is; else the one that lives longest.
Vec2 safest_place(const Axis& across, const Axis& up, Vec2 favourite, const Hazards& hazards) {
    Track x;
    Track y;
    x.fly(across, favourite.x, hazards.last());
    y.fly(up, favourite.y, hazards.last());
    if (hazards.survival(x, y) > horizon) {
        return favourite;
    }
    std::array<Track, goals> xs{x};
    std::array<Track, goals> ys{y};
    for (std::size_t i = 1; i < goals; ++i) {
        const float share = to_float(i - 1) / (goals - 2);
        xs[i].fly(across, mix(across.low, across.high, share), hazards.last());
        ys[i].fly(up, mix(up.low, up.high, share), hazards.last());
    }
    Vec2 best = favourite;
    int longest = 0;
    float least = 0;
    for (const Track& sideways : xs) {
        for (const Track& upwards : ys) {
            const float cost =
                length({sideways.goal - favourite.x, upwards.goal - favourite.y, 0}) +
                2 * length({sideways.goal - across.position, upwards.goal - up.position, 0});
            if (longest > horizon && cost >= least) {
                continue;
            }
            const int ticks = hazards.survival(sideways, upwards);
            if (ticks > longest || (ticks == longest && cost < least)) {
                best = {sideways.goal, upwards.goal};
                longest = ticks;
                least = cost;
            }
        }
    }
    return best;
}

} // namespace

Input choose_input(const World& world, const Rules& rules) {
    const Body& ship = world.ship_body();
    const FlightRules flight = rules.flight_on(world);
    const auto axis = [&](float position, float angle, float limit, float middle) {
        const float gain = 0.98F * flight.steering_speed * tick_seconds * sin_deg(limit) / limit;
        return Axis{position,
                    angle,
                    limit,
                    flight.turn_per_tick,
                    gain,
                    middle - flight.reach,
                    middle + flight.reach};
    };
    const Axis across = axis(ship.position.x, ship.attitude.yaw, flight.limit.yaw, 0);
    const Axis up =
        axis(ship.position.y, ship.attitude.pitch, flight.limit.pitch, flight.rail_height);
    Vec2 goal = favourite_place(world, rules);
    goal = {clamp(goal.x, across.low, across.high), clamp(goal.y, up.low, up.high)};
    goal = safest_place(across, up, goal, Hazards(world, rules));
    return Input{}
        .set(Button::left, across.push(goal.x) > 0)
        .set(Button::right, across.push(goal.x) < 0)
        .set(Button::down, up.push(goal.y) > 0)
        .set(Button::up, up.push(goal.y) < 0)
        .set(Button::fire);
}

} // namespace halfspace::fortress
