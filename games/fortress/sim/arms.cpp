// What the ship fights with: its gun and the weapons that it collects, the roll that throws bolts
// back, and the salvo.
#include "fortress/sim/logic.hpp"

namespace halfspace::fortress {
namespace {

// A salvo's missiles and thrown bolts: their units a second, their life in ticks, and the degrees
// that they turn in a tick.
constexpr float homing_speed = 230;
constexpr int homing_life = 70;
constexpr float homing_turn = 11;
// An item is collected within this many units, and drawn in at this many a second.
constexpr float pickup_radius = 7;
constexpr float pull_speed = 70;

// How far a thing is along the ship's nose, if it is inside the cone that the sight makes.
float distance_in_sight(const Body& ship, Vec3 nose, const Body& body, Vec2 range, Vec2 width) {
    const Vec3 offset = body.position - ship.position;
    const float along = dot(offset, nose);
    if (!in_range(along, range.x, range.y)) {
        return never;
    }
    const float radius =
        mix(width.x, width.y, (along - range.x) / std::max(range.y - range.x, 1.F));
    return length(offset - nose * along) <= radius + body.shape.half.y / 2 ? along : never;
}

class Gunner : Combat {
public:
    explicit Gunner(const Combat& combat) : Combat(combat) {}

    void use_arms() {
        if (rules_.action) {
            work_action(*rules_.action);
        }
        if (count_down(ship_.reload) && tick_.input.held(Button::fire) &&
            !locking(world_, rules_)) {
            fire_gun();
        }
    }

    void guide(Shot& shot, Body& body) {
        if (const Body* quarry = world_.objects.body(shot.quarry)) {
            const Vec3 way = quarry->position - body.position;
            const float speed = length(body.velocity);
            // Close to its quarry a missile turns at once, or it could circle that for ever.
            const bool close = shot.source != Source::gun && length(way) < 30;
            body.velocity =
                swung(normalized(body.velocity), normalized(way), close ? 180 : shot.turn) * speed;
        } else if (body.position.y < 0 && rules_.place(world_, body.position.z).has_floor) {
            spend(body, body.position, "spark");
        }
    }

    void hit(Shot& shot, Body& body, Target& target, const Body& other, Vec3 at) {
        const Hide hide = rules_.type(target).hide;
        const bool passing = shot.source != Source::gun && shot.quarry != other.self &&
                             world_.objects.body(shot.quarry) != nullptr;
        if (hide == Hide::flame || passing) {
            return;
        }
        if (hide == Hide::armour) {
            spend(body, at, "spark");
            return;
        }
        if (shot.pierce > 0) {
            --shot.pierce;
            // Nothing touches its owner, so it hurts this target only once.
            body.owner = other.self;
            tick_.burst("sparks", at);
            sound("hit", at);
        } else {
            spend(body, at, "hit");
        }
        if (target.enemy.hurt(shot.damage)) {
            destroy(target, other, shot.bonus);
        }
    }

    // It drifts down the rail, into the box that the ship can reach, and then to a ship that is
    // near.
    void move(const Item& item, Body& body) {
        const Vec3 way = ship_body_.position - body.position;
        const bool flying = ship_.wrecked == 0;
        if (flying && length(way) < pickup_radius) {
            collect(item, body);
            return;
        }
        if (way.z > 60 || way.z < -400) {
            world_.objects.remove(body.self);
            return;
        }
        const Vec3 reach{flight_.reach, flight_.reach, 1e9F};
        const Vec3 rail{0, flight_.rail_height, 0};
        body.velocity = (clamp(body.position, rail - reach, rail + reach) - body.position) * 3 -
                        Vec3{0, 0, rules_.items.closing};
        if (flying && length(way) < rules_.items.magnet) {
            body.velocity = normalized(way) * pull_speed;
        }
        body.velocity.z += ship_body_.velocity.z;
    }

private:
    void fire_gun() {
        const ShotRules shot = rules_.shot_on(world_);
        const auto add = [&](const Shot& kind, Vec3 from, Vec3 way) {
            world_.objects.add(kind, ball(from + way * rules_.cannon.muzzle, shot.radius,
                                          Team::player, way * shot.speed, shot.lifetime));
        };
        const Rotation axes = rotation(ship_body_.attitude);
        const WeaponStep* step = weapon_step(world_, rules_);
        if (step == nullptr) {
            ship_.reload = rules_.cannon.reload;
            add({}, ship_body_.position, axes.forward);
            sound("shot", ship_body_.position);
            return;
        }
        ship_.reload = step->reload;
        const Handle quarry = step->turn_per_tick > 0 ? nearest_ahead(axes.forward) : Handle{};
        for (const Vec3 barrel : step->barrels) {
            const Attitude aim{ship_body_.attitude.yaw + barrel.y,
                               ship_body_.attitude.pitch + barrel.z};
            // One that points along the nose stays straight, to clear the ship's way.
            const bool straight = barrel.y == 0 && barrel.z == 0;
            add({.damage = step->damage,
                 .pierce = step->pierce,
                 .quarry = straight ? Handle{} : quarry,
                 .turn = step->turn_per_tick},
                ship_body_.position + Vec3{barrel.x, 0, 0}, rotation(aim).forward);
        }
        const std::string_view plain = step->pierce > 0 ? "lance" : "shot";
        sound(step->turn_per_tick > 0 ? "seeker" : plain, ship_body_.position);
    }

