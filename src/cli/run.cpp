#include "arcade/session/run.hpp"
#include "audio/mixer.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/media.hpp"
#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "cli/report.hpp"
#include "content/assets.hpp"
#include "content/file.hpp"
#include "game/pilot.hpp"
#include "records/replay/recorder.hpp"
#include "records/replay/replay_file.hpp"

namespace halfspace {
namespace {

constexpr int sheet_side = 3;
constexpr int sheet_frames = sheet_side * sheet_side;

// Who plays, and for how long at most.
struct Plan {
    Pilot pilot;
    int ticks = 0;
};

Pilot make_pilot(PilotKind kind, std::uint64_t seed) {
    switch (kind) {
    case PilotKind::novice:
        return novice_pilot(seed);
    case PilotKind::expert:
        return expert_pilot();
    case PilotKind::idle:
        return [](const Game& /*game*/) { return Input{}; };
    case PilotKind::random:
        return random_pilot(seed);
    case PilotKind::automatic:
        break;
    }
    return auto_pilot();
}

Plan make_plan(const Options& options) {
    if (!options.input.empty()) {
        const InputScript script(read_text_file(options.input), options.input);
        return {script_pilot(script), options.ticks.value_or(script.length())};
    }
    return {make_pilot(options.pilot, options.setup().seed), options.ticks.value_or(default_ticks)};
}

// A run from its start.
class PilotedRun {
public:
    PilotedRun(const Options& options, const Assets& assets, Pilot pilot)
        : game_(start_game(*options.game, assets, options.setup())), pilot_(std::move(pilot)),
          camera_(options.camera), size_(options.size) {}

    // Stops early if the game ends.
    void play_to(std::int64_t tick) {
        for (; ticks_ < tick && !game().status().over; ++ticks_) {
            game_->tick(pilot_(game()));
        }
    }

    const Image& draw(Screen& screen) const {
        game_->render(screen.begin(size_), {.camera = camera_});
        return screen.finish();
    }

    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] int ticks() const { return ticks_; }

private:
    std::unique_ptr<Game> game_;
    Pilot pilot_;
    std::size_t camera_;
    Size size_;
    int ticks_ = 0;
};

// Frames at equal steps over `ticks`, in reading order, ending with the last.
Image make_sheet(PilotedRun run, std::int64_t ticks, Size frame, Screen& screen) {
    Image sheet({frame.width * sheet_side, frame.height * sheet_side});
    for (int index = 0; index < sheet_frames; ++index) {
        run.play_to(ticks * (index + 1) / sheet_frames);
        sheet.paste(run.draw(screen), index % sheet_side * frame.width,
                    index / sheet_side * frame.height);
    }
    return sheet;
}

// Frames over the last `length` of `ticks`, ending with the last.
void film_ending(PilotedRun run, int ticks, int length, Screen& screen,
                 const std::function<void(const Image&)>& take) {
    const int steps = std::min(length - 1, ticks) / ticks_an_animation_frame;
    for (int left = steps; left >= 0; --left) {
        run.play_to(ticks - left * ticks_an_animation_frame);
        take(run.draw(screen));
    }
}

void write_sound(PilotedRun run, int ticks, const Options& options, const Assets& assets) {
    Mixer mixer(assets);
    write_wav(options.wav, ticks, [&](std::span<std::int16_t> samples) {
        run.play_to(run.ticks() + 1);
        mixer.follow(options.game->name, run.game());
        mixer.mix(samples);
    });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): playing uses a pilot up, so it is a copy
void record(Plan plan, const Options& options, const Assets& assets) {
    const std::unique_ptr<Game> game = options.game->create(assets);
    Recorder recorder(*game, *options.game, assets, options.setup());
    while (recorder.replay().ticks() < plan.ticks && !game->status().over) {
        recorder.tick(plan.pilot(*game));
    }
    write_output(options.record, encode_replay(recorder.replay()));
}

} // namespace

void run_command(const Options& options) {
    const Plan plan = make_plan(options);
    if (!options.record.empty() && plan.ticks > max_replay_ticks) {
        throw UsageError("--record takes a run of at most " + std::to_string(max_replay_ticks) +
                         " ticks");
    }
    const Assets assets = load_content(options.mod);
    Screen screen(assets, options.render);
    PilotedRun run(options, assets, plan.pilot);
    run.play_to(plan.ticks);

    const Image& last_frame = run.draw(screen);
    const std::uint64_t frame_hash = last_frame.hash();
    if (!options.shot.empty()) {
        write_output(options.shot, encode_png(last_frame));
    }
    if (!options.sheet.empty()) {
        // Only now is the run's length known, so the sheet comes from playing it again.
        const Image sheet =
            make_sheet({options, assets, plan.pilot}, run.ticks(), options.size, screen);
        write_output(options.sheet, encode_png(sheet));
    }
    if (!options.animation.empty()) {
        write_animation(
            [&](const auto& take) {
                film_ending({options, assets, plan.pilot}, run.ticks(), options.animation_ticks,
                            screen, take);
            },
            options.animation);
    }
    if (!options.record.empty()) {
        record(plan, options, assets);
    }
    if (!options.wav.empty()) {
        write_sound({options, assets, plan.pilot}, run.ticks(), options, assets);
    }

    const Status status = run.game().status();
    const Outcome outcome = status.over ? run.game().outcome() : Outcome{};
    Report summary = Report::array();
    for (const Outcome::Row& row : outcome.rows()) {
        summary.push_back({{"name", std::string(row.name)}, {"value", std::string(row.value)}});
    }
    print_report({{"game", options.game->name},
                  {"seed", options.setup().seed},
                  {"ticks", run.ticks()},
                  {"score", status.score},
                  {"lives", status.lives},
                  {"level", status.level},
                  {"deaths", status.deaths},
                  {"over", status.over},
                  {"won", outcome.won},
                  {"cause", status.over ? Report(std::string(outcome.cause)) : Report()},
                  {"summary", summary},
                  {"state_hash", to_hex(run.game().state_hash())},
                  {"frame_hash", to_hex(frame_hash)},
                  {"simd", raster::name(screen.options().backend)}},
                 options.json);
}

} // namespace halfspace
