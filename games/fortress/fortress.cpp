#include "fortress/fortress.hpp"

#include "fortress/autopilot.hpp"
#include "fortress/hud.hpp"
#include "fortress/logic.hpp"
#include "fortress/spawn.hpp"
#include "world/limits.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

bool sound_gun(const Gun& gun) {
    return modest(gun.charge, gun.reload, gun.shots);
}

// Whether every object's indexes and counters are within bounds.
bool sound_objects(const World& world, const Data& data) {
    bool safe = true;
    world.objects.each([&](const auto& /*kind*/, const Body& body) {
        safe = safe && modest(body.age, body.lifetime);
    });
    world.objects.each([&](const Target& target, const Body& /*body*/) {
        safe = safe && target.type < data.rules.targets.size() && target.lane < lanes &&
               modest(target.row, target.health) && sound_gun(target.gun);
    });
    world.objects.each([&](const Wreck& wreck, const Body& /*body*/) {
        safe = safe && wreck.type < data.rules.targets.size();
    });
    world.objects.each([&](const Block& block, const Body& /*body*/) {
        safe = safe && block.wall < data.maps.walls.size() &&
               block.part < data.maps.walls[block.wall].parts.size();
    });
    world.objects.each([&](const Boss& boss, const Body& /*body*/) {
        safe = safe && boss.phase < data.rules.boss.phases.size() &&
               modest(boss.clock, boss.dying) && sound_gun(boss.gun);
    });
    return safe;
}

} // namespace

GameInfo info() {
    static constexpr std::array<std::string_view, 6> how_to_play{
        "{up} DIVES, {down} CLIMBS",  "{left} {right} STEER, {fire} FIRES",
        "SHOOT GREEN TANKS FOR FUEL", "GREEN ON ALT SHOWS THE GAP",
        "FLYING HIGH DRAWS MISSILES", "FLY LOW AND CHAIN KILLS"};
    static constexpr std::array<std::string_view, 2> rule_files{"fortress/rules.toml",
                                                                "fortress/maps/"};
    return {.name = "fortress",
            .title = "FORTRESS",
            .summary = "Raid an orbital fortress: skim the deck, thread the walls, steal the fuel.",
            .cameras = camera_names,
            .stages = stage_names,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Fortress>,
            .controls = {.has_gun = true}};
}

Fortress::Fortress(const Assets& assets)
    : WorldGame("fortress 2"), data_(assets), scene_(assets, data_) {}

Marker Fortress::player() const {
    const Body& body = world().ship_body();
    return {body.position, body.attitude, world().ship().wrecked == 0};
}

Ambience Fortress::ambience() const {
    const World& now = world();
    if (now.status.over) {
        return {};
    }
    const Body& ship = now.ship_body();
    const bool running = now.ship().wrecked == 0 && now.ship().fuel > 0;
    // Twice the first level's speed is flat out, and the note rises in a dive.
    const float effort =
        length(ship.velocity) / (2 * data_.rules.flight.speed) - ship.attitude.pitch / 150;
    return {.tune = now.boss ? "boss" : "fortress",
            .engine = running ? "engine" : "",
            .engine_speed = clamp(effort, 0, 1)};
}

void Fortress::begin(World& world, const Setup& setup) const {
    begin_run(world, data_, setup);
}

void Fortress::step(World& world, const Input& input, Feedback& feedback) const {
    Logic(world, data_, input, feedback).run();
}

Input Fortress::pilot(const World& world) const {
    return choose_input(world, data_);
}

void Fortress::draw(const World& world, const Effects& effects, DrawList& list,
                    const View& view) const {
    scene_.draw(list, world, effects, view);
    if (view.hud) {
        Hud(list, world, view, data_).draw(can_retry());
    }
}

bool Fortress::accepts(const World& world) const {
    // The rail takes over a week to come this far.
    constexpr float farthest = 1e8F;
    if (!within_limits(world, farthest) || world.objects.count<Ship>() != 1 ||
        world.objects.get<Ship>(world.player) == nullptr) {
        return false;
    }
    const Body& ship = world.ship_body();
    const Ship& state = world.ship();
    const auto& [seed, level, origin, first_row, next_row, fresh_row, destroyed] = world.course;
    const Status& status = world.status;
    const Feats& feats = world.feats;
    const Tally& tally = world.tally;
    const int here = row_at(ship.position.z);
    // A tick lays out every row that the ship passes. Twice its top speed leaves room for rounding.
    const float fastest =
        2 * data_.flight(world).speed * std::max(data_.rules.crash.rewind_pace, 1.F);
    return !ship.parent && ship.lifetime == 0 && ship.position.z >= 0 &&
           std::abs(ship.velocity.z) <= fastest && ship.acceleration == Vec3{} &&
           state.fuel <= std::max(data_.rules.ship.fuel, 2) && state.restart >= 0 &&
           state.restart < ship.position.z + 1e4F && first_row == here - rows_behind &&
           next_row == here + rows_ahead + 1 &&
           status.lives <= data_.rules.grades[world.difficulty].lives + 1 && status.stage >= 1 &&
           status.stage <= static_cast<int>(stage_names.size()) && level >= 1 &&
           tally.paid <= static_cast<int>(tally.bonuses.size()) &&
           modest(status.score, status.level, status.deaths, level, origin, fresh_row, next_row,
                  state.fuel, state.wrecked, state.high) &&
           modest(feats.kills, feats.grounded, feats.deaths, feats.chain, feats.chain_time,
                  tally.ticks, tally.paid) &&
           std::all_of(tally.bonuses.begin(), tally.bonuses.end(), modest<int>) &&
           sound_objects(world, data_);
}

} // namespace halfspace::fortress
