// The numbers of fortress. assets/fortress/rules.toml gives each one's meaning and unit; here,
// times are in ticks.
#pragma once

#include "content/model.hpp"
#include "draw/effects.hpp"

#include <optional>

namespace halfspace::fortress {

/// How the ship flies.
struct FlightRules {
    float speed = 0;
    float steering_speed = 0;
    Attitude limit{};
    float turn_per_tick = 0;
    /// The ship stays within `reach` of the rail, across and up.
    float rail_height = 0;
    float reach = 0;
};

/// The player's ship, apart from its flight.
struct ShipRules {
    Vec3 size{};
    int lives = 0;
    int fuel = 0;
    int low_fuel = 0;
    int respawn_delay = 0;
    int shield = 0;
};

/// A gun and what it fires.
struct WeaponRules {
    int reload = 0;
    float speed = 0;
    float radius = 0;
    int lifetime = 0;
};

/// How turrets choose their moment.
struct TurretRules {
    WeaponRules weapon{};
    float range = 0;
    float closest = 0;
    float turn_per_tick = 0;
    int warning = 0;
    int hesitation = 0;
};

/// What changes from one level to the next.
struct LevelRules {
    int bonus = 0;
    float speed_gain = 0;
    float top_pace = 0;
};

/// One kind of thing to shoot.
struct TargetType {
    std::size_t model = 0;
    /// The model of its gun, if it has one.
    std::optional<std::size_t> gun{};
    Effect explosion{};
    Vec3 size{};
    int health = 1;
    int points = 0;
    int fuel = 0;
    /// Of its underside. Above 0, it flies.
    float altitude = 0;
    float sway = 0;
    int sway_period = 1;
};

/// All of rules.toml.
struct Rules {
    FlightRules flight{};
    ShipRules ship{};
    WeaponRules cannon{};
    TurretRules turret{};
    LevelRules level{};
    /// target_names[i] belongs to targets[i].
    std::vector<TargetType> targets{};
    std::vector<std::string> target_names{};

    /// The rail's speed on a level, in units a second.
    [[nodiscard]] float speed(int level_number) const;
};

/// Reads the rules. Throws a ContentError if they are wrong.
[[nodiscard]] Rules load_rules(const Assets& assets, const ModelSet& models,
                               const EffectSet& effects);

} // namespace halfspace::fortress
