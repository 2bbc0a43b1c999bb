// The three ways to see fortress.
#pragma once

#include "fortress/data.hpp"

namespace halfspace::fortress {

/// The cameras, and their positions among the names.
inline constexpr std::array<std::string_view, 3> camera_names{"iso", "chase", "cockpit"};
inline constexpr std::size_t iso_camera = 0;
inline constexpr std::size_t cockpit_camera = 2;

/// Where the cameras are. assets/fortress/view.toml explains the numbers.
class Cameras {
public:
    /// Reads view.toml's tables. Throws a ContentError if they are wrong.
    explicit Cameras(const Toml& file);

    /// One for each name, for a picture `aspect` times as wide as it is high.
    [[nodiscard]] std::array<Camera, camera_names.size()>
    all(const World& world, const Rules& rules, float aspect) const;

private:
    // A camera that flies with the ship.
    struct Follower {
        Vec3 eye;
        Vec2 follow;
        float pitch;
        float lean;
        float field_of_view;
    };

    static Follower read_follower(const Toml& table);
    static Camera follow(const Follower& follower, const Body& ship, const Rules& rules,
                         float aspect);

    Attitude attitude_;
    Vec2 size_;
    Vec2 anchor_;
    Follower chase_;
    Follower cockpit_;
};

/// From 1 to 0: whether the cockpit camera is in the ship, or has left it to watch a crash.
[[nodiscard]] float seated(const Ship& ship, const Rules& rules);

} // namespace halfspace::fortress
