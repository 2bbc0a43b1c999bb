// Where a thing is and which way it faces. An Attitude is three angles, a Rotation is three axes,
// and a Pose is a Rotation at a position; multiplying by one takes a point from a model's space to
// the world's. Space is right-handed with y up, and a model's nose points along +z.
#pragma once

#include "math/vec.hpp"

namespace halfspace {

/// A pilot's angles in degrees, applied roll first and yaw last.
struct Attitude {
    float yaw = 0;   ///< positive turns the nose left, from +z towards +x
    float pitch = 0; ///< positive raises the nose
    float roll = 0;  ///< positive lowers the left wing
};

/// A rotation, as the directions in which it leaves a model's x, y and z axes.
struct Rotation {
    Vec3 left{1, 0, 0};
    Vec3 up{0, 1, 0};
    Vec3 forward{0, 0, 1};

    /// Turns a vector.
    friend constexpr Vec3 operator*(const Rotation& r, Vec3 v) {
        return r.left * v.x + r.up * v.y + r.forward * v.z;
    }

    /// `inner` first, then `outer`.
    friend constexpr Rotation operator*(const Rotation& outer, const Rotation& inner) {
        return {outer * inner.left, outer * inner.up, outer * inner.forward};
    }

    /// Turns a vector back: from the world into the model's own axes.
    [[nodiscard]] constexpr Vec3 undo(Vec3 v) const {
        return {dot(left, v), dot(up, v), dot(forward, v)};
    }
};

/// Each angle a share `t` of the way from one attitude to another, the short way round.
[[nodiscard]] Attitude mix_turns(Attitude from, Attitude to, float t);

/// The rotation that gives a model this attitude.
[[nodiscard]] Rotation rotation(Attitude attitude);

/// The attitude, wings level, whose nose points along `direction`.
[[nodiscard]] Attitude attitude_towards(Vec3 direction);

/// The rotation with this nose, whose top is as near to `up` as it can be.
[[nodiscard]] Rotation axes_along(Vec3 forward, Vec3 up);

/// The angles that give a rotation, upside down included.
[[nodiscard]] Attitude attitude_of(const Rotation& axes);

/// The angle between two directions of any length, from 0 to 180.
[[nodiscard]] float degrees_between(Vec3 a, Vec3 b);

/// The unit vector `from`, turned towards `to` by at most `degrees`.
[[nodiscard]] Vec3 swung(Vec3 from, Vec3 to, float degrees);

/// A position and a rotation.
struct Pose {
    Vec3 position{};
    Rotation rotation{};

    /// A point of the model, in the world.
    friend constexpr Vec3 operator*(const Pose& pose, Vec3 point) {
        return pose.position + pose.rotation * point;
    }

    /// The pose in the world of a `child` that is posed relative to `parent`.
    friend constexpr Pose operator*(const Pose& parent, const Pose& child) {
        return {parent * child.position, parent.rotation * child.rotation};
    }
};

} // namespace halfspace
