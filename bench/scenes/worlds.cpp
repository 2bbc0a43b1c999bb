// The moving scenes in three dimensions. docs/develop/benchmark.md defines them.
#include "scenes/moving.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace::bench {
namespace {

using Place = std::array<double, 3>;

constexpr raster::Color haze = 0xff90a8c0;

raster::Vertex vertex_of(const Place& at, raster::Color color, double u, double v) {
    return {static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2]), color,
            static_cast<float>(u),     static_cast<float>(v)};
}

raster::Color grey(double light) {
    const auto level = static_cast<unsigned>(std::clamp(255 * light, 0.0, 255.0));
    return opaque(level, level, level);
}

/// An Eye that has been moved, turned to the right by `yaw` and tilted down by `pitch`.
struct Viewpoint {
    Eye eye;
    Place at;
    double yaw, pitch;

    /// From the world to clip space.
    [[nodiscard]] raster::Matrix matrix() const {
        const raster::Matrix projection = eye.matrix();
        const std::array<Place, 3> axes{
            {{std::cos(yaw), 0, std::sin(yaw)},
             {std::sin(yaw) * std::sin(pitch), std::cos(pitch), -std::cos(yaw) * std::sin(pitch)},
             {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)}}};
        raster::Matrix result{};
        for (std::size_t row = 0; row < 4; ++row) {
            double constant = projection[row][3];
            for (std::size_t column = 0; column < 3; ++column) {
                double sum = 0;
                for (std::size_t k = 0; k < 3; ++k) {
                    sum += projection[row][k] * axes[k][column];
                }
                result[row][column] = static_cast<float>(sum);
                constant -= sum * at[column];
            }
            result[row][3] = static_cast<float>(constant);
        }
        return result;
    }

    /// `draw`, in fog that is complete `distance` ahead.
    [[nodiscard]] raster::Draw fogged(raster::Draw draw, float distance) const {
        const raster::Matrix transform = matrix();
        std::transform(transform[3].begin(), transform[3].end(), draw.fog.begin(),
                       [distance](float term) { return term / distance; });
        draw.state.fog_color = haze;
        return draw;
    }
};

/// Courses of stone with a fine grain, and their mip levels.
class Masonry {
public:
    Masonry(int side, Random& random)
        : painting_(side, side,
                    [side, &random, tint = random.color()](int x, int y) {
                        const double across = turn * x / side;
                        const double down = turn * y / side;
                        const double light = 0.8 + 0.1 * std::sin(4 * down) +
                                             0.07 * std::sin(2 * across + 2 * std::sin(2 * down)) +
                                             random.between(-0.03, 0.03);
                        const auto channel = [&](int shift) {
                            return static_cast<unsigned>((tint >> shift & 255) * light);
                        };
                        return opaque(channel(16), channel(8), channel(0));
                    }),
          texture_(painting_.view()), levels_(raster::mipmap_size(texture_)) {
        if (raster::build_mipmaps(texture_, levels_) != raster::Status::ok) {
            throw std::logic_error("no mip levels for a side of " + std::to_string(side));
        }
    }

    [[nodiscard]] raster::Texture view(raster::Filter filter) const {
        raster::Texture texture = texture_;
        texture.filter = filter;
        return texture;
    }

private:
    Painting painting_;
    raster::Texture texture_;
    std::vector<raster::Color> levels_;
};

constexpr double room_side = 8;
constexpr double room_height = 4;
constexpr int rooms_across = 5;

/// A flat panel from `corner` along `across` and `up`, lit by a lamp in the middle of each room. A
/// texture spans four units.
void add_panel(Quads& quads, const Place& corner, const Place& across, const Place& up) {
    const auto length = [](const Place& side) { return std::hypot(side[0], side[1], side[2]); };
    const auto vertex = [&](double s, double t) {
        Place at{};
        for (std::size_t k = 0; k < 3; ++k) {
            at[k] = corner[k] + s * across[k] + t * up[k];
        }
        const double from_lamp = std::hypot(std::remainder(at[0] - 3, room_side), at[1] - 3,
                                            std::remainder(at[2] - 3, room_side));
        return vertex_of(at, grey(1.2 - from_lamp / 10), s * length(across) / 4,
                         t * length(up) / 4);
    };
    quads.add({vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)});
}

