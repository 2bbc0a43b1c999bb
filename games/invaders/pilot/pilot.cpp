// The autopilot: it stands under its prey, unless something is about to fall there.
#include "invaders/pilot/pilot.hpp"

namespace halfspace::invaders {
namespace {

// Where to stand to hit the best prey: one that is near, low and not behind a shield.
float choose_aim(const World& world, const Rules& rules, float x) {
    const float crowd = std::max(to_float(world.objects.count<Creature>()), rules.fewest);
    const float marching = world.march.way() * rules.step[world.difficulty] / tick_seconds / crowd;
    float aim = x, lowest = never;
    world.objects.each([&](const Creature& creature, const Body& body) {
        const float speed = creature.diving > 0 ? body.velocity.x : marching;
        const float ahead = body.position.x - speed * body.position.z / rules.shot_speed;
        const float there = 2 * clamp(ahead, 6 - edge, edge - 6) - ahead; // it turns at the edge
        const bool shielded = std::abs(std::abs(std::abs(there) - 56) - 28) < 16;
        const float cost = std::abs(there - x) - body.position.z + (shielded ? 70.F : 0);
        aim = cost < lowest && body.position.z < landing ? there : aim;
        lowest = body.position.z < landing ? std::min(cost, lowest) : lowest;
    });
    return aim;
}

// How bad it would be to head from x for `goal`: much for whatever would hit within a second.
float danger(const World& world, const Rules& rules, float x, float goal) {
    float total = 0;
    world.objects.each([&](const OneOf<Bomb, Creature> auto&, const Body& body) {
        for (int tick = 0; tick < 60 && body.velocity.z > 10 && body.position.z > -90; tick += 3) {
            const float t = to_float(tick) * tick_seconds;
            const Vec3 there = body.position + (body.velocity + body.acceleration * (t / 2)) * t;
            const float gap = length(there - Vec3{approach(x, goal, rules.speed * t), hover, 0});
            total += gap < body.shape.radius + rules.cannon_radius + 3 ? 1000 * (2 - t) : 0;
        }
    });
    return total;
}

Input play(const World& world, const Rules& rules, const Seat& seat) {
    const Body* cannon = world.objects.body(seat.cannon);
    if (cannon == nullptr) {
        return {};
    }
    const float x = cannon->position.x;
    // Two players each favour their own side.
    const float side = &seat == &world.seats[0] ? -60 : 60;
    const float aim = choose_aim(world, rules, world.two_players ? side : x);
    float wish = aim;
    world.objects.each([&](const Gift&, const Body& gift) {
        wish = std::abs(gift.position.z + 25) < 25 ? gift.position.x : wish;
    });
    float goal = wish, lowest = danger(world, rules, x, wish);
    for (int step = -8; step <= 8 && lowest > 0; ++step) {
        const float other = clamp(x + to_float(6 * step), -edge, edge);
        const float cost = danger(world, rules, x, other) + std::abs(other - wish);
        goal = cost < lowest ? other : goal;
        lowest = std::min(cost, lowest);
    }
    Input input = Input{}.set(Button::left, goal < x - 1).set(Button::right, goal > x + 1);
    return input.set(Button::fire, std::abs(aim - x) < 4 && world.march.clock > rules.interlude);
}

} // namespace

Input choose_input(const World& world, const Rules& rules) {
    return play(world, rules, world.seats[0]).set_second(play(world, rules, world.seats[1]));
}

} // namespace halfspace::invaders
