// What replays promise of every game in the list.
#include "content/text/toml_edit.hpp"
#include "games/games.hpp"
#include "math/random.hpp"
#include "records/replay/playback.hpp"
#include "records/replay/recorder.hpp"
#include "records/replay/replay_file.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

using namespace halfspace;

namespace {

constexpr int ten_minutes = 36'000;

Replay flown(const GameInfo& info, int ticks) {
    const auto game = info.create({});
    Recorder recorder(*game, info, {}, {.seed = 3});
    while (recorder.replay().ticks() < ticks && !game->status().over) {
        recorder.tick(game->autopilot());
    }
    return recorder.replay();
}

// A thumb that never rests: it swings after a new aim several times a second, through a sensor
// with noise, while fire is tapped about six times a second.
std::vector<Input> restless_player() {
    struct Axis {
        float aim = 0;
        float at = 0;
        float speed = 0;
    };
    Random random{9};
    const auto move = [&](Axis& axis) {
        if (random.below(15) == 0) {
            axis.aim = to_float(random.below(241) - 120);
        }
        axis.speed = axis.speed * 0.6F + (axis.aim - axis.at) * 0.08F;
        axis.at += axis.speed;
        const int reading = round_to_int(axis.at) + random.below(5) - 2;
        return static_cast<std::int8_t>(std::clamp(reading, -127, 127));
    };
    std::vector<Input> inputs;
    Axis x;
    Axis y;
    for (Input input; inputs.size() < ten_minutes; inputs.push_back(input)) {
        input.x = move(x);
        input.y = move(y);
        input.set(Button::fire, input.held(Button::fire) != (random.below(5) == 0));
    }
    return inputs;
}

// Makes each number that has a decimal point a little smaller, and returns how many there were.
int restyle(TomlNode& node) {
    int changes = 0;
    if (double* const real = std::get_if<double>(&node.value)) {
        *real *= 0.97;
        ++changes;
    }
    for (TomlNode& child : node.children) {
        changes += restyle(child);
    }
    return changes;
}

} // namespace

TEST_CASE("ten minutes with a stick that never rests take less than 100 KB") {
    for (const GameInfo& info : all_games()) {
        // No such player lasts ten minutes, so the checkpoints are of a good run that repeats.
        Replay replay = flown(info, test::effort(3600, 600));
        const std::vector<Checkpoint> minute = replay.checkpoints;
        replay.inputs = restless_player();
        replay.checkpoints.clear();
        Random random{2};
        for (std::size_t second = 0; second < ten_minutes / checkpoint_interval; ++second) {
            Checkpoint point = minute.at(second % minute.size());
            point.status.score += random.below(1000);
            for (float* axis : {&point.position.x, &point.position.y, &point.position.z}) {
                *axis += to_float(random.below(1 << 20)) / 99'991;
            }
            replay.checkpoints.push_back(point);
        }
        const std::string bytes = encode_replay(replay);
        CHECK(bytes.size() < 100'000);
        CHECK(decode_replay(bytes, "") == replay);
    }
}

TEST_CASE("no file but a game's rule_files can change a run") {
    for (const GameInfo& info : all_games()) {
        const Replay replay = flown(info, test::effort(3000, 400));
        REQUIRE_FALSE(replay.rules.empty());
        for (const std::string& path : Assets().paths(std::string(info.name) + "/")) {
            if (is_rule_file(info, path)) {
                continue;
            }
            CAPTURE(path);
            Assets assets;
            TomlNode root = parse_toml_tree(assets.text(path), path);
            // That one has no numbers: it only says which models go where.
            CHECK((restyle(root) > 0 || path == "fortress/looks.toml"));
            assets.set(path, to_text(root));
            const Mismatch mismatch =
                verify(*start_replay(info, replay, assets), replay).value_or(Mismatch{});
            CHECK(mismatch.cause.empty());
        }
    }
}

TEST_CASE("a replay that starts far beyond the last level or stage is a mismatch") {
    for (const GameInfo& info : all_games()) {
        Replay replay = flown(info, 120);
        for (const Setup& setup : {Setup{.level = 9999}, Setup{.seed = 0, .stage = 9999}}) {
            replay.setup = setup;
            replay.end.status.lives = -1;
            CHECK(verify(*start_replay(info, replay, {}), replay));
        }
    }
}

TEST_CASE("recording, rewinding, playback and a ghost agree, and allocate nothing") {
    for (const GameInfo& info : all_games()) {
        const Replay replay = flown(info, test::effort(1500, 500));
        const auto game = info.create({});
        Recorder recorder(*game, info, {}, replay.setup);
        Rewinder rewinder(recorder);
        Playback playback(info, replay, {});
        Ghost ghost(info, replay, {});

        const std::size_t before = allocations();
        bool agree = true;
        for (int step = 1; !playback.at_end(); ++step) {
            rewinder.tick(replay.inputs[static_cast<std::size_t>(playback.position())]);
            playback.tick();
            if (step % 200 == 0) {
                playback.seek(playback.position() - rewinder.rewind(77));
            }
            agree = agree && game->state_hash() == playback.game().state_hash() &&
                    ghost.at(playback.position()).value_or(Marker{}).position ==
                        game->player().position;
        }
        const std::size_t after = allocations();
        CHECK(after == before);
        CHECK(agree);
        CHECK(recorder.replay().checkpoints == replay.checkpoints);
    }
}