/// A wall from `corner` along x or z, with a doorway unless it is an outside one.
void add_wall(Quads& quads, const Place& corner, bool along_x, bool has_doorway) {
    const auto along = [&](double length) {
        return along_x ? Place{length, 0, 0} : Place{0, 0, length};
    };
    const auto part = [&](double from, double to, double bottom) {
        const Place start = along(from);
        add_panel(quads, {corner[0] + start[0], bottom, corner[2] + start[2]}, along(to - from),
                  {0, room_height - bottom, 0});
    };
    part(0, 2.5, 0);
    part(2.5, 5.5, has_doorway ? 3 : 0);
    part(5.5, room_side, 0);
}

double ground_height(double x, double z) {
    return 5 * std::sin(x / 11) * std::cos(z / 13) + 1.5 * std::sin(x / 3 + z / 5);
}

} // namespace

Scene layer_scene(Size size) {
    const NoiseTexture texture;
    Quads floor;
    floor.add({vertex_of({-32, 0, -32}, grey(1), 0, 0), vertex_of({-32, 0, 32}, grey(1), 0, 8),
               vertex_of({32, 0, 32}, grey(1), 8, 8), vertex_of({32, 0, -32}, grey(1), 8, 0)});
    return moving_scene(size, [&](int frame) {
        const Viewpoint view{{size, 1, 40}, {0.3 * frame, 4, -0.5 * frame}, 0.1 + 0.3 * frame, 0.8};
        return std::vector{view.fogged(floor.draw(view.matrix(), {.texture = texture.view()}), 20)};
    });
}

Scene rooms_scene(Size size, raster::Filter filter) {
    Random random;
    std::vector<Masonry> textures;
    for (const int side : {1024, 512, 1024, 512, 1024, 512}) {
        textures.emplace_back(side, random);
    }
    // Floors, ceilings, and four kinds of wall.
    std::array<Quads, 6> parts;
    for (int j = 0; j <= rooms_across; ++j) {
        for (int i = 0; i <= rooms_across; ++i) {
            const Place corner{i * room_side, 0, j * room_side};
            Quads& walls = parts.at(static_cast<std::size_t>(2 + (i + 2 * j) % 4));
            if (i < rooms_across) {
                add_wall(walls, corner, true, j % rooms_across != 0);
            }
            if (j < rooms_across) {
                add_wall(walls, corner, false, i % rooms_across != 0);
            }
        }
    }
    for (int j = 0; j < 2 * rooms_across; ++j) {
        for (int i = 0; i < 2 * rooms_across; ++i) {
            add_panel(parts[0], {4.0 * i, 0, 4.0 * j}, {4, 0, 0}, {0, 0, 4});
            add_panel(parts[1], {4.0 * i, room_height, 4.0 * j}, {4, 0, 0}, {0, 0, 4});
        }
    }
    return moving_scene(size, [&](int frame) {
        const Viewpoint view{
            {size, 0.1, 80}, {19.3 + 0.2 * frame, 1.7, 31 - 1.9 * frame}, 0.35 * frame - 1, 0.05};
        std::vector<raster::Draw> draws;
        draws.reserve(parts.size());
        for (std::size_t i = 0; i < parts.size(); ++i) {
            draws.push_back(parts[i].draw(view.matrix(), {.shading = raster::Shading::smooth,
                                                          .texture = textures[i].view(filter)}));
        }
        return draws;
    });
}

