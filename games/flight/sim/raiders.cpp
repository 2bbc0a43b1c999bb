// Enemies that follow the engine's paths and fire its weapons: raiders, and bosses.
#include "flight/sim/logic.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres: the height of the middle of what stands or floats, and the least of what flies.
constexpr float standing_height = 7;
constexpr float flying_height = 34;
// What lurks shows within the first of a flame, or the second of the player.
constexpr float firelight = 120;
constexpr float own_light = 190;
// A beaten boss burns for this many ticks before it is gone.
constexpr int death_throes = 200;
// Shots leave this many slots of the object list free.
constexpr int spare_slots = 24;

class Raiding : Combat {
public:
    explicit Raiding(const Combat& combat) : Combat(combat) {}

    void work_raider(Raider& raider, Body& body) {
        const RaiderType& type = rules_.raiders[raider.enemy.kind];
        const Body& prey = now_.prey_of(type, body.position);
        const Surroundings around = facing(prey);

        // The path is followed in the raider's own axes.
        const Rotation axes{cross(skyward, raider.heading), skyward, raider.heading};
        Surroundings own = around;
        own.target = axes.undo(prey.position - body.position);
        Body moved{.velocity = axes.undo(body.velocity)};
        const Deed deed = act(raider.enemy, moved, type.kind, own);
        body.velocity = type.kind.path.moves.empty() ? Vec3{} : axes * moved.velocity;
        const bool passed =
            type.stray && dot(normalized(prey.velocity), body.position - prey.position) < -40;
        if (deed == Deed::leaves || passed) {
            tick_.burst("flak", body.position);
            world_.objects.remove(body.self);
            return;
        }
        if (type.kind.weapon) {
            shoot(*type.kind.weapon, deed, raider.enemy.trigger, body.position, around);
        }
        // What hovers or stands looks at its prey.
        const bool cruising =
            length(level(body.velocity)) > (type.footing == Footing::air ? 30.F : 2.F);
        turn(body, cruising ? body.velocity : level(prey.position - body.position), 3);
        if (type.falls && now_.ground.clearance(body.position) <= 0) {
            explode(Load::charge, body, body.position);
            return;
        }
        if (!type.falls) {
            keep_footing(body, type.footing, flying_height);
        }
        if (type.torch_interval > 0 && count_down(raider.torch)) {
            raider.torch = paced(type.torch_interval);
            if (type.footing == Footing::air) {
                drop_bomb(body, body.velocity);
            } else {
                lob_at_forest(body.position, rules_.fire.throw_range);
            }
        }
        if (type.lurks && body.age % 15 == 0) {
            raider.hidden = raider.enemy.trigger.charge == 0 &&
                            length(world_.body().position - body.position) > own_light &&
                            world_.fire.count_within(body.position, firelight) == 0;
        }
        if (type.ram > 0 && around.exposed) {
            ram(type.ram, body, prey);
        }
    }

    void work_boss(Body& body) {
        BossState& state = world_.boss.state;
        const BossType& type = rules_.bosses[state.kind];
        const BossFight fight{type.kind};
        if (state.clock == 0 && !fight.beaten(state)) {
            feedback_.sound("boss");
            bring_near(*this, type.escorts[state.phase]);
        }
        const Surroundings around = facing(world_.body());
        const Vec3 before = body.velocity;
        fight.tick(state, body, around,
                   [&](const BossAttack& attack, Deed deed, const Trigger& trigger, Vec3 muzzle) {
                       shoot(attack.weapon, deed, trigger, muzzle, around);
                   });
        if (fight.beaten(state)) {
            founder(body, type);
            return;
        }
        if (type.flee > 0) {
            flee(body, type, before);
        }
        if (type.footing == Footing::sea) {
            // Its path gives its speed, and the coast its way.
            const Vec3 ahead = body.position + normalized(cross(skyward, body.position)) * 260;
            body.velocity = normalized(island_.offshore(ahead, 170) - level(body.position)) *
                            length(body.velocity);
            body.position.y = standing_height;
        } else {
            keep_footing(body, type.footing, type.height);
        }
        turn(body, body.velocity, length(body.velocity) / 30);
    }

    void work_part(Part& part, Body& body) {
        const BossState& state = world_.boss.state;
        const BossType& type = rules_.bosses[state.kind];
        const BossFight fight{type.kind};
        const Body* hull = world_.objects.body(body.parent);
        if (hull == nullptr) {
            return;
        }
        part.hidden = !has_part(fight.vulnerable(state), part.index);
        body.mount = fight.mount(state, part.index);
        body.attitude = hull->attitude;
        body.velocity = hull->velocity;
        const Vec3 size = type.kind.parts[part.index].size;
        const Vec3 offset = body.position - world_.body().position;
        if (length(offset) < size.x + size.y + size.z && world_.pilot.wound.shown == 0) {
            const Vec3 place = rotation(body.attitude).undo(offset);
            if (length({place.x / size.x, place.y / size.y, place.z / size.z}) < 0.5F) {
                harm_player(Harm::collision, offset, type.ram);
            }
        }
    }

private:
    [[nodiscard]] Surroundings facing(const Body& prey) const {
        return {.target = prey.position,
                .target_velocity = prey.velocity,
                .exposed = prey.self != world_.pilot.plane || player_exposed(),
                .reload = 1 / (grade().pace * escalation())};
    }

