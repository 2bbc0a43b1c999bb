// Missions and their waves: what comes, and when it is won or lost.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// A mission starts over the sea, facing the airstrip.
constexpr Vec3 approach_point{0, 120, -1380};
// How far from the middle of the map aircraft and ships appear.
constexpr float air_entry = 1550;
constexpr float sea_entry = 1420;
// No wave brings more once there are this many enemies, which leaves room in the object list.
constexpr int max_enemies = 22;
constexpr int debrief_ticks = 5 * ticks_per_second;
constexpr int last_level = 9999;

// The choices of GameInfo, in order.
enum class Pick : std::uint8_t { aircraft, controls, mode };

std::uint8_t picked(const Setup& setup, Pick pick, std::size_t count) {
    const std::uint8_t value = setup.chosen[static_cast<std::size_t>(pick)];
    return value < count ? value : 0;
}

class Campaign : Combat {
public:
    explicit Campaign(const Combat& combat) : Combat(combat) {}

    void begin(const Setup& setup) {
        world_.mode =
            static_cast<Mode>(picked(setup, Pick::mode, static_cast<std::size_t>(Mode::count)));
        world_.status = {.lives = grade().lives,
                         .level = std::min(world_.status.level, last_level)};
        world_.pilot.assisted = picked(setup, Pick::controls, 2) == 0;
        world_.pilot.plane = world_.objects.add(Plane{}, {.team = Team::player});
        begin_mission(picked(setup, Pick::aircraft, aircraft_names.size()));
    }

    void begin_mission(std::uint8_t aircraft) {
        world_.objects.each([&](const auto& /*kind*/, const Body& body) {
            if (body.self != world_.pilot.plane) {
                world_.objects.remove(body.self);
            }
        });
        world_.progress = {.island = world_.random.bits()};
        island_.become(world_.progress.island);
        world_.scars.marks.fill(0);
        world_.scars.trees_lost = 0;
        world_.blazes = {};
        feedback_.effects = {};
        for (int fire = 0; fire < now_.mission().fires; ++fire) {
            // To either side of the way in, where they show what is at stake.
            ignite(
                living_tree({fire % 2 == 0 ? -430.F : 430.F, 0, to_float(fire) * 130 - 520}, 260));
        }
        launch_player(aircraft, approach_point);
        begin_wave();
    }

    void begin_wave() {
        const Wave& wave = now_.wave();
        world_.progress.wave_time = 0;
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

    void bring(const Arrival& arrival, int number, Vec3 bearing) {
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
        const auto& clearings = island_.clearings();
        Vec3 best;
        float least = 0;
        for (int attempt = 0; attempt < 8; ++attempt) {
            const int pick = world_.random.below(static_cast<int>(clearings.size()));
            const Vec3 site = clearings[static_cast<std::size_t>(pick)];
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

    [[nodiscard]] bool wave_done() const {
        switch (now_.wave().aim) {
        case Aim::destroy:
            return now_.enemies() == 0;
        case Aim::sink:
            return now_.enemies(true) == 0;
        case Aim::rings:
            return now_.next_ring() == nullptr;
        case Aim::rearm:
            return world_.pilot.rearming >= rules_.pilot.rearm_time;
        case Aim::hold:
            break;
        }
        return false;
    }

    void follow_mission() {
        Progress& progress = world_.progress;
        const Mission& mission = now_.mission();
        // The clocks stop after some days, far short of overflowing.
        for (int* clock : {&progress.wave_time, &progress.mission_time}) {
            *clock = std::min(*clock + 1, 1 << 26);
        }
        if (progress.debrief > 0) {
            debrief();
            return;
        }
        const float forest = now_.ground.forest();
        if (forest < mission.medals[0]) {
            end(Ending::forest_lost);
            return;
        }
        const bool done = wave_done();
        const int time = now_.wave().time;
        if (!done && (time == 0 || progress.wave_time < time)) {
            return;
        }
        if (world_.mode != Mode::missions ||
            progress.wave + 1 < static_cast<int>(mission.waves.size())) {
            world_.status.add_score(done ? rules_.scoring.wave : 0);
            progress.wave = std::min(progress.wave + 1, 1 << 26);
            feedback_.sound("orders");
            begin_wave();
            return;
        }
        progress.debrief = 1;
        progress.medal =
            1 + (forest >= mission.medals[1] ? 1 : 0) + (forest >= mission.medals[2] ? 1 : 0);
        progress.bonus = floor_to_int(forest * 100) * rules_.scoring.forest +
                         progress.medal * rules_.scoring.medal;
        world_.status.add_score(progress.bonus);
        feedback_.sound("medal");
    }

    void debrief() {
        if (++world_.progress.debrief < debrief_ticks) {
            return;
        }
        if (world_.status.level % static_cast<int>(rules_.missions.size()) == 0) {
            end(Ending::won);
            return;
        }
        ++world_.status.level;
        world_.status.lives = std::min(world_.status.lives + 1, grade().lives);
        begin_mission(world_.plane().type);
    }
};

} // namespace

void begin_run(const Combat& combat, const Setup& setup) {
    Campaign(combat).begin(setup);
}

void follow_mission(const Combat& combat) {
    Campaign(combat).follow_mission();
}

} // namespace halfspace::flight
