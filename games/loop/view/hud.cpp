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

class Hud {
public:
    explicit Hud(const Frame& frame) : frame_(frame) {}

    void draw() const {
        if (const int ticks = ending_clock(world_, rules_); ticks >= 0) {
            draw_ending(ticks);
            return;
        }
        draw_counts();
        draw_clock();
        if (world_.race.phase == Phase::finished) {
            draw_result();
        } else if (!world_.status.over) {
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
        dashboard_.pen(color).diamond({to_float(x), to_float(y)}, to_float(radius));
    }

    void disc(int x, int y, int radius, Color color) const {
        dashboard_.pen(color).disc({to_float(x), to_float(y)}, to_float(radius));
    }

    void advise(std::string_view line, Color color) const {
        dashboard_.caption(dashboard_.message_top(), line, color, theme_.player);
    }

    void draw_medal(int x, int y, int radius, Medal medal) const {
        if (medal != Medal::none) {
            const Color color = medals_[static_cast<std::size_t>(medal)];
            disc(x, y, radius + 1, theme_.ink);
            disc(x, y, radius, color);
            diamond(x, y, radius * 2 / 3, mix_colors(color, theme_.ink, 0.4F));
        }
    }

    void draw_parcel(int x, int y, bool found) const {
        list_.rect({x - 1, y - 1, 9, 9}, theme_.ink);
        list_.rect({x, y, 7, 7}, found ? frame_.hues.sand[3] : theme_.frame);
        list_.rect({x + 3, y, 1, 7}, found ? white : theme_.ink);
        list_.rect({x, y + 3, 7, 1}, found ? white : theme_.ink);
    }

    // Brackets on what a press of jump would dash at.
    void draw_target() const {
        const std::optional<Target> target = find_target(world_, rules_);
        const std::optional<Vec2> dot = target ? list_.project(target->position) : std::nullopt;
        if (dot && world_.race.phase == Phase::running) {
            const float half = to_float(list_.height()) / 18 + to_float(frame_.ticks % 12) / 4;
            dashboard_.pen(theme_.ink).ring(*dot, half, 12, 4);
            dashboard_.pen(white).ring(*dot, half, 12, 2);
            dashboard_.pen(theme_.player).brackets(*dot, half + 3);
        }
    }

    // A second ahead, the ghost itself is only a few dots high.
    void draw_ghost_pointer() const {
        const std::optional<Vec3> ghost = on_course(view_.ghost, world_);
        if (!ghost || !view_.ghost || !view_.ghost->visible ||
            length(*ghost - world_.runner.centre()) < 4 ||
            length(*ghost - frame_.eye) > frame_.range / 2) {
            return;
        }
        if (const auto dot = list_.project(*ghost + list_.facing().up * 1.6F)) {
            dashboard_.arrow(*dot, {0, 1}, 6, theme_.player);
        }
    }

    // A glow alone is lost against a bright sky.
    void draw_weak_parts() const {
        const Quarry* boss = quarry(world_, rules_);
        if (boss == nullptr) {
            return;
        }
        const Chase& chase = world_.chase;
        const auto ring = [&](Vec3 at) {
            if (const auto dot = list_.project(at)) {
                const float radius = to_float(list_.height()) / 20;
                dashboard_.pen(theme_.ink).ring(*dot, radius, 12, 4);
                dashboard_.pen(gem_).ring(*dot, radius, 12, 2);
            }
        };
        for (std::size_t part = 0; part < boss->kind.parts.size(); ++part) {
            if (has_part(boss->within_reach(chase.boss), part)) {
                ring(chase_pose(course_, chase.position) *
                     BossFight{boss->kind}.mount(chase.boss, part));
            }
        }
        for (const Shot& shot : chase.shots) {
            if (shot.life > 0 && shot.kind == Ordnance::ball) {
                ring(chase_pose(course_, shot.position).position);
            }
        }
    }

    // Arrowheads that point the way of a bend without kerbs, on the side that they point to.
    void draw_bend_sign() const {
        const Runner& runner = world_.runner;
        const int way = course_.roads[runner.spot.road].open_bend_ahead(runner.spot.place);
        // From the side, Left means "go back".
        if (way == 0 || course_.at(runner.spot).side_on || world_.race.phase != Phase::running) {
            return;
        }
        constexpr int arrows = 3;
        const int middle = list_.width() / 2 - way * list_.height() * 2 / 5;
        // Level with the runner: any higher, it would cover the bend itself.
        const int top = list_.height() * 5 / 8;
        list_.rect({middle - 21, top - 3, 42, 22}, theme_.ink);
        for (int arrow = 0; arrow < arrows; ++arrow) {
            const bool lit = static_cast<int>(frame_.ticks / 8 % arrows) == arrow;
            for (int row = 0; row < 8; ++row) {
                const int tip = std::min(row, 7 - row);
                list_.rect(
                    {middle - 3 - way * (12 * (arrow - 1) + 2 * tip - 3), top + 2 * row, 6, 2},
                    frame_.hues.fire[lit || view_.reduce_flashing ? 4 : 3]);
            }
        }
    }

    void draw_counts() const {
        const bool timed = world_.plan.mode == Mode::time_attack;
        if (timed) {
            dashboard_.text(Anchor::top_left, {}, "BEST", theme_.label);
            dashboard_.text(Anchor::top_left, {0, 9},
                            view_.best_ticks > 0 ? race_time(view_.best_ticks)
                                                 : Label("NO TIME YET"),
                            theme_.gold);
        } else {
            const Chain& chain = world_.race.chain;
            dashboard_.score(world_.status.score);
            dashboard_.multiplier(world_.status.score, chain.multiplier(rules_.score.chain),
                                  chain.time_left(rules_.score.chain));
        }
        for (int parcel = 0; parcel < course_.parcels; ++parcel) {
            draw_parcel(Dashboard::margin + 70 + 11 * parcel, Dashboard::margin + 24,
                        parcel < world_.race.parcels);
        }
        const int y = Dashboard::margin + 20;
        // With no gems, one hit is fatal.
        const bool bare = world_.race.gems == 0 && world_.race.phase == Phase::running;
        diamond(Dashboard::margin + 6, y + 7, 10, theme_.ink);
        diamond(Dashboard::margin + 6, y + 7, 8, theme_.good);
        diamond(Dashboard::margin + 5, y + 6, 4, gem_);
        list_.text(Dashboard::margin + 17, y, Label(world_.race.gems),
                   {bare && frame_.blink(40) ? frame_.hues.fire[3] : gem_, Align::left, 2});

        // A little head for each life.
        for (int life = 0; life < std::min(world_.status.lives, 10) && !timed; ++life) {
            const int x = Dashboard::margin + 11 * (life % 5);
            const int top = list_.height() - Dashboard::margin - 8 - 10 * (life / 5);
            list_.rect({x - 1, top - 1, 11, 10}, theme_.ink);
            list_.rect({x, top + 1, 9, 6}, white);
            list_.rect({x + 1, top, 7, 8}, white);
            list_.rect({x + 1, top + 3, 7, 3}, theme_.ink);
            list_.rect({x + 2, top + 3, 2, 2}, theme_.player);
            list_.rect({x + 5, top + 3, 2, 2}, theme_.player);
        }
    }

    void draw_clock() const {
        const Race& race = world_.race;
        const int limit = rules_.grades[world_.difficulty].time_limit;
        const bool late = time_left(world_, rules_) < warning_ticks && race.phase == Phase::running;
        // On a plate, as white figures are lost against a chequered flag.
        const raster::Rect plate =
            dashboard_.place(Anchor::top_right, 2 * list_.font().width("0:00.00"), 28);
        dashboard_.panel({plate.x - 4, plate.y - 3, plate.width + 7, plate.height + 5});
        dashboard_.text(Anchor::top_right, {}, race_time(race.clock),
                        late && frame_.blink() ? frame_.hues.fire[3] : white, 2);
        // Under it is the best medal that can still be had, and after the last of them the limit.
        const Medal medal = race.practice ? Medal::none : medal_for(course_, race.clock);
        const auto index = static_cast<std::size_t>(medal);
        const int seconds = (medal == Medal::none ? limit : course_.medals[index]) / 60;
        const Label target(medal == Medal::none ? "LIMIT" : medal_names[index], " ", seconds / 60,
                           ":", Digits{seconds % 60, 2});
        dashboard_.text(Anchor::top_right, {0, 20}, target, medals_[index]);
        draw_medal(dashboard_.place(Anchor::top_right, list_.font().width(target), 7).x - 9,
                   Dashboard::margin + 24, 4, medal);
    }

    void draw_progress() const {
        if (dashboard_.cramped()) {
            return;
        }
        const Road& main = course_.roads.front();
        const int width = std::min(list_.width() - 140, 220);
        const int left = (list_.width() - width) / 2;
        const int y = list_.height() - Dashboard::margin - 4;
        const auto x_of = [&](float place) {
            const float share = main.distance_at(place) / main.distance_at(course_.goal);
            return left + round_to_int(clamp(share, 0, 1) * to_float(width));
        };
        const Runner& runner = world_.runner;
        const int here =
            x_of(runner.spot.road == 0 ? runner.spot.place : main.place_near(runner.body.position));
        dashboard_.bar({left, y - 1, width, 2}, to_float(here - left) / to_float(width),
                       theme_.player);
        for (std::size_t i = 1; i <= course_.starts.size(); ++i) {
            const int x = x_of(i < course_.starts.size() ? course_.starts[i] : course_.goal);
            list_.rect({x - 2, y - 4, 4, 8}, theme_.ink);
            list_.rect({x - 1, y - 3, 2, 6}, i <= world_.race.checkpoint ? gem_ : white);
        }
        // A best time always ends at the goal.
        if (const auto end = on_course(view_.ghost_end, world_);
            end && world_.plan.mode != Mode::time_attack) {
            list_.text(x_of(main.place_near(*end)), y - 14, "BEST", {theme_.gold, Align::centre});
        }
        if (const auto ghost = on_course(view_.ghost, world_)) {
            const int x = x_of(main.place_near(*ghost));
            diamond(x, y, 6, theme_.ink);
            diamond(x, y, 4, theme_.player);
        }
        disc(here, y, 4, theme_.ink);
        disc(here, y, 3, white);
    }

    // Bars that rise to the right. While a dash is being wound they show what it will give.
    void draw_speed() const {
        constexpr int bars = 12;
        const Rules& rules = rules_;
        const Runner& runner = world_.runner;
        const float wound = to_float(runner.wound) / to_float(rules.roll.wind_ticks);
        const float speed = runner.act == Act::wind
                                ? mix(rules.roll.least_dash, rules.roll.most_dash, wound)
                                : std::abs(dot(runner.body.velocity(), runner.body.forward));
        const int bottom = list_.height() - Dashboard::margin + 1;
        for (int bar = 0; bar < bars; ++bar) {
            const float needed = rules.run.top_speed * (to_float(bar) + 0.5F) / 6;
            const int x = list_.width() - Dashboard::margin - 4 * (bars - bar);
            const int height = 3 + bar;
            const Color lit = bar < 6 ? theme_.player : theme_.gold;
            list_.rect({x - 1, bottom - height - 1, 5, height + 2}, theme_.ink);
            list_.rect({x, bottom - height, 3, height},
                       speed >= needed ? lit : mix_colors(theme_.frame, theme_.ink, 0.5F));
        }
    }

    // Whether water is about to give way.
    [[nodiscard]] bool is_failing() const {
        const Walker& body = world_.runner.body;
        return view_.hints && body.grounded && course_.at(world_.runner.spot).form == Form::water &&
               body.speed < rules_.surfaces.water_speed * 1.25F;
    }

    // The time at a checkpoint, and how it compares with the ghost's.
    void draw_split() const {
        const int split = world_.race.split;
        if (!view_.ghost_split || world_.race.practice) {
            advise(Label("CHECKPOINT ", race_time(split)), gem_);
            return;
        }
        const int behind = split - *view_.ghost_split;
        const int gap = std::abs(behind);
        advise(Label(race_time(split), behind > 0 ? "  +" : "  -", gap / 60, ".",
                     Digits{gap % 60 * 5 / 3, 2}),
               behind > 0 ? frame_.hues.fire[3] : gem_);
    }

    void draw_boss(const Quarry& boss) const {
        const Chase& chase = world_.chase;
        const BossFight fight{boss.kind};
        // Along the bottom, as the boss itself fills the top. Advice takes the place of its name.
        const int top = list_.height() - 40;
        std::string_view title = boss.kind.title;
        const auto say = [&](std::string_view line, Color color) {
            dashboard_.caption(top - 3, line, color, theme_.player);
            title = {};
        };
        const float road_left = course_.roads.front().distance_at(course_.goal) - chase.position.z;
        const float slack = boss.escape - (chase.position.z - distance_run(world_, rules_));
        const int seconds = std::min(
            {floor_to_int(slack / boss_speeds.x / 60), fight.time_left(chase.boss) / 60,
             time_left(world_, rules_) / 60, floor_to_int(road_left / rules_.run.top_speed / 60)});
        if (seconds < 10) {
            say(Label("IT IS GETTING AWAY: ", std::max(seconds, 0)), frame_.hues.fire[3]);
        } else if (chase.news > 0 && !fight.phase(chase.boss).news.empty()) {
            say(fight.phase(chase.boss).news, white);
        } else if (view_.hints && chase.boss.phase == 0 && fight.vulnerable(chase.boss) != 0) {
            static constexpr std::array<std::string_view, 3> advice{
                "NOW! {fire}, AND {fire} AGAIN", "NOW! STEER INTO IT, HOLDING {action}",
                "{action} KNOCKS A GREEN BALL BACK"};
            say(name_of(boss.bout(chase.boss).strike, advice), gem_);
        }
        dashboard_.boss(top, title, fight.health(chase.boss));
    }

    // The day's deliveries, one course after another, and then their sums.
    void draw_ending(int ticks) const {
        constexpr int width = 210;
        constexpr std::size_t most_rows = 10;
        if (world_.status.over) {
            return;
        }
        const std::size_t first =
            rules_.courses.size() - std::min(rules_.courses.size(), most_rows);
        const int height =
            52 + Dashboard::line_height * static_cast<int>(rules_.courses.size() - first);
        const int left = std::min(list_.width() / 2 - 20, list_.width() - width - 4);
        int y = list_.height() - height - 10;
        dashboard_.text(Anchor::top, {0, 2}, "ALL DELIVERED", theme_.gold, 2);
        if (ticks < 120) {
            return;
        }
        dashboard_.panel({left, y, width, height}, theme_.player);
        y += 7;
        int due = 120;
        for (std::size_t i = first; i < rules_.courses.size(); ++i, due += 30) {
            const Result result = ticks >= due ? world_.results[i] : Result{};
            dashboard_.row({left + 20, y, width - 62, 7}, rules_.courses[i].title,
                           ticks >= due ? white : theme_.dim,
                           result.ticks > 0 ? race_time(result.ticks) : Label("-"), gem_);
            draw_medal(left + 11, y + 3, 4, result.medal);
            for (int parcel = 0; parcel < std::min(rules_.courses[i].parcels, 3); ++parcel) {
                draw_parcel(left + width - 36 + 10 * parcel, y, parcel < result.parcels);
            }
            y += Dashboard::line_height;
        }
        if (ticks >= due + 30) {
            const Totals totals = totals_of(world_, rules_);
            list_.text(left + width / 2, y + 5, race_time(totals.ticks), {white, Align::centre, 2});
            list_.text(left + width / 2, y + 27,
                       totals.parcels == totals.parcels_hidden
                           ? Label("NOT A PARCEL LOST!")
                           : Label(totals.parcels, " OF ", totals.parcels_hidden, " PARCELS"),
                       {theme_.gold, Align::centre});
        }
    }

    void draw_message() const {
        const Race& race = world_.race;
        const int left = time_left(world_, rules_);
        const bool teaches = view_.teaches(world_.status.level, world_.status.stage) &&
                             world_.plan.mode == Mode::tour;
        if (race.praise.ticks > 0 && race.phase == Phase::running) {
            static constexpr std::array<std::string_view, 4> feats{"LAUNCH!", "CLEAN LANDING!",
                                                                   "DROP DASH!", "PARCEL!"};
            dashboard_.text(Anchor::bottom_right, {0, 20}, name_of(race.praise.feat, feats),
                            theme_.gold);
        }
        if (world_.ticks < notice_ticks) {
            // Under two lines of advice.
            dashboard_.card(std::max(list_.height() / 4 + 12, dashboard_.message_top() + 30),
                            course_.title, white,
                            world_.plan.mode == Mode::daily
                                ? Label("THE DAILY COURSE")
                                : Label("COURSE ", static_cast<int>(world_.course()) + 1),
                            0, theme_.player);
        }
        if (race.phase != Phase::running) {
            const int lives = world_.status.lives;
            const int below =
                dashboard_.caption(dashboard_.message_top(), name_of(race.phase, phase_names),
                                   frame_.hues.fire[3], theme_.player);
            if (world_.plan.mode != Mode::time_attack && lives > 0) {
                dashboard_.caption(
                    below, lives == 1 ? Label("LAST LIFE") : Label(lives, " LIVES LEFT"), white);
            }
        } else if (const Quarry* boss = quarry(world_, rules_);
                   boss != nullptr && race.clock - race.split >= notice_ticks / 2) {
            draw_boss(*boss);
        } else if (left < warning_ticks) {
            advise(Label("HURRY: ", (left + 59) / 60), frame_.hues.fire[3]);
        } else if (world_.runner.body.grounded &&
                   dot(world_.runner.body.forward,
                       course_.at(world_.runner.spot).pose.rotation.forward) < -0.4F) {
            advise("WRONG WAY", frame_.blink() ? frame_.hues.fire[3] : white);
        } else if (race.split > 0 && race.clock - race.split < notice_ticks / 2) {
            draw_split();
        } else if (is_failing()) {
            advise("TOO SLOW! {fire} TO SKIP", frame_.hues.fire[3]);
        } else if (view_.hints && world_.runner.timers.lock > 0) {
            advise("TOO SLOW FOR THIS SLOPE", white);
        } else if (view_.hints && world_.runner.body.grounded && world_.runner.spot.road == 0 &&
                   course_.at(world_.runner.spot).stunt != Stunt::none &&
                   std::abs(world_.runner.body.speed) < rules_.slip.speed) {
            advise("STOP, HOLD {action}, LET GO: DASH", white);
        } else if (teaches && world_.runner.spot.road == 0) {
            const float here = course_.roads.front().distance_at(world_.runner.spot.place);
            const auto hint =
                std::find_if(course_.hints.rbegin(), course_.hints.rend(), [&](const Hint& each) {
                    return here > each.distance - hint_before && here < each.distance + hint_after;
                });
            if (hint != course_.hints.rend()) {
                advise(hint->text, white);
            }
        }
    }

    // Beside the runner, who has turned to face the camera. Its lines come one by one.
    void draw_result() const {
        constexpr int width = 150;
        // It waits for what it would hide: a boss to burn, or the runner to stand aside.
        const Quarry* boss = quarry(world_, rules_);
        const int ticks = world_.race.phase_ticks - (boss != nullptr ? burning_ticks : swing_ticks);
        if (ticks < 0) {
            advise(boss != nullptr ? Label(boss->kind.title, " IS DOWN!")
                                   : Label(name_of(Phase::finished, phase_names)),
                   theme_.gold);
            return;
        }
        const Result& result = world_.results[world_.course()];
        const auto medal = static_cast<std::size_t>(result.medal);
        const int left = std::min(list_.width() / 2 + 10, list_.width() - width - 4);
        const int top = list_.height() / 2 - 56;
        dashboard_.panel({left, top, width, 112}, theme_.player);
        list_.text(left + width / 2, top + 6, course_.title, {theme_.player, Align::centre});
        list_.text(left + width / 2, top + 19, race_time(result.ticks), {white, Align::centre, 2});
        const std::array<std::pair<std::string_view, int>, 3> lines{
            {{"TIME", result.time_bonus},
             {"GEMS", result.gem_bonus},
             {"MEDAL", result.medal_bonus}}};
        int y = top + 42;
        int due = 0;
        for (const auto& [name, points] : lines) {
            due += 12;
            dashboard_.row({left + 12, y, width - 24, 7}, name, white,
                           ticks > due ? Label(points) : Label(""), gem_);
            y += Dashboard::line_height;
        }
        if (ticks > due) {
            const int half = list_.font().width(medal_names[medal]);
            const int shift = result.medal == Medal::none ? 0 : 13;
            draw_medal(left + width / 2 - half - 3, y + 17, 10, result.medal);
            list_.text(left + width / 2 + shift, y + 10, medal_names[medal],
                       {medals_[medal], Align::centre, 2});
        }
    }

    const Frame& frame_;
    DrawList& list_ = frame_.list;
    const View& view_ = frame_.view;
    const World& world_ = frame_.world;
    const Rules& rules_ = frame_.rules;
    const Course& course_ = frame_.course;
    const Dashboard& dashboard_ = frame_.dashboard;
    const Theme& theme_ = dashboard_.theme;
    Color gem_ = frame_.hues.green[4];
    // By Medal.
    std::array<Color, 5> medals_{frame_.hues.teal[3], theme_.gold, frame_.hues.steel[4],
                                 frame_.art.bronze, theme_.dim};
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud(frame).draw();
}

} // namespace halfspace::loop
