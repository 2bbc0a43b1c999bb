// The pipe and what is dealt into it: whole, precise, passable and in sight.
#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/view/frame.hpp"
#include "rig.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

using namespace halfspace;
using namespace halfspace::pipe;
using test::effort;

namespace {

constexpr double radians = 3.14159265358979323846 / 180;

// Where a torus takes a point of its first slice, by the textbook: the point's distance from the
// torus's own axis is kept, and so is its height along that axis.
Vec3 round_torus(const Segment& segment, int rings, Vec3 point) {
    const double radius = segment.rings * 5.0 / (segment.arc * radians);
    const double turn = rings * 5.0 / radius;
    const double x = -std::sin(segment.roll * 15 * radians);
    const double y = -std::cos(segment.roll * 15 * radians);
    const double from_axis = radius - (point.x * x + point.y * y);
    const double moved = from_axis * (1 - std::cos(turn));
    return {static_cast<float>(point.x + x * moved), static_cast<float>(point.y + y * moved),
            static_cast<float>(from_axis * std::sin(turn))};
}

// The farthest that a corner of a ring is from where a segment's torus would put it, going there
// from another ring of that segment.
float torus_error(const Tube& tube, const Segment& segment, int from, int to) {
    float worst = 0;
    for (int corner = 0; corner < sides; ++corner) {
        const Vec3 point = outward(to_float(15 * corner)) * 8;
        const Vec3 expected = tube.ring(from) * round_torus(segment, to - from, point);
        worst = std::max(worst, length(tube.ring(to) * point - expected));
    }
    return worst;
}

// Looks for a way to a place by trying everything: left, right or neither, ten times a second, in
// the real game. It shares nothing with the autopilot, and uses no shield.
bool passable(const World& start, const Rules& rules, Distance goal, bool boosted) {
    struct Branch {
        World world;
        int tried = 0;
    };
    const auto feedback = std::make_unique<Feedback>();
    std::unordered_set<std::int64_t> seen;
    std::vector<Branch> path;
    path.reserve(128);
    path.push_back({start});
    while (!path.empty() && path.back().world.craft.distance < goal) {
        const World& here = path.back().world;
        const int move = path.back().tried++;
        const bool hurdle =
            std::any_of(here.things.begin(), here.things.end(), [&](const Thing& thing) {
                const float ahead = to_units(thing.distance - here.craft.distance);
                return rules.patterns.kinds[thing.kind].hazard() && thing.height < 1.5F &&
                       ahead > 0 && ahead < here.craft.speed / 2;
            });
        if (move >= (hurdle ? 6 : 3)) {
            path.pop_back();
            continue;
        }
        World next = here;
        Input input = Input{}.set(Button::left, move % 3 == 1).set(Button::right, move % 3 == 2);
        for (int tick = 0; tick < 6; ++tick) {
            next.craft.shields = 0;
            next.craft.boost = boosted ? 2 : next.craft.boost;
            run_tick({next, rules, input.set(Button::fire, move >= 3 && tick == 0), *feedback, {}});
        }
        const Craft& craft = next.craft;
        const std::int64_t cell =
            ((craft.distance / 2000 * 80 + floor_to_int((craft.angle + 180) / 5)) * 4 +
             floor_to_int((craft.spin + 150) / 100)) *
                8 +
            (craft.air + 5) / 6;
        if (craft.wrecked == 0 && seen.insert(cell).second) {
            path.push_back({next});
        }
    }
    return !path.empty();
}

// The built-in rules, but with a boost that is as fast as overdrive and smashes nothing.
Rules flat_out_rules() {
    Rules rules = load_rules<Rules>({}, "pipe/rules.toml");
    rules.craft.boost = rules.top_boost();
    return rules;
}

// A level on hard that deals one pattern, and the craft flat out, one breather before it.
std::unique_ptr<World> before_pattern(Rules& rules, int level, std::size_t pattern, float entry) {
    Zone& own = rules.zones[rules.zone_index(level)];
    own.deck = {pattern};
    own.duel.reset();
    auto world = std::make_unique<World>();
    world->status.level = level;
    world->difficulty = Difficulty::hard;
    world->random = {static_cast<std::uint64_t>(entry + 181)};
    begin_run(*world, rules);
    const float speed = rules.speed(level, Difficulty::hard);
    world->craft.distance += to_distance(rules.breather(level) * speed / 2);
    world->craft.speed = speed * rules.craft.boost;
    world->craft.angle = entry * (own.trough() ? (own.lip - lip_margin) / 180 : 1);
    return world;
}

// Whether the pattern that such a world begins with can be got through.
bool pattern_passable(const World& world, const Rules& rules) {
    const int level = world.status.level;
    const Pattern& rows = rules.patterns.all[rules.zone(level).deck[0]];
    const float seconds = rules.breather(level) + to_float(rows.rows.size() - 1) * rows.beat *
                                                      rules.tempo(level, Difficulty::hard);
    const float units = seconds * rules.speed(level, Difficulty::hard) + 15;
    return passable(world, rules, world.craft.distance + to_distance(units), true);
}

// Those that a zone may deal whole.
std::set<std::size_t> patterns_of(const Zone& zone) {
    std::set<std::size_t> all(zone.deck.begin(), zone.deck.end());
    all.insert(zone.opening.begin(), zone.opening.end());
    if (zone.duel) {
        all.insert(zone.duel->wounded.begin(), zone.duel->wounded.end());
    }
    return all;
}

// How many pixels of a small picture a hazard fills, 0.6 s before a boosted craft would touch it.
// The craft is at `angle`. Other things are left out, and the run is put back as it was.
int pixels_in_time(Trial& trial, Canvas& canvas, Thing hazard, float angle, std::size_t camera) {
    const auto kept = std::make_unique<World>(trial.world);
    trial.craft.speed = hazard.pace * trial.rules.top_boost();
    const float lip = trial.rules.zones[hazard.zone].lip;
    trial.craft.angle =
        lip < 180 ? clamp(angle, lip_margin - lip, lip - lip_margin) : wrap_degrees(angle);
    hazard.unlaid = false;
    trial.craft.spin = 0;
    const float touch = footprint(hazard, trial.rules, 1).beside;
    trial.craft.distance = hazard.distance - to_distance(0.6F * trial.craft.speed + touch);
    advance_track(trial.world.track, trial.rules, trial.world.difficulty,
                  ring_at(trial.craft.distance));
    const View view{.camera = camera, .hud = false};
    trial.world.things.count = 0;
    const std::vector<Color> without = trial.picture(canvas, view);
    trial.world.things.slots[trial.world.things.count++] = hazard;
    const int pixels = changed_pixels(without, trial.picture(canvas, view));
    trial.world = *kept;
    return pixels;
}

// The most that the craft can steer in 0.6 s: 150 degrees a second, less 0.09 s of easing.
constexpr float steering_reach = 77;

} // namespace

