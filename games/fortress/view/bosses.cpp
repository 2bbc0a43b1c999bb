// Draws bosses. Each part is a model, which its groups animate. Two models do more: `warden` walks
// on four legs, and `warden_hand` aims from the end of a jointed arm.
#include "fortress/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// The length of the model of a limb, and how far the body goes for each step of a foot.
constexpr float limb_length = 20;
constexpr float stride = 36;
// The shutters take this many ticks to move.
constexpr int shutter_ticks = 8;

// From 0 to 1, for a Warden or a BossState that `is_open` at times. They start to open before
// that, and shut only after. It looks at every `step` ticks.
template <class State, class Test>
float shutter_opening(State state, int step, Test is_open) {
    const int now = state.clock;
    float opening = 0;
    for (int offset = -shutter_ticks; offset <= shutter_ticks; offset += step) {
        state.clock = now + offset;
        if (is_open(state)) {
            opening = std::max(opening, 1 - to_float(std::abs(offset)) / shutter_ticks);
        }
    }
    return opening;
}

float shutter_opening(const BossState& state, const BossFight& fight) {
    return shutter_opening(state, 2, [&](const BossState& then) {
        const BossPhase& phase = fight.phase(then);
        return phase.shut > 0 && (fight.vulnerable(then) & phase.targets) != 0;
    });
}

struct Machine : Frame {
    Vec3 ship = world.ship_body().position;

    void draw(const Part& part, const Body& body) {
        const BossState& state = world.fight;
        const BossType& type = rules.bosses[state.kind];
        const BossFight fight{type};
        const TargetArt& figure = art.bosses[state.kind][part.index];
        Look look = look_at(body, fight.beaten(state));
        if (look.finish.opacity <= 0) {
            return;
        }
        const bool open = has_part(fight.vulnerable(state), part.index);
        if (state.flash[part.index] > 0) {
            look.finish = {view.reduce_flashing ? 0.25F : 0.6F, white, look.finish.opacity};
        } else if (!open && type.parts[part.index].health > 0) {
            // It lights up once it can be hurt.
            look.finish = {0.6F, hues.fire[0], look.finish.opacity};
        }
        const Body* boss = world.objects.body(body.parent);
        if (figure.mesh == &art.hand && boss != nullptr) {
            draw_arm(lifted(boss->position), body.position - Vec3{0, 0, 5}, 0, look);
        } else if (figure.mesh == &art.warden) {
            draw_walker(body, shutter_opening(state, fight), look);
        } else {
            const Attitude aim = attitude_towards(body.position - ship);
            const auto joints = figure.joints(body.age, {aim.yaw, aim.pitch},
                                              {.yaw = -125 * shutter_opening(state, fight)});
            look.joints = joints;
            figure.mesh->draw(list, {body.position}, look);
            draw_ground(*figure.mesh, body, open, look);
        }
        const std::vector<BossAttack>& attacks = fight.phase(state).attacks;
        for (std::size_t index = 0; index < attacks.size(); ++index) {
            if (attacks[index].from == part.index) {
                const float warning = state.triggers[index].warning(attacks[index].weapon);
                const Vec3 front{0, 0, -type.parts[part.index].size.z / 2 - 3};
                draw_charge(*this, body.position + attacks[index].muzzle + front, warning);
            }
        }
    }

    void draw(const Warden& warden, const Body& body, const WardenRules& kind) {
        const WardenPhase& phase = kind.phases[warden.phase];
        const Look look = look_at(
            body, warden.dying > 0 || (warden.phase > 0 && warden.clock < kind.announcement / 2));
        if (look.finish.opacity <= 0) {
            return;
        }
        for (const float side : {-1.F, 1.F}) {
            const bool firing = phase.attack == WardenPhase::Attack::curtain ||
                                (warden.gun.volleys % 2 == 0) == (side > 0);
            const Vec3 muzzle = body.position + scaled(kind.hand, {side, 1, 1});
            const float charge =
                firing ? to_float(warden.gun.charge) / to_float(phase.gun.warning) : 0;
            draw_arm(body.position, muzzle, charge, look);
            draw_charge(*this, muzzle, charge);
        }
        const auto is_open = [&](const Warden& then) { return core_open(then, kind); };
        draw_walker(body, shutter_opening(warden, 1, is_open), look);
    }

private:
    [[nodiscard]] Look look_at(const Body& body, bool roaring) const {
        Look look{.finish = finish(body.position, 0.5F * perspective)};
        if (roaring && blink(20)) {
            look.finish.tint = art.danger;
            look.finish.fade = 0.4F;
        }
        return look;
    }