Scene foliage_scene(Size size) {
    Random random;
    const Painting leaves(128, 128, [&](int x, int y) {
        const double reach = std::hypot(x - 63.5, y - 63.5) / 64;
        const bool leaf = std::sin(x / 3.0 + 2 * std::sin(y / 7.0)) * std::sin(y / 4.0) >
                          1.4 * reach * reach - 0.8;
        return (random.color() & 0x3fff3f) | (leaf ? 0xff000000 : 0);
    });
    Quads cards;
    for (int i = 0; i < 3'000; ++i) {
        const double x = random.between(-16, 16);
        const double y = random.between(-1, 6);
        const double z = random.between(-34, -2);
        const double heading = random.between(0, turn);
        const double half = random.between(0.4, 1);
        const double dx = half * std::cos(heading);
        const double dz = half * std::sin(heading);
        const raster::Color tint = grey(random.between(0.5, 1));
        cards.add({vertex_of({x - dx, y + half, z - dz}, tint, 0, 0),
                   vertex_of({x - dx, y - half, z - dz}, tint, 0, 1),
                   vertex_of({x + dx, y - half, z + dz}, tint, 1, 1),
                   vertex_of({x + dx, y + half, z + dz}, tint, 1, 0)});
    }
    const raster::State state{.texture = leaves.view(), .alpha_cutoff = 128};
    return moving_scene(
        size,
        [&](int frame) {
            const Viewpoint view{
                {size, 0.5, 60}, {0.5 * frame - 2, 2.5, 2 - 0.2 * frame}, 0.2 - 0.05 * frame, 0};
            return std::vector{cards.draw(view.matrix(), state)};
        },
        haze);
}

Scene terrain_scene(Size size) {
    constexpr int cells = 160;
    Random random;
    const Masonry texture(256, random);
    Quads land;
    for (int j = 0; j <= cells; ++j) {
        for (int i = 0; i <= cells; ++i) {
            const double x = i - cells / 2.0;
            const double z = -j;
            const double y = ground_height(x, z);
            const double slope = ground_height(x + 1, z) - y;
            land.vertices.push_back(vertex_of({x, y, z}, grey(0.7 + slope / 3), x / 8, z / 8));
            if (i < cells && j < cells) {
                const int at = j * (cells + 1) + i;
                add_quad(land.indices, at, at + 1, at + cells + 2, at + cells + 1);
            }
        }
    }
    raster::Texture ground = texture.view(raster::Filter::nearest);
    ground.mipmaps = nullptr;
    const raster::State state{
        .shading = raster::Shading::smooth, .cull = raster::Cull::back, .texture = ground};
    return moving_scene(
        size,
        [&](int frame) {
            const Viewpoint view{
                {size, 1, 200}, {1.0 * frame, 16, -2.0 * frame}, 0.1 - 0.04 * frame, 0.35};
            return std::vector{view.fogged(land.draw(view.matrix(), state), 150)};
        },
        haze);
}

Scene crates_scene(Size size) {
    Quads crate;
    for (std::size_t face = 0; face < 6; ++face) {
        const double side = face % 2 == 0 ? 0.5 : -0.5;
        const auto corner = [&](double u, double v) {
            Place at{};
            at[face / 2] = side;
            at[(face / 2 + 1) % 3] = (2 * u - 1) * side;
            at[(face / 2 + 2) % 3] = v - 0.5;
            return vertex_of(at, grey(1 - 0.1 * static_cast<double>(face)), u / 16, v / 16);
        };
        crate.add({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
    }
    const NoiseTexture texture;
    return moving_scene(size, [&](int frame) {
        Random random;
        std::vector<raster::Draw> draws;
        for (int i = 0; i < 3'000; ++i) {
            const double x = random.between(-30, 30);
            const double y = random.between(-20, 20);
            const double z = random.between(-70, -20);
            // Each crate is put in place by moving the eye the other way.
            const Viewpoint view{{size, 1, 100}, {0.4 * frame - x, -y, -z}, 0.02 * frame, 0};
            raster::State state{.cull = raster::Cull::back};
            state.texture = i / 4 % 2 == 0 ? texture.view() : raster::Texture{};
            draws.push_back(crate.draw(view.matrix(), state));
            draws.back().color = random.color();
        }
        return draws;
    });
}

} // namespace halfspace::bench
