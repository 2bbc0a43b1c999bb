// All of Fortress that is only seen and heard: the look of each target, the cameras, the skies and
// the scenery. None of it can affect a run.
#pragma once

#include "fortress/sim/logic.hpp"
#include "fortress/view/scenery.hpp"
#include "game/artwork.hpp"

namespace halfspace::fortress {

/// The cameras, and their positions among the names.
inline constexpr std::array<std::string_view, 3> camera_names{"iso", "chase", "cockpit"};
inline constexpr std::size_t iso_camera = 0;
inline constexpr std::size_t cockpit_camera = 2;

/// A camera that flies with the ship. fortress/view.toml explains the numbers.
struct Follower {
    Toml table;
    Vec3 eye = table["eye"].vec3(-200, 200);
    Vec2 follow = table["follow"].vec2(0, 1);
    float pitch = -table["pitch"].number(-45, 45);
    float lean = table["lean"].number(0, 1);
    float field_of_view = table["field_of_view"].number(20, 110);
};

/// The isometric camera, and the two others.
struct Cameras {
    Toml file;
    Attitude attitude{file["iso"]["yaw"].number(0, 90), -file["iso"]["pitch"].number(10, 90)};
    Vec2 size = file["iso"]["size"].vec2(20, 400);
    Vec2 anchor = file["iso"]["anchor"].vec2(0, 1);
    Follower chase{file["chase"]};
    Follower cockpit{file["cockpit"]};
};

/// What is behind a stage.
struct StageSky {
    /// A position in ViewFile::skies, or in Scenery::skies.
    std::size_t sky = 0;
    /// By the depth beyond the ship: for the isometric camera, and for the others.
    Fog iso_fog, fog;
};

/// All of view.toml.
struct ViewFile {
    Cameras cameras;
    std::vector<Sky> skies{};
    /// One for each Stage.
    std::vector<StageSky> stages{};
};

/// How a group of a model moves, which its name says.
enum class Motion : std::uint8_t { spin, wheel, base, gun, left, right };

/// The models of one type of target, or of a part of a boss.
struct TargetArt {
    const Mesh* mesh = nullptr;
    /// Null if it leaves none.
    const Mesh* wreck = nullptr;
    /// Of its first groups.
    std::array<Motion, 4> motions{};

    /// Its joints after some ticks, with a gun that has an `aim`, and doors turned as the left one
    /// is.
    [[nodiscard]] std::array<Rotation, 4> joints(int ticks, Attitude aim, Attitude door) const;
};

/// All of it.
struct Art : Artwork {
    /// Throws a ContentError if a file is wrong.
    Art(const Assets& assets, const Rules& rules);

    ViewFile view;
    Scenery scenery;
    /// One of each for each of Rules::targets.
    std::vector<TargetArt> targets;
    std::vector<Explosion> explosions;
    /// For each part of each of Rules::bosses.
    std::vector<std::vector<TargetArt>> bosses;
    Effect blast = effects["blast"];
    Effect meltdown = effects["meltdown"];
    Effect firework = effects["firework"];
    const Mesh& capsule = mesh("capsule");
    const Mesh& medal = mesh("medal");
    const Mesh& canister = mesh("canister");
    Effect embers = effects["embers"];
    const Mesh& ship = mesh("ship");
    const Mesh& warden = mesh("warden");
    const Mesh& limb = mesh("warden_limb");
    const Mesh& hand = mesh("warden_hand");
    const Mesh& foot = mesh("warden_foot");
    Color shadow = with_alpha(Light{}.shadow, 0.88F);
    Color shot = palette.color("teal 3");
    Color exhaust = palette.color("sky 2");
    Color danger = palette.color("fire 2");
    Color danger_light = palette.color("fire 4");
    Color fuel = palette.color("green 3");
    Color smoke = palette.color("steel 3");
    Color ghost = palette.color("violet 4");
};

} // namespace halfspace::fortress
