#include "records/replay/replay_file.hpp"

#include "content/brand.hpp"
#include "content/compression.hpp"
#include "content/error.hpp"
#include "math/hash.hpp"
#include "records/replay/replay_state.hpp"
#include "world/bytes.hpp"

#include <algorithm>
#include <cstring>

namespace halfspace {
namespace {

// A thumb moves smoothly, so an axis most often carries on at the speed it had. Four bits hold the
// error of that guess, from -7 to 7, or say that the axis is spelled out among the jumps.
class AxisCoder {
public:
    unsigned encode(std::int8_t value, ByteWriter& jumps) {
        const int error = value - guess();
        remember(value);
        if (error < -reach || error > reach) {
            jumps.put(static_cast<std::uint8_t>(value), 1);
            return jump;
        }
        return static_cast<unsigned>(error + reach);
    }

    std::int8_t decode(std::uint64_t code, ByteReader& jumps) {
        const auto value = code == jump
                               ? static_cast<std::int8_t>(jumps.get(1))
                               : static_cast<std::int8_t>(guess() + static_cast<int>(code) - reach);
        remember(value);
        return value;
    }

private:
    static constexpr int reach = 7;
    static constexpr unsigned jump = 15;

    [[nodiscard]] int guess() const { return std::clamp(2 * last_ - before_, -127, 127); }

    void remember(std::int8_t value) {
        before_ = last_;
        last_ = value;
    }

    std::int8_t last_ = 0;
    std::int8_t before_ = 0;
};

// The buttons as runs, and the stick as the error of a guess at where it goes next.
void write_inputs(ByteWriter& out, std::span<const Input> inputs) {
    // Like is kept with like, where the compressor finds more repeats.
    ByteWriter lengths;
    ByteWriter changes;
    unsigned held = 0;
    for (std::size_t start = 0, end = 0; start < inputs.size(); start = end) {
        while (end < inputs.size() && inputs[end].buttons == inputs[start].buttons) {
            ++end;
        }
        lengths.varint(end - start);
        changes.varint(held ^ inputs[start].buttons);
        held = inputs[start].buttons;
    }

    ByteWriter moves;
    ByteWriter jumps;
    AxisCoder x;
    AxisCoder y;
    for (const Input& input : inputs) {
        const unsigned low = x.encode(input.x, jumps);
        moves.put(low | y.encode(input.y, jumps) << 4, 1);
    }
    for (const ByteWriter* part : {&lengths, &changes, &moves, &jumps}) {
        out.text(part->bytes());
    }
}

std::vector<Input> read_inputs(ByteReader& in, int count) {
    ByteReader lengths(in.text());
    ByteReader changes(in.text());
    ByteReader moves(in.text());
    ByteReader jumps(in.text());
    std::vector<Input> inputs;
    Input input;
    AxisCoder x;
    AxisCoder y;
    for (int left = count; left > 0;) {
        input.buttons ^= static_cast<std::uint16_t>(changes.varint(0, UINT16_MAX, "a button"));
        for (int run = lengths.varint(1, left, "a button's time"); run > 0; --run, --left) {
            const std::uint64_t move = moves.get(1);
            input.x = x.decode(move & 15, jumps);
            input.y = y.decode(move >> 4, jumps);
            inputs.push_back(input);
        }
    }
    for (const ByteReader* part : {&lengths, &changes, &moves, &jumps}) {
        part->finish();
    }
    return inputs;
}

// Like PNG's, it is spoiled by anything that treats the file as text.
constexpr std::string_view signature = "\x89HSR\r\n\x1a\n";
constexpr std::uint64_t format_version = 2;
constexpr std::size_t header_size = signature.size() + 12;
constexpr std::size_t checksum_size = 8;
// Deflate can do no better than this.
constexpr std::uint64_t best_ratio = 1032;
constexpr int rewound_bit = 1;
constexpr int slowed_bit = 2;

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
    for_each_observable(point, last,
                        [&](auto now, auto before) { out.put(to_bits(now) - to_bits(before), 4); });
    last = point;
}

Checkpoint read_checkpoint(ByteReader& in, const Checkpoint& last) {
    Checkpoint point;
    for_each_observable(point, last, [&](auto& now, auto before) {
        from_bits(now, to_bits(before) + static_cast<std::uint32_t>(in.get(4)));
    });
    return point;
}

// All that comes before the inputs.
ByteWriter write_opening(const Replay& replay) {
    ByteWriter out;
    out.text(replay.game);
    out.put(replay.setup.seed, 8);
    for (const int number :
         {replay.setup.level, replay.setup.stage, static_cast<int>(replay.setup.difficulty),
          (replay.assists.rewound ? rewound_bit : 0) | (replay.assists.slowed ? slowed_bit : 0)}) {
        out.varint(static_cast<std::uint64_t>(number));
    }
    for (const std::uint8_t value : replay.setup.chosen) {
        out.varint(value);
    }
    out.varint(replay.rules.size());
    for (const auto& [path, text] : replay.rules) {
        out.text(path);
        out.text(text);
    }
    return out;
}

std::string write_body(const Replay& replay) {
    ByteWriter out = write_opening(replay);
    out.varint(replay.inputs.size());
    write_inputs(out, replay.inputs);
    Checkpoint last;
    for (const Checkpoint& point : replay.checkpoints) {
        write_checkpoint(out, point, last);
    }
    write_checkpoint(out, replay.end, last);
    return std::string(out.bytes());
}

// Names end up in messages, so they hold nothing that a terminal would act on.
std::string read_name(ByteReader& in) {
    const std::string_view name = in.text();
    const auto printable = [](unsigned char letter) { return letter >= ' ' && letter != 0x7f; };
    ByteReader::require(!name.empty() && name.size() <= 255 &&
                            std::all_of(name.begin(), name.end(), printable),
                        "a name in it is not text");
    return std::string(name);
}

Replay read_body(ByteReader in, std::uint64_t version) {
    Replay replay{.game = read_name(in)};
    replay.setup.seed = in.get(8);
    replay.setup.level = in.varint(1, max_start, "the level");
    replay.setup.stage = in.varint(1, max_start, "the stage");
    replay.setup.difficulty = static_cast<Difficulty>(
        in.varint(0, static_cast<int>(Difficulty::count) - 1, "the difficulty"));
    const int assists = in.varint(0, rewound_bit | slowed_bit, "the assisted mark");
    replay.assists = {(assists & rewound_bit) != 0, (assists & slowed_bit) != 0};
    if (version >= 2) {
        for (std::uint8_t& value : replay.setup.chosen) {
            value = static_cast<std::uint8_t>(in.varint(0, UINT8_MAX, "a choice"));
        }
    }
    for (int left = in.varint(0, max_rule_files, "the number of files"); left > 0; --left) {
        const std::string path = read_name(in);
        replay.rules[path] = in.text();
    }
    replay.inputs = read_inputs(in, in.varint(0, max_replay_ticks, "the number of ticks"));
    for (int left = replay.ticks() / checkpoint_interval; left > 0; --left) {
        replay.end = read_checkpoint(in, replay.end);
        replay.checkpoints.push_back(replay.end);
    }
    replay.end = read_checkpoint(in, replay.end);
    in.finish();
    return replay;
}

// The zlib format in stored blocks, which stb has no way to ask for.
std::string store(std::string_view bytes) {
    constexpr std::size_t block_size = UINT16_MAX;
    constexpr std::uint64_t adler_modulus = 65521;
    ByteWriter out;
    out.append("\x78\x01");
    std::uint64_t sum = 1;
    std::uint64_t sum_of_sums = 0;
    while (!bytes.empty()) {
        const std::string_view block = bytes.substr(0, block_size);
        bytes.remove_prefix(block.size());
        out.put(bytes.empty() ? 1 : 0, 1);
        out.put(block.size(), 2);
        out.put(~block.size(), 2);
        out.append(block);
        for (const char byte : block) {
            sum += static_cast<unsigned char>(byte);
            sum_of_sums += sum;
        }
        sum %= adler_modulus;
        sum_of_sums %= adler_modulus;
    }
    for (const std::uint64_t byte : {sum_of_sums >> 8, sum_of_sums, sum >> 8, sum}) {
        out.put(byte, 1);
    }
    return std::string(out.bytes());
}

} // namespace

