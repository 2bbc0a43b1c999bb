// Loop's instruments, its advice, and the result of a course.
#include "loop/view/frame.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// How long a title or a split time stays, and how early the clock warns, in ticks.
constexpr int notice_ticks = 130;
constexpr int warning_ticks = 20 * 60;
// From the goal until the camera has swung far enough to leave room for the result.
constexpr int swing_ticks = 45;
// A hint shows from this far before its piece until this far into it, in metres.
constexpr float hint_before = 22;
constexpr float hint_after = 48;
// From this near, in metres, the goal's banner can reach the top of the picture.
constexpr float banner_range = 40;

struct Hud : Frame {
    const Theme& theme = dashboard.theme;
    Color gem = hues.green[4];
    // By Medal.
    std::array<Color, 5> medals{hues.teal[3], theme.gold, hues.steel[4], art.bronze, theme.dim};

    void draw() const {
        if (const int clock = ending_clock(world, rules); clock >= 0) {
            draw_ending(clock);
            return;
        }
        draw_counts();
        draw_clock();
        if (world.race.phase == Phase::finished) {
            draw_result();
        } else if (!world.status.over) {
            draw_progress();
            draw_speed();
            draw_ghost_pointer();
            draw_bend_sign();
            draw_message();
            draw_weak_parts();
            draw_target();
        }
    }

private:
    void diamond(int x, int y, int radius, Color color) const {
        dashboard.pen(color).diamond({to_float(x), to_float(y)}, to_float(radius));
    }

    void disc(int x, int y, int radius, Color color) const {
        dashboard.pen(color).disc({to_float(x), to_float(y)}, to_float(radius));
    }

    void advise(std::string_view line, Color color) const {
        dashboard.caption(dashboard.message_top(), line, color, theme.player);
    }

    void draw_medal(int x, int y, int radius, Medal medal) const {
        if (medal != Medal::none) {
            const Color color = medals[static_cast<std::size_t>(medal)];
            disc(x, y, radius + 1, theme.ink);
            disc(x, y, radius, color);
            diamond(x, y, radius * 2 / 3, mix_colors(color, theme.ink, 0.4F));
        }
    }

    void draw_parcel(int x, int y, bool found) const {
        list.rect({x - 1, y - 1, 9, 9}, theme.ink);
        list.rect({x, y, 7, 7}, found ? hues.sand[3] : theme.frame);
        list.rect({x + 3, y, 1, 7}, found ? white : theme.ink);
        list.rect({x, y + 3, 7, 1}, found ? white : theme.ink);
    }

    // Brackets on what a press of jump would dash at.
    void draw_target() const {
        const std::optional<Target> target = find_target(world, rules);
        const std::optional<Vec2> dot = target ? list.project(target->position) : std::nullopt;
        if (dot && world.race.phase == Phase::running) {
            const float half = to_float(list.height()) / 18 + to_float(ticks % 12) / 4;
            dashboard.pen(theme.ink).ring(*dot, half, 12, 4);
            dashboard.pen(white).ring(*dot, half, 12, 2);
            dashboard.pen(theme.player).brackets(*dot, half + 3);
        }
    }

    // A second ahead, the ghost itself is only a few dots high.
    void draw_ghost_pointer() const {
        const std::optional<Vec3> ghost = on_course(view.ghost, world);
        if (!ghost || !view.ghost || !view.ghost->visible ||
            length(*ghost - world.runner.centre()) < 4 || length(*ghost - eye) > range / 2) {
            return;
        }
        if (const auto dot = list.project(*ghost + list.facing().up * 1.6F)) {
            dashboard.arrow(*dot, {0, 1}, 6, theme.player);
        }
    }

    // A glow alone is lost against a bright sky.
    void draw_weak_parts() const {
        const Quarry* boss = quarry(world, rules);
        if (boss == nullptr) {
            return;
        }
        const Chase& chase = world.chase;
        const auto ring = [&](Vec3 at) {
            if (const auto dot = list.project(at)) {
                const float radius = to_float(list.height()) / 20;
                dashboard.pen(theme.ink).ring(*dot, radius, 12, 4);
                dashboard.pen(gem).ring(*dot, radius, 12, 2);
            }
        };
        for (std::size_t part = 0; part < boss->kind.parts.size(); ++part) {
            if (has_part(boss->within_reach(chase.boss), part)) {
                ring(chase_pose(course, chase.position) *
                     BossFight{boss->kind}.mount(chase.boss, part));
            }
        }
        for (const Shot& shot : chase.shots) {
            if (shot.life > 0 && shot.kind == Ordnance::ball) {
                ring(chase_pose(course, shot.position).position);
            }
        }
    }