    [[nodiscard]] Handle nearest_ahead(Vec3 nose) const {
        const Body* nearest = least(
            world_.objects, [&]<OneOf<Target, Part> Kind>(const Kind& kind, const Body& body) {
                bool soft = false;
                if constexpr (std::is_same_v<Kind, Part>) {
                    soft = exposed(world_, rules_, kind, Source::gun);
                } else {
                    soft = rules_.type(kind).hide == Hide::soft;
                }
                return soft ? distance_in_sight(ship_body_, nose, body, {25, 140}, {8, 24}) : never;
            });
        return nearest != nullptr ? nearest->self : Handle{};
    }

    void work_action(const ActionRules& rules) {
        Arms& arms = world_.arms;
        count_down(arms.roll);
        if (arms.cooldown > 0 && count_down(arms.cooldown)) {
            announce("roll_ready");
        }
        for (Handle& lock : arms.locks) {
            const Body* body = world_.objects.body(lock);
            lock = body != nullptr && ahead(*body) > 0 ? lock : Handle{};
        }
        count_down(arms.lock_wait);
        if (tick_.input.held(Button::action)) {
            arms.held = std::min(arms.held + 1, rules.tap + 1);
            if (arms.held > rules.tap && arms.lock_wait == 0) {
                lock_on(rules);
            }
        } else {
            if (arms.held > rules.tap) {
                fire_salvo(rules);
            } else if (arms.held > 0 && arms.cooldown == 0) {
                arms.roll = rules.roll;
                arms.cooldown = rules.roll + rules.cooldown;
                announce("roll", 0.2F);
            }
            arms.held = arms.steady = 0;
        }
        if (arms.roll > 0) {
            throw_back(rules);
        }
    }

    // A boss jams the lock, so the sight must rest on a part, and a sweep across it will not do.
    void lock_on(const ActionRules& rules) {
        Arms& arms = world_.arms;
        auto* const free = std::find(arms.locks.begin(), arms.locks.end(), Handle{});
        const Body* body = free != arms.locks.end() ? next_lock(world_, rules_) : nullptr;
        const bool jammed = body != nullptr && world_.objects.get<Part>(body->self) != nullptr;
        arms.steady = jammed ? arms.steady + 1 : 0;
        if (body != nullptr && (!jammed || arms.steady >= rules.boss_lock_time)) {
            arms.steady = 0;
            *free = body->self;
            arms.lock_wait = rules.lock_time;
            announce(arms.lock_count() == static_cast<int>(max_locks) ? "locks_full" : "locked");
        }
    }

    void fire_salvo(const ActionRules& rules) {
        const int count = world_.arms.lock_count();
        float side = 1;
        float rise = 8;
        for (const Handle lock : std::exchange(world_.arms.locks, {})) {
            if (lock) {
                launch({.source = Source::salvo, .damage = rules.salvo_damage, .bonus = count},
                       lock, ship_body_.position, rotation({50 * side, rise}).forward);
                side = -side;
                rise += 12;
            }
        }
        if (count > 0) {
            announce("salvo", 0.35F);
        }
    }

