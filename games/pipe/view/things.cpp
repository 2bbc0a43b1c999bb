// Hazards and pickups. Hazards are built here at the very sizes that the rules give them; a mine or
// a car is a model, scaled to its width.
#include "draw/shapes.hpp"
#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// A hazard goes this far into the wall, so that no gap shows where the wall curves away.
constexpr float footing = 0.45F;

// A share of a hazard's height, and the shade of the ramp that it has up to there.
struct Band {
    float top;
    int shade;
};
constexpr std::array<Band, 5> cone_bands{{{0.1F, 1}, {0.34F, 2}, {0.48F, 5}, {0.78F, 2}, {1, 5}}};
constexpr std::array<Band, 5> post_bands{{{0.12F, 1}, {0.66F, 2}, {0.76F, 5}, {0.9F, 2}, {1, 5}}};
constexpr std::array<Band, 2> far_bands{{{0.75F, 2}, {1, 4}}};
constexpr std::array<Band, 1> beam_bands{{{1, 3}}};

// By how much a mark must stand out from a face for the depth test to tell them apart.
float proudness(float ahead) {
    return 0.02F + std::max(ahead, 0.F) / 500;
}

// Blocks in neighbouring lanes overlap in a corner of the pipe, where their marks would mingle. So
// every other lane is drawn a little further off.
Distance stagger(const Thing& thing, const Kind& kind, float ahead) {
    const bool odd = floor_to_int((thing.angle + 360.5F) * lanes / 360) % 2 == 1;
    return kind.form == Form::cube && odd ? to_distance(3 * proudness(ahead)) : 0;
}

// Where a thing is seen. A car is nearer than the place where the craft will meet it.
Distance seen_place(const Frame& frame, const Thing& thing) {
    const float closing = frame.rules.patterns.kinds[thing.kind].closing;
    return thing.distance - to_distance(frame.tube.ahead(thing.distance) * (1 - closing));
}

float pixels_between(Vec2 a, Vec2 b) {
    return length(Vec3{a.x - b.x, a.y - b.y, 0});
}

// A hazard in the picture, roughly: all within `radius` pixels of the line from its foot to its
// tip.
struct Silhouette {
    Vec2 foot;
    Vec2 tip;
    float radius = 0;
    float ahead = 0;
    // Whether the craft must soon allow for it.
    bool due = false;

    [[nodiscard]] Vec2 at(float share) const { return foot + (tip - foot) * share; }

    [[nodiscard]] bool covers(Vec2 point) const {
        const Vec2 axis = tip - foot;
        const float along = (point.x - foot.x) * axis.x + (point.y - foot.y) * axis.y;
        const float share = along / std::max(axis.x * axis.x + axis.y * axis.y, 1.F);
        return pixels_between(point, at(clamp(share, 0, 1))) < radius;
    }
};

// Seconds ahead between which a hazard is due, if it is within so many degrees of the craft.
constexpr Vec2 due_seconds{0.3F, 0.8F};
constexpr float due_degrees = 50;
// As far as the craft can steer in that time.
constexpr float reach_degrees = 90;

void draw_diamond(const Frame& frame, Vec2 middle) {
    for (const auto& [size, color] :
         {std::pair{4.5F, frame.hues.ink[0]}, {2.5F, frame.hues.fire[4]}}) {
        for (const float half : {size, -size}) {
            frame.dashboard.pen(color).triangle(middle - Vec2{half, 0}, middle + Vec2{0, half},
                                                middle + Vec2{half, 0});
        }
    }
}

// Whether the wall of a closed pipe comes between the eye and a point, which is at a place.
bool is_round_bend(const Frame& frame, const Section& section, Vec3 point, Distance place) {
    const Vec3 eye = frame.list.eye();
    const Pose here = frame.tube.slice(frame.world.craft.distance);
    const float behind = dot(here.position - eye, here.rotation.forward);
    const Distance start = frame.world.craft.distance - to_distance(behind);
    const auto blocks = [&](float share) {
        const Distance between = start + to_distance(to_units(place - start) * share);
        const Pose slice = frame.tube.slice(between);
        const Vec3 spoke = slice.rotation.undo(mix(eye, point, share) - slice.position);
        const float girth = frame.tube.shape(between).girth;
        return length({spoke.x, spoke.y, 0}) >
               length(section.seat(atan2_deg(-spoke.x, -spoke.y), girth).position);
    };
    return blocks(0.5F) || blocks(0.75F);
}

