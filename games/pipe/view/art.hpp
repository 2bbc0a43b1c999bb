// All of Pipe that is only seen: the look of each zone's wall, the cameras' numbers, the sky, and
// the models and effects.
#pragma once

#include "draw/sky.hpp"
#include "game/artwork.hpp"
#include "pipe/sim/rules.hpp"
#include "pipe/view/landscape.hpp"

namespace halfspace::pipe {

/// A tile is this many sides of the pipe wide, and a ring long.
inline constexpr int sides_a_tile = 2;

/// The wall's texture: a chequer of two tiles by two, with mip levels so that a far wall does not
/// glitter.
class Tiles {
public:
    static constexpr int last_level = 4;

    /// Reads a zone's `tile`, `even` and `odd`. Throws a ContentError if they are wrong.
    Tiles(const Toml& zone, const Palette& palette);

    /// It lasts as long as this does.
    [[nodiscard]] raster::Texture texture() const;

    /// One mip level alone, from 0 to last_level, which is quicker to draw.
    [[nodiscard]] raster::Texture level(int number) const;

    /// The mean colour of the even tiles or of the odd ones.
    [[nodiscard]] Color mean(bool odd) const;

private:
    std::vector<Color> texels_;
    std::vector<Color> mipmaps_;
};

/// For GameInfo::cameras: one that rolls with the craft, and one that never does.
inline constexpr std::array<std::string_view, 2> camera_names{"chase", "steady"};

/// Where an eye rides; pipe/view.toml gives the meaning of each number.
struct Mount {
    Toml table;
    float behind = table["behind"].number(2, 10);
    float height = table["height"].number(1, 12);
    float aim = table["aim"].number(-12, 12);
};

/// One camera's numbers.
struct Rig {
    Toml table;
    Mount inside{table["inside"]};
    Mount outside{table["outside"]};
    Vec2 field_of_view = table["field_of_view"].vec2(30, 120);
    float lag = table["lag"].number(0, 0.3F);
    float swing = table["swing"].number_or(0, 0, 2);
};

/// How a zone's wall looks; pipe/looks.toml gives the meaning of each.
struct Decor {
    Toml table;
    const Artwork& art;
    Tiles tiles{table, art.palette};
    Color shade = art.palette.color(table["shade"]);
    Color haze = art.palette.color(table["haze"]);
    Color light = art.palette.color(table["rings"]["color"]);
    Color glow = art.palette.color(table["rings"]["glow"]);
    int ring_every = table["rings"]["every"].integer(2, 100);
    Color lamp = art.palette.color(table["lamps"]["color"]);
    int lamp_every = table["lamps"]["every"].integer(2, sides);
    int lamp_from = table["lamps"]["from"].integer_or(0, 0, sides);
    int lamp_twist = table["lamps"]["twist"].integer_or(0, 0, sides);
    Vec2 lamp_size = table["lamps"]["size"].vec2(0.01F, 1);
    std::string name = read_caption_or(table["name"], "");
    std::string tune = table["tune"].present() ? table["tune"].name() : "pipe";
    /// The tune's beats a minute.
    int tempo = table["tempo"].integer_or(156, 30, 300);
    const Mesh* pursuer =
        table["pursuer"].present() ? &art.mesh(table["pursuer"]) : &art.mesh("hornet");
    std::optional<Landscape> land = read_optional<Landscape>(table["land"], art.palette);
    const Mesh* prop = table["prop"].present() ? &art.mesh(table["prop"]["model"]) : nullptr;
    int prop_every = prop != nullptr ? table["prop"]["every"].integer(4, 1000) : 1;
};

/// All of it.
struct Art : Artwork {
    /// Throws a ContentError if a file is wrong.
    Art(const Assets& assets, const Rules& rules);

    /// The look of a position in Rules::zones.
    [[nodiscard]] const Decor& decor(std::size_t zone) const { return decors[zone_decors[zone]]; }

    const Mesh& craft = mesh("craft");
    const Mesh& gem = mesh("gem");
    const Mesh& shield = mesh("shield");
    const Mesh& mine = mesh("mine");
    const Mesh& car = mesh("car");
    const Mesh& truck = mesh("truck");
    /// What helps. To many eyes the usual green is the yellow of a hazard.
    const Ramp& pickup = palette.ramp("violet");
    /// Its shades, which are those of overdrive and of the rich way too.
    Hues::Shades violet{pickup.color(0), pickup.color(1), pickup.color(2), pickup.color(3),
                        pickup.color(4)};
    std::vector<Decor> decors;
    /// For each zone, the position of the look with its name, or else of the looks in turn.
    std::vector<std::size_t> zone_decors;
    /// The wall of a fork, which takes the colour of each branch.
    std::optional<Tiles> fork_tiles;
    std::vector<Rig> rigs;
    std::optional<Sky> sky;
};

} // namespace halfspace::pipe
