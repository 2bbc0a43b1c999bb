#include "range.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// The error from loading the game with one change to one of its files.
std::string error_after(const std::string& path, const std::string& from, const std::string& to) {
    Assets assets = range_assets({{2, "..F.."}});
    std::string text = assets.text(path);
    assets.set(path, text.replace(text.find(from), from.size(), to));
    try {
        const Fortress game(assets);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace

TEST_CASE("a snapshot of a world that could not be run is refused") {
    Range range({{5, "..F.."}});
    SECTION("no ship") {
        range.world.player = {};
    }
    SECTION("a score about to overflow") {
        range.world.status.score = 2147483647;
    }
    SECTION("an unknown target") {
        range.world.objects.get<Target>(range.find<Target>().self)->enemy.kind = 99;
    }
    SECTION("a weapon that the rules do not have") {
        range.world.arms.step = 1;
    }
    SECTION("a part of a boss that they do not have") {
        range.world.objects.add(Part{}, {});
    }
    SECTION("an unknown item") {
        range.world.objects.add(Item{2}, {});
    }
    SECTION("an unknown bolt") {
        range.world.objects.add(Bolt{1}, {});
    }
    SECTION("an unknown prize") {
        range.world.defence.waves[3].prize = 9;
    }
    SECTION("a ship far beyond the rows that have been made") {
        range.body.position.z = 1e9F;
    }
    std::vector<std::uint8_t> bytes;
    range.game.save(bytes);
    CHECK_FALSE(range.game.load(bytes));
}

TEST_CASE("mistakes in a map name their line") {
    const std::string path = "fortress/maps/foundry.toml";
    CHECK(error_after(path, "..F", "..Z") == path + ":5: 'Z' is not in legend.toml");
    CHECK(error_after(path, "..F", "..FF").starts_with(path + ":5: "));
    CHECK(error_after("fortress/maps/legend.toml", "[\"tank\"]", "[\"core\"]")
              .find("cannot stand on a map") != std::string::npos);
    CHECK(error_after("fortress/looks.toml", "##^##", "##^#Z").find("'Z' is not in [floors]") !=
          std::string::npos);
}

TEST_CASE("the art has no say in a run") {
    Assets assets;
    assets.set("fortress/targets.toml", "other = { model = 'ship', explosion = 'crash' }");
    Fortress usual({});
    Fortress changed(assets);
    usual.start({});
    changed.start({});
    for (int tick = 0; tick < 3000; ++tick) {
        usual.tick(usual.autopilot());
        changed.tick(changed.autopilot());
    }
    CHECK(usual.status().score > 0);
    CHECK(changed.state_hash() == usual.state_hash());
}

TEST_CASE("the rules file is what the game obeys") {
    Assets assets;
    std::string text = assets.text("fortress/rules.toml");
    assets.set("fortress/rules.toml", text.replace(text.find("lives = 3"), 9, "lives = 5"));
    CHECK(create_game<Fortress>(assets)->status().lives == 5);
    CHECK(error_after("fortress/rules.toml", "lives = 3", "lives = 0").find("normal.lives") !=
          std::string::npos);
}
