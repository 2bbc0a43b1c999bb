// All of Loop that is only seen: the runner and the things that it meets, as outlined and jointed
// models, and each course's Setting, from its file in loop/settings. None of it can affect a run.
#pragma once

#include "draw/clip_file.hpp"
#include "draw/day_sky.hpp"
#include "game/artwork.hpp"
#include "loop/sim/rules.hpp"

namespace halfspace::loop {

struct Frame;

/// Both look from the same place, which is kept clear of the course. The second has a wider lens.
inline constexpr std::array<std::string_view, 2> camera_names{"follow", "wide"};

/// How far the sky is from the eye, in metres.
inline constexpr float sky_radius = 900;

/// A grid of cells that repeats along a road. Each cell is two triangles.
struct Pattern {
    /// The edges of its columns, from 0 at the left to 1 at the right.
    std::vector<float> edges;
    /// Two colours for each cell.
    std::vector<std::vector<Color>> rows;
    std::size_t rows_per_span = 1;
    /// What it blurs to from afar.
    Color blur = 0;
};

/// Throws a ContentError if the table is wrong.
[[nodiscard]] Pattern read_pattern(const Toml& table, const Palette& palette);

/// The colours of the roads.
struct TrackStyle {
    Toml table;
    const Palette& palette;
    Pattern road = read_pattern(table["road"], palette);
    Pattern field = read_pattern(table["field"], palette);
    Pattern pipe = read_pattern(table["pipe"], palette);
    Pattern stunt = read_pattern(table["stunt"], palette);
    /// Just before a gap.
    Pattern brink = read_pattern(table["brink"], palette);
    /// The end of a ramp; what bears the runner only at speed; what falls away.
    Pattern lip = pattern_or("lip", "stunt");
    Pattern water = pattern_or("water", "pipe");
    Pattern rolled = pattern_or("rolled", "stunt");
    Pattern crumbling = pattern_or("crumbling", "brink");
    /// Each of these takes turns from span to span.
    std::array<Color, 2> kerb = palette.colors<2>(table["kerb"]);
    std::array<Color, 2> wall = palette.colors<2>(table["wall"]);
    std::array<Color, 2> under = palette.colors<2>(table["under"]);
    std::array<Color, 2> rail = palette.colors<2>(table["rail"]);
    /// From the top of a cliff down.
    std::vector<Color> strata = palette.colors(table["strata"], 1, 8);
    /// Kerbs and rails are lights, which no shade falls on.
    bool lit = table["lit"].flag_or(false);

    [[nodiscard]] Pattern pattern_or(std::string_view key, std::string_view other) const {
        return read_pattern(table[table[key].present() ? key : other], palette);
    }
};

/// The water or cloud at the bottom of a course.
struct SeaStyle {
    Toml table;
    const Palette& palette;
    Color trough = palette.color(table["trough"]);
    Color crest = palette.color(table["crest"]);
    Color glint = palette.color(table["glint"]);
    /// The height of its waves, in metres.
    float swell = table["swell"].number(0, 8);
};

/// The light and the air.
struct Weather {
    Toml table;
    const Palette& palette;
    Attitude sun{table["yaw"].number(-360, 360), table["pitch"].number(10, 90)};
    Light light{.direction = rotation(sun).forward};
    /// What faces turned from the light, and things far off, move towards.
    Color shade = palette.color(table["shade"]);
    Color haze = palette.color(table["haze"]);
    /// How many drops are in sight.
    int rain = table["rain"].integer_or(0, 0, 200);
};

/// The models of loop/props.toml, which each setting lights in its own way.
struct Props {
    Props(const Assets& assets, const Palette& palette);

    std::vector<std::string> names;
    std::vector<Mesh> meshes;
};

/// Props, placed once by the rules of a setting and clear of the roads and the camera.
class Scenery {
public:
    /// Reads a list as docs/make/loop.md describes. Throws a ContentError if it is wrong.
    Scenery(const Toml& list, const Props& props, const Palette& palette, const Weather& weather,
            const Course& course);

