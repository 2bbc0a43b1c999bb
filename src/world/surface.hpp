// Running on any surface: slopes, walls, ceilings and loops. A Walker is the thing that runs, and a
// SurfaceController moves it over the triangles of a Bvh. It only moves things: forces, and when a
// surface is too steep to stay on, are for a game to decide. For play in two and a half dimensions,
// follow() steers a Walker along a spline or between two walls.
#pragma once

#include "math/pose.hpp"
#include "math/spline.hpp"
#include "world/bvh.hpp"

namespace halfspace {

/// Something that runs on surfaces and flies between them. Speeds are in units a tick.
struct Walker {
    /// Its centre.
    Vec3 position{};
    /// Of length 1 and at right angles. In the air it is upright.
    Vec3 up{0, 1, 0};
    Vec3 forward{0, 0, 1};
    bool grounded = false;
    /// On the ground: its speed along `forward`, negative when it goes backwards.
    float speed = 0;
    /// In the air: its velocity.
    Vec3 flight{};
    /// The tag of what it stands on, or last stood on.
    std::uint32_t tag = 0;

    [[nodiscard]] Vec3 left() const { return cross(up, forward); }
    [[nodiscard]] Vec3 velocity() const { return grounded ? forward * speed : flight; }
    [[nodiscard]] Rotation rotation() const { return {left(), up, forward}; }

    /// Its speed along `forward`, on the ground or in the air.
    [[nodiscard]] float headway() const { return dot(velocity(), forward); }

    /// How many degrees to its left a direction is.
    [[nodiscard]] float bearing(Vec3 way) const;

    /// Turns it left about its own up, and its velocity with it.
    void turn(float degrees);

    /// Takes it off the ground.
    void launch(Vec3 new_velocity);
};

/// The measurements of a Walker.
struct WalkerShape {
    /// Its centre keeps this far from every fixed triangle.
    float radius = 0.6F;
    /// How high its centre rides above the ground. More than `radius`.
    float ride = 0.8F;
    /// How far below that it still finds the ground.
    float reach = 0.5F;
    /// The cosine of the sharpest bend that it follows. A sharper one is a wall or an edge.
    float bend = 0.64F;
    /// It lands where the ground's normal has at least this y, and slides down what is steeper.
    float landing = 0.35F;
};

/// A moving floor, which carries what stands on it and can be passed from below and beside.
struct Platform {
    const Bvh* shape = nullptr;
    Vec3 position{};
    /// How far it has come since the last tick.
    Vec3 moved{};
    /// Stands in for the tags of its triangles. No fixed triangle may have it.
    std::uint32_t tag = 0;
};

/// Moves Walkers over fixed ground and platforms, which must outlast it.
///
/// A Walker that starts clear of the ground never enters or crosses it, at any speed: it moves in
/// steps shorter than its radius, and a step that cannot end clear is not taken.
class SurfaceController {
public:
    SurfaceController(const Bvh& ground, const WalkerShape& shape,
                      std::span<const Platform> platforms = {})
        : ground_(ground), shape_(shape), platforms_(platforms) {}

    /// One tick of motion, in which it may leave the ground or land. Returns the normal of a wall
    /// that it ran into, if there was one. It goes no further than 50 times its radius.
    std::optional<Vec3> move(Walker& walker) const;

    /// The first thing along a ray, platforms included.
    [[nodiscard]] std::optional<SurfaceHit> cast(const Ray& ray) const;

private:
    [[nodiscard]] std::optional<SurfaceHit> or_platform(const Ray& ray,
                                                        std::optional<SurfaceHit> first) const;
    [[nodiscard]] bool shift(Vec3& position, Vec3 by, Vec3& push) const;
    [[nodiscard]] bool settle(Walker& walker, float alignment) const;
    std::optional<Vec3> run(Walker& walker, float share) const;
    std::optional<Vec3> fly(Walker& walker, float share) const;

    const Bvh& ground_;
    WalkerShape shape_;
    std::span<const Platform> platforms_;
};

/// What a path says to a Walker where it is now.
struct Guide {
    /// The way that the path runs, of length 1.
    Vec3 heading{};
    /// From the Walker to the middle of the path.
    Vec3 offset{};
};

/// How firmly a Walker is held to a path.
struct Grip {
    /// It aims at the middle of the path this far ahead.
    float look_ahead = 4;
    /// The most that it turns in a tick, in degrees.
    float turn = 6;
    /// In the air: the most that its sideways speed changes in a tick.
    float drift = 0.02F;
};

/// The path along a spline, at the place that BSpline::nearest gave.
[[nodiscard]] Guide spline_guide(const BSpline& spline, float place, const Walker& walker);

/// The path midway between two raised walls, found by a ray to each side, or nothing if either
/// is more than `reach` away. It runs across the difference of their normals and the ground's.
[[nodiscard]] std::optional<Guide> wall_guide(const Bvh& ground, const Walker& walker, float reach);

/// One tick of steering along a path. On the ground it only turns the Walker, so taking up a path,
/// changing it or leaving it keeps speed and heading. One that faces the wrong way is faced about,
/// and goes on backwards with the same velocity.
void follow(Walker& walker, const Guide& guide, const Grip& grip);

} // namespace halfspace
