#include "records/replay/replay_state.hpp"

#include <algorithm>
#include <cstring>

namespace halfspace {
namespace {

constexpr int minute = 60 * 60;

std::uint32_t hash_inputs(const Replay& replay, std::size_t count) {
    std::uint32_t hash = 1;
    for (const Input& input : std::span(replay.inputs).first(count)) {
        hash = Archive::mix_word(hash, to_word(input));
    }
    return hash;
}

void serialize_checkpoint(Archive& archive, Checkpoint& point) {
    Status& status = point.status;
    for (int* count :
         {&status.score, &status.lives, &status.level, &status.stage, &status.deaths}) {
        archive.number(*count, INT32_MIN, INT32_MAX);
    }
    archive.flag(status.over);
    for (float* coordinate : {&point.position.x, &point.position.y, &point.position.z}) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, coordinate, sizeof bits);
        archive.bits(bits);
        std::memcpy(coordinate, &bits, sizeof bits);
    }
}

void serialize_setup(Archive& archive, Setup& setup) {
    archive.bits(setup.seed);
    archive.number(setup.level, 1, max_start);
    archive.number(setup.stage, 1, max_start);
    archive.number(setup.difficulty, Difficulty::easy, Difficulty::hard);
    for (std::uint8_t& value : setup.chosen) {
        archive.number(value, 0, UINT8_MAX);
    }
}

// Goes through the inputs from tick `first` on, a second at a time, each followed by its
// checkpoint.
template <class Inputs, class Point>
void each_second(std::size_t first, std::size_t ticks, Inputs inputs, Point checkpoint) {
    while (first < ticks) {
        const std::size_t second = first / checkpoint_interval;
        const std::size_t end = std::min((second + 1) * checkpoint_interval, ticks);
        inputs(first, end - first);
        if (end % checkpoint_interval == 0) {
            checkpoint(second);
        }
        first = end;
    }
}

} // namespace

std::uint32_t to_word(const Input& input) {
    return input.buttons | std::uint32_t{static_cast<std::uint8_t>(input.x)} << 16 |
           std::uint32_t{static_cast<std::uint8_t>(input.y)} << 24;
}

Input to_input(std::uint32_t word) {
    return {static_cast<std::uint16_t>(word), static_cast<std::int8_t>(word >> 16),
            static_cast<std::int8_t>(word >> 24)};
}

std::vector<std::uint8_t> serialize_snapshot(Archive& archive, const Game& game) {
    std::vector<std::uint8_t> snapshot;
    if (!archive.loading()) {
        game.save(snapshot);
    }
    archive.bytes(snapshot);
    return snapshot;
}

void serialize_date(Archive& archive, Date& date) {
    std::string text = to_text(date);
    archive.text(text);
    const std::optional<Date> read = parse_date(text);
    archive.require(read.has_value());
    date = read.value_or(date);
}

void save_replay(Archive& archive, const Replay& replay, ReplayRoom room) {
    const auto put = [&archive](auto count) { archive.number(count, 0, 0); };
    Setup setup = replay.setup;
    serialize_setup(archive, setup);
    put(replay.assists.rewound);
    put(replay.assists.slowed);
    put(replay.rules.size());
    for (std::pair<std::string, std::string> file : replay.rules) {
        archive.text(file.first);
        archive.text(file.second);
    }
    // What is left out grows in steps, as each step moves all the rest.
    constexpr int step = 5 * minute;
    const auto left_out = static_cast<std::size_t>(
        room == ReplayRoom::whole ? 0 : std::max(replay.ticks() - minute, 0) / step * step);
    std::uint32_t hash = hash_inputs(replay, left_out);
    put(replay.ticks());
    put(left_out);
    archive.bits(hash);
    each_second(
        left_out, replay.inputs.size(),
        [&](std::size_t first, std::size_t count) {
            archive.write_words(
                count, [&](std::size_t tick) { return to_word(replay.inputs[first + tick]); });
        },
        [&](std::size_t second) {
            Checkpoint point = replay.checkpoints[second];
            serialize_checkpoint(archive, point);
        });
    Checkpoint end = replay.end;
    serialize_checkpoint(archive, end);
}

LoadedReplay load_replay(Archive& archive, const Replay& known) {
    LoadedReplay loaded{{.game = known.game}};
    Replay& replay = loaded.replay;
    serialize_setup(archive, replay.setup);
    archive.flag(replay.assists.rewound);
    archive.flag(replay.assists.slowed);
    int files = 0;
    for (archive.number(files, 0, max_rule_files); files > 0; --files) {
        std::string path;
        archive.text(path);
        archive.text(replay.rules[path]);
    }
    std::size_t ticks = 0;
    std::size_t left_out = 0;
    std::uint32_t hash = 0;
    archive.number(ticks, 0, max_replay_ticks);
    archive.number(left_out, 0, ticks);
    archive.bits(hash);

    const bool same_start = replay.setup == known.setup && replay.rules == known.rules;
    loaded.whole = left_out == 0 || (same_start && left_out <= known.inputs.size() &&
                                     hash == hash_inputs(known, left_out));
    replay.inputs.resize(ticks);
    replay.checkpoints.resize(ticks / checkpoint_interval);
    if (loaded.whole) {
        std::copy_n(known.inputs.begin(), left_out, replay.inputs.begin());
        std::copy_n(known.checkpoints.begin(), left_out / checkpoint_interval,
                    replay.checkpoints.begin());
    }
    each_second(
        left_out, ticks,
        [&](std::size_t first, std::size_t count) {
            archive.read_words(count, [&](std::size_t tick, std::uint32_t word) {
                replay.inputs[first + tick] = to_input(word);
            });
        },
        [&](std::size_t second) { serialize_checkpoint(archive, replay.checkpoints[second]); });
    serialize_checkpoint(archive, replay.end);

    if (same_start) {
        const auto parting = std::mismatch(replay.inputs.begin(), replay.inputs.end(),
                                           known.inputs.begin(), known.inputs.end());
        loaded.shared_ticks = static_cast<int>(parting.first - replay.inputs.begin());
    }
    return loaded;
}

} // namespace halfspace
