// The autopilot picks a place in the box to fly to: the nearest to its favourite that it would
// reach alive. Steering across and up hardly affect each other, so it flies each way in its head
// just once for each goal, and tries those flights in pairs.
#include "fortress/pilot/pilot.hpp"

#include "fortress/sim/logic.hpp"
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

    // The push, from -1 to 1, that brings it to rest at `goal`.
    [[nodiscard]] float push(float goal) const {
        // It eases off within this many units, so that the nose settles and the shots go straight.
        constexpr float easing = 3;
        const float shortfall = goal - position - gain * angle * std::abs(angle) / (2 * turn);
        return clamp(shortfall / easing, -1, 1);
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
        world.objects.each([&](const Block& block, const Body& body) {
            const Wall& wall = rules.maps.walls[block.wall];
            const Material material = wall.parts[block.part].material;
            if (material == Material::field && world.course.has(block.row, Course::unpowered)) {
                return;
            }
            const std::uint32_t clock = world.wall_clock(block.row);
            add(body, horizon, margin, [&](int tick) {
                return wall.shift(material, clock + static_cast<std::uint32_t>(tick)) -
                       wall.shift(material, clock);
            });
        });
        world.objects.each([&](const Target& target, const Body& body) {
            const TargetType& type = rules.type(target);
            const int soft =
                type.launched() || target.enemy.health > 2 ? 2 * target_horizon : target_horizon;
            if (type.role != Role::core) {
                const bool weaves = type.role == Role::missile || type.keeps_pace;
                add(body, type.hide == Hide::soft ? soft : horizon,
                    weaves ? missile_margin : margin);
            }
        });
        world.objects.each([&](const Bolt&, const Body& body) { add(body, horizon, margin); });
    }

    // The last tick that matters.
    [[nodiscard]] int last() const { return last_; }

    // For how many ticks a ship would live, on each pair of these tracks.
    template <std::size_t tracks>
    [[nodiscard]] auto survivals(const std::array<Track, tracks>& across,
                                 const std::array<Track, tracks>& up) const {
        std::array<std::array<int, tracks>, tracks> ticks{};
        for (auto& line : ticks) {
            line.fill(horizon + 1);
        }
        for (const auto& [tick, centre, half] : all_) {
            const auto index = static_cast<std::size_t>(tick);
            std::array<int, tracks> struck{};
            for (std::size_t y = 0; y < tracks; ++y) {
                struck[y] = std::abs(up[y].places[index] - centre.y) < half.y ? tick : horizon + 1;
            }
            for (std::size_t x = 0; x < tracks; ++x) {
                if (std::abs(across[x].places[index] - centre.x) < half.x) {
                    for (std::size_t y = 0; y < tracks; ++y) {
                        ticks[x][y] = std::min(ticks[x][y], struck[y]);
                    }
                }
            }
        }
        return ticks;
    }

private:
    void add(const Body& body, int within, float berth) {
        add(body, within, berth, [&](int tick) {
            const float seconds = to_float(tick) * tick_seconds;
            return (body.velocity + body.acceleration * (seconds / 2)) * seconds;
        });
    }

    template <class Travel>
    void add(const Body& body, int within, float berth, Travel travel) {
        const float closing = std::max(ship_.velocity.z - body.velocity.z, 1.F) * tick_seconds;
        const Vec3 half = body.shape.half + ship_.shape.half + Vec3{1, 1, 1} * body.shape.radius;
        const float ahead = body.position.z - ship_.position.z;
        if (ahead < -half.z || ahead - half.z > closing * to_float(within)) {
            return;
        }
        const int first = std::max(floor_to_int((ahead - half.z) / closing), 1);
        const int last = std::min(floor_to_int((ahead + half.z) / closing) + 1, within);
        // A few moments of the passing stand for all of it.
        const int step = std::max((last - first + 3) / 4, 1);
        for (int next = first; first <= last && next < last + step && !all_.full(); next += step) {
            const int tick = std::min(next, last);
            const Vec3 place = body.position + travel(tick);
            // The berth widens with time, so that a close shave now does not rule out every plan.
            const float room = std::min(berth, 0.2F + to_float(tick) * 0.06F);
            all_.add({tick, {place.x, place.y}, {half.x + room, half.y + room}});
            last_ = std::max(last_, tick);
        }
    }

    const Body& ship_;
    Few<Hazard, 320> all_;
    int last_ = 0;
};

