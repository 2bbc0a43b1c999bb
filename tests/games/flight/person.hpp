// A stand-in for someone at a keyboard, for judging how fair the missions are.
#pragma once

#include "flight/flight.hpp"
#include "flight/pilot/pilot.hpp"

#include <deque>

namespace halfspace::flight {

/// Has the autopilot's plans, but keys in place of a stick, and decides only ten times a second.
class Person {
public:
    /// Its hands are `delay` ticks behind its eyes, and it misplaces things by up to `error`
    /// metres.
    Person(std::uint64_t seed, std::size_t delay, float error)
        : random_{seed}, nerves_(delay + 1), max_error_(error) {}

    Input press(const Flight& game) {
        const Situation now = game.situation(game.world());
        if (now.world.ticks % 90 == 0) {
            error_ = level(random_.in_sphere()) * max_error_;
        }
        if (now.world.ticks % 6 == 0) {
            decide(now);
        }
        nerves_.push_back(keys_);
        nerves_.pop_front();
        return nerves_.front();
    }

private:
    void decide(const Situation& now) {
        *seen_ = now.world;
        // It allows for its own slowness, as people learn to.
        const float late = to_float(nerves_.size()) * tick_seconds;
        seen_->body().position += error_ + seen_->body().velocity * late;
        // A warning takes half a second to sink in.
        seen_->objects.each([&](const Missile& /*missile*/, const Body& body) {
            if (body.team == Team::enemy && body.age < 30) {
                seen_->objects.remove(body.self);
            }
        });
        const Input wish = choose_input({*seen_, now.rules, now.ground});
        // A key is all or nothing, so a gentle push is made of taps.
        const auto tap = [&](int push, int full) { return random_.below(full) < push; };
        const bool resting = keys_.held(Button::action) || --patience_ > 0;
        keys_ = Input{}.set(Button::fire, wish.held(Button::fire));
        keys_.set(Button::right, tap(wish.x, 127));
        keys_.set(Button::left, tap(-wish.x, 127));
        keys_.set(Button::up, tap(wish.y, 400));
        keys_.set(Button::down, tap(-wish.y, 300));
        if (wish.held(Button::action) && !resting) {
            keys_.set(Button::action);
            patience_ = 6;
        }
    }

    Random random_;
    std::deque<Input> nerves_;
    float max_error_;
    Vec3 error_{};
    Input keys_{};
    /// Decisions until it would press the action button again.
    int patience_ = 0;
    std::unique_ptr<World> seen_ = std::make_unique<World>();
};

} // namespace halfspace::flight