    // It runs on ahead of a player who is near, which makes a chase of what would be a moment's
    // pass, and curves back towards the site. `before` is its velocity in the last tick.
    void flee(Body& body, const BossType& type, Vec3 before) const {
        constexpr float notice = 420;
        const Body& player = world_.body();
        const Vec3 offset = level(body.position - player.position);
        const Vec3 course = normalized(level(player.velocity), {0, 0, 1});
        const float near = clamp(3 * (1 - length(offset) / notice), 0, 1);
        float speed = length(body.velocity);
        Vec3 way = normalized(body.velocity, course);
        if (near > 0 && dot(normalized(offset), course) > 0.3F && player_exposed()) {
            const Vec3 home = level(world_.progress.site - body.position) / 650;
            const Vec3 away = normalized(offset) + home * std::min(length(home), 1.F);
            const Vec3 heading = normalized(level(before), course);
            if (type.footing != Footing::sea) {
                way = swung(heading, away + cross(skyward, heading) * 0.05F, type.flee / 70);
            }
            // It does not rush at the player.
            speed = mix(speed, type.flee, near * clamp(1.5F * dot(heading, course), 0, 1));
        }
        body.velocity = way * approach(length(before), speed, 0.5F);
    }

    // Swings the nose round by at most some degrees, and banks into the turn.
    static void turn(Body& body, Vec3 way, float most) {
        if (way == Vec3{}) {
            return;
        }
        const Attitude wanted = attitude_towards(way);
        const float swing = clamp(wrap_degrees(wanted.yaw - body.attitude.yaw), -most, most);
        const float bank = clamp(swing * (length(body.velocity) - 30), -50, 50);
        body.attitude = {wrap_degrees(body.attitude.yaw + swing),
                         mix(body.attitude.pitch, clamp(wanted.pitch, -40, 40), 0.05F),
                         mix(body.attitude.roll, length(body.velocity) > 30 ? bank : 0, 0.06F)};
    }

    void keep_footing(Body& body, Footing footing, float height) const {
        const float ahead = now_.ground.surface(body.position + body.velocity);
        const float surface = now_.ground.surface(body.position);
        if (footing == Footing::air) {
            const float floor = std::max(surface, ahead) + height;
            body.position.y = std::max(approach(body.position.y, floor, 0.7F), body.position.y);
            body.velocity.y =
                body.position.y <= floor ? std::max(body.velocity.y, 0.F) : body.velocity.y;
            return;
        }
        body.position.y = surface + standing_height;
        body.velocity = (ahead > 0) == (footing == Footing::land) ? level(body.velocity) : Vec3{};
    }

    void shoot(const Weapon& weapon, Deed deed, const Trigger& trigger, Vec3 muzzle,
               const Surroundings& around) {
        if (deed == Deed::warns) {
            sound_at("charge", muzzle);
        }
        if (deed != Deed::fires) {
            return;
        }
        const auto& slots = world_.objects.slots;
        auto room = world_.objects.limit - spare_slots -
                    std::count_if(slots.begin(), slots.end(),
                                  [](const auto& slot) { return slot.alive(); });
        const auto ammunition = static_cast<Ammunition>(weapon.shot);
        sound_at(ammunition == Ammunition::shell ? "flak" : "enemy_gun", muzzle);
        for (const Round& round : fire(weapon, trigger, muzzle, around, world_.random)) {
            if (--room < 0) {
                return;
            }
            if (weapon.launches) {
                add_raider(*weapon.launches, round.position, normalized(round.velocity));
            } else if (ammunition == Ammunition::fire) {
                lob_at_forest(round.position, rules_.fire.throw_range);
            } else if (ammunition == Ammunition::missile) {
                launch_missile({.position = round.position, .team = Team::enemy}, round.velocity,
                               world_.pilot.plane);
            } else {
                world_.objects.add(
                    Shot{ammunition == Ammunition::shell ? rules_.harm.shell : rules_.harm.bullet},
                    ball(round.position, weapon.radius, Team::enemy, round.velocity,
                         weapon.lifetime));
            }
        }
    }

    void ram(float harm, const Body& body, const Body& prey) {
        const Vec3 offset = body.position - prey.position;
        if (length(offset) > body.shape.radius + prey.shape.radius) {
            return;
        }
        if (auto* ward = world_.objects.get<Ward>(prey.self)) {
            damage(*ward, *world_.objects.body(prey.self), harm);
        } else if (world_.pilot.stunts.rolling == 0) {
            harm_player(Harm::collision, offset, harm);
        }
        tick_.burst("air_burst", body.position);
        sound_at("explosion", body.position, 0.6F);
        world_.objects.remove(body.self);
    }

    // It goes down by the bow, in a string of explosions.
    void founder(Body& body, const BossType& type) {
        const int clock = world_.boss.state.clock;
        body.velocity =
            level(body.velocity) * 0.99F - skyward * (type.footing == Footing::air ? 24.F : 9.F);
        body.attitude.pitch = std::max(body.attitude.pitch - 0.12F, -60.F);
        if (clock % 14 == 0) {
            const Vec3 place = scaled(world_.random.in_sphere(), type.kind.parts[0].size) / 2;
            tick_.burst("air_burst", body.pose() * place);
            feedback_.sound("explosion", 0, 0.6F);
        }
        if (clock >= death_throes) {
            tick_.burst("boss_burst", body.position);
            feedback_.sound("crash", 0, 1);
            world_.objects.remove(body.self);
        }
    }
};

} // namespace

void work_raider(const Combat& combat, Raider& raider, Body& body) {
    Raiding(combat).work_raider(raider, body);
}

void work_boss(const Combat& combat, Body& body) {
    Raiding(combat).work_boss(body);
}

void work_part(const Combat& combat, Part& part, Body& body) {
    Raiding(combat).work_part(part, body);
}

} // namespace halfspace::flight