    // Arrowheads that point the way of a bend without kerbs, on the side that they point to.
    void draw_bend_sign() const {
        const Runner& runner = world.runner;
        const int way = course.roads[runner.spot.road].open_bend_ahead(runner.spot.place);
        // From the side, Left means "go back".
        if (way == 0 || course.at(runner.spot).side_on || world.race.phase != Phase::running) {
            return;
        }
        constexpr int arrows = 3;
        const int middle = list.width() / 2 - way * list.height() * 2 / 5;
        // Level with the runner: any higher, it would cover the bend itself.
        const int top = list.height() * 5 / 8;
        list.rect({middle - 21, top - 3, 42, 22}, theme.ink);
        for (int arrow = 0; arrow < arrows; ++arrow) {
            const bool lit = static_cast<int>(ticks / 8 % arrows) == arrow;
            for (int row = 0; row < 8; ++row) {
                const int tip = std::min(row, 7 - row);
                list.rect(
                    {middle - 3 - way * (12 * (arrow - 1) + 2 * tip - 3), top + 2 * row, 6, 2},
                    hues.fire[lit || view.reduce_flashing ? 4 : 3]);
            }
        }
    }

    void draw_counts() const {
        const bool timed = world.plan.mode == Mode::time_attack;
        // Like the clock, they need a plate while the goal's banner may be behind them.
        const Vec3 goal = course.roads.front().surface(course.goal, 0).position;
        if (!course.boss && !dashboard.cramped() && length(goal - eye) < banner_range) {
            const int digits = 2 * list.font().width(Label(Digits{world.status.score, 6}));
            dashboard.panel({Dashboard::margin - 4, Dashboard::margin - 3, digits + 40, 42});
        }
        if (timed) {
            dashboard.text(Anchor::top_left, {}, "BEST", theme.label);
            dashboard.text(Anchor::top_left, {0, 9},
                           view.best_ticks > 0 ? race_time(view.best_ticks) : Label("NO TIME YET"),
                           theme.gold);
        } else {
            const Chain& chain = world.race.chain;
            dashboard.score(world.status.score);
            dashboard.multiplier(world.status.score, chain.multiplier(rules.score.chain),
                                 chain.time_left(rules.score.chain));
        }
        for (int parcel = 0; parcel < course.parcels; ++parcel) {
            draw_parcel(Dashboard::margin + 70 + 11 * parcel, Dashboard::margin + 24,
                        parcel < world.race.parcels);
        }
        const int y = Dashboard::margin + 20;
        // With no gems, one hit is fatal.
        const bool bare = world.race.gems == 0 && world.race.phase == Phase::running;
        diamond(Dashboard::margin + 6, y + 7, 10, theme.ink);
        diamond(Dashboard::margin + 6, y + 7, 8, theme.good);
        diamond(Dashboard::margin + 5, y + 6, 4, gem);
        list.text(Dashboard::margin + 17, y, Label(world.race.gems),
                  {bare && blink(40) ? hues.fire[3] : gem, Align::left, 2});

        // A little head for each life.
        for (int life = 0; life < std::min(world.status.lives, 10) && !timed; ++life) {
            const int x = Dashboard::margin + 11 * (life % 5);
            const int top = list.height() - Dashboard::margin - 8 - 10 * (life / 5);
            list.rect({x - 1, top - 1, 11, 10}, theme.ink);
            list.rect({x, top + 1, 9, 6}, white);
            list.rect({x + 1, top, 7, 8}, white);
            list.rect({x + 1, top + 3, 7, 3}, theme.ink);
            list.rect({x + 2, top + 3, 2, 2}, theme.player);
            list.rect({x + 5, top + 3, 2, 2}, theme.player);
        }
    }

