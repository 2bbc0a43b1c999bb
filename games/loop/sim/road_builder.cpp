#include "loop/sim/road_builder.hpp"

#include "content/error.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// Metres between control points.
constexpr float usual_spacing = 4;
constexpr float stunt_spacing = 2;
// For each metre along: how much half the width may change in metres, and the curl in degrees.
constexpr float width_taper = 0.3F;
constexpr float curl_taper = 2.5F;
constexpr float pipe_curl = 68;
// A path takes hold this many sections before anything that must be entered in the middle.
constexpr std::size_t lead_in = 7;
// By Form, and for whatever is seen from the side.
constexpr std::array<float, 9> usual_widths{13, 11, 40, 24, 6, 7, 13, 26, 11};
constexpr float side_on_width = 6;
constexpr float planet_width = 11;
// So many sections at the end of a ramp are its lip.
constexpr int lip_sections = 2;

int steps_in(float length, float spacing) {
    return std::max(round_to_int(length / spacing), 1);
}

Section read_style(const Toml& piece) {
    Section style;
    style.form = piece["form"].choice_or(Form::road, {"road", "bridge", "field", "pipe", "chute",
                                                      "rail", "gap", "water", "crumbling"});
    if (piece["loop"].present() || piece["corkscrew"].present()) {
        style.stunt = piece["loop"].present() ? Stunt::loop : Stunt::corkscrew;
    } else if (piece["planet"].present()) {
        style.stunt = Stunt::planet;
    }
    style.side_on = piece["side"].flag_or(style.stunt == Stunt::loop || style.form == Form::chute);
    if (style.form == Form::chute) {
        style.path = Path::walls;
    } else if (style.side_on || style.stunt != Stunt::none || style.form == Form::rail) {
        style.path = Path::spline;
    }
    const float usual = style.side_on || style.stunt != Stunt::none
                            ? side_on_width
                            : usual_widths[static_cast<std::size_t>(style.form)];
    style.half_width =
        piece["width"].number_or(style.stunt == Stunt::planet ? planet_width : usual, 3, 80) / 2;
    style.wind = piece["wind"].vec2_or({}, -0.5F, 0.5F) * (1.F / 16);
    style.lift = piece["lift"].number_or(0, 0, 30);
    style.curl = style.form == Form::pipe ? pipe_curl : 0;
    return style;
}

} // namespace

const Landmark& find_landmark(const Landmarks& landmarks, const Toml& name) {
    const auto found = landmarks.find(name.name());
    if (found == landmarks.end()) {
        name.fail("no piece is named " + in_quotes(name.text()) +
                  suggestion(name.text(), keys_of(landmarks)));
    }
    return found->second;
}

RoadBuilder::RoadBuilder(Station start) : station_(start), points_{start.position}, sections_(1) {}

// Ends a span, in the style of the piece being laid, at a new control point.
void RoadBuilder::add(Vec3 point, Vec3 up, Vec3 hub) {
    style_.hub = hub;
    style_.pose = sections_.back().pose;
    sections_.back() = style_;
    style_.pose.rotation.up = up;
    sections_.push_back(style_);
    points_.push_back(point);
}

void RoadBuilder::lay(const Toml& piece, const Landmarks& landmarks) {
    style_ = read_style(piece);
    if (roll_ != 0 && !piece["run"].present()) {
        piece.fail("only a run can follow a wall or a ceiling: end that with roll = 0");
    }
    if (style_.stunt == Stunt::planet) {
        lay_planet(piece);
    } else if (style_.stunt == Stunt::loop) {
        lay_loop(piece);
    } else if (style_.stunt == Stunt::corkscrew) {
        lay_corkscrew(piece);
    } else if (piece["to"].present()) {
        lay_join(piece, landmarks);
    } else if (piece["spline"].present()) {
        std::vector<Vec3> controls{station_.position};
        for (const Toml& point : piece["spline"].items(1, 32)) {
            controls.push_back(station_.moved(point.vec3(-500, 500)).position);
        }
        lay_curve(std::move(controls));
    } else {
        lay_run(piece);
    }
    if (points_.size() > max_sections) {
        piece.fail("the road is too long: it may have " + std::to_string(max_sections) +
                   " sections, of up to 4 metres");
    }
}

