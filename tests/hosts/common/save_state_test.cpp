// A snapshot must hold nothing that belongs to the process that made it.
#include "arcade/app.hpp"
#include "games/games.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <cstdlib>

using namespace halfspace;
using namespace halfspace::test;

namespace {

/// Plays on for twenty seconds, and gives the state and the picture that this leads to.
std::string future_of(Game& game) {
    for (int tick = 0; tick < 1200; ++tick) {
        game.tick(game.autopilot());
    }
    Canvas canvas(320, 240);
    game.render(canvas.list, {});
    canvas.paint();
    return std::to_string(game.state_hash()) +
           std::string(reinterpret_cast<const char*>(canvas.pixels.data()),
                       canvas.pixels.size() * sizeof(Color));
}

/// The whole arcade's next two seconds of fire: its sound, and its last picture.
std::string future_of(App& app) {
    Devices hands;
    hands.keys.held.set(44);
    std::string future;
    for (int tick = 0; tick < 120; ++tick) {
        app.tick(hands);
        std::array<std::int16_t, 2 * frames_per_tick> samples{};
        app.mix(samples);
        future.append(reinterpret_cast<const char*>(samples.data()), sizeof samples);
    }
    Screen screen(Assets{}, {});
    return future + std::to_string(app.render(screen, {320, 240}).hash());
}

} // namespace

TEST_CASE("a save state loaded in a new process has the same future") {
    for (const GameInfo& info : all_games()) {
        const auto game = info.create({});
        game->start({.seed = 9});
        const std::string earlier = future_of(*game);
        std::vector<std::uint8_t> bytes;
        game->save(bytes);
        const Folder folder;
        write_file(folder / "state", {bytes.begin(), bytes.end()});
        MemoryStorage storage;
        App app(all_games(), Assets{}, storage);
        app.play({&info});
        const std::string app_earlier = future_of(app);
        bytes.resize(App::state_size);
        REQUIRE(app.save(bytes));
        write_file(folder / "arcade", {bytes.begin(), bytes.end()});

        const Ending outcome =
            Process({"GAME=" + std::string(info.name), "FOLDER=" + folder / "",
                     std::filesystem::read_symlink("/proc/self/exe"), "[new process]"})
                .wait();
        INFO(outcome.out << outcome.err);
        REQUIRE(outcome.code == 0);
        const std::string expected = future_of(*game);
        CHECK((expected != earlier));
        CHECK((read_file(folder / "future") == expected));
        const std::string app_expected = future_of(app);
        CHECK((app_expected != app_earlier));
        CHECK((read_file(folder / "arcade future") == app_expected));
    }
}

TEST_CASE("the new process, which the test above starts", "[.][new process]") {
    const char* name = std::getenv("GAME");
    const char* folder = std::getenv("FOLDER");
    REQUIRE((name != nullptr && folder != nullptr));
    const auto game = find_game(name)->create({});
    const std::string state = read_file(folder + std::string("state"));
    REQUIRE(game->load(std::vector<std::uint8_t>(state.begin(), state.end())));
    write_file(folder + std::string("future"), future_of(*game));

    MemoryStorage storage;
    App app(all_games(), Assets{}, storage);
    const std::string whole = read_file(folder + std::string("arcade"));
    REQUIRE(app.load(std::vector<std::uint8_t>(whole.begin(), whole.end())));
    write_file(folder + std::string("arcade future"), future_of(app));
}
