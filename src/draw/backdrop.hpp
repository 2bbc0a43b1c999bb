// The fixed surroundings of a small game: a sky, land and the things that stand on it. Each of the
// `scenes` in its view.toml is one Backdrop, and the kit draws the level's own before the objects.
#pragma once

#include "draw/fog.hpp"
#include "draw/sky.hpp"

namespace halfspace {

/// A sky, hills round a level field, and models that stand there. It is lit once.
class Backdrop {
public:
    /// Reads a table as docs/make/kit.md describes. Throws a ContentError if it is wrong.
    Backdrop(const Toml& table, const ModelSet& models, Palette palette, const Light& light);

    /// What the screen may call it.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// How many its models have, each counted once.
    [[nodiscard]] std::size_t triangles() const;

    /// Draws what the list's camera sees of it. `ticks` moves the stars and turns what spins.
    void draw(DrawList& list, int ticks) const;

private:
    struct Prop {
        std::size_t mesh = 0;
        Vec3 position{};
        /// Degrees a tick, for the model's first group.
        float spin = 0;
        bool shadow = true;
    };

    void read_land(const Toml& table, const Palette& palette, const Light& light);

    std::string name_;
    Sky sky_;
    Fog fog_;
    std::vector<raster::Vertex> land_;
    std::vector<Mesh> meshes_;
    std::vector<Prop> props_;
};

} // namespace halfspace
