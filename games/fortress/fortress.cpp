#include "fortress/fortress.hpp"

#include "fortress/autopilot.hpp"
#include "fortress/logic.hpp"
#include "fortress/spawn.hpp"

namespace halfspace::fortress {

GameInfo info() {
    static constexpr std::array<std::string_view, 1> cameras{"iso"};
    static constexpr std::array<std::string_view, 1> stages{"THE DECK"};
    static constexpr std::array<std::string_view, 3> how_to_play{
        "{left} {right} STEER, {up} {down} CLIMB AND DIVE", "{fire} FIRES", "SHOOT TANKS FOR FUEL"};
    static constexpr std::array<std::string_view, 2> rule_files{"fortress/rules.toml",
                                                                "fortress/stage.toml"};
    return {.name = "fortress",
            .title = "FORTRESS",
            .summary = "Raid an orbital fortress: skim the deck, thread the walls, steal the fuel.",
            .cameras = cameras,
            .stages = stages,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = [](const Assets& assets) -> std::unique_ptr<Game> {
                return std::make_unique<Fortress>(assets);
            }};
}

Fortress::Fortress(const Assets& assets)
    : WorldGame("fortress 1"), data_(assets), scene_(assets, data_), hud_(data_) {
    start({});
}

Marker Fortress::player() const {
    const Body& body = world().ship_body();
    return {body.position, body.attitude, world().ship().wrecked == 0};
}

void Fortress::begin(World& world, const Setup& setup) const {
    begin_run(world, data_, setup);
}

void Fortress::step(World& world, const Input& input, Feedback& feedback) const {
    tick_world(world, data_, input, feedback);
}

Input Fortress::pilot(const World& world) const {
    return choose_input(world, data_.rules);
}

void Fortress::draw(const World& world, const Effects& effects, DrawList& list,
                    const View& view) const {
    scene_.draw(list, world, effects);
    hud_.draw(list, world, view.buttons, can_retry());
}

bool Fortress::accepts(const World& world) const {
    if (world.objects.get<Ship>(world.player) == nullptr) {
        return false;
    }
    const Body& ship = world.ship_body();
    const Status& status = world.status;
    // Counters must be far from overflowing.
    const auto modest = [](auto... counts) { return ((counts >= 0 && counts < 1 << 30) && ...); };
    bool safe = !ship.parent && ship.lifetime == 0 && ship.position.z >= 0 &&
                world.next_row == row_at(ship.position.z) + rows_ahead + 1 &&
                status.lives <= data_.rules.ship.lives &&
                modest(status.score, status.level, status.deaths, world.laps, world.ship().fuel);
    world.objects.each([&](const Target& target, const Body& /*body*/) {
        safe = safe && target.type < data_.rules.targets.size();
    });
    world.objects.each([&](const Shot& /*shot*/, const Body& body) {
        safe = safe && modest(body.age, body.lifetime);
    });
    return safe;
}

} // namespace halfspace::fortress
