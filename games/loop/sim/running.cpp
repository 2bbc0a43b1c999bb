// The runner's physics: what the buttons, the slopes and the paths do to it.
#include "loop/sim/logic.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// How far a side ray looks for a wall, and how near a platform's end must be to matter, in metres.
constexpr float wall_reach = 45;
constexpr float platform_range = 5.5F;
// Between these many degrees from the way of the road, a kerb is met squarely.
constexpr Vec2 square_hit{40, 140};
// The legs' cycle divides this many metres, so the stride can start again without a hitch.
constexpr float stride_round = 720;

// A landing pays on ground whose way ahead has a y under this.
constexpr float downhill = -0.14F;
// Metres a tick from lane to lane, and how near the edge a lane may be.
constexpr float lane_speed = 0.26F;
constexpr float lane_margin = 1.4F;
// A jump from a wall or a planet has this share of the usual speed.
constexpr float hop_share = 0.75F;
constexpr int homing_ticks = 45;

// What the buttons mean where the runner is.
struct Controls {
    /// From -1 (back) to 1.
    float push = 0;
    bool roll = false;
    bool pressed_jump = false;
};

class Running {
public:
    explicit Running(const Tick& tick) : tick_(tick) {}

    void move_by(const Input& input) {
        Timers& timers = runner_.timers;
        for (std::uint16_t* timer :
             {&timers.buffer, &timers.grace, &timers.dash, &timers.boost, &timers.safe}) {
            *timer = static_cast<std::uint16_t>(std::max(*timer - 1, 0));
        }
        const Controls controls = read(input);
        steer();
        if (body_.grounded) {
            choose_act(controls);
            run(controls);
            slip();
        } else if (!home(controls)) {
            fly(controls);
        }
        jump();
        hop();
        crumble();
        move();
        show(controls);
    }

private:
    [[nodiscard]] const Road& road() const { return course_.roads[runner_.spot.road]; }
    [[nodiscard]] const Section& section() const { return course_.at(runner_.spot); }
    [[nodiscard]] bool helpless() const {
        return runner_.act == Act::flung || runner_.act == Act::hurt;
    }
    [[nodiscard]] Vec3 feet() const { return body_.position - body_.up * rules_.shape.ride; }

    // Up always means forward, and right goes on meaning it after a side view for as long as it is
    // held. So no hand-over asks the player to change keys at the right instant.
    Controls read(const Input& input) {
        InputState& memory = runner_.controls;
        Vec2 stick = input.direction();
        memory.right_runs = stick.x > 0.3F && (section().side_on || memory.right_runs);
        if (section().side_on || memory.right_runs) {
            stick = {0, std::abs(stick.y) > std::max(stick.x, 0.5F) ? stick.y : stick.x};
        }
        // A stick's corner is short of 1 each way, and should still be flat out.
        Controls controls{clamp(stick.y * 1.6F, -1, 1), input.held(Button::action)};
        if (input.held(Button::fire) && !memory.jump_held) {
            controls.pressed_jump = true;
            runner_.timers.buffer = static_cast<std::uint16_t>(rules_.air.buffer);
        }
        memory.jump_held = input.held(Button::fire);
        if (helpless() || (body_.grounded && runner_.timers.lock > 0)) {
            controls = {};
            stick = {};
        }
        // A turn builds up, and stops much sooner.
        const bool easing_off = (-stick.x - memory.steer) * memory.steer < 0;
        memory.steer =
            approach(memory.steer, -stick.x, rules_.run.turn_ease * (easing_off ? 4.F : 1.F));
        return controls;
    }

    void steer() {
        const Path path = section().path;
        float& lane = runner_.cling.lane;
        const float room = path == Path::lanes ? section().half_width - lane_margin : 0;
        lane = clamp(lane + runner_.controls.steer * lane_speed, -room, room);
        if (helpless() || runner_.act == Act::homing) {
            return;
        }
        if (path == Path::lanes && body_.grounded) {
            Guide guide = spline_guide(road().spline, runner_.spot.place, body_);
            guide.offset += section().pose.rotation.left * lane;
            follow(body_, guide, rules_.grip);
            return;
        }
        if (path == Path::free) {
            body_.turn(runner_.controls.steer * rules_.run.turn);
            return;
        }
        // Above the walls there is nothing for side rays to find.
        const auto walls = path == Path::walls && body_.grounded
                               ? wall_guide(rules_.ground(world_), body_, wall_reach)
                               : std::nullopt;
        follow(body_, walls ? *walls : spline_guide(road().spline, runner_.spot.place, body_),
               rules_.grip);
    }