std::string replay_name(const Replay& replay) {
    // It is named before it is encoded, so the inputs are taken a whole one at a step.
    std::uint64_t hash = hash_text(write_opening(replay).bytes());
    for (const Input& input : replay.inputs) {
        hash = (hash ^ hash >> 32 ^ to_word(input)) * 0x9e3779b97f4a7c15U + 1;
    }
    return replay.game + "-" + std::to_string(replay.end.status.score) + "-" + to_hex(hash) +
           ".hsr";
}

std::string encode_replay(const Replay& replay, Compression compression) {
    const std::string body = write_body(replay);
    const std::string packed = compression == Compression::full ? deflated(body) : store(body);
    ByteWriter out;
    out.append(signature);
    out.put(format_version, 4);
    out.put(packed.size(), 4);
    out.put(body.size(), 4);
    out.append(packed);
    out.put(hash_text(out.bytes()), checksum_size);
    return std::string(out.bytes());
}

Replay decode_replay(std::string_view bytes, std::string_view file) try {
    const auto refuse_if = [&](bool condition, const std::string& cause) {
        if (condition) {
            throw ContentError(file, 0, cause);
        }
    };
    refuse_if(bytes.empty(), "the file is empty");
    refuse_if(!signature.starts_with(bytes.substr(0, signature.size())),
              "this is not a Halfspace replay");
    refuse_if(bytes.size() < header_size, "the replay is cut short in its header");

    ByteReader in(bytes.substr(signature.size()));
    const std::uint64_t version = in.get(4);
    refuse_if(version > format_version,
              "the replay has format " + std::to_string(version) + " and needs a newer " +
                  brand().title + "; this one reads up to " + std::to_string(format_version));
    ByteReader::require(version != 0, "its format is 0");
    const std::uint64_t packed_size = in.get(4);
    const std::uint64_t body_size = in.get(4);
    const std::uint64_t whole = header_size + packed_size + checksum_size;
    refuse_if(bytes.size() < whole, "the replay is cut short: it has " +
                                        std::to_string(bytes.size()) + " of " +
                                        std::to_string(whole) + " bytes");
    const std::string_view packed = in.take(packed_size);
    ByteReader::require(in.get(checksum_size) ==
                            hash_text(bytes.substr(0, header_size + packed.size())),
                        "its checksum is wrong");
    in.finish();

    ByteReader::require(body_size <= packed_size * best_ratio, "it claims an impossible size");
    refuse_if(body_size > max_replay_bytes,
              "unpacked, the replay is " + over_the_limit(max_replay_bytes, "bytes"));
    const std::string body = inflated(packed, static_cast<std::size_t>(body_size)).value_or("");
    ByteReader::require(!body.empty(), "it does not unpack");
    return read_body(ByteReader(body), version);
} catch (const DamagedBytes& damage) {
    throw ContentError(file, 0, std::string("the replay is damaged: ") + damage.what());
}

} // namespace halfspace
