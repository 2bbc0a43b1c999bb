// What a wave brings, and where: enemies, wards, rings, fires and hazards.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// How far from the middle of the map aircraft and ships appear.
constexpr float air_entry = 1550;
constexpr float sea_entry = 1420;
// No wave brings more once there are this many enemies, which leaves room in the object list.
constexpr int max_enemies = 22;
// What arrives on land fells the trees within this many metres, so that it can be seen.
constexpr float landing_radius = 34;

class Arrivals : Combat {
public:
    explicit Arrivals(const Combat& combat) : Combat(combat) {}

    void open_wave() {
        const Wave& wave = now_.wave();
        world_.progress.wave_time = world_.progress.reserves = 0;
        world_.fire.forecast = rotation({wave.veer}) * world_.fire.forecast;
        for (int fire = 0; fire < wave.fires; ++fire) {
            start_fire();
        }
        if (wave.arson) {
            threaten_village();
        }
        if (wave.boss) {
            bring_boss(*wave.boss);
        }
        world_.objects.remove_all<Ring>();
        lay_rings(static_cast<int>(
            std::count_if(wave.arrivals.begin(), wave.arrivals.end(),
                          [](const Arrival& each) { return each.kind == Arrival::Kind::ring; })));

        // Aircraft come from the far side, so that they are met over the forest. Ships, which do
        // not come to the player, appear a short way round the coast.
        const float here = attitude_towards(world_.body().position).yaw;
        const float aside = world_.random.between(-70, 70);
        const float air_heading = here + 180 + aside;
        const float sea_heading = here + (aside < 0 ? -90.F : 54.F);
        // Each time that endless defence goes round its list, all comes once more.
        const int rounds =
            world_.mode == Mode::endless
                ? 1 + world_.progress.wave / static_cast<int>(now_.mission().waves.size())
                : 1;
        int number = 0;
        for (int round = 0; round < std::min(rounds, max_enemies); ++round) {
            for (const Arrival& arrival : wave.arrivals) {
                if (arrival.kind != Arrival::Kind::ring && now_.enemies() < max_enemies) {
                    const float heading =
                        arrival.kind == Arrival::Kind::aircraft ? air_heading : sea_heading;
                    bring(arrival, number, rotation({heading + to_float(number) * 9}).forward);
                    ++number;
                }
            }
        }
    }

    void feed_wave() {
        const Wave& wave = now_.wave();
        Progress& progress = world_.progress;
        // The sky is never left empty while there is more to come.
        const bool due = count_down(progress.reserve_wait);
        if (now_.reserves_left() > 0 && progress.wave_time % 15 == 0 &&
            now_.enemies() < (due ? wave.crowd : std::min(wave.crowd, 2))) {
            progress.reserve_wait = rules_.arrival.interval;
            bring_near(wave.reserves[static_cast<std::size_t>(progress.reserves++)]);
        }
        // Waiting for a fire to burn out wins nothing.
        if (wave.aim == Aim::douse && world_.fire.burning == 0 &&
            world_.fire.doused < rules_.wildfire.quota &&
            now_.reserves_left() + now_.enemies() == 0) {
            start_fire();
        }
        if (wave.hazard != Hazard::none && progress.wave_time % wave.hazard_interval == 0) {
            const Vec3 tree = living_tree(player_.position + player_.velocity * 4, 200);
            if (wave.hazard == Hazard::lava) {
                tick_.burst("eruption", island_.crater());
                lob(island_.crater() + skyward * 50, tree, Load::lava);
            } else {
                progress.strike = tree;
                tick_.burst("torch", tree);
                feedback_.sound("thunder", 0, 0.5F);
                ignite(tree);
            }
        }
        if (rules_.arrival.range > 0 && progress.wave_time % ticks_per_second == 0) {
            recall_stragglers();
        }
        if (!now_.mission().pickets.empty()) {
            end_lull();
        }
    }