    void choose_act(const Controls& controls) {
        const RollRules& roll = rules_.roll;
        if (runner_.act == Act::wind && !controls.roll) {
            body_.speed = mix(roll.least_dash, roll.most_dash,
                              clamp(to_float(runner_.wound) / to_float(roll.wind_ticks), 0, 1));
            runner_.timers.dash = static_cast<std::uint16_t>(roll.dash_ticks);
            feedback_.sound("dash", 0, 0.3F);
            tick_.burst("boost", feet());
        }
        const Act before = runner_.act;
        if (controls.roll && std::abs(body_.speed) < roll.wind_below) {
            runner_.act = Act::wind;
        } else {
            runner_.act = controls.roll || runner_.timers.dash > 0 ? Act::roll : Act::run;
        }
        if (runner_.act == Act::roll && before == Act::run) {
            feedback_.sound("roll");
        }
        if (runner_.act != Act::wind) {
            runner_.wound = 0;
        } else if (runner_.wound < roll.wind_ticks) {
            if (runner_.wound++ == 0) {
                feedback_.sound("wind");
            }
        }
    }

    void run(const Controls& controls) {
        const RunRules& run = rules_.run;
        const bool rolling = runner_.act == Act::roll;
        float& speed = body_.speed;
        const float roll_pull =
            speed * body_.forward.y > 0 ? rules_.roll.pull_up : rules_.roll.pull_down;
        const float slope_pull = rolling ? roll_pull : run.slope_pull;
        // On a planet, down is always under the feet.
        const float pull = section().stunt == Stunt::planet ? 0 : slope_pull;
        // Judged before the slope has pulled, or nobody could set off up a hill.
        const bool braking = controls.push * speed < 0;
        speed -= pull * body_.forward.y;
        if (section().path == Path::free && speed != 0) {
            // The pull across its way bends that way downhill, as in a half-pipe.
            const float bend = atan2_deg(-pull * body_.left().y, //
                                         std::max(std::abs(speed), rules_.slip.speed));
            body_.turn(speed > 0 ? bend : -bend);
        }

        if (const Vec2 wind = section().wind; wind.x != 0 || wind.y != 0) {
            speed += wind.y;
            body_.turn(atan2_deg(wind.x, std::max(std::abs(speed), run.top_speed)));
        }

        const bool skidded = runner_.skidding;
        runner_.skidding = braking && std::abs(speed) > run.reverse_speed;
        if (section().form == Form::rail) {
            runner_.skidding = false;
            speed = std::max(speed, approach(speed, rules_.things.rail_speed, run.braking));
        } else if (runner_.act == Act::wind || braking) {
            speed = approach(speed, 0, run.braking * (rolling ? 0.5F : 1));
        } else if (rolling) {
            speed = approach(speed, 0, rules_.roll.friction);
        } else if (section().form == Form::water ||
                   (section().rolled && body_.up.y < rules_.slip.slope)) {
            // There is nothing to push against, so it has only the speed that it brought.
            speed = approach(speed, 0, rules_.surfaces.friction);
        } else if (controls.push != 0) {
            // Behind it the player can see nothing, unless the view is from the side.
            const bool blind = controls.push < 0 && !section().side_on;
            speed = pushed(speed, controls.push, run.acceleration,
                           blind ? run.reverse_speed : run.top_speed);
        } else if (runner_.timers.lock == 0) {
            speed = approach(speed, 0, run.friction);
        }
        if (!rolling) {
            speed -= (speed - clamp(speed, -run.top_speed, run.top_speed)) * run.drag;
        }
        speed = clamp(speed, -run.speed_limit, run.speed_limit);
        if (runner_.skidding && !skidded) {
            feedback_.sound("skid");
        }
    }

    // Pushing gains speed up to a limit, and never loses what a slope has given beyond it.
    static float pushed(float speed, float push, float gain, float limit) {
        return clamp(speed + push * gain, std::min(speed, -limit), std::max(speed, limit));
    }

    void slip() {
        std::uint16_t& lock = runner_.timers.lock;
        lock = static_cast<std::uint16_t>(std::max(lock - 1, 0));
        if (section().form == Form::water && std::abs(body_.speed) < rules_.surfaces.water_speed &&
            world_.race.phase == Phase::running) {
            world_.race.phase = Phase::sunk;
        }
        const float least = section().rolled ? rules_.surfaces.wall_speed : rules_.slip.speed;
        if (std::abs(body_.speed) >= least || body_.up.y > rules_.slip.slope ||
            section().stunt == Stunt::planet) {
            return;
        }
        if (lock == 0) {
            lock = static_cast<std::uint16_t>(rules_.slip.lock);
            runner_.act = Act::run;
            feedback_.sound("slip");
        }
        if (body_.up.y < rules_.shape.landing) {
            leave_ground(body_.velocity(), Act::fall);
            runner_.timers.grace = 0;
        }
    }

