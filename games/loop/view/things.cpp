// The things that a course file puts on its roads.
#include "loop/view/frame.hpp"

namespace halfspace::loop {
namespace {

// As shares of a frame's range: how far off small things and their shadows are seen.
constexpr float small_range = 0.42F;
constexpr float shadow_range = 0.15F;

// However short that range, a hazard shows from this many metres.
constexpr float least_warning = 105;
constexpr float gate_height = 8.5F;

// Each of these has one clip, its first, which takes 100 ticks for a round of the thing's motion.
void draw_actor(const Frame& frame, const Actor& actor, float phase, const Pose& pose,
                const Finish& finish) {
    actor.draw(frame, actor.stance({}, phase * 100), pose, finish);
}

void two_sided(DrawList& list, const std::array<Vec3, 4>& corners, Color color) {
    list.quad(Layer::solid, corners, color);
    list.quad(Layer::solid, {corners[3], corners[2], corners[1], corners[0]}, color);
}

void draw_gem(const Frame& frame, const Pose& pose, float turn, const Finish& finish) {
    const Pose spin{.rotation = rotation({to_float(frame.ticks % 120) * 3 + turn})};
    frame.art.gem.draw(frame, pose * spin, {.finish = finish});
}

// Arrowheads of light that run along a dark pad.
void draw_booster(const Frame& frame, const Road& road, const Thing& thing) {
    const auto at = [&](float left, float ahead, float lift) {
        return road.surface(road.place_at(thing.distance + ahead), thing.left + left) *
               Vec3{0, decal_height * lift, 0};
    };
    for (int i = 0; i < 3; ++i) {
        const float back = to_float(i) * 2 - 3;
        const Color color =
            frame.hues.teal[4 - (frame.ticks / 6 + 3 - static_cast<std::uint32_t>(i)) % 3];
        for (const float side : {-1.F, 1.F}) {
            two_sided(frame.list,
                      {at(0, back, 1), at(side * 1.9F, back, 1), at(side * 1.9F, back + 2, 1),
                       at(0, back + 2, 1)},
                      frame.hues.teal[0]);
            two_sided(frame.list,
                      {at(0, back + 0.9F, 2), at(side * 1.6F, back, 2),
                       at(side * 1.6F, back + 1.1F, 2), at(0, back + 2, 2)},
                      color);
        }
    }
}

// Two posts and a waving banner: chequered at the goal, and green once a checkpoint is passed.
void draw_gate(const Frame& frame, const Thing& thing, const Section& section, bool passed,
               const Finish& finish) {
    const bool goal = thing.kind == Kind::goal;
    const float half = section.half_width + 0.4F;
    for (const float side : {-half, half}) {
        frame.art.post.draw(frame.list, thing.pose * Pose{{side, 0, 0}}, {.finish = finish});
    }
    const int columns = round_to_int(half * 1.6F);
    // The camera follows a jump right through the banner, which furls so as not to fill its view.
    const Vec3 eye = thing.pose.rotation.undo(frame.eye - thing.pose.position);
    const float unfurled = clamp((length({0, eye.y - gate_height, eye.z}) - 3) / 10, 0, 1);
    const auto at = [&](int column, float drop) {
        const float share = to_float(column) / to_float(columns);
        const float sag = 2.4F * share * (1 - share);
        const float wave = sin_deg(to_float(frame.ticks % 60) * 6 + to_float(column) * 50) * 0.15F;
        return thing.pose * Vec3{mix(half, -half, share), gate_height - sag - drop * unfurled,
                                 wave * drop * unfurled};
    };
    const auto hazy = [&](Color color) { return mix_colors(color, finish.tint, finish.fade); };
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; goal && row < 3; ++row) {
            const float top = to_float(row) * 1.1F - 1;
            two_sided(frame.list,
                      {at(column, top), at(column + 1, top), at(column + 1, top + 1.1F),
                       at(column, top + 1.1F)},
                      hazy((column + row) % 2 == 0 ? white : frame.hues.ink[1]));
        }
        if (!goal) {
            const Vec3 tip = mix(at(column, 1.6F), at(column + 1, 1.6F), 0.5F);
            const Color other = passed ? frame.hues.green[3] : frame.hues.fire[4];
            two_sided(frame.list, {at(column, 0), at(column + 1, 0), tip, tip},
                      hazy(column % 2 == 0 ? white : other));
        }
        for (int row = 0; row < 2; ++row) {
            const auto floor = [&](int across, int ahead) {
                return thing.pose * Vec3{mix(half, -half, to_float(across) / to_float(columns)),
                                         decal_height, to_float(ahead) * 1.25F};
            };
            const Color dark = goal ? frame.hues.ink[1] : frame.hues.green[2];
            frame.list.quad(Layer::solid,
                            {floor(column, row - 1), floor(column + 1, row - 1),
                             floor(column + 1, row), floor(column, row)},
                            hazy((column + row) % 2 == 0 ? white : dark));
        }
    }
}

