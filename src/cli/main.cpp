// The halfspace program's command line. CLI11 is slow to compile, so only this file includes it.
#include "cli/arguments.hpp"
#include "common/system.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "game/pilot.hpp"

#include <CLI/CLI.hpp>

namespace halfspace {
namespace {

constexpr int max_level = 99;
constexpr int max_threads = 64;

class CommandLine {
public:
    CommandLine() {
        options_.render.threads = ThreadPool::usual_threads();
        app_.set_version_flag("--version", std::string(brand().name) + " " + brand().version);
        app_.require_subcommand(0, 1);
        add_common_flags(app_);

        CLI::App& play = add_command("play", "Play a game in a window", play_command);
        add_game_flags(play)->required();
        add_path(play, "--record", "FILE", "Write a replay of the last run", options_.record);

        CLI::App& run = add_command("run", "Run a game with no window", run_command);
        add_game_flags(run)->required();
        add_length_and_size(run, 0);
        CLI::Option* const pilot = add_text(
            run, "--pilot", "NAME", "Who plays: auto (the default), novice, expert, idle or random",
            [this](const std::string& text) {
                options_.pilot = static_cast<PilotKind>(
                    parse_choice("pilot", text, {"auto", "novice", "expert", "idle", "random"}));
            });
        add_path(run, "--input", "FILE", "Play from a script of lines like '30 left fire'",
                 options_.input)
            ->excludes(pilot);
        add_path(run, "--shot", "PNG", "Write the last frame", options_.shot);
        add_path(run, "--sheet", "PNG", "Write nine frames spread over the run", options_.sheet);
        add_path(run, "--animation", "PNG", "Write the end of the run as an animated PNG",
                 options_.animation);
        add_number(run, "--animation-ticks", "How much of the run that shows (default: 300)", 1,
                   max_ticks, options_.animation_ticks);
        add_path(run, "--wav", "FILE", "Write the sound of the run", options_.wav);
        add_path(run, "--record", "FILE", "Write a replay of the run", options_.record);
        add_json_flag(run);

        CLI::App& replay =
            add_command("replay", "Watch or check a replay", [](const Options& options) {
                (options.verify ? verify_command : watch_command)(options);
            });
        add_path(replay, "FILE", "", "A replay, as --record writes", options_.replay)->required();
        CLI::Option* const verify =
            replay.add_flag("--verify", options_.verify, "Play it with no window, and compare");
        add_json_flag(replay)->needs(verify);

        CLI::App& bench = add_command("bench", "Time a game's frames, uncapped", bench_command);
        add_game_flags(bench);
        add_length_and_size(bench, 1);
        add_number(bench, "--frame-skip", "Ticks to leave undrawn before each frame", 0, max_ticks,
                   options_.frame_skip);
        add_json_flag(bench);

        add_view_flags(
            add_command("view", "Look at a glTF, OBJ or TOML model",
                        [](const Options& options) { view_command(options, show_in_window); }));
        add_check_flags(
            add_command("check", "Validate a mod, or the built-in content", check_command));

        CLI::App& pack =
            add_command("pack", "Check a mod, and write it as a zip file", pack_command);
        add_path(pack, "DIR", "", "A mod's folder", options_.mod)->required();
        add_path(pack, "--out", "FILE", "Where to write it (default: DIR.zip)", options_.packed);
        add_json_flag(pack);

        CLI::App& save =
            add_command("export", "Write out the built-in content, to start a mod", export_command);
        add_path(save, "DIR", "", "A folder; the files that it has already are kept",
                 options_.export_folder)
            ->required();
        add_only_game(save, "Only this game's files");
        add_json_flag(save);

        CLI::App& scores = add_command("scores", "List the stored scores", scores_command);
        add_only_game(scores, "Only this game's scores");
        add_json_flag(scores);

        CLI::App& career =
            add_command("career", "List the challenges, unlocks and medals", career_command);
        add_only_game(career, "Only this game's career");
        add_json_flag(career);

        add_json_flag(
            add_command("info", "Show the version and the SIMD in use",
                        [](const Options& options) { info_command(options, find_display()); }));

        for (CLI::App* command : app_.get_subcommands({})) {
            add_common_flags(*command);
        }
        // Last, or the commands would inherit it.
        app_.footer("With no command, it opens the arcade.");
    }

