// The beginner's handicap, on a game in which a dot follows a goal that jumps.
#include "game/pilot.hpp"
#include "game/world_game.hpp"
#include "math/random.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

struct Pursuit {
    Status status{};
    float dot = 0;
    float goal = 0;
};

class Follower final : public WorldGame<Pursuit> {
public:
    Follower() : WorldGame("follower") {}
    [[nodiscard]] Marker player() const override { return {}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }

    // The dot's place after each tick.
    std::vector<float> follow(const Pilot& who, int ticks) {
        std::vector<float> places;
        for (int count = 0; count < ticks; ++count) {
            const Input input = who(*this);
            CHECK((input.x == 0 && input.y == 0));
            tick(input);
            places.push_back(world().dot);
        }
        return places;
    }

private:
    void begin(Pursuit& /*world*/, const Setup& /*setup*/) const override {}
    void step(Pursuit& now, const Input& input, Feedback& /*feedback*/) const override {
        now.dot += input.direction().x;
    }
    [[nodiscard]] Input pilot(const Pursuit& now) const override {
        return {.x = stick_at((now.goal - now.dot) / 6)};
    }
    void misjudge(Pursuit& seen, const Skill& skill) const override {
        seen.dot += 10 * skill.error.x;
    }
    void draw(const Pursuit&, const Effects&, DrawList&, const View&) const override {}
};

} // namespace

TEST_CASE("a novice acts a quarter of a second late, by keys, and allows for what it has pressed") {
    Follower game;
    game.world().goal = 33;
    const std::vector<float> places = game.follow(novice_pilot(1, {.error = 0}), 120);
    CHECK(places[14] == 0);
    CHECK(places[15] == 1);
    CHECK(*std::max_element(places.begin(), places.end()) == 33);
    CHECK(places.back() == 33);
}

TEST_CASE("a novice misjudges places by no more than the game says") {
    Follower game;
    const std::vector<float> places = game.follow(novice_pilot(1), 1200);
    const auto [least, most] = std::minmax_element(places.begin(), places.end());
    CHECK((*least < -3 && *least >= -11));
    CHECK((*most > 3 && *most <= 11));
}
