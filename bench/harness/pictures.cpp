#include "harness/pictures.hpp"

#include <stb/stb_image_write.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace halfspace::bench {

double agreement(const Pixels& a, const Pixels& b) {
    if (a.size() != b.size() || a.empty()) {
        throw std::invalid_argument("a renderer returned a picture of the wrong size");
    }
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const auto close = [&](int shift) {
            return std::abs(static_cast<int>(a[i] >> shift & 255) -
                            static_cast<int>(b[i] >> shift & 255)) <= 8;
        };
        agreeing += close(16) && close(8) && close(0) ? 1U : 0U;
    }
    return static_cast<double>(agreeing) / static_cast<double>(a.size());
}

std::string percent(double share) {
    const auto hundredths = static_cast<int>(share * 10'000);
    return std::to_string(hundredths / 100) + "." +
           std::to_string(100 + hundredths % 100).substr(1) + "%";
}

Pixels draw_pictures(Adapter& adapter, const Scene& scene) {
    adapter.activate();
    Pixels all;
    for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
        adapter.draw(frame);
        const Pixels picture = adapter.picture();
        all.insert(all.end(), picture.begin(), picture.end());
    }
    return all;
}

std::optional<Pixels> reference_picture(const Scene& scene) {
    try {
        const Case reference{.scene = {}, .renderer = std::string(reference_renderer)};
        return draw_pictures(*make_adapter(reference, scene), scene);
    } catch (const Unsupported&) {
        return std::nullopt;
    }
}

void save_picture(const std::string& folder, const Case& which, const Pixels& pixels) {
    std::string name = which.name() + ".png";
    std::replace(name.begin(), name.end(), '/', '-');
    std::filesystem::create_directories(folder);
    const std::string path = std::filesystem::path(folder) / name;
    std::vector<std::uint8_t> rgb;
    for (const raster::Color pixel : pixels) {
        for (const int shift : {16, 8, 0}) {
            rgb.push_back(static_cast<std::uint8_t>(pixel >> shift));
        }
    }
    const int rows = static_cast<int>(pixels.size()) / which.size.width;
    if (stbi_write_png(path.c_str(), which.size.width, rows, 3, rgb.data(), 0) == 0) {
        throw std::runtime_error("cannot write " + path);
    }
}

} // namespace halfspace::bench