// Where patterns overlap, one hazard can hide the next. A diamond then shows where that one is.
void mark_covered(const Frame& frame, std::span<const Silhouette> hazards) {
    for (const Silhouette& hazard : hazards) {
        const auto covered = [&](float share) {
            const Vec2 point = hazard.at(share);
            return std::any_of(hazards.begin(), hazards.end(), [&](const Silhouette& other) {
                return other.ahead < hazard.ahead - 4 && other.covers(point);
            });
        };
        if (hazard.due && covered(0.3F) && covered(0.8F)) {
            draw_diamond(frame, hazard.at(0.5F));
        }
    }
}

class ThingPainter {
public:
    ThingPainter(const Frame& frame, const Thing& thing) : frame_(frame), thing_(thing) {}

    void draw() {
        if (size_ <= 0 || ahead_ < -9) {
            return;
        }
        if (kind_.form == Form::gem || kind_.form == Form::shield) {
            draw_pickup();
        } else if (kind_.form == Form::pad) {
            draw_pad();
        } else if (kind_.form == Form::hole) {
            draw_hole();
        } else if (kind_.form == Form::mine) {
            draw_mine();
        } else if (kind_.form == Form::car) {
            draw_car();
        } else {
            draw_hazard();
        }
    }

    // Nothing unless it is a hazard that stands near enough to hide one that is due.
    [[nodiscard]] std::optional<Silhouette> silhouette() const {
        const float seconds = to_meeting_ / std::max(craft_.speed, 1.F);
        if (!kind_.hazard() || kind_.harmless || kind_.form == Form::hole || craft_.wrecked > 0 ||
            ahead_ < -2.5F || seconds > due_seconds.y) {
            return std::nullopt;
        }
        const std::optional<Vec2> foot = list_.project(at({}));
        const std::optional<Vec2> tip = list_.project(at({0, stance_.height, 0}));
        const std::optional<Vec2> side = list_.project(at({kind_.width / 2, 0, 0}));
        if (!foot || !tip || !side) {
            return std::nullopt;
        }
        const bool due = !smashable_ && seconds > due_seconds.x &&
                         std::abs(wrap_degrees(thing_.angle - craft_.angle)) < due_degrees;
        return Silhouette{*foot, *tip, pixels_between(*side, *foot) + 1, ahead_, due};
    }

    // After the last zone, a bend can hide a hazard that is due. It too gets a diamond.
    void mark_if_round_bend() const {
        const float seconds = to_meeting_ / std::max(craft_.speed, 1.F);
        if (!kind_.hazard() || kind_.harmless || smashable_ || craft_.wrecked > 0 ||
            seconds < due_seconds.x || seconds > due_seconds.y || zone_.section.outside ||
            zone_.trough() || std::abs(wrap_degrees(thing_.angle - craft_.angle)) > reach_degrees) {
            return;
        }
        const Vec3 middle = at({0, 0.4F * stance_.height, 0});
        // The tip of a cone is too thin to be seen alone.
        const Vec3 sighted = kind_.form == Form::cone ? at({0, 0.2F * stance_.height, 0}) : middle;
        if (const std::optional<Vec2> dot = list_.project(middle);
            dot && is_round_bend(frame_, zone_.section, sighted, place_)) {
            draw_diamond(frame_, *dot);
        }
    }

private:
    // What a pursuer lays unfolds behind it, and traffic joins the pipe where its zone begins.
    [[nodiscard]] float grown() const {
        const World& world = frame_.world;
        if (kind_.form == Form::car) {
            const Leg& leg = world.track.legs[world.track.leg_at(ring_at(thing_.distance))];
            return clamp(to_units(place_ - leg.first_ring * ring_span) / 30, 0, 1);
        }
        return world.pursuer.fights() && kind_.hazard()
                   ? clamp((world.pursuer.gap - ahead_) / 5,
                           craft_.overdrive.ticks > 0 ||
                                   world.pursuer.phase != Pursuer::Phase::laying
                               ? 1
                               : 0.1F,
                           1)
                   : 1;
    }

    [[nodiscard]] Decal decal() const { return {frame_, place_, stance_.angle}; }
    [[nodiscard]] Vec3 at(Vec3 point) const { return pose_ * (point * size_); }

