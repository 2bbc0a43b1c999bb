// The moving scenes in two dimensions. docs/develop/benchmark.md defines them.
#include "scenes/moving.hpp"

#include <algorithm>
#include <deque>

namespace halfspace::bench {
namespace {

constexpr raster::Color white = 0xffffffff;
constexpr int atlas_side = 256;

/// Where a picture goes: its centre, half its width and height, and how far it is turned.
struct Spot {
    double x, y, half_width, half_height, angle = 0;
};

Spot upright(double left, double top, double width, double height) {
    return {left + width / 2, top + height / 2, width / 2, height / 2};
}

/// Picture `number` of an atlas of squares with `side` texels each.
void add_picture(Quads& quads, const Spot& spot, int number, int side, raster::Color tint = white) {
    const int across = atlas_side / side;
    const int column = number % across;
    const int row = number / across % across;
    const auto corner = [&](int right, int down) {
        const double x = (2 * right - 1) * spot.half_width;
        const double y = (2 * down - 1) * spot.half_height;
        return raster::Vertex{
            static_cast<float>(spot.x + x * std::cos(spot.angle) - y * std::sin(spot.angle)),
            static_cast<float>(spot.y + x * std::sin(spot.angle) + y * std::cos(spot.angle)),
            0,
            tint,
            static_cast<float>(column + right) / static_cast<float>(across),
            static_cast<float>(row + down) / static_cast<float>(across)};
    };
    quads.add({corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)});
}

raster::Draw without_depth(const Quads& quads, Size size, raster::Blend blend,
                           raster::Texture texture) {
    return quads.draw(raster::pixel_space(size.width, size.height),
                      {.depth_test = raster::DepthTest::always,
                       .depth_write = false,
                       .blend = blend,
                       .texture = texture});
}

/// Discs of noise, 32 texels across, whose alpha falls to nothing over the last `softness` texels.
Painting discs(Random& random, double softness) {
    return {atlas_side, atlas_side, [&](int x, int y) {
                const double inside = 16 - std::hypot(x % 32 - 15.5, y % 32 - 15.5);
                const auto alpha =
                    static_cast<unsigned>(255 * std::clamp(inside / softness, 0.0, 1.0));
                return alpha << 24 | (random.color() & 0xffffff);
            }};
}

} // namespace

Scene sprites_scene(Size size) {
    Random paint;
    const Painting pictures = discs(paint, 6);
    const Painting font(atlas_side, atlas_side,
                        [&](int, int) { return paint.between(0, 1) < 0.4 ? white : 0; });
    const double zoom = size.height / 480.0;
    std::deque<Quads> store;
    return moving_scene(size, [&](int frame) {
        Random random;
        Quads& sprites = store.emplace_back();
        for (int i = 0; i < 1'500; ++i) {
            const double heading = random.between(0, turn);
            const double x = random.between(0, size.width) + 5 * zoom * frame * std::cos(heading);
            const double y = random.between(0, size.height) + 5 * zoom * frame * std::sin(heading);
            const double half = 16 * zoom * random.between(0.5, 1.5);
            const raster::Color tint = i % 2 == 0 ? white : random.color();
            add_picture(sprites, {x, y, half, half, heading + 0.2 * frame}, i, 32, tint);
        }
        Quads& panels = store.emplace_back();
        Quads& text = store.emplace_back();
        const double letter = 8 * std::ceil(zoom);
        for (int panel = 0; panel < 4; ++panel) {
            const double left = std::floor(random.between(0, 0.6 * size.width)) + frame;
            const double top = std::floor(random.between(0, 0.8 * size.height));
            add_picture(panels, upright(left, top, 27 * letter, 8 * letter), 0, 8, 0xc0102040);
            for (int i = 0; i < 25 * 6; ++i) {
                const int line = 1 + i / 25;
                add_picture(
                    text,
                    upright(left + (1 + i % 25) * letter, top + line * letter, letter, letter),
                    i + frame, 8, 0xffffe080);
            }
        }
        return std::vector{without_depth(sprites, size, raster::Blend::alpha, pictures.view()),
                           without_depth(panels, size, raster::Blend::alpha, {}),
                           without_depth(text, size, raster::Blend::alpha, font.view())};
    });
}

Scene tiles_scene(Size size) {
    const NoiseTexture ground;
    Random paint;
    const Painting pictures = discs(paint, 1e-6);
    // The same map at every size would show as tiles of fractions of pixels, so a larger target
    // shows more of it.
    const auto sprite_count = static_cast<int>(300 * size.pixels() / Size{}.pixels());
    std::deque<Quads> store;
    return moving_scene(size, [&](int frame) {
        const int scroll_x = 5 * frame;
        const int scroll_y = 3 * frame;
        Quads& map = store.emplace_back();
        for (int row = scroll_y / 16; 16 * row < scroll_y + size.height; ++row) {
            for (int column = scroll_x / 16; 16 * column < scroll_x + size.width; ++column) {
                add_picture(map, upright(16 * column - scroll_x, 16 * row - scroll_y, 16, 16),
                            column * 37 + row * row * 11, 16);
            }
        }
        Random random;
        Quads& sprites = store.emplace_back();
        for (int i = 0; i < sprite_count; ++i) {
            const double x = std::floor(random.between(-16, size.width - 16)) + frame * (i % 7 - 3);
            const double y =
                std::floor(random.between(-16, size.height - 16)) + frame * (i % 5 - 2);
            add_picture(sprites, upright(x, y, 32, 32), i, 32);
        }
        return std::vector{without_depth(map, size, raster::Blend::opaque, ground.view()),
                           without_depth(sprites, size, raster::Blend::alpha, pictures.view())};
    });
}

Scene upscale_scene(Size size) {
    Random random;
    Quads screen;
    add_picture(screen, upright(0, 0, size.width, size.height), 0, atlas_side);
    std::deque<Painting> pictures;
    return moving_scene(size, [&](int frame) {
        // Smooth, because renderers may differ about a pixel's centre between two texels.
        const Painting& picture = pictures.emplace_back(320, 180, [&](int x, int y) {
            const auto wave = [&](double phase) {
                return static_cast<unsigned>(128 + 100 * std::sin(phase + frame) +
                                             random.between(0, 3));
            };
            return opaque(wave(x / 40.0), wave(y / 30.0), wave((x + y) / 50.0));
        });
        return std::vector{without_depth(screen, size, raster::Blend::opaque, picture.view())};
    });
}

} // namespace halfspace::bench
