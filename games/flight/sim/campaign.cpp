// Missions: where each begins, when it is won or lost, the upgrades between them, and the ending.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// A mission starts over the sea, facing the airstrip.
constexpr Vec3 approach_point{0, 120, -1380};
// A choice cannot be made in its first ticks, when the trigger may still be in use.
constexpr int choice_delay = 20;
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
        if (static_cast<std::size_t>(world_.mode) > rules_.other_modes.size()) {
            world_.mode = Mode::missions;
        }
        world_.objects.limit = static_cast<std::uint16_t>(rules_.run.objects);
        world_.status = {.lives = grade().lives,
                         .level = std::min(world_.status.level, last_level)};
        world_.pilot.assisted = picked(setup, Pick::controls, 2) == 0;
        world_.pilot.plane = world_.objects.add(Plane{}, {.team = Team::player});
        // A run that starts late has the upgrades that it would have had by then.
        const int skipped = (world_.status.level - 1) % static_cast<int>(rules_.missions.size());
        for (int i = 0; i < skipped && world_.mode == Mode::missions && !rules_.upgrades.empty();
             ++i) {
            offer_upgrades();
            take_upgrade();
        }
        begin_mission(picked(setup, Pick::aircraft, aircraft_names.size()), false);
    }

    void begin_mission(std::uint8_t aircraft, bool same_island) {
        world_.objects.each([&](const auto& /*kind*/, const Body& body) {
            if (body.self != world_.pilot.plane) {
                world_.objects.remove(body.self);
            }
        });
        world_.progress = {.island = same_island ? world_.progress.island : world_.random.bits()};
        island_.become(geography_of(world_, rules_), world_.progress.island);
        Scars& scars = world_.scars;
        world_.fire.each([&](Post post) { scars.befall(island_, post, Fate::burnt); });
        scars.lost_earlier = same_island ? scars.lost_earlier + scars.trees_lost : 0;
        scars.trees_lost = scars.homes_lost = 0;
        if (!same_island) {
            scars.marks.fill(0);
        }
        world_.fire = {};
        world_.lull = 0;
        world_.blazes = {};
        feedback_.effects = {};
        for (int fire = 0; fire < now_.mission().fires; ++fire) {
            // To either side of the way in, where they show what is at stake.
            ignite(
                living_tree({fire % 2 == 0 ? -430.F : 430.F, 0, to_float(fire) * 130 - 520}, 260));
        }
        take_off(aircraft);
        open_wave(*this);
    }

    // The player starts a few seconds short of the site, with the wind across the way in.
    void take_off(std::uint8_t aircraft) {
        const Mission& mission = now_.mission();
        if (mission.site == Site::airstrip) {
            launch_player(aircraft, approach_point);
            return;
        }
        const auto villages = island_.villages();
        Vec3& site = world_.progress.site;
        site = villages.empty()
                   ? Vec3{}
                   : villages[static_cast<std::size_t>(mission.village - 1) % villages.size()];
        Vec3 heading = normalized(level(site - island_.water_near(site)), {0, 0, 1});
        Vec3 start = site - heading * 480;
        if (mission.site == Site::coast) {
            site = island_.offshore(site, 0);
            heading = normalized(cross(skyward, site));
            start = site - heading * 330;
        } else if (mission.site == Site::volcano) {
            heading = normalized(level(-site), {0, 0, 1});
            site = heading * -330;
            start = heading * -900;
        } else if (mission.site == Site::canyon) {
            heading = {1, 0, 0};
            start = island_.river(-1180);
        }
        start.y = std::max(now_.ground.surface(start), now_.ground.surface(start + heading * 120)) +
                  (mission.site == Site::canyon ? 40.F : 75.F);
        launch_player(aircraft, start, heading);
        const float across = world_.random.between(20, 80);
        const float side = world_.random.below(2) == 0 ? 1.F : -1.F;
        world_.fire.wind = world_.fire.forecast =
            rotation({across * side}) * heading * mission.wind;
    }

    [[nodiscard]] bool wave_done() const {
        switch (now_.wave().aim) {
        case Aim::destroy:
            return now_.reserves_left() == 0 && now_.enemies() <= now_.wave().spare;
        case Aim::sink:
            return now_.enemies(true) == 0;
        case Aim::rings:
            return now_.next_ring() == nullptr;
        case Aim::rearm:
            return world_.pilot.rearming >= rules_.pilot.rearm_time;
        case Aim::douse:
            // Fire that is still in the air counts.
            return world_.fire.burning == 0 && world_.fire.doused >= rules_.wildfire.quota &&
                   now_.reserves_left() == 0 && now_.enemies() == 0 &&
                   all_of(world_.objects, [](const Bomb& /*bomb*/, const Body& it) {
                       return it.team != Team::enemy;
                   });
        case Aim::boss:
            return now_.boss() == nullptr;
        case Aim::scoop:
            return world_.pilot.tank.loads >= now_.full_tank();
        case Aim::roll:
            return world_.pilot.stunts.rolling == 1;
        case Aim::chain:
            return world_.pilot.stunts.low > 0 &&
                   world_.pilot.chain.multiplier(rules_.scoring.chain) > 1;
        case Aim::hold:
            break;
        }
        return false;
    }

    [[nodiscard]] Ending defeat() const {
        const Mission& mission = now_.mission();
        if (now_.ground.forest() < mission.medals[0]) {
            return Ending::forest_lost;
        }
        if (mission.homes > 0 && now_.homes_gone() >= mission.homes) {
            return Ending::homes_lost;
        }
        if (world_.progress.wards > 0 && world_.objects.count<Ward>() == 0) {
            return Ending::wards_lost;
        }
        return now_.time_left() == 0 ? Ending::too_late : Ending::open;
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
        if (const Ending loss = defeat(); loss != Ending::open) {
            end(loss);
            return;
        }
        feed_wave(*this);
        const bool done = wave_done();
        const int time = now_.wave().time;
        if (!done && (time == 0 || progress.wave_time < time)) {
            return;
        }
        if (world_.mode == Mode::endless || world_.mode == Mode::free ||
            progress.wave + 1 < static_cast<int>(mission.waves.size())) {
            world_.status.add_score(done ? rules_.scoring.wave : 0);
            progress.wave = std::min(progress.wave + 1, 1 << 26);
            feedback_.sound("orders");
            open_wave(*this);
            return;
        }
        win_mission();
    }

    void win_mission() {
        Progress& progress = world_.progress;
        const Mission& mission = now_.mission();
        const float forest = now_.ground.forest();
        progress.debrief = 1;
        progress.medal =
            1 + (forest >= mission.medals[1] ? 1 : 0) + (forest >= mission.medals[2] ? 1 : 0);
        progress.bonus = floor_to_int(forest * 100) * rules_.scoring.forest +
                         progress.medal * rules_.scoring.medal +
                         std::max(mission.homes - now_.homes_gone(), 0) * rules_.scoring.home +
                         now_.time_left().value_or(0) / ticks_per_second * rules_.scoring.second;
        world_.objects.each([&](const Ward& ward, const Body& /*body*/) {
            progress.bonus += rules_.wards[ward.type].score;
        });
        world_.career.golds += progress.medal == 3 ? 1 : 0;
        world_.status.add_score(progress.bonus);
        feedback_.sound("medal");
    }

    void debrief() {
        Career& career = world_.career;
        world_.progress.debrief = std::min(world_.progress.debrief + 1, 1 << 26);
        if (world_.progress.debrief < rules_.run.debrief) {
            return;
        }
        if (world_.mode == Mode::lesson) {
            end(Ending::won);
        } else if (world_.status.level % static_cast<int>(rules_.missions.size()) == 0) {
            celebrate();
        } else if (rules_.upgrades.empty()) {
            next_mission();
        } else if (career.choosing == 0) {
            offer_upgrades();
        } else if (choose_upgrade()) {
            take_upgrade();
            feedback_.sound("rearm");
            next_mission();
        }
    }

    void next_mission() {
        const std::optional<std::size_t> island = now_.mission().island;
        ++world_.status.level;
        world_.status.lives = std::min(world_.status.lives + 1, grade().lives);
        begin_mission(world_.plane().type, island && island == now_.mission().island);
    }

    // The strides through the list are short enough that none is offered twice.
    void offer_upgrades() {
        Career& career = world_.career;
        const int count = static_cast<int>(rules_.upgrades.size());
        int pick = world_.random.below(count);
        for (std::uint8_t& offer : career.offers) {
            offer = static_cast<std::uint8_t>(pick % count);
            pick += 1 + world_.random.below(count / 3);
        }
        career.pointer = career.choosing = 1;
        career.held = true;
    }

    // Tells whether the choice has been made, or its time is up.
    bool choose_upgrade() {
        Career& career = world_.career;
        const int side = round_to_int(input_.direction().x);

        if (side != 0 && !career.held) {
            career.pointer = std::clamp(career.pointer + side, 0, 2);
            feedback_.sound("seeking");
        }
        career.held = side != 0;
        // Fire may be worked by the auto-fire option, so only action chooses.
        const bool pressed = input_.held(Button::action) && career.choosing > choice_delay;
        return ++career.choosing > rules_.run.choice || pressed;
    }

    void take_upgrade() {
        Career& career = world_.career;
        const Upgrade& upgrade =
            rules_.upgrades[career.offers[static_cast<std::size_t>(career.pointer)]];
        float& perk = career.perks[static_cast<std::size_t>(upgrade.perk)];
        perk = std::min(perk + upgrade.amount, most_perk);
        career.choosing = 0;
    }

    // The ending: fireworks over the villages, while the camera goes round the island.
    void celebrate() {
        int& clock = world_.career.finale;
        if (clock >= rules_.run.ending) {
            end(Ending::won);
            return;
        }
        const auto villages = island_.villages();
        if (++clock % 18 == 0 && !villages.empty()) {
            const Vec3 village = villages[static_cast<std::size_t>(clock / 18) % villages.size()];
            tick_.burst(clock % 36 == 0 ? "firework" : "starburst",
                        village + skyward * 150 + world_.random.in_sphere() * 70);
            feedback_.sound("far_blast");
        }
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