    // Shades above the ramp's end are its brightest, and take no light.
    [[nodiscard]] Color paint(int shade, float light) const {
        const float place = clamp(to_float(shade) + light, 0, 3.999F);
        const auto below = static_cast<std::size_t>(floor_to_int(place));
        // A hazard stands out of the haze sooner than the wall does.
        return mix_colors(mix_colors(ramp_[below], ramp_[below + 1], place - to_float(below)),
                          frame_.fog.color, haze_ * haze_);
    }

    void face(const std::array<Vec3, 4>& corners, Color color) {
        if (passed_) {
            list_.quad(Layer::veil, corners, with_alpha(color, (ahead_ + 4.5F) / 3));
        } else if (sweeps_past_) {
            list_.quad(Layer::veil, corners, with_alpha(color, 0.55F));
        } else {
            list_.quad(Layer::solid, corners, color);
        }
    }

    [[nodiscard]] bool faces_eye(Vec3 a, Vec3 b, Vec3 c) const {
        return dot(cross(b - a, c - a), list_.sight(a)) < 0;
    }

    void draw_hazard() {
        if (ahead_ < (craft_.wrecked > 0 ? -6 : -4.5F)) {
            return;
        }
        const bool beam = stance_.height > 8 * kind_.width;
        if (kind_.form == Form::cube) {
            draw_cube();
        } else if (beam) {
            draw_round(beam_bands);
            draw_beam_glow();
        } else if (!close_) {
            draw_round(far_bands);
        } else {
            draw_round(kind_.form == Form::cone ? cone_bands : post_bands);
        }
        if (close_ && ahead_ > 0 && !list_.low_detail() && kind_.form != Form::cube) {
            const float strength = std::min({ahead_ / 10, (80 - ahead_) / 30, 0.8F});
            decal().pool({kind_.width / 2 + 1.2F, kind_.depth / 2 + 4},
                         with_alpha(ramp_[2], strength));
        }
    }

    void draw_round(std::span<const Band> bands) {
        const int facets = close_ && !list_.low_detail() ? 10 : 6;
        const float taper = kind_.form == Form::cone ? 1 : 0;
        const auto rim = [&](Vec3 spoke, float share) {
            const float height = share > 0 ? stance_.height * share : -footing;
            return at(spoke * (kind_.width / 2 * (1 - taper * share)) + Vec3{0, height, 0});
        };
        const Vec3 tip = at({0, stance_.height, 0});
        const bool cap = taper == 0 && dot(pose_.rotation.up, list_.sight(tip)) < 0;
        Vec3 from{1, 0, 0};
        for (int i = 1; i <= facets; ++i) {
            const float angle = to_float(360 * i / facets);
            const Vec3 to{cos_deg(angle), 0, -sin_deg(angle)};
            if (faces_eye(rim(from, 0), rim(to, 0), rim(from, 1))) {
                const float light = dot(from + to, {0.42F, 0, -0.3F}) - 0.3F;
                float below = 0;
                for (const Band& band : bands) {
                    face({rim(from, below), rim(to, below), rim(to, band.top), rim(from, band.top)},
                         paint(band.shade, light));
                    below = band.top;
                }
            }
            if (cap) {
                face({rim(from, 1), rim(to, 1), tip, tip}, paint(3, 0.3F));
            }
            from = to;
        }
    }

    void draw_beam_glow() {
        const Vec3 foot = at({});
        const Vec3 tip = at({0, stance_.height, 0});
        const float strength = clamp(ahead_ / 12, 0, 1) * (1 - haze_);
        const Color bright = with_alpha(ramp_[3], strength);
        const Color dark = with_alpha(ramp_[2], 0);
        const Vec3 nearer = pose_.rotation.forward * (-kind_.width / 2);
        for (const float side : {-1.F, 1.F}) {
            const Vec3 aside = pose_.rotation.left * (side * 1.3F * kind_.width);
            list_.quad(Layer::glow, {vertex(foot + nearer, bright), vertex(foot + aside, dark),
                                     vertex(tip + aside, dark), vertex(tip + nearer, bright)});
        }
    }

