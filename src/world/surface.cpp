#include "world/surface.hpp"

#include "math/trig.hpp"

#include <algorithm>
#include <array>

namespace halfspace {
namespace {

// In radii: the longest step, and how far from the centre the outer rays start.
constexpr float longest_step = 0.8F;
constexpr float ray_spread = 0.8F;
constexpr int max_steps = 63;
// A wall met at a smaller sine than this from head-on stops a walker without turning it.
constexpr float glancing_sine = 0.35F;

void stand_along(Walker& walker, Vec3 up) {
    walker.forward = normalized(flattened(walker.forward, up), cross(walker.left(), up));
    walker.up = up;
}

} // namespace

float Walker::bearing(Vec3 way) const {
    return atan2_deg(dot(way, left()), dot(way, forward));
}

void Walker::turn(float degrees) {
    const float sine = sin_deg(degrees);
    const float cosine = cos_deg(degrees);
    const auto turned = [&](Vec3 vector) {
        return vector + flattened(vector, up) * (cosine - 1) + cross(up, vector) * sine;
    };
    flight = turned(flight);
    forward = normalized(turned(forward), forward);
}

void Walker::launch(Vec3 new_velocity) {
    // A nose that points at the sky says little about the heading, but the shoulders do.
    const Vec3 heading = std::abs(forward.y) > 0.7F ? cross(left(), skyward) : forward;
    forward = normalized(flattened(heading, skyward), {0, 0, 1});
    up = skyward;
    flight = new_velocity;
    speed = 0;
    grounded = false;
}

std::optional<SurfaceHit> SurfaceController::cast(const Ray& ray) const {
    return or_platform(ray, ground_.cast(ray));
}

// `first` is what the ray finds of the ground.
std::optional<SurfaceHit> SurfaceController::or_platform(const Ray& ray,
                                                         std::optional<SurfaceHit> first) const {
    for (const Platform& platform : platforms_) {
        const auto hit = platform.shape->cast(
            {ray.from - platform.position, ray.direction, first ? first->distance : ray.length});
        if (hit) {
            first = {hit->point + platform.position, hit->normal, hit->distance, platform.tag};
        }
    }
    return first;
}

// Moves a centre and pushes it clear, giving the last push's direction. Both ends of the move are
// a radius from every triangle and less than two apart, so no triangle lies between them.
bool SurfaceController::shift(Vec3& position, Vec3 by, Vec3& push) const {
    Vec3 to = position + by;
    for (int attempt = 0; attempt < 5; ++attempt) {
        const auto touch = ground_.nearest(to, shape_.radius);
        if (!touch) {
            if (length(to - position) > 1.5F * shape_.radius) {
                return false;
            }
            position = to;
            return true;
        }
        push = touch->normal;
        to += push * (shape_.radius * 1.005F - touch->distance);
    }
    return false;
}

// Casts five rays along its down, rides above their mean hit, and leans a share `alignment` of the
// way to their mean normal. False if there is no ground.
bool SurfaceController::settle(Walker& walker, float alignment) const {
    const Vec3 ahead = walker.forward * (shape_.radius * ray_spread);
    const Vec3 aside = walker.left() * (shape_.radius * ray_spread);
    Vec3 normals;
    float heights = 0;
    int hits = 0;
    const auto down_from = [&](Vec3 offset) {
        return Ray{walker.position + offset, -walker.up, shape_.ride + shape_.reach};
    };
    const std::array rays{down_from({}), down_from(ahead), down_from(-ahead), down_from(aside),
                          down_from(-aside)};
    std::array<std::optional<SurfaceHit>, rays.size()> on_ground;
    ground_.cast(rays, on_ground);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto hit = or_platform(rays[i], on_ground[i]);
        if (hit && dot(hit->normal, walker.up) > shape_.bend) {
            walker.tag = hits++ == 0 ? hit->tag : walker.tag;
            normals += hit->normal;
            heights += hit->distance;
        }
    }
    if (hits == 0) {
        return false;
    }
    const float step = shape_.radius * longest_step;
    const float rise = clamp(shape_.ride - heights / to_float(hits), -step, step);
    // Mere rounding errors are left alone, so that what stands still is quite still.
    if (std::abs(rise) > shape_.radius / 500) {
        Vec3 push;
        static_cast<void>(shift(walker.position, walker.up * rise, push));
    }
    if (alignment > 0) {
        stand_along(walker, normalized(mix(walker.up, normalized(normals), alignment), walker.up));
    }
    return true;
}