    void bring_near(const Arrival& arrival) {
        if (arrival.kind == Arrival::Kind::ward) {
            bring_ward(arrival.type);
        } else if (arrival.kind == Arrival::Kind::aircraft) {
            const Vec3 place = place_near(player_, Footing::air);
            add_plane(arrival.type, place, normalized(level(player_.position - place), {0, 0, 1}));
            announce(place, Footing::air);
        } else if (arrival.kind == Arrival::Kind::turret) {
            const Footing footing = rules_.turrets[arrival.type].footing;
            const Vec3 place = place_near(player_, footing);
            add_turret(arrival.type, place);
            announce(place, footing);
        } else if (arrival.kind == Arrival::Kind::raider) {
            bring_raiders(arrival.type);
        }
    }

private:
    // A glimpse in a turn does not end a lull: that takes over half a second.
    void end_lull() {
        constexpr int between_pickets = 50;
        int& lull = world_.lull;
        lull = now_.occupied() || !world_.flying() ? std::max(lull - 4, 0) : lull + 1;
        if (lull >= rules_.arrival.lull) {
            lull = std::max(rules_.arrival.lull - between_pickets, 0);
            picketing_ = true;
            bring_near(world_.random.pick(now_.mission().pickets));
        }
    }

    // Where the player will be looking in half a second.
    [[nodiscard]] Vec3 way_ahead() const {
        const float swing = -input_.direction().x * now_.aircraft().frame.turn_rate / 2;
        return rotation({swing}) * normalized(level(player_.velocity), {0, 0, 1});
    }

    void bring_raiders(std::size_t index) {
        const RaiderType& type = rules_.raiders[index];
        const Body& prey = now_.prey_of(type, player_.position);
        const Vec3 place = place_near(prey, type.footing) + skyward * type.height;
        const Vec3 heading = normalized(level(prey.position - place), {0, 0, 1});
        for (int number = 0; number < type.flock; ++number) {
            // In a V, with its point towards the prey.
            const float aside = (to_float(number) - to_float(type.flock - 1) / 2) * 38;
            add_raider(index,
                       place + cross(skyward, heading) * aside - heading * std::abs(aside / 2),
                       heading);
        }
        if (!type.lurks) {
            announce(place, type.footing);
        }
    }

    // Ships come in line astern.
    void bring_ward(std::uint8_t index) {
        const WardType& type = rules_.wards[index];
        const Vec3 site = world_.progress.site;
        const Vec3 way = normalized(cross(skyward, site), {1, 0, 0});
        const float astern = 120 * to_float(world_.progress.wards++ % 8);
        const Vec3 place = island_.offshore(site - way * astern, type.speed > 0 ? 110 : 25);
        world_.objects.add(Ward{index, type.armour}, {.position = place + skyward * 6,
                                                      .velocity = way * type.speed,
                                                      .attitude = attitude_towards(way),
                                                      .shape = sphere(type.radius),
                                                      .team = Team::player});
    }

    void bring_boss(std::size_t index) {
        const BossType& type = rules_.bosses[index];
        world_.objects.remove(world_.boss.hull);
        Vec3 place = place_near(player_, type.footing);
        if (type.footing == Footing::sea) {
            place = island_.offshore(place, 170);
        } else if (type.footing == Footing::air) {
            place.y = now_.ground.surface(place) + type.height;
        }
        const Vec3 way = normalized(cross(skyward, place), {0, 0, 1});
        const Handle hull = world_.objects.add(Hull{}, {.position = place,
                                                        .velocity = way,
                                                        .attitude = attitude_towards(way),
                                                        .team = Team::enemy});
        world_.boss = {hull, BossFight{type.kind}.begin(index)};
        for (std::size_t part = 0; part < type.kind.parts.size() && hull; ++part) {
            const Vec3 size = type.kind.parts[part].size;
            world_.objects.add(Part{static_cast<std::uint8_t>(part)},
                               {.shape = sphere(std::min({size.x, size.y, size.z}) / 2),
                                .team = Team::enemy,
                                .parent = hull,
                                .mount = type.kind.parts[part].at});
        }
    }

