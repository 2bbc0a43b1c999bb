// Any bytes as a replay: read, verified, watched and raced. The first byte tells what the rest is.
#include "content/compression.hpp"
#include "content/error.hpp"
#include "fuzz/moments.hpp"
#include "fuzz/spares.hpp"
#include "records/replay/playback.hpp"
#include "records/replay/recorder.hpp"
#include "records/replay/replay_file.hpp"
#include "support/effort.hpp"
#include "world/bytes.hpp"

namespace halfspace::fuzz {
namespace {

enum class Wrapping : std::uint8_t {
    file,    ///< a whole file, whose checksum is put right
    body,    ///< what is inside the compression
    borrows, ///< the same, but it is given the built-in rule files that it lacks, and so is short
    count
};

constexpr std::string_view replay_name = "run.hsr";
constexpr std::size_t replay_header = 20;

// Deflate's way of not compressing, which is far quicker.
std::string stored(std::string_view body) {
    ByteWriter out;
    out.append("\x78\x01");
    do {
        const std::string_view block = body.substr(0, UINT16_MAX);
        body.remove_prefix(block.size());
        out.put(body.empty() ? 1 : 0, 1);
        out.put(block.size(), 2);
        out.put(~block.size(), 2);
        out.append(block);
    } while (!body.empty());
    out.put(0, 4);
    return std::string(out.bytes());
}

Bytes file_around(std::string_view body) {
    // The signature and the format of the day.
    static const std::string opening = encode_replay({}).substr(0, replay_header - 8);
    const std::string packed = stored(body);
    ByteWriter out;
    out.append(opening);
    out.put(packed.size(), 4);
    out.put(body.size(), 4);
    out.append(packed);
    out.put(0, 8);
    return bytes_of(std::string(out.bytes()));
}

Bytes seed_of(Wrapping wrapping, const Replay& replay) {
    std::string bytes = encode_replay(replay);
    if (wrapping != Wrapping::file) {
        ByteReader in(std::string_view(bytes).substr(replay_header - 8));
        const std::uint64_t packed_size = in.get(4);
        const auto size = static_cast<std::size_t>(in.get(4));
        bytes = inflated(in.take(packed_size), size).value();
    }
    return bytes_of(static_cast<char>(wrapping) + bytes);
}

Replay record(const GameInfo& info, const Setup& setup, int ticks) {
    const std::unique_ptr<Game> game = info.create({});
    Recorder recorder(*game, info, {}, setup);
    for (int tick = 0; tick < ticks; ++tick) {
        recorder.tick(game->autopilot());
    }
    return recorder.replay();
}

void watch(const GameInfo& info, const Replay& replay) {
    Playback playback(info, replay, {});
    playback.seek(replay.ticks());
    const std::uint64_t hash = playback.game().state_hash();
    playback.seek(replay.ticks() - 5);
    playback.seek(replay.ticks());
    expect(playback.game().state_hash() == hash, "seeking leads back to the same state");

    const std::unique_ptr<Game> game = start_replay(info, replay, {});
    const bool verified = !verify(*game, replay);
    expect(verified == !playback.mismatch(), "watching and verifying agree");
    exercise(*game, info, 1, static_cast<std::uint32_t>(replay.setup.seed));
    if (replay.assists.slowed) {
        static_cast<void>(Ghost(info, replay, {}).in_level(replay.end.status.level, 1));
    }
}

} // namespace

Start start() {
    Start from{.words = {"\xff\xff\xff\xff\x07", "\x8f\x4e", "1e9", "-1", "0", "nan", "99999"},
               .rounds = test::effort(1500, 100)};
    for (const GameInfo& info : spare_games()) {
        from.words.emplace_back(info.name);
        Replay replay = record(info, {}, 10);
        from.seeds.push_back(seed_of(Wrapping::body, replay));
        for (const Setup& setup : {Setup{}, Setup{7, 3, Difficulty::hard, 2, {1, 1, 1}}}) {
            replay = record(info, setup, 70);
            replay.rules.clear();
            from.seeds.push_back(seed_of(Wrapping::borrows, replay));
        }
        from.seeds.push_back(seed_of(Wrapping::file, replay));
    }
    return from;
}

bool run(std::span<const std::uint8_t> input) {
    const auto wrapping = static_cast<Wrapping>(
        input.empty() ? 0 : input.front() % static_cast<int>(Wrapping::count));
    const std::string_view rest = text_of(input.subspan(input.empty() ? 0 : 1));
    Bytes file = wrapping == Wrapping::file ? bytes_of(rest) : file_around(rest);
    reseal(file);
    try {
        Replay replay = decode_replay(text_of(file), replay_name);
        const auto info =
            std::find_if(spare_games().begin(), spare_games().end(),
                         [&](const GameInfo& each) { return each.name == replay.game; });
        if (info == spare_games().end()) {
            return false;
        }
        if (wrapping != Wrapping::body) {
            replay.rules.merge(rule_files(*info, {}));
        }
        watch(*info, replay);
    } catch (const ContentError&) {
        return false;
    }
    return true;
}

} // namespace halfspace::fuzz
