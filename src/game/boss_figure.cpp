#include "game/boss_figure.hpp"

namespace halfspace {

void draw_warning(const FrameContext& frame, const Weapon& weapon, const Trigger& trigger,
                  Vec3 muzzle) {
    const float share = trigger.warning(weapon);
    if (share == 0) {
        return;
    }
    draw_glow(frame.list, muzzle, 7 + 9 * share, frame.hues.fire[3]);
    if (weapon.aim == Weapon::Aim::fixed && weapon.speed >= 200) {
        draw_streak(frame.list, Layer::glow, muzzle + weapon.direction * (0.75F * weapon.speed),
                    muzzle, 1.5F + 5 * share, frame.hues.fire[2]);
    }
}

BossFigure::BossFigure(const VoxelBoss& boss, const Artwork& art)
    : boss_(&boss), skin_(boss.hull.solid, boss.hull.inks, boss.hull.colors, art.palette) {
    for (const BossPart& part : boss.kind.parts) {
        art.require_model(part.model, part.table);
    }
}

void BossFigure::draw(const FrameContext& frame, const VoxelBossState& state,
                      const Body& body) const {
    const BossFight fight = boss_->fight();
    const BossState& now = state.fight;
    skin_.draw(frame.list, state.hull, body.position);
    for (std::size_t part = 0; part < fight.kind.parts.size(); ++part) {
        if (!has_part(fight.standing(now), part)) {
            continue;
        }
        const Vec3 at = body.position + fight.mount(now, part);
        const bool open = has_part(fight.vulnerable(now), part);
        frame.brush.draw(fight.kind.parts[part].model, {at}, 0,
                         open ? Finish{now.flash[part] > 0 ? 0.8F : 0}
                              : Finish{0.8F, frame.hues.steel[0]});
        const std::optional<Vec2> dot = frame.list.project(at + skyward * 6);
        if (dot && open && frame.view.hud) {
            const float half = to_float(frame.list.height()) / 20;
            frame.dashboard.pen(frame.dashboard.theme.ink).brackets(*dot, half + 1);
            frame.dashboard.pen(frame.blink() ? white : frame.hues.fire[4]).brackets(*dot, half);
        }
    }
    if (fight.beaten(now)) {
        return;
    }
    const BossPhase& phase = fight.phase(now);
    for (std::size_t index = 0; index < phase.attacks.size(); ++index) {
        const BossAttack& attack = phase.attacks[index];
        draw_warning(frame, attack.weapon, now.triggers[index], fight.muzzle(now, body, attack));
    }
    const int seconds = fight.time_left(now) / ticks_per_second;
    const bool has_news = !phase.news.empty() && now.clock < 2 * phase.announcement;
    const Label title(has_news && now.age > phase.announcement ? phase.news : fight.kind.title);
    frame.dashboard.boss(frame.dashboard.wide() ? 7 : 31,
                         seconds < 20 ? Label(seconds, " SECONDS LEFT") : title, fight.health(now));
}

} // namespace halfspace