void RoadBuilder::lay_run(const Toml& piece) {
    const float length = piece["run"].number(4, 1000);
    const float turn = piece["turn"].number_or(0, -360, 360);
    const float rise = piece["rise"].number_or(0, -100, 100);
    const float ramp = piece["ramp"].number_or(0, 0, 20);
    const float first_roll = roll_;
    roll_ = piece["roll"].number_or(roll_, -180, 180);
    style_.twisting = roll_ != first_roll;
    style_.rolled = roll_ != 0 || style_.twisting;
    if (style_.rolled) {
        style_.path = style_.twisting || style_.side_on ? Path::spline : Path::lanes;
    }
    const bool leans = style_.form != Form::field && style_.path == Path::free;
    const float bank = piece["bank"].number_or(leans ? clamp(16 * turn / length, -18, 18) : 0, //
                                               -60, 60);
    const int steps = steps_in(length, style_.twisting ? stunt_spacing : usual_spacing);
    const Station start = station_;
    for (int i = 1; i <= steps; ++i) {
        const float t = to_float(i) / to_float(steps);
        station_.yaw = start.yaw + turn * (t - 0.5F / to_float(steps));
        station_ = station_.moved({0, 0, length / to_float(steps)});
        station_.position.y = start.position.y + rise * smooth_step(t) + ramp * t * t;
        float lean = bank * smooth_step(3 * std::min(t, 1 - t));
        if (style_.rolled) {
            lean += mix(first_roll, roll_, smooth_step(t));
        }
        style_.lip = i > steps - lip_sections ? 2 * ramp / length : 0;
        add(station_.position, rotation({.yaw = station_.yaw, .roll = lean}).up);
    }
    station_.yaw = start.yaw + turn;
}

// It comes down beside where it went up, on the side away from the camera.
void RoadBuilder::lay_loop(const Toml& piece) {
    const float radius = piece["loop"].number(5, 40);
    const float aside = 2 * style_.half_width + 1.5F;
    const Rotation axes = rotation({.yaw = station_.yaw});
    const int steps = steps_in(2 * pi * radius, stunt_spacing);
    for (int i = 1; i <= steps; ++i) {
        const float t = to_float(i) / to_float(steps);
        const Vec3 inward = axes * Vec3{0, cos_deg(360 * t), -sin_deg(360 * t)};
        const Vec3 hub = station_.moved({aside * smooth_step(t), radius, 0}).position;
        add(hub - inward * radius, inward, hub);
    }
    station_ = station_.moved({aside, 0, 0});
}

// A loop turned inside out: over the top of a ball, round it, and off its top again.
void RoadBuilder::lay_planet(const Toml& piece) {
    const float radius = piece["planet"].number(16, 60);
    if (station_.position.y < 2 * radius + 12) {
        piece.fail("reaches the sea: a planet hangs twice its radius below the road, and needs 12 "
                   "metres more");
    }
    const float aside = 2 * style_.half_width + 0.5F;
    const Rotation axes = rotation({.yaw = station_.yaw});
    const int steps = steps_in(2 * pi * radius, stunt_spacing);
    style_.path = Path::lanes;
    for (int i = 1; i <= steps; ++i) {
        const float t = to_float(i) / to_float(steps);
        const Vec3 outward = axes * Vec3{0, cos_deg(360 * t), sin_deg(360 * t)};
        add(station_.moved({aside * smooth_step(t), -radius, 0}).position + outward * radius,
            outward, station_.moved({aside / 2, -radius, 0}).position);
    }
    station_ = station_.moved({aside, 0, 0});
}