    // A bolt goes back to whatever fired it, or to a boss's weakest part.
    void throw_back(const ActionRules& rules) {
        world_.objects.each([&](const Bolt& bolt, const Body& body) {
            if (rules_.bolts[bolt.kind].heavy ||
                length(body.position - ship_body_.position) > rules.reach + body.shape.radius) {
                return;
            }
            const Body* part = least(world_.objects, [&](const Part& each, const Body& its) {
                return exposed(world_, rules_, each, Source::roll) ? its.position.z : never;
            });
            const bool from_boss = body.owner == world_.boss && part != nullptr;
            launch({.source = Source::roll, .damage = rules.thrown_damage, .bonus = 2},
                   from_boss ? part->self : body.owner, body.position, {0, 0, 1});
            earn(rules.thrown_points, body.position);
            spend(body, body.position, "parry");
        });
    }

    void launch(Shot shot, Handle quarry, Vec3 from, Vec3 way) {
        shot.quarry = quarry;
        shot.turn = homing_turn;
        world_.objects.add(shot, ball(from, rules_.cannon.shot.radius, Team::player,
                                      way * (homing_speed + flight_.speed), homing_life));
    }

    // The weapon that the ship has is a step up, and another is a swap at the same step.
    void collect(const Item& item, const Body& body) {
        world_.objects.remove(body.self);
        tick_.burst("pickup", body.position, ship_body_.velocity);
        if (item.kind == Item::fuel) {
            refuel(rules_.items.fuel, body.position);
            return;
        }
        earn(rules_.items.points, body.position);
        announce(item.kind == Item::medal ? "medal" : "power_up");
        if (item.kind >= Item::first_weapon) {
            Arms& arms = world_.arms;
            const std::size_t weapon = item.kind - Item::first_weapon;
            const std::size_t step =
                arms.step + (arms.step == 0 || weapon == arms.weapon ? 1U : 0U);
            arms.weapon = static_cast<std::uint8_t>(weapon);
            arms.step =
                static_cast<std::uint8_t>(std::min(step, rules_.weapons[weapon].steps.size()));
            tell(News::weapon);
        }
    }
};

} // namespace

const WeaponStep* weapon_step(const World& world, const Rules& rules) {
    const Arms& arms = world.arms;
    return arms.step > 0 ? &rules.weapons[arms.weapon].steps[arms.step - 1U] : nullptr;
}

const Body* next_lock(const World& world, const Rules& rules) {
    if (!rules.action) {
        return nullptr;
    }
    const ActionRules& action = *rules.action;
    const Body& ship = world.ship_body();
    const Vec3 nose = rotation(ship.attitude).forward;
    const auto& locks = world.arms.locks;
    // Nothing is locked through a wall, where the missile would be wasted.
    const Body* wall = least(world.objects, [&](const Block& block, const Body& body) {
        const bool between = body.position.z > ship.position.z && solid(world, rules, block) &&
                             std::abs(body.position.y - ship.position.y) < body.shape.half.y + 6;
        return between ? body.position.z : never;
    });
    return least(world.objects, [&]<OneOf<Target, Part> Kind>(const Kind& kind, const Body& body) {
        const float distance =
            distance_in_sight(ship, nose, body, action.lock_range,
                              std::is_same_v<Kind, Part> ? Vec2{3, 3} : action.lock_width);
        if (distance == never || (wall != nullptr && body.position.z > wall->position.z)) {
            return never;
        }
        int health = 0;
        if constexpr (std::is_same_v<Kind, Part>) {
            health =
                exposed(world, rules, kind, Source::salvo) ? world.fight.health[kind.index] : 0;
        } else {
            health = rules.type(kind).hide == Hide::soft && kind.fuse == 0 ? kind.enemy.health : 0;
        }
        const auto missiles = static_cast<int>(std::count(locks.begin(), locks.end(), body.self));
        const bool doomed = !all_of(world.objects, [&](const Shot& shot, const Body&) {
            return shot.source != Source::salvo || shot.quarry != body.self || shot.damage < health;
        });
        return missiles * action.salvo_damage < health && !doomed ? distance : never;
    });
}

void use_arms(const Combat& combat) {
    Gunner(combat).use_arms();
}

void guide_shot(const Combat& combat, Shot& shot, Body& body) {
    Gunner(combat).guide(shot, body);
}

void hit_target(const Combat& combat, Shot& shot, Body& body, Target& target, Body& other,
                Vec3 at) {
    Gunner(combat).hit(shot, body, target, other, at);
}

void move_item(const Combat& combat, const Item& item, Body& body) {
    Gunner(combat).move(item, body);
}

} // namespace halfspace::fortress