    void draw_cube() {
        const float x = kind_.width / 2;
        const float z = kind_.depth / 2;
        const float y = stance_.height;
        const auto side = [&](const std::array<Vec3, 4>& points, Color color) {
            const std::array corners{at(points[0]), at(points[1]), at(points[2]), at(points[3])};
            if (faces_eye(corners[0], corners[1], corners[2])) {
                face(corners, color);
            }
        };
        const float base = -footing;
        side({{{x, y, -z}, {-x, y, -z}, {-x, y, z}, {x, y, z}}}, paint(3, 0));
        side({{{x, base, z}, {x, base, -z}, {x, y, -z}, {x, y, z}}}, paint(1, 0.4F));
        side({{{-x, base, -z}, {-x, base, z}, {-x, y, z}, {-x, y, -z}}}, paint(1, -0.2F));
        side({{{x, base, -z}, {-x, base, -z}, {-x, y, -z}, {x, y, -z}}}, paint(2, 0));
        side({{{-x, base, z}, {x, base, z}, {x, y, z}, {-x, y, z}}}, paint(1, 0));
        draw_markings();
        // A rotor's blade hangs from the axis by a spoke, which is out of reach and hides little.
        if (const float hub = length(seat_.position);
            kind_.motion == Motion::turn && hub > y && !zone_.section.outside) {
            const Vec3 axis = seat_.rotation.undo(-seat_.position);
            const Vec3 half{0.2F, 0, 0};
            side({{{0.45F, y, 0}, {-0.45F, y, 0}, axis - half, axis + half}}, paint(3, 0));
        }
    }

    // Chevrons on a cube's front: upwards on one that can be jumped, else the way that it moves.
    void draw_markings() {
        const float x = kind_.width / 2 - 0.25F;
        const float y = stance_.height;
        const float proud = proudness(ahead_);
        const auto mark = [&](const std::array<Vec2, 4>& points, float layer, Color color) {
            std::array<Vec3, 4> corners;
            std::transform(points.begin(), points.end(), corners.begin(), [&](Vec2 point) {
                return at({-point.x, point.y, -kind_.depth / 2 - proud * layer});
            });
            face(corners, color);
        };
        const Color bright = paint(5, 0);
        if (y < frame_.rules.craft.jump_height) {
            mark({{{-x, 0}, {0, 0.55F * y}, {0, 0.95F * y}, {-x, 0.4F * y}}}, 1, bright);
            mark({{{0, 0.55F * y}, {x, 0}, {x, 0.4F * y}, {0, 0.95F * y}}}, 1, bright);
            return;
        }
        const float top = y - 0.25F;
        mark({{{-x, 0.3F}, {x, 0.3F}, {x, top}, {-x, top}}}, 1, paint(close_ ? 0 : 1, 0.35F));
        const bool rightwards = ((kind_.amount > 0) != thing_.mirrored) != zone_.section.outside;
        const int count = std::clamp(round_to_int(y / kind_.width), 1, 4);
        const float pitch = (top - 0.3F) / to_float(count);
        for (int i = 0; i < count; ++i) {
            const float middle = 0.3F + pitch * (to_float(i) + 0.5F);
            const float w = 0.75F * x;
            const float h = 0.38F * pitch;
            if (kind_.motion == Motion::still) {
                const float t = 0.4F * w;
                mark(
                    {{{-w, middle - h}, {t - w, middle - h}, {w, middle + h}, {w - t, middle + h}}},
                    2, bright);
                mark(
                    {{{w - t, middle - h}, {w, middle - h}, {t - w, middle + h}, {-w, middle + h}}},
                    2, bright);
            } else {
                const float point = rightwards ? w : -w;
                const float rise = rightwards ? h : -h;
                mark({{{point, middle},
                       {-point, middle + rise},
                       {-0.4F * point, middle},
                       {point, middle}}},
                     2, bright);
                mark({{{point, middle},
                       {-0.4F * point, middle},
                       {-point, middle - rise},
                       {point, middle}}},
                     2, bright);
            }
        }
    }

    [[nodiscard]] Finish finish(float length) const {
        const float opacity = passed_ ? clamp((ahead_ + 6.5F + length / 4) / 6, 0, 0.8F) : 1;
        return smashable_ ? Finish{0.62F, ramp_[3], opacity}
                          : Finish{haze_ * haze_, frame_.fog.color, opacity};
    }

    void draw_mine() {
        const float radius = kind_.width / 2;
        const float spin = to_float(frame_.world.ticks % 120) * 3 + thing_.angle;
        const Pose pose = pose_ * Pose{{0, stance_.height - radius, 0}, rotation({.roll = spin})};
        art_.mine.draw(list_, pose, {.scale = radius * size_, .finish = finish(0)});
        // Its glow is what first shows over the curve of the wall.
        if (ahead_ > (list_.low_detail() ? 30.F : 4.F)) {
            draw_glow(
                list_, pose.position, 2.1F * radius * size_,
                with_alpha(ramp_[2], (0.4F + 0.4F * frame_.pulse) * std::min(ahead_ / 25, 1.F)));
        }
    }