    // A place ahead of a body and within range, if there is one that suits.
    Vec3 place_near(const Body& body, Footing footing) {
        constexpr int attempts = 20;
        const float range = std::max(rules_.arrival.range, 200.F);
        if (picketing_ && footing == Footing::air) {
            Vec3 place = player_.position + way_ahead() * rules_.arrival.picket_range;
            place.y = std::max(place.y + player_.velocity.y, now_.ground.surface(place) + 36);
            return place;
        }
        if (const Body* ring = now_.next_ring();
            ring != nullptr && now_.mission().site == Site::canyon) {
            return place_in_canyon(ring->position.x > body.position.x ? range : -range, footing);
        }
        // It leans towards the site, so that the fight does not wander off.
        const Vec3 goal = world_.progress.site;
        Vec3 way =
            normalized(level(normalized(body.velocity) + (goal - body.position) / 450), {0, 0, 1});
        float narrowest = 35;
        if (rules_.arrival.cone > 0 && &body == &player_) {
            way = swung(way_ahead(), way, rules_.arrival.cone * 0.7F);
            narrowest = rules_.arrival.cone * 0.3F;
        }
        for (int attempt = 0; attempt < attempts; ++attempt) {
            const float bearing =
                world_.random.between(-1, 1) * mix(narrowest, 180, to_float(attempt) / attempts);
            Vec3 place = body.position +
                         rotation({bearing}) * way * (range * world_.random.between(0.72F, 0.9F));
            const Plot& plot = island_[post_near(place)];

            const bool dry = plot.height > 4 && Airstrip::distance(place) > 40 &&
                             !island_.near_village(place, 120);
            place.y = now_.ground.surface(place);
            if (footing == Footing::air) {
                place.y = clamp(body.position.y + world_.random.between(0, 25), place.y + 50,
                                place.y + 130);
                return place;
            }
            if (footing == Footing::land ? dry : plot.height < -8) {
                return place;
            }
        }
        return footing == Footing::land ? living_tree(world_.progress.site * 0.7F, range)
                                        : island_.water_near(body.position);
    }

    // On the river, over it, or on the rim, most of a `reach` along x from the player.
    Vec3 place_in_canyon(float reach, Footing footing) {
        Vec3 place = island_.river(player_.position.x + reach * world_.random.between(0.7F, 0.85F));
        const float aside = world_.random.between(-1, 1);
        place.z += footing == Footing::land ? std::copysign(135.F, aside) : aside * 25;
        place.y = now_.ground.surface(place) + (footing == Footing::air ? 60.F : 0.F);
        return place;
    }

    void announce(Vec3 place, Footing footing) {
        tick_.burst(footing == Footing::sea ? "splash" : "arrival", place);
        sound_at("arrival", place);
        if (footing == Footing::land) {
            world_.scars.dig(island_, place, landing_radius, 1);
        }
    }

    // An enemy that has been left far behind comes on again, so that nobody has to fly back for it.
    void recall_stragglers() {
        each_target(world_, [&](const Body& enemy) {
            const RaiderType* raider = now_.raider(enemy.self);
            if (length(enemy.position - player_.position) < rules_.arrival.leash || enemy.parent ||
                (raider != nullptr && (raider->hunts_wards || raider->stray))) {
                return;
            }
            const auto* turret = world_.objects.get<Turret>(enemy.self);
            const Footing footing = raider != nullptr   ? raider->footing
                                    : turret != nullptr ? rules_.turrets[turret->type].footing
                                                        : Footing::air;
            const Vec3 place = place_near(player_, footing);
            if (length(place - player_.position) < rules_.arrival.range) {
                Body& body = *world_.objects.body(enemy.self);
                body.position = body.previous = place;
                body.age = 0;
                announce(place, footing);
            }
        });
    }

    // Upwind of the village if the player is near that, and otherwise ahead and inland.
    void start_fire() {
        const Vec3 site = world_.progress.site;
        const bool at_home =
            now_.mission().site == Site::village && length(site - player_.position) < 600;
        Vec3 middle = at_home ? site - normalized(world_.fire.forecast) * 250
                              : player_.position + player_.velocity * 4;
        for (int attempt = 0; attempt < 12; ++attempt) {
            const Vec3 tree = living_tree(middle, 110);
            const int before = world_.fire.burning;
            if (!island_.near_village(tree, 200) && now_.ground.green(post_near(tree))) {
                front().light(tree, rules_.wildfire.start);
            }
            if (world_.fire.burning > before) {
                tick_.burst("torch", tree);
                front().find_hotspot(player_.position);
                return;
            }
            middle = middle * 0.92F + level(world_.random.in_sphere()) * 60;
        }
    }

    // As nearly upwind of it as there are trees to burn.
    void threaten_village() {
        const auto villages = island_.villages();
        const auto village =
            std::min_element(villages.begin(), villages.end(), [&](Vec3 a, Vec3 b) {
                return length(a - player_.position) < length(b - player_.position);
            });
        if (village == villages.end()) {
            return;
        }
        const Vec3 upwind = normalized(-world_.fire.forecast, {0, 0, 1}) * (alarm_radius * 0.8F);
        const int before = world_.fire.burning;
        for (const float aside : {0.F, 30.F, -30.F, 60.F, -60.F, 100.F, -100.F, 180.F}) {
            const Vec3 place = *village + rotation({aside}) * upwind;
            front().light(place, rules_.fire.radius * 1.5F);
            if (world_.fire.burning >= before + 8) {
                tick_.burst("torch", place);
                break;
            }
        }
        front().find_hotspot(player_.position);
    }