void draw_thing(const Frame& frame, const Thing& thing, const Finish& finish) {
    const Road& road = frame.course.roads[thing.spot.road];
    const Section& section = road.at(thing.spot.place);
    const Motion motion(frame.world, frame.rules);
    const float phase = motion.phase(thing);
    const Pose pose{motion.position(thing), thing.pose.rotation};
    const Pose facing_back = pose * Pose{.rotation = rotation({section.side_on ? 215.F : 180.F})};
    const auto shadow = [&](float radius) {
        if (section.form != Form::gap && section.form != Form::rail &&
            section.form != Form::crumbling &&
            length(pose.position - frame.eye) < frame.range * shadow_range) {
            Pose ground = road.surface(thing.spot.place, thing.left);
            const Vec3 moved = pose.position - ground.position;
            ground.position += flattened(moved, ground.rotation.up);
            frame.draw_shadow(ground, radius);
        }
    };
    switch (thing.kind) {
    case Kind::gem:
        draw_gem(frame, pose, thing.distance * 4, finish);
        shadow(0.4F);
        break;
    case Kind::booster:
        draw_booster(frame, road, thing);
        break;
    case Kind::spring:
        draw_actor(frame, frame.art.spring, phase, pose, finish);
        for (std::uint32_t i = 0; i < 4; ++i) {
            const float risen = to_float((frame.ticks + i * 12) % 48) / 48;
            const float height = section.path == Path::free ? 4 : updraught_height;
            draw_ring(frame.list, Layer::glow, pose * Vec3{0, 1.3F + risen * height, 0}, 1.2F, 1.7F,
                      with_alpha(frame.hues.teal[3], (1 - risen) * finish.opacity));
        }
        break;
    case Kind::spikes:
        frame.art.spikes.draw(frame, pose, {.finish = finish});
        break;
    case Kind::crab:
        draw_actor(frame, frame.art.crab, phase, facing_back, finish);
        shadow(1.3F);
        break;
    case Kind::hornet:
        draw_actor(frame, frame.art.hornet, phase, facing_back, finish);
        shadow(1);
        break;
    case Kind::cannon: {
        draw_actor(frame, frame.art.cannon, phase, pose * Pose{.rotation = rotation({180})},
                   finish);
        const Vec3 ball = motion.shot(thing);
        frame.art.shot.draw(frame.list, {ball, rotation({0, phase * 2000})},
                            {.scale = clamp((1 - phase) * 16, 0.3F, 1)});
        draw_glow(frame.list, ball, 1.3F, with_alpha(frame.hues.fire[3], 0.7F));
        frame.draw_shadow(road.surface(road.place_at(motion.shot_distance(thing)), thing.left),
                          0.6F);
        break;
    }
    case Kind::enemy:
        draw_enemy(frame, thing, finish);
        shadow(frame.rules.species[thing.species].radius);
        break;
    case Kind::parcel: {
        const Pose spin{{0, 0.2F * sin_deg(to_float(frame.ticks % 90) * 4), 0},
                        rotation({to_float(frame.ticks % 180) * 2, 15})};
        frame.art.parcel.draw(frame, pose * spin, {.finish = finish});
        draw_glow(frame.list, pose.position, 2.6F,
                  with_alpha(frame.hues.sand[3], 0.5F * finish.opacity));
        shadow(0.9F);
        break;
    }
    case Kind::platform: {
        const Pose stretch{
            .rotation = {.forward = {0, 0, thing.half_length / platform_half_size.y}}};
        frame.art.platform.draw(frame.list, pose * stretch, {.finish = finish});
        break;
    }
    case Kind::checkpoint:
    case Kind::goal:
        draw_gate(frame, thing, section,
                  thing.spot.place <= frame.course.starts[frame.world.race.checkpoint], finish);
        break;
    }
}

} // namespace

void draw_things(const Frame& frame) {
    const Course& course = frame.course;
    // Within this distance of the eye nothing shows. From behind, what has been passed goes sooner,
    // as it would hide the runner.
    const float passed = clamp(length(frame.world.runner.body.position - frame.eye) - 3.5F, 3, 6);
    const float nearest = mix(passed, 3, frame.world.rig.side);
    for (std::size_t i = 0; i < course.things.size(); ++i) {
        const Thing& thing = course.things[i];
        const bool large = thing.kind >= Kind::platform && thing.kind <= Kind::goal;
        const float limit =
            large ? frame.range : std::max(frame.range * small_range, least_warning);
        const float distance = length(thing.pose.position - frame.eye);
        const float size = large || thing.kind == Kind::cannon || thing.kind == Kind::enemy
                               ? 30
                               : 3 + length(thing.swing);
        // The finish of a chase is wherever the boss falls.
        const bool shown = thing.kind != Kind::goal || !course.boss;
        if (distance < limit && shown && !frame.world.race.is_gone(i) &&
            frame.list.sees(thing.pose.position, size)) {
            Finish finish = frame.finish(distance, limit);
            // What matters to the player stands out of the haze, and gets out of the eye's way.
            finish.fade /= 2;
            finish.opacity =
                large ? finish.opacity : std::min(finish.opacity, (distance - nearest) / 2.5F);
            // The camera comes to rest among the last gems, and one could fill its picture.
            if (thing.kind == Kind::gem && frame.world.race.phase == Phase::finished) {
                finish.opacity =
                    std::min(finish.opacity, 1 - to_float(frame.world.race.phase_ticks) / 20);
                if (finish.opacity <= 0) {
                    continue;
                }
            }
            draw_thing(frame, thing, finish);
        }
    }
    const Scatter& scatter = frame.world.scatter;
    const bool fading = scatter.age > frame.rules.hurt.scatter_ticks * 2 / 3;
    for (const LooseGem& gem : scatter.gems) {
        if (gem.there && (!fading || frame.blink(10))) {
            draw_gem(frame, {loose_gem_position(course, scatter, gem)}, gem.left * 40, {});
        }
    }
}

} // namespace halfspace::loop
