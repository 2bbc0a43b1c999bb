// Forged save states, one of each kind that could crash the arcade, hold it up or spoil its files.
#include "flight/flight.hpp"
#include "fortress/fortress.hpp"
#include "fuzz/booth.hpp"
#include "fuzz/state_parts.hpp"
#include "invaders/invaders.hpp"
#include "loop/loop.hpp"
#include "pipe/pipe.hpp"
#include "support/catch.hpp"

namespace halfspace::fuzz {
namespace {

// Whether a game takes its own first snapshot after `change` to the world.
template <class Kind, class Change>
bool loads_after(Change change) {
    static Kind game{Assets{}};
    game.start({});
    game.tick({});
    change(game.world());
    Bytes snapshot;
    game.save(snapshot);
    return game.load(snapshot);
}

template <class Kind>
void check_handles() {
    CHECK(loads_after<Kind>([](auto& /*world*/) {}));
    // Either would take the first object, which may be the player, away with another.
    CHECK_FALSE(loads_after<Kind>([](auto& world) {
        auto& slots = world.objects.slots;
        slots[1] = slots[0];
    }));
    CHECK_FALSE(loads_after<Kind>([](auto& world) {
        auto& slots = world.objects.slots;
        slots.back().body = {.parent = slots[1].body.self, .self = slots[0].body.self};
    }));
    // The next object there would have the null handle.
    CHECK_FALSE(loads_after<Kind>([](auto& world) {
        auto& slots = world.objects.slots;
        slots.back().body.self = {static_cast<std::uint16_t>(slots.size() - 1), UINT32_MAX};
    }));
}

std::vector<Part> parts_of(Booth& booth, Bytes& state) {
    booth.save(state);
    return split_state(state);
}

std::vector<Part>::iterator first_snapshot(std::vector<Part>& parts) {
    return std::find_if(parts.begin(), parts.end(),
                        [](const Part& part) { return part.kind == Part::Kind::snapshot; });
}

TEST_CASE("no slot of a loaded object list has another's handle") {
    check_handles<fortress::Fortress>();
    check_handles<flight::Flight>();
    check_handles<invaders::Invaders>();
}

TEST_CASE("a loaded fortress has one ship, which keeps to the rail's pace and its tank's size") {
    using fortress::Fortress;
    using fortress::World;
    CHECK_FALSE(
        loads_after<Fortress>([](World& world) { world.ship_body().acceleration.z = 3e38F; }));
    CHECK_FALSE(
        loads_after<Fortress>([](World& world) { world.ship_body().acceleration.z = 1e4F; }));
    CHECK_FALSE(loads_after<Fortress>([](World& world) { world.ship_body().velocity.z = 9e5F; }));
    CHECK_FALSE(loads_after<Fortress>([](World& world) { world.ship().fuel = 100'000'000; }));
    CHECK_FALSE(
        loads_after<Fortress>([](World& world) { world.objects.add(fortress::Ship{}, {}); }));
}

TEST_CASE("numbers that no game checks by name are still far from overflowing") {
    CHECK_FALSE(
        loads_after<fortress::Fortress>([](auto& world) { world.ship_body().position.x = 3e38F; }));
    CHECK_FALSE(
        loads_after<flight::Flight>([](auto& world) { world.plane().motion.rates.yaw = 3e38F; }));
    CHECK_FALSE(
        loads_after<loop::Loop>([](auto& world) { world.results[0].gem_bonus = INT32_MAX; }));
}

TEST_CASE("a pipe that is loaded at the furthest ring and level is safe to play") {
    // Today that level is a duel, which no one can win so many laps on. Edition 1 has none.
    const bool has_duels = GENERATE(true, false);
    Assets assets;
    if (!has_duels) {
        set_rule_files(pipe::info(), Editions(assets).first_edition(pipe::info()), assets);
    }
    pipe::Pipe game{assets};
    game.start({});
    pipe::World& world = game.world();
    constexpr int rings = 999'990'000;
    for (pipe::Segment& segment : world.track.segments) {
        segment.first_ring += rings;
    }
    for (pipe::Leg& leg : world.track.legs) {
        leg.first_ring += rings;
        leg.level = world.status.level = 1'000'000'000;
    }
    world.things.count = 0;
    world.dealer.distance = world.craft.distance += rings * pipe::ring_span;
    world.craft.grace = 1'000'000'000;
    Bytes snapshot;
    game.save(snapshot);
    REQUIRE(game.load(snapshot));
    exercise(game, pipe::info(), 10'000, 0);
    CHECK(game.status().level - 1'000'000'000 >= (has_duels ? 0 : 1));
}

TEST_CASE_METHOD(Booth, "a state with no page is refused") {
    Bytes state;
    app.close();
    save(state);
    Booth other;
    CHECK_FALSE(other.app.load(state));
    CHECK_FALSE(other.app.done());
}

TEST_CASE_METHOD(Booth, "a state cannot hold a second scene of one kind, with a game in each") {
    Bytes state;
    const std::vector<Part> parts = parts_of(*this, state);
    const Bytes whole = join_state(parts, state);
    // The title is last, behind the number of pages and the length of its name.
    const std::size_t title = text_of(whole).rfind("title") - 4;
    Bytes twice = whole;
    twice.insert(twice.end(), whole.begin() + static_cast<std::ptrdiff_t>(title), whole.end());
    poke(twice, title - 4, 4, 2);
    CHECK(app.load(whole));
    CHECK_FALSE(
        app.load(join_state(std::array{Part{.bytes = {twice.begin() + 16, twice.end()}}}, state)));
}

TEST_CASE_METHOD(Booth, "no text in a state is drawn at any length") {
    Bytes state;
    const auto with_long = [&](std::string_view text) {
        std::vector<Part> parts = parts_of(*this, state);
        const auto found = std::find_if(parts.begin(), parts.end(), [text](const Part& part) {
            return text_of(part.bytes) == text;
        });
        REQUIRE(found != parts.end());
        found->bytes.resize(500'000, 'W');
        return join_state(parts, state);
    };
    choose("DAILY RUN");
    CHECK_FALSE(app.load(with_long("2000-01-01")));

    hold("b");
    choose("HIGH SCORES");
    choose("WATCH LAST RUN");
    REQUIRE(app.load(with_long(app.message())));
    CHECK(app.message().size() == 1000);
}

TEST_CASE_METHOD(Booth, "a run whose last checkpoint is nonsense leaves the scores readable") {
    app.play({&spare_games()[2]});
    hold("a", 30);
    Bytes state;
    std::vector<Part> parts = parts_of(*this, state);
    // The checkpoint's nine words end the state: score, lives, level, stage...
    Bytes& words = parts.back().bytes;
    poke(words, words.size() - 28, 8, 0);
    REQUIRE(app.load(join_state(parts, state)));
    app.close();
    std::string complaint;
    const ScoreBook book(disk, [&](const std::string& message) { complaint = message; });
    CHECK(complaint.empty());
    CHECK(book.scores().entries.size() == 1);
}

TEST_CASE_METHOD(Booth, "a refusal is survived when the run before it cannot be loaded either") {
    app.play({&spare_games()[4]});
    hold("a", 30);
    Bytes state;
    std::vector<Part> parts = parts_of(*this, state);
    // Its clock is one tick short of the limit, and its replay has another score.
    const auto snapshot = first_snapshot(parts);
    REQUIRE(snapshot != parts.end());
    const auto offset_of = [&](std::string_view path) {
        return std::find_if(snapshot->fields->begin(), snapshot->fields->end(),
                            [&](const Field& field) { return field.path == path; })
            ->offset;
    };
    poke(snapshot->bytes, offset_of(".0.6"), 4, (1 << 27) - 1);
    poke(snapshot->bytes, offset_of(".0.0.0"), 4, 12345);
    reseal(snapshot->bytes);
    REQUIRE(app.load(join_state(parts, state)));
    hold("a", 1);
    save(state);
    CHECK_FALSE(app.load(state));
    REQUIRE_FALSE(app.done());
    hold("a", 1);
    perceive();
}

} // namespace
} // namespace halfspace::fuzz