void RoadBuilder::lay_corkscrew(const Toml& piece) {
    const float length = piece["corkscrew"].number(40, 400);
    const float radius = piece["radius"].number_or(5, 3, 20);
    const float turns = to_float(piece["turns"].integer_or(1, -3, 3));
    const Rotation axes = rotation({.yaw = station_.yaw});
    const int steps = steps_in(length, stunt_spacing);
    for (int i = 1; i <= steps; ++i) {
        const float t = to_float(i) / to_float(steps);
        const float angle = 360 * turns * smooth_step(t);
        const Vec3 inward = axes * Vec3{-sin_deg(angle), cos_deg(angle), 0};
        const Vec3 hub = station_.moved({0, radius, length * t}).position;
        add(hub - inward * radius, inward, hub);
    }
    station_ = station_.moved({0, 0, length});
}

void RoadBuilder::lay_curve(std::vector<Vec3> controls) {
    const BSpline curve(std::move(controls));
    for (const Vec3 point : curve.divided(steps_in(curve.length(), usual_spacing))) {
        add(point, skyward);
    }
    station_ = {points_.back(), attitude_towards(curve.tangent(curve.end())).yaw};
}

// A curve that leaves along the present heading and arrives along a landmark's.
void RoadBuilder::lay_join(const Toml& piece, const Landmarks& landmarks) {
    const Station end =
        find_landmark(landmarks, piece["to"]).station.moved(piece["offset"].vec3_or({}, -500, 500));
    const float apart = length(end.position - station_.position);
    if (apart > 2000) {
        piece["to"].fail("is more than 2000 metres away");
    }
    lay_curve({station_.position, station_.moved({0, 0, apart / 4}).position,
               end.moved({0, 0, -apart / 4}).position, end.position});
}

// What is wide or curled narrows and flattens in time to meet what is not.
void RoadBuilder::taper() {
    for (std::size_t i = sections_.size() - 1; i > 0; --i) {
        sections_[i].half_width = std::min(sections_[i].half_width, sections_[i - 1].half_width);
        sections_[i].curl = std::min(sections_[i].curl, sections_[i - 1].curl);
    }
    const auto limit = [](Section& section, const Section& neighbour) {
        const float apart = std::abs(section.distance - neighbour.distance);
        section.half_width =
            std::min(section.half_width, neighbour.half_width + apart * width_taper);
        section.curl = std::min(section.curl, neighbour.curl + apart * curl_taper);
    };
    for (std::size_t i = 1; i < sections_.size(); ++i) {
        limit(sections_[i], sections_[i - 1]);
    }
    for (std::size_t i = sections_.size() - 1; i > 0; --i) {
        limit(sections_[i - 1], sections_[i]);
    }
}

// Gives each section its foot, and each narrow entrance its lead-in.
void RoadBuilder::link_stunts() {
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        std::size_t before = i;
        std::size_t after = i;
        while (before > 0 && sections_[before].stunt != Stunt::none) {
            --before;
        }
        while (after + 1 < sections_.size() && sections_[after].stunt != Stunt::none) {
            ++after;
        }
        // Whoever falls a little past the top is still over the way in.
        sections_[i].foot = 2 * (i - before) < 3 * (after - i) ? before : after;

        const Section& here = sections_[i];
        const bool narrow = here.form == Form::rail || here.twisting || here.stunt != Stunt::none;
        for (std::size_t back = 1; narrow && back <= std::min(i, lead_in); ++back) {
            Path& path = sections_[i - back].path;
            path = path == Path::free ? Path::spline : path;
        }
    }
}

Road RoadBuilder::finish() {
    BSpline spline(points_);
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        Pose& pose = sections_[i].pose;
        pose = {spline.at(to_float(i)), axes_along(spline.tangent(to_float(i)), pose.rotation.up)};
        if (i > 0) {
            const Section& last = sections_[i - 1];
            sections_[i].distance = last.distance + length(pose.position - last.pose.position);
        }
    }
    taper();
    link_stunts();
    sections_.shrink_to_fit();
    return {std::move(spline), std::move(sections_)};
}

} // namespace halfspace::loop