    // Starts or steers a homing dash, and tells whether one is under way.
    bool home(const Controls& controls) {
        Homing& homing = runner_.homing;
        if (const auto target =
                controls.pressed_jump ? find_target(world_, rules_) : std::nullopt) {
            homing = {target->id, homing_ticks, length(flattened(body_.flight, skyward))};
            runner_.act = Act::homing;
            runner_.timers.buffer = 0;
            runner_.controls.rising = false;
            feedback_.sound("homing", 0, 0.2F);
        }
        if (runner_.act != Act::homing) {
            return false;
        }
        const std::optional<Vec3> position = target_position(world_, rules_, homing.target);
        if (!position || count_down(homing.ticks)) {
            body_.flight = body_.forward * homing.carried;
            runner_.act = Act::jump;
            return false;
        }
        body_.flight = normalized(*position - body_.position) * rules_.moves.homing_speed;
        return true;
    }

    // Wind pushes a flight, and an updraught eases it to its own height.
    void blow() {
        const Section& here = section();
        Vec3& flight = body_.flight;
        if (here.wind.x != 0 || here.wind.y != 0) {
            const Vec3 gust = here.pose.rotation * Vec3{here.wind.x, 0, here.wind.y};
            flight += length(flight) < rules_.run.speed_limit ? flattened(gust, skyward) : Vec3{};
        }
        const Vec3 way = road().spline.at(runner_.spot.place) - body_.position;
        if (here.lift > 0 && std::abs(dot(way, here.pose.rotation.left)) < here.half_width + 2) {
            const float wanted = clamp((way.y + here.lift) * 0.04F, -0.4F, 0.4F);
            flight.y = mix(flight.y + rules_.air.gravity, wanted, 0.08F);
        }
    }

    void fly(const Controls& controls) {
        const AirRules& air = rules_.air;
        Vec3& flight = body_.flight;
        if (runner_.controls.rising && !runner_.controls.jump_held) {
            flight.y = std::min(flight.y, air.jump_cut);
            runner_.controls.rising = false;
        }
        const float ahead = dot(flight, body_.forward);
        flight += body_.forward *
                  (pushed(ahead, controls.push, air.acceleration, rules_.run.top_speed) - ahead);
        if (air.drag > 0 && !helpless() && ahead > rules_.run.top_speed) {
            flight -= body_.forward * ((ahead - rules_.run.top_speed) * air.drag);
        }
        flight.y = std::max(flight.y - air.gravity, -rules_.run.speed_limit);
        blow();
        runner_.skidding = false;
        const bool curls = controls.roll && rules_.moves.drop_ticks > 0;
        runner_.curled = static_cast<std::uint16_t>(
            curls ? std::min(runner_.curled + 1, rules_.moves.drop_ticks) : 0);
        runner_.act = curls ? Act::jump : runner_.act;
    }

    void jump() {
        Timers& timers = runner_.timers;
        const bool footing = body_.grounded ? timers.lock == 0 : timers.grace > 0;
        if (timers.buffer == 0 || !footing || helpless()) {
            return;
        }
        if (body_.grounded && section().clings()) {
            if (runner_.cling.height <= 0) {
                runner_.cling.climb = rules_.air.jump * hop_share;
                timers.buffer = 0;
                feedback_.sound("jump");
            }
            return;
        }
        Vec3 velocity = body_.velocity();
        if (!body_.grounded) {
            velocity.y = std::max(velocity.y, 0.F);
        }
        const float lip =
            body_.tag < first_platform_tag ? road().at(to_float(body_.tag % tags_per_road)).lip : 0;
        if (rules_.moves.launch > 0 && lip > 0 &&
            dot(velocity, section().pose.rotation.forward) > 0) {
            // The ramp's own slope, so that every part of the lip throws alike.
            const Vec3 way = normalized(normalized(flattened(velocity, skyward)) + skyward * lip);
            leave_ground(way * (length(velocity) + rules_.moves.launch) + skyward * rules_.air.jump,
                         Act::jump);
            reward(tick_, Feat::launch);
        } else {
            leave_ground(velocity + body_.up * rules_.air.jump, Act::jump);
        }
        timers.buffer = timers.grace = 0;
        runner_.controls.rising = true;
        feedback_.sound("jump");
    }

