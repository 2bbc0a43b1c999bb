#include "fuzz/mods/trial.hpp"

#include "arcade/app.hpp"
#include "audio/mixer.hpp"
#include "content/error.hpp"
#include "fuzz/target.hpp"
#include "game/pilot.hpp"
#include "games/games.hpp"
#include "math/random.hpp"

namespace halfspace::fuzz {
namespace {

// Far more than any frame needs, and far less than would take a second.
constexpr std::uint64_t max_triangles = 2'000'000;
constexpr std::uint64_t max_screens_shaded = 5000;

std::size_t pick_below(Random& random, std::size_t count) {
    return static_cast<std::size_t>(random.below(static_cast<int>(count)));
}

// What is drawn depends on the height of the picture, and what that costs on its area.
Size small_picture(Random& random) {
    return random.below(2) == 0 ? Size{64, 48} : Size{24, 300};
}

void check_cost(const raster::Stats& stats, Size size) {
    expect(stats.submitted <= max_triangles, "a frame has a bounded number of triangles");
    expect(stats.blocks_shaded * 8 <=
               max_screens_shaded * static_cast<std::uint64_t>(size.width * size.height),
           "a frame shades a bounded number of pixels");
}

void draw_frame(const GameInfo& info, const Game& game, Screen& screen, Random& random) {
    View view{.ghost = game.player(), .ghost_end = game.player()};
    view.camera = pick_below(random, info.cameras.size());
    view.previous_camera = pick_below(random, info.cameras.size());
    view.camera_blend = std::min(random.between(0, 4), 1.F);
    const Size size = small_picture(random);
    game.render(screen.begin(size), view);
    static_cast<void>(screen.finish());
    check_cost(screen.stats(), size);
}

Setup setup_number(const GameInfo& info, int number, Random& random) {
    const int stages = std::max(static_cast<int>(info.stages.size()), 1);
    const int named = static_cast<int>(info.level_names({}).size());
    const int levels = named == 0 ? 7 : named;
    Setup setup{.seed = random.bits(), .level = number / stages % levels + 1};
    setup.level += random.below(8) == 0 ? (max_start / levels - 1) * levels : 0;
    setup.stage = number % stages + 1;
    setup.difficulty = static_cast<Difficulty>(random.below(3));
    for (std::size_t i = 0; i < info.choices.size(); ++i) {
        setup.chosen[i] =
            static_cast<std::uint8_t>(pick_below(random, info.choices[i].values.size()));
    }
    return setup;
}

void play_game(const GameInfo& info, Game& game, Screen& screen, const Trial& trial) {
    constexpr int snapshot_gap = 100;
    constexpr int longest_stint = 400;
    Random random{trial.seed};
    Bytes snapshot;
    const int first = random.below(1000);
    for (int run = first; run < first + trial.runs; ++run) {
        game.start(setup_number(info, run, random));
        const Pilot careless = random_pilot(random.bits());
        bool careful = true;
        for (int left = trial.ticks; left >= 0; --left) {
            if (left % snapshot_gap == 0 || left == trial.ticks) {
                game.save(snapshot);
                expect(game.load(snapshot), "a game accepts its own snapshot");
                const Marker player = game.player();
                expect(std::isfinite(player.position.x + player.position.y + player.position.z +
                                     player.attitude.yaw + game.ambience().engine_speed),
                       "what a game reports is finite");
            }
            if (left * trial.frames % trial.ticks < trial.frames && left < trial.ticks) {
                draw_frame(info, game, screen, random);
            }
            // The autopilot gets further, so it has the longer turns.
            careful = careful != (random.below(longest_stint / (careful ? 1 : 3)) == 0);
            game.tick(careful ? game.autopilot() : careless(game));
        }
    }
}

// What Mixer::follow asks of a game, for any sound or tune of a set.
struct Jukebox {
    std::vector<Cue> wanted{};
    Ambience background{};