    void draw_car() {
        const Mesh& mesh = kind_.depth > 2.5F * kind_.width ? art_.truck : art_.car;
        const float width = std::max(mesh.bounds().high.x - mesh.bounds().low.x, 0.1F);
        const float next = stance(thing_, kind_, to_meeting_ - 4).angle;
        const float swerve = clamp(wrap_degrees(next - stance_.angle), -4, 4);
        mesh.draw(list_, pose_ * Pose{{}, rotation({.yaw = -2 * swerve})},
                  {.scale = size_ * kind_.width / width, .finish = finish(kind_.depth)});
        const float tail = -kind_.depth / 2;
        if (ahead_ < 3 - tail) {
            return;
        }
        // One that is going to change lanes signals it.
        const float to_go = wrap_degrees(thing_.angle - stance_.angle);
        if (std::abs(to_go) > 2 && frame_.blink(16)) {
            const float side = to_go > 0 ? -1 : 1;
            draw_glow(list_, at({side * 0.7F * kind_.width, 1.3F, tail - 0.3F}), 2, ramp_[4]);
        }
        // Its draft shows as two trails, which the craft rides between.
        if (const std::optional<DraftRules>& draft = frame_.rules.draft; draft && close_) {
            const float reach = std::min(0.6F * draft->reach, ahead_ + tail + 2);
            for (const float side : {-0.38F, 0.38F}) {
                draw_streak(list_, Layer::glow, at({side * kind_.width, 0.7F, tail}),
                            at({side * kind_.width, 0.7F, tail - reach}), 0.22F,
                            with_alpha(art_.hues.sky[3], 0.7F));
            }
        }
    }

    // A flat mark is hard to see from afar, so light stands over its far edge.
    void draw_curtain(float height, Color foot, Color top) {
        const float x = kind_.width / 2 * size_;
        const float z = kind_.depth / 2;
        const Color dark = with_alpha(top, 0);
        list_.quad(Layer::glow,
                   {vertex(at({x, 0, z}), foot), vertex(at({-x, 0, z}), foot),
                    vertex(at({-x, height, z}), dark), vertex(at({x, height, z}), dark)});
    }

    // A pit with fire at the bottom.
    void draw_hole() {
        const Decal pit = decal();
        const float x = kind_.width / 2 * size_;
        const float z = kind_.depth / 2;
        constexpr std::array<std::pair<float, int>, 6> strata{
            {{-0.86F, 5}, {0.05F, -1}, {0.35F, 0}, {0.62F, 1}, {0.84F, 2}, {1, 5}}};
        const float lift = proudness(ahead_) + (frame_.coarse(ahead_ + z) ? 0.3F : 0);
        const auto point = [&](float across, float along) {
            return pit.point({across, along * z}) + pose_.rotation.up * lift;
        };
        float from = -1;
        for (const auto& [to, shade] : strata) {
            const Color color = shade < 0 ? frame_.hues.ink[0] : paint(shade, 0);
            for (const Vec2 span : {Vec2{-x, 0}, Vec2{0, x}}) {
                list_.quad(Layer::solid,
                           {point(span.x, from), point(span.y, from), point(span.y, to),
                            point(span.x, to)},
                           color);
            }
            from = to;
        }
        const float strength = clamp((ahead_ - 10) / 16, 0, 1) * (1 - haze_);
        if (strength > 0) {
            draw_curtain(2.6F, with_alpha(ramp_[3], strength), ramp_[2]);
        }
    }

    void draw_pickup() {
        if (ahead_ < -3) {
            return;
        }
        const bool gem = kind_.form == Form::gem;
        const float phase = to_float(frame_.world.ticks % 360) * 4 + ahead_ * 3;
        const Pose pose = pose_ * Pose{{0, (gem ? 1.2F : 1.8F) + 0.15F * sin_deg(phase), 0},
                                       rotation({.yaw = phase})};
        const Mesh& mesh = gem ? art_.gem : art_.shield;
        const float scale = size_ * clamp((ahead_ + 3) / 3, 0, 1);
        mesh.draw(list_, pose, {.scale = scale, .finish = {haze_ * haze_, frame_.fog.color}});
        // Pickups are the colour of one zone's wall, so a dark line sets them off.
        if (close_ && scale >= 1 && (!list_.low_detail() || ahead_ < 30)) {
            mesh.outline(list_, pose, 0.05F + ahead_ / 400);
        }
        if (ahead_ > 3 && (!gem || (close_ && !list_.low_detail()))) {
            const float strength =
                std::min({(ahead_ - 3) / 10, 1 - haze_, gem ? (80 - ahead_) / 30 : 1, 0.6F});
            draw_glow(list_, pose.position, gem ? 1.7F : 4,
                      with_alpha(art_.pickup.color(3), strength));
        }
    }

