#include "records/replay/input_coding.hpp"

#include <algorithm>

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
            jumps.fixed(static_cast<std::uint8_t>(value), 1);
            return jump;
        }
        return static_cast<unsigned>(error + reach);
    }

    std::int8_t decode(std::uint64_t code, ByteReader& jumps) {
        const auto value = code == jump
                               ? static_cast<std::int8_t>(jumps.fixed(1))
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

} // namespace

void write_inputs(ByteWriter& out, std::span<const Input> inputs) {
    // Like is kept with like, where the compressor finds more repeats.
    ByteWriter lengths;
    ByteWriter changes;
    unsigned held = 0;
    for (std::size_t start = 0, end = 0; start < inputs.size(); start = end) {
        while (end < inputs.size() && inputs[end].buttons == inputs[start].buttons) {
            ++end;
        }
        lengths.number(end - start);
        changes.number(held ^ inputs[start].buttons);
        held = inputs[start].buttons;
    }

    ByteWriter moves;
    ByteWriter jumps;
    AxisCoder x;
    AxisCoder y;
    for (const Input& input : inputs) {
        const unsigned low = x.encode(input.x, jumps);
        moves.fixed(low | y.encode(input.y, jumps) << 4, 1);
    }
    for (const ByteWriter* part : {&lengths, &changes, &moves, &jumps}) {
        out.text(part->bytes);
    }
}

std::vector<Input> read_inputs(ByteReader& in, int count) {
    ByteReader lengths = in.part();
    ByteReader changes = in.part();
    ByteReader moves = in.part();
    ByteReader jumps = in.part();
    std::vector<Input> inputs;
    Input input;
    AxisCoder x;
    AxisCoder y;
    for (int left = count; left > 0;) {
        input.buttons ^= static_cast<std::uint16_t>(changes.number(0, UINT16_MAX, "a button"));
        for (int run = lengths.number(1, left, "a button's time"); run > 0; --run, --left) {
            const std::uint64_t move = moves.fixed(1);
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

} // namespace halfspace