// Weighs what there is to fly at. The cheapest is in `place`.
class Wishes {
public:
    Wishes(const World& world, const Rules& rules, bool for_score)
        : world_(world), rules_(rules), for_score_(for_score) {
        world.objects.each([&](const Target& target, const Body& body) { weigh(target, body); });
        world.objects.each([&](const Part& part, const Body& body) { weigh(part, body); });
        world.objects.each([&](const Item& item, const Body& body) {
            const Vec3 offset = body.position - ship_.position;
            const float worth = item.kind == Item::fuel ? 250 * thirst_ : 60;
            if (offset.z > 0 && offset.z < 60) {
                offer(offset.z - worth, {body.position.x, body.position.y});
            }
        });
        if (const std::optional<int> row = next_wall(world, rules)) {
            weigh_gate(*row);
        }
    }

    [[nodiscard]] Vec2 favourite() const { return place_; }

private:
    void offer(float cost, Vec2 place) {
        if (cost < best_) {
            best_ = cost;
            place_ = place;
        }
    }

    // Where to be for a shot to meet something. Keeping up with it turns the nose, which throws the
    // shots ahead by itself.
    [[nodiscard]] Vec3 meeting(const Body& body, Vec3 velocity) const {
        const float seconds =
            (body.position.z - ship_.position.z) / std::max(shot_speed_ - velocity.z, 1.F);
        return body.position + velocity * (seconds * lead_);
    }

    void weigh(const Target& target, const Body& body) {
        const TargetType& type = rules_.type(target);
        const Body* carrier = world_.objects.body(body.parent);
        const Vec3 velocity = carrier != nullptr ? carrier->velocity : body.velocity;
        const Vec3 offset = body.position - ship_.position;
        const float seconds_to_aim =
            0.6F + std::max(std::abs(offset.x) / 32, (std::abs(offset.y) - 3) / 22);
        if (type.role == Role::missile || type.hide != Hide::soft || offset.z > 260 ||
            offset.z <= std::max(ship_.velocity.z - velocity.z, 1.F) * seconds_to_aim ||
            is_among(body.self, world_.arms.locks)) {
            return;
        }
        const bool tank = type.fuel > 0 && type.role != Role::core;
        // It does not leave a boss for fuel until it must.
        if (tank && world_.boss && thirst_ < 0.65F) {
            return;
        }
        const Vec3 place = meeting(body, velocity);
        const bool on_floor = type.grounded() && body.position.y < type.size.y;
        offer(offset.z + std::abs(offset.x) - to_float(std::min(type.points, 1000)) / 12 -
                  (tank ? 300 * thirst_ * thirst_ : 0),
              {place.x, on_floor ? rules_.flight.lowest() : place.y});
    }

    void weigh(const Part& part, const Body& body) {
        const BossType& type = rules_.bosses[world_.fight.kind];
        const BossFight fight{type};
        const bool wanted = has_part(fight.phase(world_.fight).targets, part.index);
        const bool open = has_part(fight.vulnerable(world_.fight), part.index);
        if (open || wanted) {
            const Vec3 place = meeting(body, (body.position - body.previous) / tick_seconds);
            const Vec3 offset = body.position - ship_.position;
            offer(length({offset.x, offset.y, 0}) + (open ? 70.F : 130.F) -
                      (wanted != for_score_ ? 30.F : 0.F),
                  {place.x, place.y});
        }
    }

    // The safe way's gap is the other side of the rail from the rich one's.
    void weigh_gate(int row) {
        const std::optional<std::uint16_t> wall = rules_.row(world_, row).wall;
        const std::optional<Bounds> prize = wall ? rules_.maps.walls[*wall].prize : std::nullopt;
        if (prize && row_position(row).z - ship_.position.z < 110) {
            const Vec3 gap = prize->center();
            offer(-1000, {for_score_ ? gap.x : -gap.x, gap.y});
        }
    }

    const World& world_;
    const Rules& rules_;
    bool for_score_;
    const Body& ship_ = world_.ship_body();
    float thirst_ = 1 - to_float(world_.ship().fuel) / to_float(rules_.ship.fuel);
    float shot_speed_ = rules_.shot_on(world_).speed;
    float lead_ = 1 - shot_speed_ / rules_.flight_on(world_).steering_speed;
    Vec2 place_{ship_.position.x, std::max(rules_.flight.lowest(), ship_.position.y - 2)};
    float best_ = 170;
};

