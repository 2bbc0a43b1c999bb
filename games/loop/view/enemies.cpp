// The enemies that the rules describe, and the bosses.
#include "loop/view/frame.hpp"

namespace halfspace::loop {
namespace {

void draw_arcs(const Frame& frame, Vec3 centre, float radius, float strength) {
    Random random{frame.ticks / 4};
    draw_glow(frame.list, centre, radius * 1.3F, with_alpha(frame.hues.fire[3], strength * 0.8F));
    for (int arc = 0; arc < 5 && strength >= 1; ++arc) {
        const Vec3 tip = centre + normalized(random.in_sphere()) * radius * 1.5F;
        draw_streak(frame.list, Layer::glow, centre, tip, 0.3F, frame.hues.fire[4]);
    }
}

// How it holds itself, which tells what it is about to do.
Attitude bearing(const Frame& frame, const Thing& thing, const Species& species, float phase) {
    const float facing = frame.course.at(thing.spot).side_on ? 215.F : 180.F;
    const float shudder = sin_deg(to_float(frame.ticks % 360) * 70) * 7;
    switch (species.gait) {
    case Species::Gait::leap:
        return {facing + 50, phase < 0.67F ? 70 - phase * 210 : 70};
    case Species::Gait::stomp:
        return {facing, 0, phase > 0.7F && phase < 0.9F ? shudder : 0};
    case Species::Gait::charge:
        return {180, phase < 0.3F ? -10.F : 0.F, phase > 0.85F ? shudder : 0};
    case Species::Gait::sway:
        break;
    }
    return {facing, 0, 12 * sin_deg(720 * phase)};
}

} // namespace

void draw_enemy(const Frame& frame, const Thing& thing, const Finish& finish) {
    const Species& species = frame.rules.species[thing.species];
    const Motion motion(frame.world, frame.rules);
    const float phase = motion.phase(thing);
    Pose pose = Pose{motion.position(thing), thing.pose.rotation} *
                Pose{{0, enemy_middle, 0}, rotation(bearing(frame, thing, species, phase))};
    if (!frame.list.sees(pose.position, 3 + species.orbit)) {
        return;
    }
    if (species.armour == Species::Armour::spines && species.gait == Species::Gait::sway) {
        pose = pose * Pose{.rotation = rotation({0, 0, 240 * sin_deg(360 * phase)})};
    }
    frame.art.species[thing.species].draw(frame, pose, {.finish = finish});
    for (int moon = 0; moon < species.moons; ++moon) {
        frame.art.moon.draw(frame.list, {motion.moon(thing, moon), rotation({phase * 1440})},
                            {.finish = finish});
    }
    if (species.armour == Species::Armour::charge && phase > 0.35F) {
        draw_arcs(frame, pose.position, species.radius * 1.4F,
                  clamp((phase - 0.35F) / 0.15F, 0, 1));
    }
    if (species.gait == Species::Gait::leap || species.gait == Species::Gait::stomp) {
        // A ring marks where it comes down.
        const float size = species.radius + 0.6F * sin_deg(1080 * phase) + 1;
        draw_ring(frame.list, Layer::glow, thing.pose * Vec3{0, 2 * decal_height, 0}, size,
                  size + 0.5F, with_alpha(frame.hues.fire[2], finish.opacity));
    }
}

void draw_chase(const Frame& frame) {
    const Quarry* boss = quarry(frame.world, frame.rules);
    const Chase& chase = frame.world.chase;
    if (boss == nullptr) {
        return;
    }
    const BossFight fight{boss->kind};
    const bool beaten = fight.beaten(chase.boss);
    const int burnt = beaten ? frame.world.race.phase_ticks : 0;
    if (burnt > burning_ticks) {
        return;
    }
    const float bob = sin_deg(to_float(frame.ticks % 120) * 3);
    const Pose ground = chase_pose(frame.course, scaled(chase.position, {1, 0, 1}));
    const Pose pose =
        chase_pose(frame.course, chase.position) *
        Pose{.rotation = rotation({0, to_float(burnt) * -0.3F, bob * 3 + to_float(burnt) * 0.5F})};
    const PartSet standing = fight.standing(chase.boss);
    const PartSet open = boss->within_reach(chase.boss);
    const auto& meshes = frame.art.bosses[frame.course.boss.value_or(0)];
    for (std::size_t part = 0; part < meshes.size(); ++part) {
        if (!has_part(standing, part)) {
            continue;
        }
        const Vec3 mount = fight.mount(chase.boss, part);
        // What is dragged along the road is hauled up until its turn comes.
        if (has_part(boss->roped, part) && boss->bout(chase.boss).strike == Strike::roll &&
            !has_part(fight.phase(chase.boss).targets, part)) {
            continue;
        }
        const bool flashes = chase.boss.flash[part] > 0 && !beaten && !frame.view.reduce_flashing;
        meshes[part].draw(frame, pose * Pose{mount, rotation({180})},
                          {.finish = {.fade = flashes ? 0.8F : 0}});
        if (has_part(boss->roped, part)) {
            draw_streak(frame.list, Layer::solid, pose * mount, pose * fight.mount(chase.boss, 0),
                        0.25F, frame.hues.ink[1]);
        }
        if (has_part(open, part)) {
            draw_glow(frame.list, pose * (mount - Vec3{0, 0, 1.5F}), 2.6F + bob * 0.4F,
                      with_alpha(frame.hues.green[3], 0.8F));
        } else if (const float warning = fight.warning(chase.boss, part); warning > 0) {
            draw_glow(frame.list, pose * (mount - Vec3{0, 0, 3}), 1 + 2.5F * warning,
                      frame.hues.fire[3]);
        }
    }
    frame.draw_shadow(ground, 3.5F);
    for (const Shot& shot : chase.shots) {
        if (shot.life > 0) {
            const Vec3 at = chase_pose(frame.course, shot.position).position;
            const float opacity = clamp(length(at - frame.eye) / 2.5F - 1.2F, 0, 1);
            const bool mine = shot.kind == Ordnance::mine;
            const Mesh& rolling = shot.kind == Ordnance::shot ? frame.art.shot : frame.art.ball;
            (mine ? frame.art.moon : rolling)
                .draw(frame.list, {at, rotation({0, mine ? 0 : to_float(shot.life % 36) * 10})},
                      {.scale = 1.3F, .finish = {.opacity = opacity}});
            frame.draw_shadow(chase_pose(frame.course, scaled(shot.position, {1, 0, 1})), 0.8F);
        }
    }
}

} // namespace halfspace::loop
