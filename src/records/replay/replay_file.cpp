#include "records/replay/replay_file.hpp"

#include "records/replay/deflate.hpp"
#include "records/replay/input_coding.hpp"
#include "world/snapshot.hpp"

namespace halfspace {
namespace {

// Like PNG's, it is spoiled by anything that treats the file as text.
constexpr std::string_view signature = "\x89HSR\r\n\x1a\n";
constexpr std::uint64_t format_version = 2;
constexpr std::size_t header_size = signature.size() + 12;
constexpr int checksum_size = 8;
// Deflate can do no better than this.
constexpr std::uint64_t best_ratio = 1032;
constexpr int rewound_bit = 1;
constexpr int slowed_bit = 2;

std::uint64_t checksum(std::string_view bytes) {
    return detail::checksum({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

// Each field is named here, so that the file stays the same when Status grows. `code` gets a
// field, and the same field of the checkpoint before.
template <class Point, class Code>
void for_each_observable(Point& point, const Checkpoint& last, Code code) {
    code(point.status.score, last.status.score);
    code(point.status.lives, last.status.lives);
    code(point.status.level, last.status.level);
    code(point.status.stage, last.status.stage);
    code(point.status.deaths, last.status.deaths);
    code(point.status.over, last.status.over);
    code(point.position.x, last.position.x);
    code(point.position.y, last.position.y);
    code(point.position.z, last.position.z);
}

template <class Value>
std::uint32_t to_bits(Value value) {
    if constexpr (std::is_same_v<Value, float>) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        return bits;
    } else {
        return static_cast<std::uint32_t>(value);
    }
}

template <class Value>
void from_bits(Value& value, std::uint32_t bits) {
    if constexpr (std::is_same_v<Value, float>) {
        std::memcpy(&value, &bits, sizeof bits);
    } else {
        value = static_cast<Value>(bits);
    }
}

// As differences, most of which are zero.
void write_checkpoint(ByteWriter& out, const Checkpoint& point, Checkpoint& last) {
    for_each_observable(
        point, last, [&](auto now, auto before) { out.fixed(to_bits(now) - to_bits(before), 4); });
    last = point;
}

Checkpoint read_checkpoint(ByteReader& in, const Checkpoint& last) {
    Checkpoint point;
    for_each_observable(point, last, [&](auto& now, auto before) {
        from_bits(now, to_bits(before) + static_cast<std::uint32_t>(in.fixed(4)));
    });
    return point;
}

std::string write_body(const Replay& replay) {
    ByteWriter out;
    out.text(replay.game);
    out.fixed(replay.setup.seed, 8);
    for (const int number :
         {replay.setup.level, replay.setup.stage, static_cast<int>(replay.setup.difficulty),
          (replay.assists.rewound ? rewound_bit : 0) | (replay.assists.slowed ? slowed_bit : 0)}) {
        out.number(static_cast<std::uint64_t>(number));
    }
    for (const std::uint8_t value : replay.setup.chosen) {
        out.number(value);
    }
    out.number(replay.rules.size());
    for (const auto& [path, text] : replay.rules) {
        out.text(path);
        out.text(text);
    }
    out.number(replay.inputs.size());
    write_inputs(out, replay.inputs);
    Checkpoint last;
    for (const Checkpoint& point : replay.checkpoints) {
        write_checkpoint(out, point, last);
    }
    write_checkpoint(out, replay.end, last);
    return std::move(out.bytes);
}

// Names end up in messages, so they hold nothing that a terminal would act on.
std::string read_name(ByteReader& in) {
    const std::string_view name = in.text();
    const auto printable = [](unsigned char letter) { return letter >= ' ' && letter != 0x7f; };
    in.require(!name.empty() && name.size() <= 255 &&
                   std::all_of(name.begin(), name.end(), printable),
               "a name in it is not text");
    return std::string(name);
}

Replay read_body(ByteReader in, std::uint64_t version) {
    Replay replay{.game = read_name(in)};
    replay.setup.seed = in.fixed(8);
    replay.setup.level = in.number(1, max_start, "the level");
    replay.setup.stage = in.number(1, max_start, "the stage");
    replay.setup.difficulty = static_cast<Difficulty>(
        in.number(0, static_cast<int>(Difficulty::count) - 1, "the difficulty"));
    const int assists = in.number(0, rewound_bit | slowed_bit, "the assisted mark");
    replay.assists = {(assists & rewound_bit) != 0, (assists & slowed_bit) != 0};
    if (version >= 2) {
        for (std::uint8_t& value : replay.setup.chosen) {
            value = static_cast<std::uint8_t>(in.number(0, UINT8_MAX, "a choice"));
        }
    }
    for (int left = in.number(0, max_rule_files, "the number of files"); left > 0; --left) {
        const std::string path = read_name(in);
        replay.rules[path] = in.text();
    }
    replay.inputs = read_inputs(in, in.number(0, max_replay_ticks, "the number of ticks"));
    for (int left = replay.ticks() / checkpoint_interval; left > 0; --left) {
        replay.end = read_checkpoint(in, replay.end);
        replay.checkpoints.push_back(replay.end);
    }
    replay.end = read_checkpoint(in, replay.end);
    in.finish();
    return replay;
}

} // namespace

std::string encode_replay(const Replay& replay) {
    const std::string body = write_body(replay);
    const std::string packed = deflate(body);
    ByteWriter out{std::string(signature)};
    out.fixed(format_version, 4);
    out.fixed(packed.size(), 4);
    out.fixed(body.size(), 4);
    out.bytes += packed;
    out.fixed(checksum(out.bytes), checksum_size);
    return std::move(out.bytes);
}

Replay decode_replay(std::string_view bytes, std::string_view file) {
    const auto refuse_if = [&](bool condition, const std::string& cause) {
        if (condition) {
            throw ContentError(file, 0, cause);
        }
    };
    refuse_if(bytes.empty(), "the file is empty");
    refuse_if(!signature.starts_with(bytes.substr(0, signature.size())),
              "this is not a Halfspace replay");
    refuse_if(bytes.size() < header_size, "the replay is cut short in its header");

    ByteReader in(bytes.substr(signature.size()), file);
    const std::uint64_t version = in.fixed(4);
    refuse_if(version > format_version, "the replay has format " + std::to_string(version) +
                                            " and needs a newer Halfspace; this one reads up to " +
                                            std::to_string(format_version));
    in.require(version != 0, "its format is 0");
    const std::uint64_t packed_size = in.fixed(4);
    const std::uint64_t body_size = in.fixed(4);
    const std::uint64_t whole = header_size + packed_size + checksum_size;
    refuse_if(bytes.size() < whole, "the replay is cut short: it has " +
                                        std::to_string(bytes.size()) + " of " +
                                        std::to_string(whole) + " bytes");
    const std::string_view packed = in.take(packed_size);
    in.require(in.fixed(checksum_size) == checksum(bytes.substr(0, header_size + packed.size())),
               "its checksum is wrong");
    in.finish();

    in.require(body_size <= packed_size * best_ratio, "it claims an impossible size");
    refuse_if(body_size > max_replay_bytes, "unpacked, the replay is over the limit of " +
                                                std::to_string(max_replay_bytes) + " bytes");
    const std::string body = inflate(packed, static_cast<std::size_t>(body_size)).value_or("");
    in.require(!body.empty(), "it does not unpack");
    return read_body({body, file}, version);
}

} // namespace halfspace