    void execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return;
        } catch (const CLI::ParseError& error) {
            blame_unknown_command();
            throw UsageError(error.what());
        }
        options_.game = game_ ? &parse_game(*game_) : &all_games().front();
        const auto& cameras = options_.game->cameras;
        options_.camera =
            camera_ ? parse_choice("camera", *camera_, {cameras.begin(), cameras.end()}) : 0;
        options_.stage = parse_stage(*options_.game, stage_);
        for (const std::string& text : choices_) {
            const auto [choice, value] = parse_choose(*options_.game, text);
            options_.chosen.at(choice) = value;
        }
        check_outputs(options_);
        command_(options_);
    }

private:
    using Command = void (*)(const Options&);
    using Take = std::function<void(const std::string&)>;

    CLI::App& add_command(const char* name, const char* help, Command command) {
        return *app_.add_subcommand(name, help)->callback([this, command] { command_ = command; });
    }

    static CLI::Option* add_text(CLI::App& command, const char* flag, const char* value,
                                 const char* help, const Take& take) {
        return command.add_option_function<std::string>(flag, take, help)->type_name(value);
    }

    static CLI::Option* add_path(CLI::App& command, const char* flag, const char* value,
                                 const char* help, std::string& path) {
        return add_text(command, flag, value, help, [flag, value, &path](const std::string& text) {
            // CLI11 takes the next word whatever it is, and "--shot --json" is surely a slip.
            if (text.empty() || text.starts_with("--")) {
                throw UsageError(std::string(flag) + (std::string_view(value) == "DIR"
                                                          ? " needs a folder's name"
                                                          : " needs a file name"));
            }
            path = text;
        });
    }

    // Not CLI11's own numbers, which read "010" as eight and let "-1" wrap round.
    template <class Number, class Target>
    static void add_number(CLI::App& command, const char* flag, const char* help, Number least,
                           Number most, Target& target) {
        add_text(command, flag, "N", help, [=, &target](const std::string& text) {
            target = static_cast<Number>(parse_number(flag, text, static_cast<std::uint64_t>(least),
                                                      static_cast<std::uint64_t>(most)));
        });
    }

    void add_common_flags(CLI::App& command) {
        add_text(
            command, "--simd", "NAME", "The rasterizer's back end: auto, scalar, 128 or avx2",
            [this](const std::string& text) { options_.render.backend = parse_backend(text); });
        add_number(command, "--threads", "Threads to draw with (default: one a core, up to 4)", 1,
                   max_threads, options_.render.threads);
        add_path(command, "--data-dir", "DIR", "Where to keep settings, scores and replays",
                 options_.data_dir);
        add_path(command, "--mod", "DIR", "A mod's folder or zip file, in place of those installed",
                 options_.mod);
        add_text(
            command, "--profile", "NAME", "desktop, or handheld: 240 lines, full screen, a pad",
            [this](const std::string& text) {
                options_.handheld = parse_choice("profile", text, {"desktop", "handheld"}) == 1;
            });
    }

    void add_seed_and_difficulty(CLI::App& command) {
        add_number<std::uint64_t>(command, "--seed", "Decides all that is random", 0, UINT64_MAX,
                                  options_.seed);
        add_text(command, "--difficulty", "NAME", "easy, normal or hard",
                 [this](const std::string& text) {
                     options_.difficulty = static_cast<Difficulty>(parse_choice(
                         "difficulty", text, {difficulty_names.begin(), difficulty_names.end()}));
                 });
    }

    void add_check_flags(CLI::App& command) {
        add_path(command, "DIR", "", "A mod's folder or zip file", options_.mod);
        command.add_flag("--autopilot", options_.autopilot,
                         "Have the autopilot try each level of the games that the mod changes");
        add_seed_and_difficulty(command);
        add_number(command, "--ticks", "Give up a try after this many (default: 36000)", 1,
                   max_ticks, options_.ticks);
        add_json_flag(command);
    }