    void hop() {
        Cling& cling = runner_.cling;
        cling.height = std::max(cling.height + cling.climb, 0.F);
        cling.climb = cling.height > 0 ? cling.climb - rules_.air.gravity : 0;
    }

    // A stretch starts to fall at the first step on it, and the fall is never far behind.
    void crumble() {
        Collapse& collapse = world_.race.collapse;
        const bool on_it = section().form == Form::crumbling;
        if (!on_it && collapse.end <= 0) {
            return;
        }
        const SurfaceRules& rules = rules_.surfaces;
        const float here = distance_run(world_, rules_);
        const bool within =
            collapse.road == runner_.spot.road && here >= collapse.start && here <= collapse.end;
        if (on_it && body_.grounded && !within) {
            const auto loose = [](const Section& each) {
                return each.form == Form::crumbling || each.form == Form::gap;
            };
            const std::vector<Section>& all = road().sections;
            std::size_t first = road().span_at(runner_.spot.place);
            std::size_t last = first;
            while (first > 0 && loose(all[first - 1])) {
                --first;
            }
            while (last + 1 < all.size() && loose(all[last])) {
                ++last;
            }
            collapse = {runner_.spot.road, all[first].distance, all[last].distance,
                        here - rules.crumble_gap};
            return;
        }
        collapse.front = std::min(collapse.front + rules.crumble_speed, collapse.end + 60);
        if (within) {
            collapse.front = std::max(collapse.front, here - rules.crumble_gap);
            if (world_.ticks % 12 == 0) {
                feedback_.sound("crumble", 0, 0.15F);
                tick_.burst("rubble", course_.surface(runner_.spot).position,
                            body_.velocity() * 35);
            }
        }
        const bool low = body_.position.y < course_.surface(runner_.spot).position.y + 2;
        collapse.caught = (collapse.caught && !body_.grounded) ||
                          (on_it && within && low && here < collapse.front);
    }

    void leave_ground(Vec3 velocity, Act act) {
        body_.launch(velocity);
        runner_.act = act;
        if (section().stunt != Stunt::none) {
            // The middle of the foot's span, or of the one before it, is clear of the stunt.
            const float foot = to_float(section().foot);
            runner_.spot.place =
                std::min(foot + (foot < runner_.spot.place ? 0.5F : 0.01F), road().spline.end());
        }
    }

    void move() {
        Few<Platform, 4> platforms;
        for (const Deck& deck : course_.decks) {
            const Thing& thing = course_.things[deck.thing];
            if (length(thing.pose.position - body_.position) <
                platform_range + thing.half_length + length(thing.swing)) {
                const Vec3 now = Motion(world_, rules_).position(thing);
                platforms.add({&deck.shape, now, now - Motion(world_, rules_, -1).position(thing),
                               first_platform_tag + static_cast<std::uint32_t>(deck.thing)});
            }
        }
        const Walker before = body_;
        const auto wall = SurfaceController(rules_.ground(world_, world_.race.collapse.caught),
                                            rules_.shape, platforms.all())
                              .move(body_);
        if (wall && body_.grounded) {
            scrape(*wall, length(before.velocity()) - std::abs(body_.speed));
        }
        if (before.grounded && !body_.grounded) {
            leave_ground(body_.flight, runner_.act == Act::roll ? Act::jump : Act::fall);
            runner_.timers.grace = static_cast<std::uint16_t>(rules_.air.grace);
        } else if (body_.grounded && !before.grounded) {
            land(before.flight);
        }
        find_spot();
    }

    void scrape(Vec3 wall, float speed_lost) {
        if (speed_lost > rules_.run.reverse_speed) {
            feedback_.sound("bump", 0, 0.4F);
        }
        // A kerb that is met squarely turns the runner the way of the road, and not back along it.
        const float off = body_.bearing(section().pose.rotation.forward);
        if (runner_.controls.steer * off >= 0 && std::abs(off) > square_hit.x &&
            std::abs(off) < square_hit.y) {
            body_.turn(off > 0 ? 2 * rules_.run.turn : -2 * rules_.run.turn);
        }
        if (std::abs(body_.speed) > rules_.run.top_speed / 2) {
            body_.speed = approach(body_.speed, 0, rules_.run.scrape);
            if (world_.ticks % 4 == 0) {
                tick_.burst("sparks", body_.position - wall * 0.6F, body_.velocity() * 40);
            }
        }
    }

