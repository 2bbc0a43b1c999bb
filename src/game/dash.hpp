// A dash: a short burst of speed along one axis, after which it must rest. Keep a Dash in the
// player's object and its DashRules in the rules, and call tick() once a tick:
//
//     dash.tick(rules.dash, push, input.held(Button::action));
//     const float speed = dash.under_way(rules.dash) ? dash.velocity(rules.dash) : push * usual;
#pragma once

#include "game/rules.hpp"

namespace halfspace {

/// It reads itself from a table. Without that, there is no dash.
struct DashRules {
    Toml table;
    /// How long it lasts, and how long it then rests.
    int ticks = table["ticks"].integer_or(0, 0, 60);
    int rest = table["rest"].integer_or(1, 1, 600);
    float speed = table["speed"].number_or(0, 0, 1000);
};

/// Any values are safe.
struct Dash {
    /// Ticks since the last began.
    int age = 1000;
    /// The way that it goes, which is the way last pushed.
    bool backwards = false;

    [[nodiscard]] bool under_way(const DashRules& rules) const { return age < rules.ticks; }
    [[nodiscard]] bool ready(const DashRules& rules) const {
        return rules.ticks > 0 && age >= rules.ticks + rules.rest;
    }
    [[nodiscard]] float velocity(const DashRules& rules) const {
        return backwards ? -rules.speed : rules.speed;
    }

    /// How far one would go now.
    [[nodiscard]] float reach(const DashRules& rules) const {
        return velocity(rules) * to_float(rules.ticks) * tick_seconds;
    }

    /// Lets a tick pass, and tells whether a dash began in it.
    bool tick(const DashRules& rules, float push, bool wanted) {
        age = std::min(age + 1, 1000);
        if (!under_way(rules) && push != 0) {
            backwards = push < 0;
        }
        const bool begins = wanted && ready(rules);
        age = begins ? 0 : age;
        return begins;
    }
};

} // namespace halfspace