    void draw_pad() {
        const Decal pad = decal();
        const float x = kind_.width / 2 * size_;
        const float z = kind_.depth / 2;
        const auto beat =
            frame_.view.reduce_flashing ? 0 : static_cast<int>(frame_.world.ticks / 5 % 3);
        for (int i = 0; i < 3; ++i) {
            const float tail = mix(-z, z, to_float(i) / 3.6F);
            const float thick = 0.42F * z;
            const float nose = tail + 0.45F * z;
            const Color color = frame_.fog.apply(i == beat ? white : art_.pickup.color(4), ahead_);
            pad.quad(Layer::solid, {{{-x, tail}, {0, nose}, {0, nose + thick}, {-x, tail + thick}}},
                     color);
            pad.quad(Layer::solid, {{{0, nose}, {x, tail}, {x, tail + thick}, {0, nose + thick}}},
                     color);
        }
        const float strength = clamp(ahead_ / 14, 0, 1) * (1 - haze_);
        draw_curtain(3, with_alpha(art_.pickup.color(3), strength), art_.pickup.color(3));
    }

    const Frame& frame_;
    const Thing& thing_;
    DrawList& list_ = frame_.list;
    const Art& art_ = frame_.art;
    const Tube& tube_ = frame_.tube;
    const Craft& craft_ = frame_.world.craft;
    const Kind& kind_ = frame_.rules.patterns.kinds[thing_.kind];
    const Zone& zone_ = frame_.rules.zones[thing_.zone];
    Distance place_ = seen_place(frame_, thing_);
    float ahead_ = tube_.ahead(place_);
    // Units until the craft meets it. For a car, that is more.
    float to_meeting_ = tube_.ahead(thing_.distance);
    float haze_ = frame_.fog.amount(ahead_);
    Stance stance_ = stance(thing_, kind_, to_meeting_);
    // In its slice of the pipe, and in the world.
    Pose seat_ = zone_.section.seat(stance_.angle, tube_.shape(place_).girth);
    Pose pose_ = tube_.slice(place_ + stagger(thing_, kind_, ahead_)) *
                 Pose{tube_.to_branch(place_, thing_.angle < 0 ? -1 : 1)} * seat_;
    float size_ = frame_.emerged(1.1F * ahead_) * grown();
    bool close_ = ahead_ < (list_.low_detail() ? 45.F : 80.F);
    // Whether overdrive will still be on when the craft gets to a hazard that it can smash.
    bool smashable_ = kind_.light &&
                      to_float(craft_.overdrive.ticks - 15) * tick_seconds * craft_.speed >
                          std::max(to_meeting_, 0.F);
    // What the craft has passed must not hide it.
    bool passed_ = ahead_ < -2.5F && craft_.wrecked == 0;
    const Hues::Shades& ramp_ = kind_.motion == Motion::sink ? art_.hues.sky
                                : smashable_                 ? art_.violet
                                                             : art_.hues.fire;
    // A near blade that can no longer be hit would hide the next row as it goes by.
    bool sweeps_past_ = kind_.form == Form::cube && kind_.motion == Motion::turn && ahead_ < 9 &&
                        craft_.wrecked == 0 &&
                        std::abs(wrap_degrees(stance_.angle - craft_.angle)) > 28;
};

} // namespace

void draw_things(const Frame& frame) {
    Few<Silhouette, 96> hazards;
    for (const Thing& thing : frame.world.things) {
        const Distance place = seen_place(frame, thing);
        // Where the haze is whole there is nothing to see, as in the dark.
        if (thing.there() && ring_at(place) < frame.last_ring &&
            frame.fog.amount(frame.tube.ahead(place)) < 1) {
            ThingPainter painter(frame, thing);
            painter.draw();
            if (frame.rules.lap(frame.world.status.level) > 0) {
                painter.mark_if_round_bend();
            }
            if (const auto silhouette = painter.silhouette()) {
                hazards.add(*silhouette);
            }
        }
    }
    mark_covered(frame, hazards.all());
}

} // namespace halfspace::pipe