    void bring(const Arrival& arrival, int number, Vec3 bearing) {
        if (rules_.arrival.range > 0 || arrival.kind > Arrival::Kind::ring) {
            bring_near(arrival);
            return;
        }
        if (arrival.kind == Arrival::Kind::aircraft) {
            add_plane(arrival.type, bearing * air_entry + skyward * (rules_.enemy.height + 60),
                      -bearing);
            return;
        }
        switch (rules_.turrets[arrival.type].footing) {
        case Footing::land:
            add_turret(arrival.type, free_clearing());
            break;
        case Footing::sea:
            add_turret(arrival.type, bearing * sea_entry);
            break;
        case Footing::air: {
            // Balloons hang in a row ahead of the player, bent back towards the island.
            const Body& player = world_.body();
            const Vec3 way = normalized(level(normalized(player.velocity) - player.position / 900));
            Vec3 place = player.position + way * (420 + 150 * to_float(number)) +
                         cross(way, skyward) * (number % 2 == 0 ? 35.F : -35.F);
            place.y = std::max(now_.ground.surface(place) + 80, player.position.y);
            add_turret(arrival.type, place);
            break;
        }
        }
    }

    // Of a few clearings picked at random, the one that is best placed: empty, and a fair way off.
    Vec3 free_clearing() {
        constexpr float fair_way = 750;
        Vec3 best;
        float least = 0;
        for (int attempt = 0; attempt < 8; ++attempt) {
            const Vec3 site = world_.random.pick(island_.clearings());
            float cost = std::abs(length(site - world_.body().position) - fair_way);
            world_.objects.each([&](const Turret& /*turret*/, const Body& body) {
                cost += length(level(body.position - site)) < 1 ? 10 * map_reach : 0;
            });
            if (attempt == 0 || cost < least) {
                best = site;
                least = cost;
            }
        }
        return best;
    }

    // A winding line of rings from the player's nose, which bends back before it leaves the island.
    void lay_rings(int count) {
        if (now_.mission().site == Site::canyon) {
            lay_river_rings(count);
            return;
        }
        constexpr float spacing = 240;
        Vec3 place = world_.body().position;
        Vec3 way = normalized(level(world_.body().velocity), {0, 0, 1});
        for (int order = 0; order < count; ++order) {
            const float bend = order == 0 ? 0 : world_.random.between(12, 24);
            way = rotation({order % 4 < 2 ? bend : -bend}) * way;
            if (length(level(place + way * spacing)) > map_reach * 0.75F) {
                way = swung(way, level(-place), 35);
            }
            place += way * spacing;
            const float floor =
                std::max({now_.ground.surface(place), now_.ground.surface(place + way * 90),
                          now_.ground.surface(place - way * 90)});
            place.y = std::max(floor + 62, place.y - 22);
            world_.objects.add(Ring{order}, {.position = place, .attitude = attitude_towards(way)});
        }
    }

    // They lie 200 m apart from a fixed start, so that each arch has one in its gap. They lead
    // east, unless there is no room for them that way.
    void lay_river_rings(int count) {
        constexpr float spacing = 200;
        const float step =
            player_.position.x + spacing * to_float(count) < map_reach ? spacing : -spacing;
        const float first = std::floor(player_.position.x / step + 1.9F) * step;
        for (int order = 0; order < count; ++order) {
            const float x = first + step * to_float(order);
            world_.objects.add(Ring{order}, {.position = island_.river(x) + skyward * 24,
                                             .attitude = attitude_towards(island_.river(x + 20) -
                                                                          island_.river(x - 20))});
        }
    }

    const Body& player_ = world_.body();
    bool picketing_ = false;
};

} // namespace

void open_wave(const Combat& combat) {
    Arrivals(combat).open_wave();
}

void feed_wave(const Combat& combat) {
    Arrivals(combat).feed_wave();
}

void bring_near(const Combat& combat, std::span<const Arrival> arrivals) {
    for (const Arrival& arrival : arrivals) {
        Arrivals(combat).bring_near(arrival);
    }
}

} // namespace halfspace::flight