    void land(Vec3 flight) {
        body_.speed = runner_.act == Act::hurt ? 0 : body_.speed;
        runner_.act = runner_.rolled_up() && runner_.timers.dash > 0 ? Act::roll : Act::run;
        runner_.controls.rising = false;
        runner_.chain = 0;
        earn_landing(flight);
        if (dot(flight, body_.up) < -rules_.air.jump_cut / 2) {
            feedback_.sound("land");
            tick_.burst("land", feet() + body_.up * 0.1F, body_.velocity() * 30);
        }
    }

    // A slope that falls away turns a fall into speed, and so does a roll that was held in the air.
    void earn_landing(Vec3 flight) {
        const MoveRules& moves = rules_.moves;
        const bool hard = flight.y < -rules_.air.jump_cut;
        if (moves.landing > 0 && hard && body_.speed > 0 && body_.forward.y < downhill) {
            body_.speed += moves.landing;
            reward(tick_, Feat::landing);
        }
        const float dash = moves.drop_speed - flight.y * moves.drop_share;
        if (moves.drop_ticks > 0 && runner_.curled >= moves.drop_ticks && dash > body_.speed) {
            body_.speed = dash;
            runner_.act = Act::roll;
            reward(tick_, Feat::drop_dash);
        }
        runner_.curled = 0;
    }

    // The ground says which span it is. In the air the place moves on, but not into a stunt.
    void find_spot() {
        Spot& spot = runner_.spot;
        if (body_.grounded && body_.tag < first_platform_tag) {
            spot.road = body_.tag / tags_per_road;
            spot.place = road().spline.nearest(feet(), to_float(body_.tag % tags_per_road) + 0.5F);
        } else if (runner_.act != Act::flung) {
            const float level = road().spline.at(spot.place).y;
            const float place =
                road().spline.nearest({body_.position.x, level, body_.position.z}, spot.place);
            spot.place = road().at(place).stunt == Stunt::none ? place : spot.place;
            if (spot.road != 0 && spot.place >= road().spline.end()) {
                spot = {0, course_.roads.front().place_near(body_.position)};
            }
        }
    }

    void show(const Controls& controls) {
        const float ahead = body_.headway();
        Rotation& shown = runner_.shown;
        // From the side it turns round to go back. Otherwise it backs away.
        const bool faced_back = dot(shown.forward, body_.forward) < 0;
        const bool idle = std::abs(ahead) < 0.01F && controls.push == 0;
        const bool back = section().side_on && !helpless() && runner_.act != Act::wind &&
                          (idle ? faced_back : ahead < 0);
        const Vec3 wanted = back ? -body_.forward : body_.forward;
        shown.up = normalized(mix(shown.up, body_.up, body_.grounded ? 0.45F : 0.15F), body_.up);
        const Vec3 nudge = dot(shown.forward, wanted) < 0 ? shown.left * 0.4F : Vec3{};
        shown.left =
            normalized(cross(shown.up, mix(shown.forward, wanted, 0.4F) + nudge), shown.left);
        shown.forward = cross(shown.left, shown.up);

        runner_.stride += std::abs(ahead);
        runner_.stride -= runner_.stride >= stride_round ? stride_round : 0;
        if (body_.grounded && world_.ticks % 5 == 0) {
            if (section().form == Form::rail) {
                tick_.burst("sparks", feet(), body_.velocity() * 45);
            } else if (section().form == Form::water) {
                tick_.burst("spray", feet(), body_.velocity() * 42);
            } else if (runner_.skidding || runner_.act == Act::wind) {
                tick_.burst("dust", feet() - body_.forward * 0.5F, body_.forward * -4);
            }
        }
    }

    const Tick& tick_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Feedback& feedback_ = tick_.feedback;
    const Course& course_ = rules_.course(world_);
    Runner& runner_ = world_.runner;
    Walker& body_ = runner_.body;
};

} // namespace

Runner runner_at(const Course& course, const Rules& rules, float place) {
    const Road& road = course.roads.front();
    const Pose pose = road.surface(place);
    return {.body = {.position = pose * Vec3{0, rules.shape.ride, 0},
                     .up = pose.rotation.up,
                     .forward = pose.rotation.forward,
                     .grounded = true,
                     .tag = static_cast<std::uint32_t>(road.span_at(place))},
            .spot = {0, place},
            .shown = pose.rotation};
}

void move_runner(const Tick& tick, const Input& input) {
    Running(tick).move_by(input);
}

} // namespace halfspace::loop