// The favourite if it is safe; else the handiest place that is; else the one that lives longest.
Vec2 safest_place(const Axis& across, const Axis& up, Vec2 favourite, const Hazards& hazards) {
    Track x;
    Track y;
    x.fly(across, favourite.x, hazards.last());
    y.fly(up, favourite.y, hazards.last());
    if (hazards.survivals<1>({x}, {y})[0][0] > horizon) {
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
    const auto survivals = hazards.survivals(xs, ys);
    for (std::size_t i = 0; i < goals; ++i) {
        for (std::size_t j = 0; j < goals; ++j) {
            const int ticks = survivals[i][j];
            if (ticks < longest) {
                continue;
            }
            const Track& sideways = xs[i];
            const Track& upwards = ys[j];
            const float cost =
                length({sideways.goal - favourite.x, upwards.goal - favourite.y, 0}) +
                2 * length({sideways.goal - across.position, upwards.goal - up.position, 0});
            if (ticks > longest || (ticks == longest && cost < least)) {
                best = {sideways.goal, upwards.goal};
                longest = ticks;
                least = cost;
            }
        }
    }
    return best;
}

// Whether a bolt that a roll can throw will pass within `distance` in the next few ticks.
bool bolt_coming(const World& world, const Rules& rules, float distance) {
    const Body& ship = world.ship_body();
    return !all_of(world.objects, [&](const Bolt& bolt, const Body& body) {
        const Vec3 offset = body.position - ship.position;
        const Vec3 closing = body.velocity - ship.velocity;
        const float seconds = -dot(offset, closing) / std::max(dot(closing, closing), 1.F);
        return rules.bolts[bolt.kind].heavy || seconds < 0 || seconds > 0.22F ||
               length(offset + closing * seconds) > distance;
    });
}

// Whether the boss has a part that only this can hurt now.
bool calls_for(const World& world, const Rules& rules, Source source) {
    return !all_of(world.objects, [&](const Part& part, const Body&) {
        return rules.bosses[world.fight.kind].extras[part.index].weak_to != source ||
               !exposed(world, rules, part, source);
    });
}

// It holds the button while there is more to lock and time to do so.
bool keeps_locking(const World& world, const Rules& rules) {
    const Body& ship = world.ship_body();
    float soonest = never;
    for (const Handle lock : world.arms.locks) {
        if (const Body* body = world.objects.body(lock)) {
            const float closing =
                ship.velocity.z - (body->position.z - body->previous.z) / tick_seconds;
            soonest =
                std::min(soonest, (body->position.z - ship.position.z) / std::max(closing, 1.F));
        }
    }
    const int count = world.arms.lock_count();
    const bool chain_lapsing = world.stats.chain.links > 0 && world.stats.chain.time < 40;
    if (count > 0) {
        return count < static_cast<int>(max_locks) && soonest > 1.1F && !chain_lapsing &&
               (!world.boss || next_lock(world, rules) != nullptr);
    }
    return next_lock(world, rules) != nullptr;
}

bool presses_action(const World& world, const Rules& rules, bool for_score) {
    if (!rules.action) {
        return false;
    }
    const Arms& arms = world.arms;
    const bool rolls_freely = for_score || calls_for(world, rules, Source::roll);
    if (arms.cooldown == 0 &&
        bolt_coming(world, rules, rolls_freely ? rules.action->reach - 1 : 3.5F)) {
        // A tap is down for one tick and up for the next.
        return arms.held == 0;
    }
    return (world.boss ? calls_for(world, rules, Source::salvo) : for_score) &&
           keeps_locking(world, rules);
}

// Whether something that the gun could clear is close ahead.
bool must_fire(const World& world) {
    const Body& ship = world.ship_body();
    return !all_of(world.objects, [&](const Target&, const Body& body) {
        const Vec3 offset = body.position - ship.position;
        return offset.z < 0 || offset.z > 45 || length({offset.x, offset.y, 0}) > 12;
    });
}

} // namespace

void mistake(World& seen, const Rules& rules, const Skill& skill) {
    // The units by which it misjudges its place at worst: height is the harder in this view.
    constexpr Vec3 worst{5.5F, 6.3F, 0};
    Body& ship = seen.ship_body();
    ship.position += scaled(skill.error, worst);
    // It knows that it is inexact, and allows for some of that.
    ship.shape.half += worst * 0.2F;
    // It forgets the roll, until a boss leaves it no other way.
    seen.arms.cooldown += calls_for(seen, rules, Source::roll) ? 0 : 1;
    overlook_new<Bolt, Target>(seen.objects, skill);
}

Input choose_input(const World& world, const Rules& rules, bool for_score) {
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
    Vec2 goal = Wishes(world, rules, for_score).favourite();
    goal = {clamp(goal.x, across.low, across.high), clamp(goal.y, up.low, up.high)};
    goal = safest_place(across, up, goal, Hazards(world, rules));
    const bool action = presses_action(world, rules, for_score);
    // What the gun destroys is worth less than it would be to a salvo.
    const bool saves_targets =
        for_score && rules.action && !world.boss && world.stats.chain.time > 50;
    return Input{.x = stick_at(-across.push(goal.x)), .y = stick_at(-up.push(goal.y))}
        .set(Button::action, action)
        .set(Button::fire, !saves_targets || must_fire(world));
}

} // namespace halfspace::fortress