std::optional<Vec3> SurfaceController::run(Walker& walker, float share) const {
    const float distance = walker.speed * share;
    Vec3 push;
    if (!shift(walker.position, walker.forward * distance, push)) {
        walker.speed = 0;
    }
    std::optional<Vec3> wall;
    if (dot(push, walker.up) <= shape_.bend && dot(push, walker.forward) * distance < 0) {
        const Vec3 along = flattened(walker.forward, normalized(flattened(push, walker.up)));
        const float kept = length(along);
        walker.speed *= kept;
        walker.forward = kept > glancing_sine ? along / kept : walker.forward;
        wall = push;
    }
    // It leans by distance and not by time, so it cannot rock to and fro on a seam.
    if (!settle(walker, std::min(2 * std::abs(distance) / shape_.radius, 1.F))) {
        walker.launch(walker.velocity());
    }
    return wall;
}

std::optional<Vec3> SurfaceController::fly(Walker& walker, float share) const {
    Vec3 push;
    const bool moved = shift(walker.position, walker.flight * share, push);
    const auto floor = cast({walker.position, -skyward, shape_.ride / shape_.landing});
    if (floor && floor->normal.y >= shape_.landing && dot(walker.flight, floor->normal) <= 0 &&
        floor->distance * floor->normal.y <= shape_.ride) {
        Walker landed = walker;
        stand_along(landed, floor->normal);
        // On a small steep face, its own down may miss what the world's down found.
        if (settle(landed, 0)) {
            landed.speed = dot(walker.flight, landed.forward);
            landed.flight = {};
            landed.grounded = true;
            walker = landed;
            return std::nullopt;
        }
    }
    if (dot(walker.flight, push) >= 0) {
        return std::nullopt;
    }
    walker.flight = moved ? flattened(walker.flight, push) : Vec3{};
    return push;
}

std::optional<Vec3> SurfaceController::move(Walker& walker) const {
    for (const Platform& platform : platforms_) {
        if (walker.grounded && walker.tag == platform.tag) {
            Vec3 push;
            static_cast<void>(shift(walker.position, platform.moved, push));
        }
    }
    const float needed = length(walker.velocity()) / (shape_.radius * longest_step);
    const int steps = std::min(floor_to_int(needed) + 1, max_steps);
    const float share = 1 / std::max(to_float(steps), needed);
    std::optional<Vec3> wall;
    for (int step = 0; step < steps; ++step) {
        const std::optional<Vec3> met = walker.grounded ? run(walker, share) : fly(walker, share);
        wall = met ? met : wall;
    }
    return wall;
}

Guide spline_guide(const BSpline& spline, float place, const Walker& walker) {
    return {normalized(spline.tangent(place), walker.forward), spline.at(place) - walker.position};
}

std::optional<Guide> wall_guide(const Bvh& ground, const Walker& walker, float reach) {
    const auto left = ground.cast({walker.position, walker.left(), reach});
    const auto right = ground.cast({walker.position, -walker.left(), reach});
    if (!left || !right) {
        return std::nullopt;
    }
    // Space is right-handed, so this product points back along the path.
    const Vec3 back = cross(left->normal - right->normal, walker.up);
    return Guide{normalized(-back, walker.forward),
                 mix(left->point, right->point, 0.5F) - walker.position};
}

void follow(Walker& walker, const Guide& guide, const Grip& grip) {
    if (dot(walker.forward, guide.heading) < 0) {
        walker.forward = -walker.forward;
        walker.speed = -walker.speed;
    }
    const Vec3 across = normalized(cross(walker.up, guide.heading), walker.left());
    // From far off it closes at a slant, and not head-on.
    const float closing = clamp(dot(guide.offset, across) / grip.look_ahead, -0.5F, 0.5F);
    Vec3 aim = guide.heading;
    if (walker.grounded) {
        aim += across * (walker.speed < 0 ? -closing : closing);
    }
    walker.turn(clamp(walker.bearing(aim), -grip.turn, grip.turn));
    if (!walker.grounded) {
        const float wanted = closing * length(walker.flight);
        walker.flight +=
            across * clamp(wanted - dot(walker.flight, across), -grip.drift, grip.drift);
    }
}

} // namespace halfspace
