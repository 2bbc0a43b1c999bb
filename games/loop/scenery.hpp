// The models that stand under, beside and around a course. Nothing collides with them.
#pragma once

#include "loop/course.hpp"
#include "loop/shot.hpp"

namespace halfspace::loop {

/// Props, placed once by the rules of a setting and clear of the roads and the camera.
class Scenery {
public:
    /// Reads a list as docs/play/loop.md describes. Throws a ContentError if it is wrong.
    Scenery(const Toml& list, const ModelSet& models, const Palette& palette,
            const Weather& weather, const Course& course);

    /// Draws those in sight.
    void draw(const Shot& shot) const;

private:
    struct Prop {
        std::size_t mesh = 0;
        Pose pose{};
        float scale = 1;
        /// Of the ball that holds it.
        Vec3 centre{};
        float radius = 0;
        /// How far off it is seen, as a share of a shot's range.
        float range = 1;
        /// Left out of a brief shot.
        bool spare = false;
        /// It spans the road.
        bool arch = false;
    };

    void place(const Toml& rule, const Course& course, const std::vector<std::size_t>& meshes);
    [[nodiscard]] bool intrudes(const Prop& prop, const Course& course, const Section* own) const;

    std::vector<Mesh> meshes_;
    std::vector<Prop> props_;
    int tried_ = 0;
};

} // namespace halfspace::loop