    void draw_clock() const {
        const Race& race = world.race;
        const int limit = rules.grades[world.difficulty].time_limit;
        const bool late = time_left(world, rules) < warning_ticks && race.phase == Phase::running;
        // On a plate, as white figures are lost against a chequered flag.
        const raster::Rect plate =
            dashboard.place(Anchor::top_right, 2 * list.font().width("0:00.00"), 28);
        dashboard.panel({plate.x - 4, plate.y - 3, plate.width + 7, plate.height + 5});
        dashboard.text(Anchor::top_right, {}, race_time(race.clock),
                       late && blink() ? hues.fire[3] : white, 2);
        // Under it is the best medal that can still be had, and after the last of them the limit.
        const Medal medal = race.practice ? Medal::none : medal_for(course, race.clock);
        const auto index = static_cast<std::size_t>(medal);
        const int seconds = (medal == Medal::none ? limit : course.medals[index]) / 60;
        const Label target(medal == Medal::none ? "LIMIT" : medal_names[index], " ", seconds / 60,
                           ":", Digits{seconds % 60, 2});
        dashboard.text(Anchor::top_right, {0, 20}, target, medals[index]);
        draw_medal(dashboard.place(Anchor::top_right, list.font().width(target), 7).x - 9,
                   Dashboard::margin + 24, 4, medal);
    }

    void draw_progress() const {
        if (dashboard.cramped()) {
            return;
        }
        const Road& main = course.roads.front();
        const int width = std::min(list.width() - 140, 220);
        const int left = (list.width() - width) / 2;
        const int y = list.height() - Dashboard::margin - 4;
        const auto x_of = [&](float place) {
            const float share = main.distance_at(place) / main.distance_at(course.goal);
            return left + round_to_int(clamp(share, 0, 1) * to_float(width));
        };
        const Runner& runner = world.runner;
        const int here =
            x_of(runner.spot.road == 0 ? runner.spot.place : main.place_near(runner.body.position));
        dashboard.bar({left, y - 1, width, 2}, to_float(here - left) / to_float(width),
                      theme.player);
        for (std::size_t i = 1; i <= course.starts.size(); ++i) {
            const int x = x_of(i < course.starts.size() ? course.starts[i] : course.goal);
            list.rect({x - 2, y - 4, 4, 8}, theme.ink);
            list.rect({x - 1, y - 3, 2, 6}, i <= world.race.checkpoint ? gem : white);
        }
        // A best time always ends at the goal.
        if (const auto end = on_course(view.ghost_end, world);
            end && world.plan.mode != Mode::time_attack) {
            list.text(x_of(main.place_near(*end)), y - 14, "BEST", {theme.gold, Align::centre});
        }
        if (const auto ghost = on_course(view.ghost, world)) {
            const int x = x_of(main.place_near(*ghost));
            diamond(x, y, 6, theme.ink);
            diamond(x, y, 4, theme.player);
        }
        disc(here, y, 4, theme.ink);
        disc(here, y, 3, white);
    }

    // Bars that rise to the right. While a dash is being wound they show what it will give.
    void draw_speed() const {
        constexpr int bars = 12;
        const Runner& runner = world.runner;
        const float wound = to_float(runner.wound) / to_float(rules.roll.wind_ticks);
        const float speed = runner.act == Act::wind
                                ? mix(rules.roll.least_dash, rules.roll.most_dash, wound)
                                : std::abs(runner.body.headway());
        const int bottom = list.height() - Dashboard::margin + 1;
        for (int bar = 0; bar < bars; ++bar) {
            const float needed = rules.run.top_speed * (to_float(bar) + 0.5F) / 6;
            const int x = list.width() - Dashboard::margin - 4 * (bars - bar);
            const int height = 3 + bar;
            const Color lit = bar < 6 ? theme.player : theme.gold;
            list.rect({x - 1, bottom - height - 1, 5, height + 2}, theme.ink);
            list.rect({x, bottom - height, 3, height},
                      speed >= needed ? lit : mix_colors(theme.frame, theme.ink, 0.5F));
        }
    }

    // Whether water is about to give way.
    [[nodiscard]] bool is_failing() const {
        const Walker& body = world.runner.body;
        return view.hints && body.grounded && course.at(world.runner.spot).form == Form::water &&
               body.speed < rules.surfaces.water_speed * 1.25F;
    }

    // The time at a checkpoint, and how it compares with the ghost's.
    void draw_split() const {
        const int split = world.race.split;
        if (!view.ghost_split || world.race.practice) {
            advise(Label("CHECKPOINT ", race_time(split)), gem);
            return;
        }
        const int behind = split - *view.ghost_split;
        const int gap = std::abs(behind);
        advise(Label(race_time(split), behind > 0 ? "  +" : "  -", gap / 60, ".",
                     Digits{gap % 60 * 5 / 3, 2}),
               behind > 0 ? hues.fire[3] : gem);
    }

