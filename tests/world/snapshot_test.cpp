#include "support/catch.hpp"
#include "world/snapshot.hpp"

#include <limits>
#include <new>

using namespace halfspace;

namespace {

enum class Mood : std::uint8_t { calm, cross, count };
struct Wide {
    std::int32_t number = 0;
};
struct State {
    bool flag = false;
    float real = 0;
    Mood mood = Mood::calm;
    std::array<std::int16_t, 2> pair{};
    std::variant<std::monostate, Wide> maybe{};
};

constexpr std::uint64_t tag = 0x0807060504030201;
constexpr State sample{true, 1.5F, Mood::cross, {-2, 0x1234}, Wide{7}};
using Bytes = std::vector<std::uint8_t>;

Bytes saved(const State& state) {
    Bytes bytes;
    save_state(state, tag, bytes);
    return bytes;
}

bool refused(const Bytes& bytes) {
    State state;
    return !load_state(state, tag, bytes) && hash_state(state) == hash_state(State{});
}

} // namespace

TEST_CASE("the hash is FNV-1a") {
    CHECK(hash_state(std::array<std::uint8_t, 6>{'f', 'o', 'o', 'b', 'a', 'r'}) ==
          0x85944171f73967e8U);
}

TEST_CASE("a snapshot is the tag and the fields, packed, low byte first, then a checksum") {
    const Bytes bytes = saved(sample);
    CHECK(Bytes(bytes.begin(), bytes.end() - 8) == Bytes{1,    2,    3, 4,    5,    6, 7,    8,
                                                         1,    0,    0, 0xc0, 0x3f, 1, 0xfe, 0xff,
                                                         0x34, 0x12, 1, 7,    0,    0, 0});
    CHECK(saved({}).size() == bytes.size());

    State loaded;
    REQUIRE(load_state(loaded, tag, bytes));
    CHECK(loaded.flag);
    CHECK(loaded.real == 1.5F);
    CHECK(loaded.mood == Mood::cross);
    CHECK(loaded.pair == sample.pair);
    CHECK(std::get<Wide>(loaded.maybe).number == 7);
}

TEST_CASE("the hash sees every field and no padding") {
    alignas(State) std::array<unsigned char, sizeof(State)> dirty{};
    dirty.fill(0xaa);
    const std::uint64_t blank = hash_state(State{});
    CHECK(hash_state(*new (dirty.data()) State) == blank);
    for (const State& changed : {State{.flag = true}, State{.real = 1}, State{.mood = Mood::cross},
                                 State{.pair = {0, 1}}, State{.maybe = Wide{}}}) {
        CHECK(hash_state(changed) != blank);
    }
}

TEST_CASE("a damaged snapshot is refused and changes nothing") {
    const Bytes good = saved(sample);
    for (std::size_t bit = 0; bit < good.size() * 8; ++bit) {
        Bytes flipped = good;
        flipped[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        REQUIRE(refused(flipped));
    }
    for (std::size_t size = 0; size < good.size() + 4; ++size) {
        Bytes resized = good;
        resized.resize(size);
        REQUIRE(refused(resized) == (size != good.size()));
    }
    State state;
    CHECK_FALSE(load_state(state, tag + 1, good));
}

TEST_CASE("impossible values are refused even under a right checksum") {
    CHECK(refused(saved({.real = std::numeric_limits<float>::infinity()})));
    CHECK(refused(saved({.real = std::numeric_limits<float>::quiet_NaN()})));
    CHECK(refused(saved({.mood = Mood::count})));
    // The same fifteen bytes as a State, with a bool of 2 or a third alternative.
    for (const std::size_t position : {0U, 10U}) {
        std::array<std::uint8_t, 15> raw{};
        Bytes bytes;
        save_state(raw, tag, bytes);
        REQUIRE_FALSE(refused(bytes));
        raw[position] = 2;
        save_state(raw, tag, bytes);
        CHECK(refused(bytes));
    }
}
