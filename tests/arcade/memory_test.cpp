// A handheld has memory for one game's rules and art, so all that show or follow a game share them.
#include "games/games.hpp"
#include "player.hpp"
#include "records/replay/replay_file.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

template <class Make>
std::size_t bytes_held_by(Make make) {
    const std::size_t before = live_bytes();
    const auto held = make();
    return live_bytes() - before;
}

std::uint64_t state_after(Game& game, const Setup& setup, int ticks) {
    game.start(setup);
    for (int tick = 0; tick < ticks; ++tick) {
        game.tick(game.autopilot());
    }
    return game.state_hash();
}

} // namespace

TEST_CASE("a ghost and a replay share the rules and art of the arcade's own game") {
    for (const GameInfo& info : all_games()) {
        CAPTURE(info.name);
        const std::size_t alone = bytes_held_by([&] { return info.create({}); });
        Player player({&info, 1});
        player.app->play({&info});
        player.wait(60);
        player.app->save_replay();
        const Replay replay = decode_replay(player.downloads.begin()->second, "");
        const std::size_t before = live_bytes();
        player.app->watch(replay);
        CHECK(live_bytes() < before + alone / 2);

        Assets assets;
        assets.share_loads();
        const std::unique_ptr<Game> first = info.create(assets);
        CHECK(bytes_held_by([&] { return Ghost(info, replay, assets); }) < alone / 2);
    }
}

TEST_CASE("games that share their rules play as they would alone, whatever the other does") {
    for (const GameInfo& info : all_games()) {
        CAPTURE(info.name);
        Assets assets;
        assets.share_loads();
        const std::array games{info.create(assets), info.create(assets), info.create(assets)};
        const std::array<Setup, 3> setups{
            {{.level = 2}, {.seed = 2031'04'09}, {.seed = 2031'04'10}}};
        constexpr int ticks = 20;
        for (int tick = 0; tick <= ticks; ++tick) {
            for (std::size_t i = 0; i < games.size(); ++i) {
                tick == 0 ? games[i]->start(setups[i]) : games[i]->tick(games[i]->autopilot());
            }
        }
        const std::unique_ptr<Game> alone = info.create({});
        for (std::size_t i = 0; i < games.size(); ++i) {
            CHECK(games[i]->state_hash() == state_after(*alone, setups[i], ticks));
        }
    }
}

TEST_CASE("what is loaded is shared only between the same files, and only while it is in use") {
    Assets assets;
    const auto load = [](const Assets& from, const std::string& name = "thing") {
        return from.load_once(name, [] { return std::make_shared<int>(); });
    };
    const auto unshared = load(assets);
    CHECK(load(assets) != unshared);

    assets.share_loads();
    std::shared_ptr<const void> first = load(assets);
    CHECK(load(assets) == first);
    CHECK(load(assets, "other") != first);

    const std::string path = "pipe/rules.toml";
    const std::string changed = "extra = 1\n" + assets.text(path);
    Assets copy = assets;
    copy.hide(path);
    CHECK(load(copy) != first);
    copy.set(path, assets.text(path));
    CHECK(load(copy) == first);
    copy.set(path, changed);
    const auto second = load(copy);
    CHECK(second != first);

    Assets modded = assets;
    modded.set_from_mod(path, changed);
    CHECK(load(modded) == second);
    CHECK(load(modded.unmodded()) == first);

    Assets watched = assets;
    watched.observe([](const std::string&) {});
    CHECK(load(watched) != first);

    const std::weak_ptr<const void> left = std::exchange(first, nullptr);
    CHECK(left.expired());
    CHECK(load(assets) != nullptr);
}