    void draw_boss(const Quarry& boss) const {
        const Chase& chase = world.chase;
        const BossFight fight{boss.kind};
        // Along the bottom, as the boss itself fills the top. Advice takes the place of its name.
        const int top = list.height() - 40;
        std::string_view title = boss.kind.title;
        const auto say = [&](std::string_view line, Color color) {
            dashboard.caption(top - 3, line, color, theme.player);
            title = {};
        };
        const float road_left = course.roads.front().distance_at(course.goal) - chase.position.z;
        const float slack = boss.escape - (chase.position.z - distance_run(world, rules));
        const int seconds = std::min(
            {floor_to_int(slack / boss_speeds.x / 60), fight.time_left(chase.boss) / 60,
             time_left(world, rules) / 60, floor_to_int(road_left / rules.run.top_speed / 60)});
        if (seconds < 10) {
            say(Label("IT IS GETTING AWAY: ", std::max(seconds, 0)), hues.fire[3]);
        } else if (chase.news > 0 && !fight.phase(chase.boss).news.empty()) {
            say(fight.phase(chase.boss).news, white);
        } else if (view.hints && chase.boss.phase == 0 && fight.vulnerable(chase.boss) != 0) {
            static constexpr std::array<std::string_view, 3> advice{
                "NOW! {fire}, AND {fire} AGAIN", "NOW! STEER INTO IT, HOLDING {action}",
                "{action} KNOCKS A GREEN BALL BACK"};
            say(name_of(boss.bout(chase.boss).strike, advice), gem);
        }
        dashboard.boss(top, title, fight.health(chase.boss));
    }

    // The day's deliveries, one course after another, and then their sums.
    void draw_ending(int clock) const {
        constexpr int width = 210;
        constexpr std::size_t most_rows = 10;
        if (world.status.over) {
            return;
        }
        const std::size_t first = rules.courses.size() - std::min(rules.courses.size(), most_rows);
        const int height =
            52 + Dashboard::line_height * static_cast<int>(rules.courses.size() - first);
        const int left = std::min(list.width() / 2 - 20, list.width() - width - 4);
        int y = list.height() - height - 10;
        dashboard.text(Anchor::top, {0, 2}, "ALL DELIVERED", theme.gold, 2);
        if (clock < 120) {
            return;
        }
        dashboard.panel({left, y, width, height}, theme.player);
        y += 7;
        int due = 120;
        for (std::size_t i = first; i < rules.courses.size(); ++i, due += 30) {
            const Result result = clock >= due ? world.results[i] : Result{};
            dashboard.row({left + 20, y, width - 62, 7}, rules.courses[i].title,
                          clock >= due ? white : theme.dim,
                          result.ticks > 0 ? race_time(result.ticks) : Label("-"), gem);
            draw_medal(left + 11, y + 3, 4, result.medal);
            for (int parcel = 0; parcel < std::min(rules.courses[i].parcels, 3); ++parcel) {
                draw_parcel(left + width - 36 + 10 * parcel, y, parcel < result.parcels);
            }
            y += Dashboard::line_height;
        }
        if (clock >= due + 30) {
            const Totals totals = totals_of(world, rules);
            list.text(left + width / 2, y + 5, race_time(totals.ticks), {white, Align::centre, 2});
            list.text(left + width / 2, y + 27,
                      totals.parcels == totals.parcels_hidden
                          ? Label("NOT A PARCEL LOST!")
                          : Label(totals.parcels, " OF ", totals.parcels_hidden, " PARCELS"),
                      {theme.gold, Align::centre});
        }
    }

