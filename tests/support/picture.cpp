#include "support/picture.hpp"

#include "games/games.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include <stdexcept>

namespace halfspace::test {

Picture Picture::part(const raster::Rect& area) const {
    Picture part{{area.width, area.height}, {}};
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            const int index = y * size.width + x;
            part.pixels.push_back(pixels.at(static_cast<std::size_t>(index)));
        }
    }
    return part;
}

Picture read_png(const std::string& path) {
    Picture picture;
    auto& [width, height] = picture.size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(path.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    if (!bytes) {
        throw std::runtime_error("cannot read " + path + ": " + stbi_failure_reason());
    }
    for (const stbi_uc* rgb = bytes.get(); rgb != bytes.get() + width * height * 3; rgb += 3) {
        picture.pixels.push_back(0xff000000 | Color{rgb[0]} << 16 | Color{rgb[1]} << 8 | rgb[2]);
    }
    return picture;
}

Twin::Twin(const Setup& setup)
    : game(start_game(*find_game("fortress"), assets, setup)), screen(assets, {}) {}

void Twin::hold(const Input& input, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        game->tick(input);
    }
}

Picture Twin::draw(Size size) {
    game->render(screen.begin(size), {});
    const std::span<const Color> pixels = screen.finish().pixels();
    return {size, {pixels.begin(), pixels.end()}};
}

} // namespace halfspace::test
