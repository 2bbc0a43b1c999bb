// The game as a person meets it: late, clumsy, and able to dodge only what shows.
#include "math/trig.hpp"
#include "pipe/pilot/pilot.hpp"
#include "rig.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <deque>

using namespace halfspace;
using namespace halfspace::pipe;
using test::effort;

namespace {

// Each key takes a quarter of a second to go down, of which they allow for most. They misjudge
// where the craft is by up to 25 degrees, and how far it has to go by up to 6 metres.
class Beginner {
public:
    explicit Beginner(std::uint64_t seed) : random_{seed} {}

    // Plays three ticks.
    void play(Trial& trial) {
        error_ = trial.world.ticks % 21 == 0 ? random_.in_sphere() : error_;
        *imagined_ = trial.world;
        imagined_->craft.grace = 100;
        for (std::size_t i = 0; i < allowed_for; ++i) {
            run_tick({*imagined_, trial.rules, coming_[i], *feedback_, {}});
        }
        imagined_->craft.angle += 25 * error_.x;
        imagined_->craft.distance += to_distance(6 * error_.y);
        const Input wish = choose_input(*imagined_, trial.rules);
        for (int held = 0; held < 3; ++held) {
            coming_.push_back(Input{wish.buttons}
                                  .set(Button::left, wish.x < -80)
                                  .set(Button::right, wish.x > 80));
            trial.game->tick(coming_.front());
            coming_.pop_front();
        }
    }

private:
    static constexpr std::size_t delay = 15;
    static constexpr std::size_t allowed_for = 11;

    Random random_;
    Vec3 error_;
    std::deque<Input> coming_ = std::deque<Input>(delay);
    std::unique_ptr<World> imagined_ = std::make_unique<World>();
    std::unique_ptr<Feedback> feedback_ = std::make_unique<Feedback>();
};

int median_first_try(Trial& trial, Difficulty difficulty) {
    std::vector<int> seconds;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(effort(21, 3)); ++seed) {
        trial.game->start({seed, 1, difficulty});
        Beginner beginner(seed);
        while (!trial.crashed() && trial.world.ticks < 5 * 3600) {
            beginner.play(trial);
        }
        seconds.push_back(static_cast<int>(trial.world.ticks / 60));
    }
    std::sort(seconds.begin(), seconds.end());
    return seconds[seconds.size() / 2];
}

// The pixels that one thing adds to the picture as it stands, with all the others in it.
int pixels_of(const Trial& trial, Canvas& canvas, Thing& thing, const View& view) {
    const std::vector<Color> with = trial.picture(canvas, view);
    thing.gone = true;
    const int pixels = changed_pixels(with, trial.picture(canvas, view));
    thing.gone = false;
    return pixels;
}

} // namespace

TEST_CASE("a late and clumsy first try lasts two minutes or so, and longer on easy") {
    Trial trial;
    const int easy = median_first_try(trial, Difficulty::easy);
    const int normal = median_first_try(trial, Difficulty::normal);
    const int hard = median_first_try(trial, Difficulty::hard);
    CAPTURE(easy, normal, hard);
    CHECK(normal >= effort(60, 20));
    // A few runs are too few to compare.
    if (effort(1, 0) == 1) {
        CHECK(normal <= 160);
        CHECK(easy > normal + 30);
        CHECK(hard < normal - 30);
    }
}

TEST_CASE("the zones grow harder for a beginner") {
    Trial trial;
    std::array<int, 6> hits{};
    for (int level = 1; level <= 6; ++level) {
        for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(effort(30, 3)); ++seed) {
            trial.game->start({seed, level});
            Beginner beginner(seed);
            while (trial.world.status.level == level) {
                trial.craft.shields = 2;
                beginner.play(trial);
                hits[static_cast<std::size_t>(level - 1)] += trial.craft.shields < 2 ? 1 : 0;
            }
        }
    }
    CAPTURE(hits);
    CHECK(hits[0] + hits[1] < hits[4] + hits[5]);
    if (effort(1, 0) == 1) {
        CHECK(hits[0] < hits[1]);
        CHECK(hits[1] < hits[3]);
        CHECK(std::max(hits[2], hits[3]) < std::min(hits[4], hits[5]));
    }
}