    void draw_message() const {
        const Race& race = world.race;
        const int left = time_left(world, rules);
        const bool teaches =
            view.teaches(world.status.level, world.status.stage) && world.plan.mode == Mode::tour;
        if (world.ticks < notice_ticks && quarry(world, rules) == nullptr) {
            // Below the runner, as the clock is going and the road must be seen.
            dashboard.card(list.height() - 58, course.title, white,
                           world.plan.mode == Mode::daily
                               ? Label("THE DAILY COURSE")
                               : Label("COURSE ", static_cast<int>(world.course()) + 1),
                           0, theme.player);
        } else if (race.praise.ticks > 0 && race.phase == Phase::running) {
            static constexpr std::array<std::string_view, 4> feats{"LAUNCH!", "CLEAN LANDING!",
                                                                   "DROP DASH!", "PARCEL!"};
            dashboard.text(Anchor::bottom_right, {0, 20}, name_of(race.praise.feat, feats),
                           theme.gold);
        }
        if (race.phase != Phase::running) {
            const int lives = world.status.lives;
            const int below =
                dashboard.caption(dashboard.message_top(), name_of(race.phase, phase_names),
                                  hues.fire[3], theme.player);
            if (world.plan.mode != Mode::time_attack && lives > 0) {
                dashboard.caption(
                    below, lives == 1 ? Label("LAST LIFE") : Label(lives, " LIVES LEFT"), white);
            }
        } else if (const Quarry* boss = quarry(world, rules);
                   boss != nullptr && race.clock - race.split >= notice_ticks / 2) {
            draw_boss(*boss);
        } else if (left < warning_ticks) {
            advise(Label("HURRY: ", (left + 59) / 60), hues.fire[3]);
        } else if (world.runner.body.grounded &&
                   dot(world.runner.body.forward,
                       course.at(world.runner.spot).pose.rotation.forward) < -0.4F) {
            advise("WRONG WAY", blink() ? hues.fire[3] : white);
        } else if (race.split > 0 && race.clock - race.split < notice_ticks / 2) {
            draw_split();
        } else if (is_failing()) {
            advise("TOO SLOW! {fire} TO SKIP", hues.fire[3]);
        } else if (view.hints && world.runner.timers.lock > 0) {
            advise("TOO SLOW FOR THIS SLOPE", white);
        } else if (view.hints && world.runner.body.grounded && world.runner.spot.road == 0 &&
                   course.at(world.runner.spot).stunt != Stunt::none &&
                   std::abs(world.runner.body.speed) < rules.slip.speed) {
            advise("STOP, HOLD {action}, LET GO: DASH", white);
        } else if (teaches && world.runner.spot.road == 0) {
            const float here = course.roads.front().distance_at(world.runner.spot.place);
            const auto hint =
                std::find_if(course.hints.rbegin(), course.hints.rend(), [&](const Hint& each) {
                    return here > each.distance - hint_before && here < each.distance + hint_after;
                });
            if (hint != course.hints.rend()) {
                advise(hint->text, white);
            }
        }
    }

    // Beside the runner, who has turned to face the camera. Its lines come one by one.
    void draw_result() const {
        constexpr int width = 150;
        // It waits for what it would hide: a boss to burn, or the runner to stand aside.
        const Quarry* boss = quarry(world, rules);
        const int clock = world.race.phase_ticks - (boss != nullptr ? burning_ticks : swing_ticks);
        if (clock < 0) {
            advise(boss != nullptr ? Label(boss->kind.title, " IS DOWN!")
                                   : Label(name_of(Phase::finished, phase_names)),
                   theme.gold);
            return;
        }
        const Result& result = world.results[world.course()];
        const auto medal = static_cast<std::size_t>(result.medal);
        const int left = std::min(list.width() / 2 + 10, list.width() - width - 4);
        const int top = list.height() / 2 - 56;
        dashboard.panel({left, top, width, 112}, theme.player);
        list.text(left + width / 2, top + 6, course.title, {theme.player, Align::centre});
        list.text(left + width / 2, top + 19, race_time(result.ticks), {white, Align::centre, 2});
        const std::array<std::pair<std::string_view, int>, 3> lines{
            {{"TIME", result.time_bonus},
             {"GEMS", result.gem_bonus},
             {"MEDAL", result.medal_bonus}}};
        int y = top + 42;
        int due = 0;
        for (const auto& [name, points] : lines) {
            due += 12;
            dashboard.row({left + 12, y, width - 24, 7}, name, white,
                          clock > due ? Label(points) : Label(""), gem);
            y += Dashboard::line_height;
        }
        if (clock > due) {
            const int half = list.font().width(medal_names[medal]);
            const int shift = result.medal == Medal::none ? 0 : 13;
            draw_medal(left + width / 2 - half - 3, y + 17, 10, result.medal);
            list.text(left + width / 2 + shift, y + 10, medal_names[medal],
                      {medals[medal], Align::centre, 2});
        }
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud{frame}.draw();
}

} // namespace halfspace::loop