    [[nodiscard]] const std::vector<Cue>& cues() const { return wanted; }
    [[nodiscard]] Ambience ambience() const { return background; }
    [[nodiscard]] static const GameInfo* leg() { return nullptr; }
};

void play_sounds(const Assets& assets, Mixer& mixer, const Trial& trial) {
    constexpr int ticks_a_file = 8;
    Random random{trial.seed};
    std::array<std::int16_t, 2 * frames_per_tick> samples{};
    for (const std::string& path : assets.paths("audio/")) {
        const std::string text = assets.text(path);
        if (Assets{}.contains(path) && text == Assets{}.text(path)) {
            continue;
        }
        const std::string set = path.substr(6, path.find_first_of("/.", 6) - 6);
        const Toml file = Toml::parse(text, path);
        const std::vector<Toml> sounds = file["sounds"].entries();
        const std::vector<Toml> tunes = file["tunes"].entries();
        const auto any_of = [&](const std::vector<Toml>& list) -> std::string_view {
            return list.empty() ? std::string_view() : list[pick_below(random, list.size())].key();
        };
        Jukebox jukebox{.background = {any_of(tunes), any_of(sounds), 1}};
        const int ticks = std::max(trial.ticks / 5, ticks_a_file);
        for (std::size_t tick = 0; tick < static_cast<std::size_t>(ticks); ++tick) {
            jukebox.wanted.clear();
            if (!sounds.empty()) {
                jukebox.wanted.push_back(
                    {sounds[tick % sounds.size()].key(), random.between(-1, 1)});
            }
            mixer.follow(set, jukebox);
            mixer.mix(samples);
            expect(std::all_of(samples.begin(), samples.end(),
                               [](int sample) { return std::abs(sample) <= audio::ceiling; }),
                   "sound stays under its ceiling");
        }
    }
}

void play_menus(App& app, Screen& screen, const Trial& trial) {
    Random random{trial.seed};
    const std::vector<std::string>& names = pad_names();
    const std::array buttons{"a", "b", "down", "down", "right"};
    for (int frame = 0; frame < 3 * trial.frames && !app.done(); ++frame) {
        const Size size = small_picture(random);
        static_cast<void>(app.render(screen, size));
        check_cost(screen.stats(), size);
        Devices hands{.in_use = Device::pad};
        const char* button = buttons[pick_below(random, buttons.size())];
        hands.pad.held.set(static_cast<std::size_t>(std::find(names.begin(), names.end(), button) -
                                                    names.begin()));
        hands.pad.pressed = hands.pad.held;
        app.tick(hands);
        app.tick({.in_use = Device::pad});
    }
}

void check_message(const std::string& message, const Assets& assets) {
    const std::string file = message.substr(0, message.find(':'));
    expect(assets.contains(file) || Assets{}.contains(file), "an error names its file");
    expect(message.size() < 1000 && message.find('\n') == std::string::npos,
           "an error is one short line");
}

} // namespace

std::vector<std::string> subjects() {
    std::vector<std::string> names{"audio", "arcade"};
    for (const GameInfo& game : all_games()) {
        names.emplace_back(game.name);
    }
    return names;
}

std::vector<std::string> files_of(const std::string& subject) {
    std::vector<std::string> paths = Assets{}.paths(subject + "/");
    if (subject == "arcade") {
        paths.insert(paths.end(), {"font.toml", "palette.toml"});
    }
    return paths;
}

bool is_rule_file(const std::string& path) {
    const GameInfo* game = find_game(path.substr(0, path.find('/')));
    return game != nullptr &&
           std::any_of(game->rule_files.begin(), game->rule_files.end(),
                       [&](std::string_view it) { return path.starts_with(it); });
}

std::optional<std::string> refusal(const std::string& subject, const Assets& assets,
                                   const Trial& trial) {
    // The arcade's own files are tried with one game, as all of them paint with the palette.
    const GameInfo* info =
        subject == "arcade" ? &all_games()[trial.seed % all_games().size()] : find_game(subject);
    MemoryStorage storage;
    std::optional<Mixer> mixer;
    std::unique_ptr<Game> game;
    std::optional<Screen> screen;
    std::optional<App> app;
    try {
        if (info == nullptr) {
            mixer.emplace(assets);
        } else {
            game = info->create(assets);
            screen.emplace(assets, RenderOptions{});
        }
        if (subject == "arcade") {
            app.emplace(std::span(info, 1), assets, storage, Host{.can_quit = false});
        }
    } catch (const ContentError& error) {
        check_message(error.what(), assets);
        return error.what();
    }
    if (mixer) {
        play_sounds(assets, *mixer, trial);
    }
    if (game && screen) {
        play_game(*info, *game, *screen, trial);
    }
    if (app && screen) {
        play_menus(*app, *screen, trial);
    }
    return std::nullopt;
}

} // namespace halfspace::fuzz