    // A part's shadow. In space, one that can be hurt has a ring on the beacons' plane instead.
    void draw_ground(const Mesh& mesh, const Body& body, bool open, const Look& look) {
        const Vec3 foot = below(body.position);
        if (look.finish.opacity < 1) {
            return;
        }
        if (!rules.place(world, foot.z).has_floor) {
            if (open) {
                draw_ring(list, Layer::veil, foot, 3, 4, with_alpha(art.danger, 0.75F));
            }
        } else if (std::abs(foot.x) < 35 && (open || !list.low_detail())) {
            mesh.drop_shadow(list, {body.position}, foot.y);
        }
    }

    void draw_arm(Vec3 middle, Vec3 muzzle, float drawn_back, const Look& look) {
        const float side = muzzle.x < middle.x ? -1 : 1;
        const Rotation aim = rotation(attitude_towards(ship - muzzle));
        const Vec3 wrist = muzzle - aim.forward * (9 + 2 * drawn_back);
        draw_limb(middle + Vec3{side * 14, 6, 0}, wrist, {side, 0.5F, 0.5F},
                  {.scale = 0.6F, .finish = look.finish});
        art.hand.draw(list, {wrist, aim}, look);
    }

    void draw_walker(const Body& body, float opening, Look look) {
        draw_legs(body, look);
        const std::array joints{rotation({.yaw = attitude_towards(body.position - ship).yaw * 2}),
                                rotation({.yaw = -125 * opening}),
                                rotation({.yaw = 125 * opening})};
        look.joints = joints;
        art.warden.draw(list, {body.position}, look);
        if (look.finish.opacity >= 1) {
            art.warden.drop_shadow(list, {body.position}, below(body.position).y);
        }
        if (opening > 0) {
            draw_glow(list, body.position - Vec3{0, 0, 9}, 10 * opening,
                      with_alpha(art.danger_light, 0.6F));
        }
    }

    // Two bones from one point to another, with the joint between them towards `bend`.
    void draw_limb(Vec3 from, Vec3 to, Vec3 bend, const Look& look) {
        const float bone = limb_length * look.scale;
        const Vec3 along = normalized(to - from);
        const float half = length(to - from) / 2;
        const Vec3 joint =
            mix(from, to, 0.5F) + normalized(flattened(bend, along)) *
                                      std::sqrt(std::max(bone * bone - half * half, 0.F));
        art.limb.draw(list, {from, rotation(attitude_towards(joint - from))}, look);
        art.limb.draw(list, {joint, rotation(attitude_towards(to - joint))}, look);
    }

    void draw_legs(const Body& body, const Look& look) {
        for (const float side : {-1.F, 1.F}) {
            for (const float end : {-1.F, 1.F}) {
                // Opposite corners step together. A foot stands still for the first half of its
                // turn.
                const float turns = body.position.z / stride + (side * end > 0 ? 0.5F : 0);
                const float turn = turns - std::floor(turns);
                const float swing = std::max(2 * turn - 1, 0.F);
                const Vec3 foot{side * 31, 3 + 7 * sin_deg(180 * swing),
                                body.position.z + 8 + end * 11 + stride * (0.25F - turn + swing)};
                draw_limb(body.position + Vec3{side * 11, -5, 4 + end * 4}, foot,
                          {side, 1, end * 0.4F}, look);
                art.foot.draw(list, {foot}, look);
            }
        }
    }
};

} // namespace

void draw_part(const Frame& frame, const Part& part, const Body& body) {
    Machine{frame}.draw(part, body);
}

void draw_warden(const Frame& frame, const Warden& warden, const Body& body) {
    if (frame.rules.warden) {
        Machine{frame}.draw(warden, body, *frame.rules.warden);
    }
}

} // namespace halfspace::fortress
