// The picture. The object list calls each `draw`; the art is all in assets/invaders.
#include "invaders/invaders.hpp"

namespace halfspace::invaders {
namespace {

constexpr std::array<std::string_view, 6> powers{"rapid", "spread", "repair", "beam", "bomb", ""};
constexpr std::array<std::string_view, 4> pips{"pip_round", "pip_wings", "pip_spike", "pip_empty"};

struct Painter : Invaders::Frame {
    const std::vector<BossFigure>& bosses;
    const Battle& battle = world.battle;
    const Wave& wave = wave_of(world, rules);
    // Bitmaps stand up to face the tilted camera, and lie down for the flat one.
    const float lean = mix(36, 90, camera_share(view, 1));

    void run(std::string_view scene) const {
        dashboard.status(world.status, "WAVE", scene);
        dashboard.multiplier(world.status.score, multiplier(world, rules), 1);
        if (world.score_attack) {
            dashboard.countdown(score_attack_ticks - world.ticks);
        }
        world.objects.render(*this);
        brush.draw_ghost("cannon_1");
        if (!world.status.over) {
            announce(world.status.level);
        }
    }

    // A banner that leaves the field in view, by standing in the sky if the camera shows any.
    void herald(std::string_view title, std::string_view line) const {
        const float sky = dashboard.wide() ? 26 : 36;
        const float top = mix(sky, 0.4F * to_float(list.height()), camera_share(view, 1));
        dashboard.card(round_to_int(top), title, dashboard.theme.player, line);
    }

    void announce(int level) const {
        const auto& [first, second] = world.seats;
        const bool first_round = rules.rounds_before(level) == 0 && !world.score_attack;
        if (battle.cleared > 200 && at_ending(world, rules)) {
            const bool home = battle.cleared > rules.ending;
            herald(home ? "THE SKY IS OURS" : "THEIR SHIP BURNS", home ? "FOR NOW" : "");
        } else if (battle.cleared > (wave.has_boss ? VoxelBoss::collapse_ticks + 20 : 0)) {
            dashboard.banner("WAVE CLEAR", Label("ACCURACY ", battle.accuracy(), "%"));
        } else if (battle.clock < rules.interlude && wave.has_boss) {
            dashboard.banner(Label("WARNING! WAVE ", level), wave.news);
        } else if (battle.clock < rules.interlude) {
            herald(Label("WAVE ", level), wave.news);
        } else if (const Seat& seat = first.wait > 0 ? first : second; seat.wait > 0) {
            const Label cause(seat.rammed ? "creature" : name_of(seat.hit_by, rules.names.shots));
            dashboard.tag(Vec3{0, 0, -45}, 0, Label("HIT BY A ", cause), dashboard.alarm());
        } else if (world.fever > 0) {
            dashboard.text(Anchor::top_left, {0, 47}, "FEVER!", dashboard.alarm(12), 2);
            brush.draw("fever_lights", Pose{{0, 0, -to_float(world.fever % 36)}});
        } else if (battle.clock < 600 && first_round && view.teaches(level) && !wave.has_boss) {
            // The first line is for the first player, and the last for the second.
            const std::string_view keys = info().how_to_play[world.two_players ? 3 : 0];
            dashboard.caption(38, world.ticks < 300 ? keys : wave.hint, dashboard.theme.gold);
        } else if (world.two_players) {
            dashboard.tag(Vec3{}, -16, Label(first.points, " : ", second.points), hues.sky[3]);
        }
    }

    [[nodiscard]] Pose upright(Vec3 position, float roll = 0) const {
        return {position + Vec3{0, 2, 0}, rotation({0, lean, roll})};
    }

    void draw(const Cannon& cannon, const Body& body) const {
        const std::string_view model = cannon.second ? "cannon_2" : "cannon_1";
        const Vec3 at = body.position;
        brush.draw(model, body.pose(), cannon.since_shot);
        if (world.seats[cannon.second].twin) { // it cannot be hit, so it is see-through
            brush.draw(model, {at + Vec3{twin_offset, 0, 0}}, cannon.since_shot, {.opacity = 0.6F});
        }
        if (body.age < rules.guard || cannon.dash.under_way(rules.dash)) {
            brush.draw("guard", body.pose(), body.age, {.opacity = 0.35F});
            draw_streak(list, Layer::glow, at, at - body.velocity * 0.12F, 9, hues.sky[2]);
        } else if (cannon.dash.ready(rules.dash)) {
            brush.draw("jets", body.pose());
        }
        for (int pip = 0; pip < rules.set_size; ++pip) {
            const Vec3 place{at.x + to_float(2 * pip + 1 - rules.set_size) * 3.5F, 4, 14};
            const bool lit = pip < cannon.streak % rules.set_size;
            brush.draw(name_of(lit ? cannon.color : Rank::stranger, pips), upright(place));
        }
        if (cannon.power_left > 0) {
            const Align side = cannon.second ? Align::right : Align::left;
            const float left = to_float(cannon.power_left) / to_float(rules.power_ticks);
            dashboard.gauge(side, name_of(cannon.power, powers), left);
        }
    }

    void draw(const Creature& one, const Body& body) const {
        const bool warns = one.diving > 0 && one.diving < rules.dive_warning && blink(10);
        const bool faint = uses(&Stranger::fades, rules, one, body.age) || body.position.z < -200;
        const Finish finish{warns || one.enemy.flash > 0 ? 0.8F : 0, white, faint ? 0.35F : 1};
        const float waddle = one.is_stranger() ? to_float(world.march.beats % 2 * 10 - 5) : 0;
        const Pose pose = upright(body.position, one.diving > 0 ? -body.velocity.x : waddle);
        if (one.is_stranger()) {
            const EnemyKind& kind = rules.strangers[one.enemy.kind].kind;
            brush.draw(kind.model, pose, 0, finish);
            if (kind.weapon && !one.has_captive) {
                draw_warning(*this, *kind.weapon, one.enemy.trigger, body.position);
            }
        } else {
            brush.draw(one.animation, pose, finish);
        }
        for (const auto& [model, worn] :
             {std::pair{"armour", !one.is_stranger() && one.enemy.health > 1},
              {"ward", one.shielded > 0},
              {"captive", one.has_captive},
              {"glass", uses(&Stranger::reflects, rules, one, body.age)}}) {
            if (worn) {
                brush.draw(model, pose);
            }
        }
    }

    void draw(const Boss& /*boss*/, const Body& body) const {
        bosses[battle.boss.fight.kind].draw(*this, battle.boss, body);
    }
    void draw(const Bomb& bomb, const Body& body) const {
        brush.draw(name_of(bomb.kind, rules.names.shots), upright(body.position), body.age);
    }
    void draw(const Gift& gift, const Body& body) const {
        brush.draw(name_of(gift.power, powers), upright(body.position), body.age);
    }
    void draw(const Shot& shot, const Body& body) const {
        const bool heavy = shot.power == Power::beam || shot.power == Power::bomb;
        brush.draw(heavy ? Label(name_of(shot.power, powers), "_shot") : Label("shot"), body);
    }
    void draw(const Saucer& /*saucer*/, const Body& body) const { brush.draw("saucer", body); }
    void draw(const VoxelWall& wall, const Body& body) const { brush.draw(wall, body, "teal"); }
};

} // namespace

void Invaders::paint(const Frame& frame) const {
    Painter{frame, bosses_}.run(art.scene(scene_number(frame.world)).name());
}

} // namespace halfspace::invaders
