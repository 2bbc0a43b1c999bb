// The picture. The object list calls each `draw`; the art is all in assets/invaders.
#include "invaders/invaders.hpp"

namespace halfspace::invaders {
namespace {

constexpr std::array<std::string_view, 3> power_names{"rapid", "spread", "repair"};

struct Painter : Invaders::Frame {
    // Bitmaps stand up to face the tilted camera, and lie down for the flat one.
    const float lean = mix(36, 90, camera_share(view, 1));

    void run(int wave) const {
        world.objects.render(*this);
        brush.draw_ghost("cannon_1");
        dashboard.status(world.status, "WAVE", art.scene(wave).name());
        if (world.status.over) {
            return;
        }
        if (world.march.cleared > 0) {
            dashboard.banner("WAVE CLEAR", Label("ACCURACY ", world.march.accuracy(), "%"));
        } else if (world.march.clock < rules.interlude) {
            dashboard.banner(Label("WAVE ", wave), rules.wave(wave).news);
        } else if (world.ticks < 10 * ticks_per_second && world.status.score < 50) {
            // The first line is for the first player, and the last for the second.
            dashboard.hint(info().how_to_play[world.two_players ? 3 : 0]);
        } else if (world.two_players) {
            const auto& [first, second] = world.seats;
            dashboard.text(Anchor::bottom, {}, Label(first.points, " : ", second.points),
                           dashboard.theme.label);
        }
    }

    [[nodiscard]] Pose upright(const Body& body, float roll = 0) const {
        return {body.position + Vec3{0, 2, 0}, rotation({0, lean, roll})};
    }

    void draw(const Cannon& cannon, const Body& body) const {
        brush.draw(cannon.second ? "cannon_2" : "cannon_1", body.pose(), cannon.since_shot);
        if (body.age < rules.guard) {
            brush.draw("guard", body.pose(), body.age, {.opacity = 0.35F});
        }
        if (cannon.power_left > 0) {
            dashboard.gauge(cannon.second ? Align::right : Align::left,
                            name_of(cannon.power, power_names),
                            to_float(cannon.power_left) / to_float(rules.power_ticks));
        }
    }

    void draw(const Creature& creature, const Body& body) const {
        const bool warns = creature.diving > 0 && creature.diving < rules.dive_warning;
        const bool lit = warns && halfspace::blink(view, static_cast<std::uint32_t>(body.age), 10);
        const Pose pose = upright(body, creature.diving > 0 ? -body.velocity.x : 0);
        brush.draw(creature.animation, pose, {.fade = lit ? 0.8F : 0});
        if (creature.armoured) {
            brush.draw("armour", pose);
        }
    }

    void draw(const Bomb& /*bomb*/, const Body& body) const {
        const bool aimed = body.self == world.march.aimed_bomb;
        brush.draw(aimed ? "aimed_bomb" : "bomb", upright(body), body.age);
    }

    void draw(const Gift& gift, const Body& body) const {
        brush.draw(name_of(gift.power, power_names), upright(body), body.age);
    }

    void draw(const Shot& /*shot*/, const Body& body) const { brush.draw("shot", body); }
    void draw(const Saucer& /*saucer*/, const Body& body) const { brush.draw("saucer", body); }
    void draw(const VoxelWall& wall, const Body& body) const { brush.draw(wall, body, "teal"); }
};

} // namespace

void Invaders::paint(const Frame& frame) const {
    Painter{frame}.run(frame.world.status.level);
}

} // namespace halfspace::invaders
