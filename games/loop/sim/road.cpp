#include "loop/sim/road.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

constexpr float slab_thickness = 1.1F;
constexpr float rail_half_width = 0.9F;
constexpr float rail_thickness = 0.4F;
constexpr float block_height = 2.5F;

// Above the runner's centre, so that it neither climbs a kerb nor looks over one for walls.
constexpr float kerb_height = 0.95F;
constexpr float chute_height = 1.25F;

// A bend is signed from the second of these distances, in metres, until its end is within the
// first.
constexpr Vec2 bend_notice{14, 56};
// In radians a metre: anything straighter is no bend.
constexpr float least_bend = 0.002F;

bool has_kerbs(const Section& span) {
    const bool open = span.form == Form::bridge || span.form == Form::rail || span.rolled ||
                      span.form == Form::water || span.form == Form::crumbling ||
                      span.stunt != Stunt::none || (span.side_on && span.form == Form::road);
    return !open && span.form != Form::block;
}

// A twisted or bent surface needs narrow strips to be smooth.
std::size_t strips_of(const Section& span) {
    if (span.form == Form::pipe) {
        return Profile::max_strips;
    }
    return span.stunt == Stunt::corkscrew || span.twisting ? 4 : 1;
}

} // namespace

Pose Section::surface(float left) const {
    if (curl < 0.5F) {
        return {pose * Vec3{left, 0, 0}, pose.rotation};
    }
    const float radius = half_width / (curl * pi / 180);
    const float sine = sin_deg(curl * left / half_width);
    const float cosine = cos_deg(curl * left / half_width);
    return pose * Pose{{radius * sine, radius * (1 - cosine), 0},
                       {.left = {cosine, sine, 0}, .up = {-sine, cosine, 0}}};
}

std::size_t Road::span_at(float place) const {
    return static_cast<std::size_t>(floor_to_int(clamp(place, 0, spline.end() - 1)));
}

float Road::distance_at(float place) const {
    const std::size_t span = span_at(place);
    return mix(sections[span].distance, sections[span + 1].distance, place - to_float(span));
}

float Road::place_at(float distance) const {
    const auto after =
        std::partition_point(sections.begin() + 1, sections.end() - 1,
                             [&](const Section& section) { return section.distance <= distance; });
    const float before = (after - 1)->distance;
    return to_float(after - 1 - sections.begin()) +
           clamp((distance - before) / std::max(after->distance - before, 1e-3F), 0, 1);
}

float Road::place_near(Vec3 point) const {
    const auto nearer = [&](const Section& a, const Section& b) {
        return length(a.pose.position - point) < length(b.pose.position - point);
    };
    return to_float(std::min_element(sections.begin(), sections.end(), nearer)->foot);
}

Pose Road::surface(float place, float left) const {
    const std::size_t span = span_at(place);
    const float t = place - to_float(span);
    const Pose from = sections[span].surface(left);
    const Pose to = sections[span + 1].surface(left);
    return {mix(from.position, to.position, t),
            axes_along(mix(from.rotation.forward, to.rotation.forward, t),
                       mix(from.rotation.up, to.rotation.up, t))};
}

int Road::open_bend_ahead(float place) const {
    const float here = distance_at(place);
    for (std::size_t i = span_at(place_at(here + bend_notice.x));
         i + 1 < sections.size() && sections[i].distance < here + bend_notice.y; ++i) {
        const Section& span = sections[i];
        const Section& next = sections[i + 1];
        const float turn = cross(span.pose.rotation.forward, next.pose.rotation.forward).y;
        if (span.has_open_edges() &&
            std::abs(turn) > least_bend * (next.distance - span.distance)) {
            return turn > 0 ? 1 : -1;
        }
    }
    return 0;
}

