// Draws one scene some number of times and prints the picture's hash. It needs the rasterizer and
// the scenes alone, so it cross-compiles, and runs under callgrind and qemu.
#include "scenes/standard.hpp"

#include <cinttypes>
#include <cstdio>
#include <stdexcept>

namespace {

using namespace halfspace;

raster::Backend backend_called(const std::string& name) {
    std::string message = "no back end called '" + name + "' runs here; these do:";
    for (const raster::Backend backend : raster::all_backends) {
        if (raster::available(backend)) {
            if (name == raster::name(backend)) {
                return backend;
            }
            message.append(" ").append(raster::name(backend));
        }
    }
    throw std::invalid_argument(message);
}

/// FNV-1a, a pixel at a time, so that byte order does not matter.
std::uint64_t hash(std::span<const raster::Color> pixels) {
    std::uint64_t value = 0xcbf29ce484222325;
    for (const raster::Color pixel : pixels) {
        value = (value ^ pixel) * 0x100000001b3;
    }
    return value;
}

void run(std::span<char*> arguments) {
    if (arguments.size() != 4 && arguments.size() != 5) {
        throw std::invalid_argument("usage: raster_frames SCENE scalar|128|avx2 FRAMES [WxH]");
    }
    const auto frames = bench::parse_int(arguments[3], 1, 1'000'000);
    if (!frames) {
        throw std::invalid_argument("FRAMES must be a number from 1 to 1000000");
    }
    const auto size = arguments.size() == 5 ? bench::parse_size(arguments[4]) : bench::Size{};
    if (!size) {
        throw std::invalid_argument("the size must be like 640x480, each side from 1 to " +
                                    std::to_string(raster::max_size));
    }
    raster::Renderer renderer(backend_called(arguments[2]));
    const bench::Scene scene = bench::standard_scene(arguments[1], *size);
    std::vector<raster::Color> pixels(size->pixels());
    const raster::Frame frame{.target = {pixels.data(), size->width, size->height},
                              .clear_color = scene.clear_color()};
    for (int i = 0; i < *frames; ++i) {
        const auto draws = scene.draws(static_cast<std::size_t>(i) % scene.frames());
        if (const raster::Result result = renderer.render(frame, draws); !result) {
            throw std::runtime_error(raster::describe(result.status));
        }
    }
    std::printf("%016" PRIx64 "\n", hash(pixels));
}

} // namespace

int main(int argc, char** argv) {
    try {
        run({argv, static_cast<std::size_t>(argc)});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raster_frames: %s\n", error.what());
        return 2;
    }
}