    /// Draws those in sight.
    void draw(const Frame& frame) const;

private:
    struct Prop {
        std::size_t mesh = 0;
        Pose pose{};
        float scale = 1;
        /// How many times as tall a support is made, to reach the sea.
        float stretch = 1;
        /// Degrees a second by which its first group turns.
        Vec3 spin{};
        /// Of the ball that holds it.
        Vec3 centre{};
        float radius = 0;
        /// How far off it is seen, as a share of a frame's range.
        float range = 1;
        /// Left out of a brief frame.
        bool spare = false;
        /// It stands on the road's edge.
        bool roadside = false;
        /// It spans the road.
        bool arch = false;
        /// It is so large that it goes out of range by sinking.
        bool sinks = false;
        /// The road runs on it.
        bool planet = false;
    };

    void place(const Toml& rule, const Course& course, const std::vector<std::size_t>& meshes);
    void place_planets(const Course& course, const std::vector<std::size_t>& meshes);
    [[nodiscard]] bool intrudes(const Prop& prop, const Course& course, const Section* own) const;

    std::vector<Mesh> meshes_;
    std::vector<Prop> props_;
    int tried_ = 0;
};

/// How a course looks.
struct Setting {
    Weather weather;
    TrackStyle track;
    SeaStyle sea;
    DaySky sky;
    Scenery scenery;
};

/// A model with a dark line round it, so that it reads on any backdrop.
class OutlinedMesh {
public:
    /// The line is `width` metres thick.
    OutlinedMesh(const Artwork& art, std::string_view name, float width);

    /// As Mesh::draw. The line is left out where it would be too thin to see.
    void draw(const Frame& frame, const Pose& pose, const Look& look) const;

private:
    const Mesh& mesh_;
    Mesh line_;
    float width_;
};

/// A jointed model and its clips.
struct Actor {
    /// Reads the table of `clips_file` that has the model's name.
    Actor(const Artwork& art, std::string_view name, const Toml& clips_file)
        : figure(art, name, 0.04F), clips(read_clips(clips_file[name], art.models[name])) {}

    OutlinedMesh figure;
    ClipSet clips;

    /// Draws it in a stance.
    void draw(const Frame& frame, const Stance& stance, const Pose& pose,
              const Finish& finish) const {
        figure.draw(frame, pose * stance.pose, {stance.scale, finish, stance.joints()});
    }

    /// Its stance so many ticks into a clip.
    [[nodiscard]] Stance stance(ClipId clip, float ticks) const {
        return clips.stance(clips.at(clip, ticks));
    }
};

/// All of it.
struct Art : Artwork {
    /// Throws a ContentError if a file is wrong.
    Art(const Assets& assets, const Rules& rules);

    Toml clips_file;
    /// The runner, its clips, and the wheel that it rolls up into.
    Actor tock{*this, "tock", clips_file};
    ClipId stand = tock.clips["stand"], jog = tock.clips["jog"], sprint = tock.clips["sprint"];
    ClipId skid = tock.clips["skid"], grind = tock.clips["grind"], fall = tock.clips["fall"];
    ClipId soar = tock.clips["soar"], hurt = tock.clips["hurt"];
    OutlinedMesh wheel{*this, "wheel", 0.05F};

    OutlinedMesh gem{*this, "gem", 0.1F};
    OutlinedMesh spikes{*this, "spikes", 0.06F};
    const Mesh& platform = mesh("platform");
    const Mesh& shot = mesh("shot");
    const Mesh& ball = mesh("ball");
    const Mesh& post = mesh("post");
    Actor spring{*this, "spring", clips_file};
    Actor crab{*this, "crab", clips_file};
    Actor hornet{*this, "hornet", clips_file};
    Actor cannon{*this, "cannon", clips_file};
    Color bronze = palette.color("clay 6");

    OutlinedMesh parcel{*this, "parcel", 0.08F};
    const Mesh& parachute = mesh("parachute");
    const Mesh& moon = mesh("moon");
    /// One for each of Rules::species, and for each part of each of Rules::bosses.
    std::vector<OutlinedMesh> species;
    std::vector<std::vector<OutlinedMesh>> bosses;

    /// How a world's course looks. That of a daily is made when its seed is new.
    [[nodiscard]] const Setting& setting(const World& world, const Rules& rules) const;

private:
    /// Each table that `own` lacks comes from `base`.
    [[nodiscard]] Setting read_setting(const Toml& own, const Toml& base,
                                       const Course& course) const;

    Props props_;
    /// The file of each of setting_names, and the look of each course.
    std::vector<Toml> bases_;
    std::vector<Setting> settings_;
    mutable LastTwo<std::uint64_t, std::optional<Setting>> dailies_;
};

} // namespace halfspace::loop