Profile Road::profile(std::size_t span, std::size_t end) const {
    const Section& style = sections[span];
    const Section& cut = sections[span + end];
    const bool rail = style.form == Form::rail;
    const float half_width = rail ? rail_half_width : cut.half_width;
    const auto beneath = [&](const Pose& at, float left) {
        const Vec3 under = at * Vec3{left, rail ? -rail_thickness : -slab_thickness, 0};
        return style.form == Form::field ? Vec3{under.x, 0, under.z} : under;
    };
    Profile profile{.strips = strips_of(style), .kerbed = has_kerbs(style)};
    for (std::size_t i = 0; i <= profile.strips; ++i) {
        const Pose at = cut.surface(half_width * (1 - 2 * to_float(i) / to_float(profile.strips)));
        profile.top[i] = at * Vec3{0, style.form == Form::block ? block_height : 0, 0};
        profile.bottom[i] = beneath(at, 0);
        if (profile.kerbed && (i == 0 || i == profile.strips)) {
            const float height = style.form == Form::chute ? chute_height : kerb_height;
            const float left = i == 0 ? kerb_width : 0;
            const float right = left - kerb_width;
            profile.kerbs[i == 0 ? 0 : 1] = {at * Vec3{left, height, 0},
                                             at * Vec3{right, height, 0}, beneath(at, right),
                                             beneath(at, left)};
        }
    }
    return profile;
}

bool Road::capped(std::size_t span, std::size_t end) const {
    if (end == 0 ? span == 0 : span + 2 == sections.size()) {
        return true;
    }
    const Section& other = sections[end == 0 ? span - 1 : span + 1];
    return other.form != sections[span].form || has_kerbs(other) != has_kerbs(sections[span]);
}

void Road::add_triangles(std::vector<TaggedTriangle>& triangles, std::uint32_t first_tag) const {
    for (std::size_t span = 0; span + 1 < sections.size(); ++span) {
        if (sections[span].form == Form::gap) {
            continue;
        }
        const auto quad = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
            const std::uint32_t tag = first_tag + static_cast<std::uint32_t>(span);
            triangles.push_back({{a, b, c}, tag});
            triangles.push_back({{a, c, d}, tag});
        };
        // Sweeps four corners along the span, leaving out the sides that lie against a neighbour.
        const auto bar = [&](const std::array<Vec3, 4>& from, const std::array<Vec3, 4>& to,
                             bool left, bool right) {
            const std::array wanted{true, right, true, left};
            for (std::size_t i = 0; i < 4; ++i) {
                if (wanted[i]) {
                    quad(from[i], from[(i + 1) % 4], to[(i + 1) % 4], to[i]);
                }
            }
            if (capped(span, 0)) {
                quad(from[3], from[2], from[1], from[0]);
            }
            if (capped(span, 1)) {
                quad(to[0], to[1], to[2], to[3]);
            }
        };
        const Profile from = profile(span, 0);
        const Profile to = profile(span, 1);
        for (std::size_t i = 0; i < from.strips; ++i) {
            bar({from.top[i], from.top[i + 1], from.bottom[i + 1], from.bottom[i]},
                {to.top[i], to.top[i + 1], to.bottom[i + 1], to.bottom[i]}, i == 0 && !from.kerbed,
                i + 1 == from.strips && !from.kerbed);
        }
        for (std::size_t side = 0; from.kerbed && side < 2; ++side) {
            bar(from.kerbs[side], to.kerbs[side], true, true);
        }
    }
}

std::size_t Road::triangle_count() const {
    std::size_t quads = 0;
    for (std::size_t span = 0; span + 1 < sections.size(); ++span) {
        if (sections[span].form != Form::gap) {
            const std::size_t kerbs = has_kerbs(sections[span]) ? 2 : 0;
            // Each bar has a top and a bottom, and perhaps ends. The outermost have sides too.
            const std::size_t faces = 2U + (capped(span, 0) ? 1 : 0) + (capped(span, 1) ? 1 : 0);
            quads += (strips_of(sections[span]) + kerbs) * faces + 2 + kerbs;
        }
    }
    return 2 * quads;
}

} // namespace halfspace::loop