TEST_CASE("no hazard near the craft's line is hidden by another 0.6 s ahead") {
    Trial trial;
    Canvas canvas(320, 240);
    trial.clear();
    trial.put('#', 6, 0).height = 9;
    CHECK(pixels_of(trial, canvas, trial.put('A', 30, 0), {.hud = false}) == 0);

    int tried = 0;
    for (int level = 1; level <= effort(12, 1); ++level) {
        trial.game->start({static_cast<std::uint64_t>(level), level});
        Distance judged = 0;
        while (trial.world.status.level == level) {
            trial.craft.shields = 2;
            trial.game->tick(trial.game->autopilot());
            const Distance due = trial.craft.distance + to_distance(0.6F * trial.craft.speed + 3);
            for (Thing& thing : trial.world.things) {
                const Kind& kind = trial.rules.patterns.kinds[thing.kind];
                if (thing.distance > judged && thing.distance <= due && kind.hazard() &&
                    !kind.harmless &&
                    std::abs(wrap_degrees(thing.angle - trial.craft.angle)) < 45) {
                    const auto camera = static_cast<std::size_t>(tried++ % 2);
                    CAPTURE(level, kind.symbol, camera, trial.world.ticks);
                    CHECK(pixels_of(trial, canvas, thing, {.camera = camera, .hud = false}) >= 8);
                }
            }
            judged = std::max(judged, due);
        }
    }
    CHECK(tried > effort(250, 15));
}

TEST_CASE("on a small picture a hint hides nothing of the hazards ahead") {
    Trial trial;
    Canvas canvas(GENERATE(320, 240), 240);
    const auto kept = std::make_unique<World>();
    int hinted = 0;
    int hidden = 0;
    for (int level = 1; level <= effort(6, 2); ++level) {
        trial.game->start({.level = level});
        while (trial.world.ticks < (level == 1 ? 1000U : 300U)) {
            for (int tick = 0; tick < 20; ++tick) {
                trial.game->tick(trial.game->autopilot());
            }
            const std::vector<Color> advised = trial.picture(canvas, {});
            const std::vector<Color> plain = trial.picture(canvas, {.hints = false});
            *kept = trial.world;
            for (Thing& thing : trial.world.things) {
                thing.gone = thing.gone || thing.distance > trial.craft.distance + 15'000;
            }
            const std::vector<Color> empty = trial.picture(canvas, {.hints = false});
            trial.world = *kept;
            hinted += advised != plain ? 1 : 0;
            for (std::size_t i = 0; i < plain.size(); ++i) {
                hidden += advised[i] != plain[i] && empty[i] != plain[i] ? 1 : 0;
            }
        }
    }
    CHECK(hinted > 30);
    CHECK(hidden == 0);
}

TEST_CASE("a zone's new hazard is explained a second and a half before it is met") {
    Trial trial;
    Canvas canvas(320, 240);
    const auto hazard_is_due = [&] {
        const Distance due = trial.craft.distance + to_distance(1.5F * trial.craft.speed);
        return std::any_of(trial.world.things.begin(), trial.world.things.end(),
                           [&](const Thing& thing) {
                               return trial.rules.patterns.kinds[thing.kind].hazard() &&
                                      thing.distance > trial.craft.distance && thing.distance < due;
                           });
    };
    trial.game->start({});
    for (int level = 2; level <= effort(6, 2); ++level) {
        while (trial.world.status.level < level || !hazard_is_due()) {
            trial.craft.shields = 1;
            trial.game->tick(trial.game->autopilot());
        }
        CAPTURE(level);
        CHECK((trial.picture(canvas, {}) != trial.picture(canvas, {.hints = false})));
    }
}
