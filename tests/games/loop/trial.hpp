// A run on a course of a test's own.
#pragma once

#include "loop/sim/logic.hpp"
#include "math/trig.hpp"
#include "support/catch.hpp"

namespace halfspace::loop {

/// A button or two.
inline Input holding(std::initializer_list<Button> buttons) {
    Input input;
    for (const Button button : buttons) {
        input.set(button);
    }
    return input;
}

/// The rules of 0.1.0, which no tuning changes, and then the tables in `more`. Every course is made
/// of `pieces` and then a goal, with `rest` after its road. `pieces` is on line 4.
inline Assets with_course(const std::string& pieces, const std::string& more = "",
                          const std::string& rest = "") {
    Assets assets;
    assets.set("loop/rules.toml", assets.text("editions/1/loop/rules.toml") + "\n" + more);
    const std::string course = "medals = [10, 20, 30]\nheight = 100\nroad = [\n" + pieces +
                               ",\n{ run = 60, put = [{ a = 'goal' }] }]\n" + rest;
    for (const std::string_view name : setting_names) {
        assets.set("loop/courses/" + std::string(name) + ".toml", course);
    }
    return assets;
}

/// The runner starts 20 metres along +z, at a height of 100.
struct Trial {
    Rules rules;
    World world;
    Feedback feedback;
    ArtIndex no_art;
    Runner& runner = world.runner;
    Walker& body = world.runner.body;

    explicit Trial(const Assets& assets, const Setup& setup = {})
        : rules(load_rules<Rules>(assets, "loop/rules.toml")) {
        start(setup);
    }
    explicit Trial(const std::string& pieces) : Trial(with_course(pieces)) {}

    /// Begins a run, as the kit would.
    void start(const Setup& setup, Mode mode = Mode::tour) {
        world = {};
        world.status = {.level = setup.level};
        world.difficulty = setup.difficulty;
        world.random = {setup.seed};
        begin_run(world, rules, setup, mode);
    }

    [[nodiscard]] const Course& course() const { return rules.course(world); }
    [[nodiscard]] const Section& section() const { return course().at(runner.spot); }

    /// In the rules' sixteenths of a metre a tick.
    [[nodiscard]] float speed() const { return body.speed * 16; }

    /// How far along its road the runner is.
    [[nodiscard]] float metres() const { return distance_run(world, rules); }

    /// Puts the runner so many metres along the main road, at such a speed.
    void place(float distance, float speed) {
        runner = runner_at(course(), rules, course().roads[0].place_at(distance));
        body.speed = speed / 16;
    }

    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            feedback.silence();
            ++world.ticks;
            run_tick({world, rules, input, feedback, no_art});
        }
    }

    /// Runs until something is so, and gives the ticks that it took. It must happen.
    template <class Done>
    int until(const Input& input, Done done) {
        int ticks = 0;
        for (; ticks < 3000 && !done(); ++ticks) {
            run(1, input);
        }
        REQUIRE(done());
        return ticks;
    }
};

/// Whether two numbers differ by no more than `tolerance`. If they do, the failure shows the first.
inline bool about(float found, float expected, float tolerance) {
    UNSCOPED_INFO("found " << found << " for " << expected);
    return std::abs(found - expected) <= tolerance;
}

/// The angle between two directions.
inline float degrees_apart(Vec3 a, Vec3 b) {
    return atan2_deg(length(cross(a, b)), dot(a, b));
}

} // namespace halfspace::loop
