// A stand-in for someone at a keyboard, for judging how fair the layouts are.
#pragma once

#include "fortress/fortress.hpp"
#include "fortress/pilot/pilot.hpp"

namespace halfspace::fortress {

/// Has the autopilot's plans, but sees late and inexactly, and decides only ten times a second.
class Person {
public:
    struct Skill {
        /// Ticks before it sees a new threat.
        int delay = 15;
        /// Units by which it misjudges the ship's place. It allows for half of that.
        float error = 3;
        /// The share of the targets on the ground that it does not try for.
        float oversight = 0;
    };

    Person(std::uint64_t seed, const Skill& skill) : random_{seed}, skill_(skill) {}

    Input press(const Fortress& game) {
        if (game.world().ticks % 30 == 0) {
            error_ = scaled(random_.in_sphere(), {skill_.error, skill_.error, 0});
        }
        if (game.world().ticks % 6 == 0) {
            input_ = choose_input(perceived(game.world()), game.rules);
        }
        return input_;
    }

private:
    [[nodiscard]] World perceived(World seen) const {
        Body& ship = seen.ship_body();
        seen.objects.each([&](const auto& /*kind*/, const Body& body) {
            if (body.team == Team::enemy && body.age < skill_.delay) {
                seen.objects.remove(body.self);
            }
        });
        // What it overlooks it still sees in time to go round.
        seen.objects.each([&](const Target& target, const Body& body) {
            Random dice{seen.course.seed * 7919 + static_cast<std::uint64_t>(target.row)};
            if (target.lane >= 0 && dice.between(0, 1) < skill_.oversight &&
                body.position.z - ship.position.z > 0.6F * ship.velocity.z) {
                seen.objects.remove(body.self);
            }
        });
        ship.position += error_;
        ship.shape.half += Vec3{skill_.error / 2, skill_.error / 2, 0};
        return seen;
    }

    Random random_;
    Skill skill_;
    Vec3 error_{};
    Input input_{};
};

} // namespace halfspace::fortress