    // Returns the game's own argument.
    CLI::Option* add_game_flags(CLI::App& command) {
        add_seed_and_difficulty(command);
        add_number(command, "--level", "The level to start on, from 1", 1, max_level,
                   options_.level);
        add_text(command, "--stage", "N", "The stage of that level to start on, from 1",
                 [this](const std::string& text) { stage_ = text; });
        command
            .add_option("--choose", choices_,
                        "A choice that '" + info_ + "' lists; may be repeated")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        add_text(command, "--camera", "NAME", "One of the game's cameras",
                 [this](const std::string& text) { camera_ = text; });
        return add_text(command, "GAME", "", ("A game that '" + info_ + "' lists").c_str(),
                        [this](const std::string& text) { game_ = text; });
    }

    void add_only_game(CLI::App& command, const char* help) {
        add_text(command, "GAME", "", help, [this](const std::string& text) {
            game_ = text;
            options_.only_game = true;
        });
    }

    void add_length_and_size(CLI::App& command, int least_ticks) {
        add_number(command, "--ticks", "Stop after this many, at 60 a second (default: 3600)",
                   least_ticks, max_ticks, options_.ticks);
        add_size(command);
    }

    void add_view_flags(CLI::App& command) {
        add_path(command, "MODEL", "", "FILE.glb, .gltf or .obj, FILE.toml[:NAME] or GAME[:NAME]",
                 options_.model)
            ->required();
        add_text(command, "--mode", "NAME", "shaded (the default), wireframe or overdraw",
                 [this](const std::string& text) {
                     options_.mode =
                         static_cast<ViewMode>(parse_choice("mode", text, view_mode_names()));
                 });
        add_text(command, "--yaw", "N", "Degrees round the model (default: 35)",
                 [this](const std::string& text) {
                     options_.orbit.yaw = parse_degrees("--yaw", text, 360);
                 });
        add_text(command, "--pitch", "N", "Degrees above the model (default: 25)",
                 [this](const std::string& text) {
                     options_.orbit.pitch = parse_degrees("--pitch", text, 90);
                 });
        add_path(command, "--shot", "PNG", "Write the picture, and open no window", options_.shot);
        add_size(command);
        add_json_flag(command);
    }

    void add_size(CLI::App& command) {
        add_text(command, "--size", "WxH", "The picture in pixels (default: 640x360)",
                 [this](const std::string& text) { options_.size = parse_size(text); });
    }

    CLI::Option* add_json_flag(CLI::App& command) {
        return command.add_flag("--json", options_.json, "Print one JSON object");
    }

    // CLI11 would only say that the word "was not expected".
    void blame_unknown_command() {
        const std::vector<std::string> words = app_.remaining();
        if (app_.get_subcommands().empty() && !words.empty() && !words.front().starts_with('-')) {
            const auto names = list_of(app_.get_subcommands({}), &CLI::App::get_name);
            throw UsageError("unknown command " + in_quotes(words.front()) +
                             suggestion(words.front(), names));
        }
    }

    std::string info_ = std::string(brand().name) + " info";
    CLI::App app_{std::string(brand().title) + ": " + brand().description, brand().name};
    Command command_ = menu_command;
    Options options_;
    std::optional<std::string> game_;
    std::optional<std::string> camera_;
    std::string stage_ = "1";
    std::vector<std::string> choices_;
};

} // namespace
} // namespace halfspace

int main(int argc, char** argv) {
    const halfspace::Terminal terminal;
    try {
        halfspace::CommandLine().execute(argc, argv);
        return 0;
    } catch (const halfspace::UsageError& error) {
        terminal.report(error.what() + std::string("\nTry '") + halfspace::brand().name +
                        " --help'.");
        return 2;
    } catch (const std::bad_alloc&) {
        terminal.report("out of memory");
    } catch (const std::exception& error) {
        terminal.report(error.what());
    }
    return 1;
}