TEST_CASE("10,000 segments are pieces of tori that meet corner to corner") {
    Trial trial({.seed = 7});
    Track& track = trial.world.track;
    std::set<int> rolls;
    std::set<float> arcs;
    float worst = 0;
    bool abut = true;
    for (int i = 0; i < effort(10'000, 500); ++i) {
        const int joint = track.segments[1].end();
        trial.craft.distance = (joint - 5) * ring_span + i % 4999;
        trial.craft.angle = wrap_degrees(to_float(i * 37));
        advance_track(track, trial.rules, Difficulty::normal, joint - 5);
        const Segment& before = track.segment_at(joint - 1);
        const Segment& after = track.segment_at(joint);
        abut = abut && before.end() == joint && after.first_ring == joint;
        // The joint's ring is the end of one torus and the start of the other.
        const Tube tube(trial.world, trial.rules);
        worst = std::max({worst, torus_error(tube, before, joint - 9, joint),
                          torus_error(tube, after, after.end(), joint)});
        rolls.insert(after.roll);
        arcs.insert(after.arc);
    }
    CHECK(abut);
    CHECK(worst < 2e-4F);
    CHECK(rolls.size() == 24);
    CHECK(static_cast<int>(arcs.size()) > effort(9000, 450));
}

TEST_CASE("the wall that is drawn has no crack, and its texture no seam") {
    Trial trial({.seed = 2}, plain_rules());
    Canvas canvas(320, 240);
    int shared = 0;
    int seams = 0;
    int holes = 0;
    // Through the first three zones, and the changes of shape between them.
    for (int ring = start_ring; ring < 1150; ring += effort(7, 70)) {
        trial.craft.distance = ring * ring_span + 1234;
        trial.craft.angle = wrap_degrees(to_float(ring * 11));
        advance_track(trial.world.track, trial.rules, Difficulty::normal, ring);
        trial.game->render(canvas.list, {.hud = false});
        std::vector<raster::Draw> wall;
        std::map<std::array<float, 3>, Vec2> texels;
        for (const raster::Draw& draw : canvas.list.finish()) {
            if (draw.state.cull == raster::Cull::back) {
                wall.push_back(draw);
            }
            for (const raster::Vertex& corner :
                 draw.state.texture.texels ? draw.vertices : decltype(draw.vertices){}) {
                const Vec2 texel{corner.u - std::floor(corner.u), corner.v - std::floor(corner.v)};
                const auto [known, fresh] = texels.insert({{corner.x, corner.y, corner.z}, texel});
                shared += fresh ? 0 : 1;
                seams += known->second == texel ? 0 : 1;
            }
        }
        // With no backdrop, only the far end may show, and that is one blot and not a line.
        REQUIRE(
            canvas.renderer.render({{canvas.pixels.data(), 320, 240}, true, Canvas::blank}, wall));
        canvas.list.begin(320, 240);
        const Tube tube(trial.world, trial.rules);
        trial.game->render(canvas.list, {.hud = false});
        const Vec2 end = canvas.list.project(tube.ring(tube.last_ring()).position).value_or(Vec2{});
        canvas.list.begin(320, 240);
        for (std::size_t i = 0; i < canvas.pixels.size(); ++i) {
            holes += canvas.pixels[i] == Canvas::blank &&
                     length({to_float(i % 320) - end.x, to_float(i / 320) - end.y, 0}) > 14;
        }
    }
    CHECK(shared > 5000);
    CHECK(seams == 0);
    CHECK(holes == 0);
}

TEST_CASE("after 2 million ticks the pipe is as precise as at the start") {
    // No duel is fought here, so each takes all its time, which must not grow with the laps.
    Assets assets;
    std::string text{assets.text("pipe/rules.toml")};
    const std::string_view growth = "lap_health = 1";
    for (auto at = text.find(growth); at != std::string::npos; at = text.find(growth)) {
        text.replace(at, growth.size(), "lap_health = 0");
    }
    assets.set("pipe/rules.toml", text);
    Trial trial({}, assets);
    double travelled = 0;
    std::size_t max_things = 0;
    for (int tick = 0; tick < effort(2'000'000, 30'000); ++tick) {
        trial.craft.grace = 2;
        trial.world.pursuer.phase = Pursuer::Phase::beaten;
        trial.game->tick({});
        travelled += trial.craft.speed / 60.0;
        max_things = std::max<std::size_t>(max_things, trial.world.things.count);
    }
    CHECK(trial.world.status.level > effort(500, 7));
    // A tick's step is rounded to a thousandth of a unit, and is over half a unit.
    CHECK(static_cast<double>(trial.craft.distance) / 1000 - 100 ==
          Approx(travelled).epsilon(1e-3));
    CHECK(max_things + lanes < trial.world.things.slots.size());
    std::vector<std::uint8_t> bytes;
    trial.game->save(bytes);
    CHECK(trial.game->load(bytes));

    // The same stretch, moved back to the start, has the very same corners.
    const auto early = std::make_unique<World>(trial.world);
    const int shift = early->track.legs[0].first_ring;
    early->craft.distance -= shift * ring_span;
    for (Segment& segment : early->track.segments) {
        segment.first_ring -= shift;
    }
    for (Leg& leg : early->track.legs) {
        leg.first_ring -= shift;
    }
    const Tube late_tube(trial.world, trial.rules);
    const Tube early_tube(*early, trial.rules);
    for (int ring = late_tube.first_ring(); ring < late_tube.last_ring(); ++ring) {
        CHECK(late_tube.corners(1, ring) == early_tube.corners(1, ring - shift));
        CHECK(torus_error(late_tube, trial.world.track.segment_at(ring), ring, ring + 1) < 1e-4F);
    }
}

TEST_CASE("the search for a way through fails where there is none") {
    Trial trial;
    trial.clear();
    for (int lane = 0; lane < 12; ++lane) {
        trial.put('#', 20, wrap_degrees(to_float(30 * lane)));
    }
    const Distance goal = trial.craft.distance + 30'000;
    CHECK_FALSE(passable(trial.world, trial.rules, goal, false));
    // A gap beside the craft can be reached in those 0.4 s, and one overhead cannot.
    for (const std::size_t lane : {6U, 1U}) {
        trial.world.things.slots[lane].gone = true;
        CHECK(passable(trial.world, trial.rules, goal, false) == (lane == 1));
    }
}

TEST_CASE("every pattern is passable from any side, at the top speed and tempo, in overdrive") {
    const Rules original = flat_out_rules();
    Rules rules = original;
    std::set<std::size_t> patterns;
    for (int zone = 1; zone <= zone_count; ++zone) {
        rules.zones[rules.zone_index(zone)].overlays.clear();
        for (const std::size_t pattern : patterns_of(original.zone(zone))) {
            patterns.insert(pattern);
            for (int entry = -180; entry < effort(180, zone == 1 ? -179 : -180); entry += 50) {
                CAPTURE(zone, rules.patterns.all[pattern].name, entry);
                CHECK(pattern_passable(
                    *before_pattern(rules, late_level(zone), pattern, to_float(entry)), rules));
            }
        }
    }
    CHECK(patterns.size() >= 80);
}

TEST_CASE("and so is every pattern under the overlays of every lap, on either way") {
    const Rules original = flat_out_rules();
    Rules rules = original;
    int tried = 0;
    int added = 0;
    // Each lap that a run can start on, the last that adds an overlay, and one far beyond that.
    for (const int lap : {0, 1, 2, 3, 4, 5, 6, 7, 8, 20, 100, 10'000}) {
        for (int zone = 1; zone <= effort(zone_count, 1); ++zone) {
            const Zone& own = original.zone(zone);
            for (const std::size_t pattern : own.deck) {
                for (int run = 0; run < effort(2, 1) && !own.overlays.empty(); ++run) {
                    // A run's first zone is plain, so that is made the way to try.
                    rules.ways[0] = original.way(run == 0 ? Way::rich : Way::calm);
                    const float entry = wrap_degrees(to_float(tried++ * 47));
                    const auto world =
                        before_pattern(rules, zone + lap * zone_count, pattern, entry);
                    CAPTURE(lap, zone, run, rules.patterns.all[pattern].name, entry);
                    CHECK(pattern_passable(*world, rules));
                    added += world->dealer.overlay.count;
                }
            }
        }
    }
    CHECK(added > 12 * tried);
}

TEST_CASE("whole zones are passable as they are dealt") {
    const Rules rules = flat_out_rules();
    const auto world = std::make_unique<World>();
    for (int run = 0; run < effort(5 * zone_count, 1); ++run) {
        const int zone = run % zone_count + 1;
        const bool flat_out = run >= 3 * zone_count;
        const int late = run < 4 * zone_count ? late_level(zone) : zone + 30 * zone_count;
        *world = {.status = {.level = flat_out ? late : zone},
                  .difficulty = static_cast<Difficulty>(std::min(run / zone_count, 2)),
                  .random = {static_cast<std::uint64_t>(run)}};
        begin_run(*world, rules);
        world->track.legs[1].way = run % 2 == 0 ? Way::rich : Way::calm;
        // The search rams nothing, so of a duel it rides half.
        const Leg& leg = world->track.legs[1];
        const int goal = rules.zone(zone).duel ? leg.rings / 2 : leg.end() + 60;
        CAPTURE(run);
        CHECK(passable(*world, rules, goal * ring_span, flat_out));
    }
}

TEST_CASE("each kind of hazard shows 0.6 s ahead round its zone's tightest bend") {
    Trial trial;
    Canvas canvas(320, 240);
    for (int run = 0; run < 3 * zone_count; run += effort(1, 5)) {
        const int lap = std::array{0, 1, 1000}[static_cast<std::size_t>(run / zone_count)];
        const int level = lap * zone_count + run % zone_count + 1;
        trial.game->start({.level = level, .difficulty = Difficulty::hard});
        trial.clear();
        const Zone& zone = trial.rules.zone(level);
        const float haste = trial.rules.speed(level, Difficulty::hard) / zone.speed;
        const bool squeezed = lap > 0 && !zone.trough() && !zone.section.outside;
        const float radius =
            squeezed ? 0.9F * trial.rules.squeezed(trial.rules.squeeze.bend.value_or(Vec2{}), level)
                     : zone.bend.x * haste * haste;
        std::set<char> symbols;
        for (const std::size_t pattern : patterns_of(zone)) {
            for (const auto& row : trial.rules.patterns.all[pattern].rows) {
                for (const std::uint8_t kind : row) {
                    if (kind != Pattern::empty && trial.rules.patterns.kinds[kind].hazard() &&
                        trial.rules.patterns.kinds[kind].motion != Motion::sink) {
                        symbols.insert(trial.rules.patterns.kinds[kind].symbol);
                    }
                }
            }
        }
        for (int roll = 0; roll < effort(4, 1); ++roll) {
            const int bent = zone.trough() ? sides / 4 : roll;
            for (Segment& segment : trial.world.track.segments) {
                segment.roll = bent;
                segment.arc = to_float(segment.rings) * 5 / radius * 180 / pi;
            }
            // The wall that falls away from the eye: the bend's inner one, or outside, its outer.
            const float hidden = to_float(15 * bent + (zone.section.outside ? 180 : 0));
            for (const char symbol : symbols) {
                trial.world.things.count = 0;
                const Thing hazard = trial.put(symbol, 100, wrap_degrees(hidden));
                CAPTURE(level, roll, symbol);
                CHECK(pixels_in_time(trial, canvas, hazard, hidden, 0) >= 4);
            }
        }
    }
}

TEST_CASE("hazards as they are dealt show 0.6 s ahead, from wherever they could be hit") {
    Trial trial;
    // The run smashes its way along, and the flashes of that are kept out of the pictures.
    Trial calm;
    Canvas canvas(320, 240);
    Random random{5};
    int tried = 0;
    for (const Setup& setup : {Setup{.seed = 1}, Setup{2, late_level(1), Difficulty::hard}}) {
        trial.game->start(setup);
        while (trial.world.status.level < setup.level + effort(zone_count, 1)) {
            for (int tick = 0; tick < 25; ++tick) {
                trial.cruise();
            }
            std::vector<Thing> coming;
            for (const Thing& thing : trial.world.things) {
                const Kind& kind = trial.rules.patterns.kinds[thing.kind];
                if (kind.hazard() && kind.motion != Motion::sink && !thing.gone &&
                    thing.distance > trial.craft.distance + 80'000 &&
                    thing.distance < trial.craft.distance + 170'000 &&
                    ring_at(thing.distance) < trial.world.track.legs[1].end()) {
                    coming.push_back(thing);
                }
            }
            if (coming.empty()) {
                continue;
            }
            const Thing hazard =
                coming[static_cast<std::size_t>(random.below(static_cast<int>(coming.size())))];
            // A low bar is part of a ring of them, of which the nearest is what must be seen.
            const float reach = hazard.height < 1.5F ? 15 : steering_reach;
            const float aside = random.between(-reach, reach);
            const auto camera = static_cast<std::size_t>(tried++ % 2);
            CAPTURE(trial.world.status.level, trial.rules.patterns.kinds[hazard.kind].symbol, aside,
                    camera);
            calm.world = trial.world;
            calm.world.pursuer = {};
            calm.craft.overdrive = {};
            CHECK(pixels_in_time(calm, canvas, hazard, hazard.angle + aside, camera) >= 4);
        }
    }
    CHECK(tried > effort(800, 100));
}

TEST_CASE("an idle pilot loses within a minute") {
    Trial trial;
    for (int seed = 0; seed < effort(150, 3); ++seed) {
        trial.game->start({.seed = static_cast<std::uint64_t>(seed),
                           .difficulty = static_cast<Difficulty>(seed % 3)});
        while (!trial.world.status.over && trial.world.ticks < 3600) {
            trial.game->tick({});
        }
        CAPTURE(seed);
        CHECK(trial.world.status.over);
    }
}

TEST_CASE("the seed shuffles, turns and mirrors the patterns") {
    Trial trial;
    std::set<int> patterns;
    std::set<float> turns;
    std::set<bool> mirrors;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        trial.game->start({.seed = seed, .level = 14});
        const Dealer& dealer = trial.world.dealer;
        patterns.insert(dealer.pattern);
        while (dealer.dealt < 2) {
            trial.craft.grace = 20;
            trial.run(10);
        }
        turns.insert(dealer.turn);
        mirrors.insert(dealer.mirrored);
    }
    CHECK(patterns.size() == trial.rules.zone(14).deck.size());
    CHECK(turns.size() > 20);
    CHECK(mirrors.size() == 2);
}
