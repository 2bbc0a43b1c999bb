// Prints a hash of every test scene for each back end, to be compared between CPUs.
#include "raster/scenes.hpp"

#include <cinttypes>
#include <cstdio>

using namespace halfspace::raster;

namespace {

template <class Value>
void absorb(std::uint64_t& hash, const std::vector<Value>& values) {
    for (const Value value : values) {
        hash = (hash ^ static_cast<std::uint32_t>(value)) * 0x100000001b3;
        hash ^= hash >> 32;
    }
}

void absorb(std::uint64_t& hash, const test::Output& output) {
    absorb(hash, output.picture.pixels);
    absorb(hash, output.depth);
}

template <class Pixel>
void absorb(std::uint64_t& hash, Renderer& renderer, const test::Scene& scene, Format format) {
    std::vector<Pixel> pixels(static_cast<std::size_t>(scene.width * scene.height), 0x5a3c);
    const Frame frame{.target = {pixels.data(), scene.width, scene.height, 0, format},
                      .clear = false};
    if (const Result result = renderer.render(frame, scene.draws); !result) {
        throw std::runtime_error(describe(result.status));
    }
    absorb(hash, pixels);
}

} // namespace

int main() try {
    for (const Backend backend : test::backends()) {
        Renderer renderer(backend);
        std::uint64_t hash = 0xcbf29ce484222325;
        for (int number = 0; number < test::state_count; ++number) {
            absorb<std::uint32_t>(hash, renderer, test::state_scene(number), Format::xrgb8888);
        }
        for (std::uint64_t seed = 0; seed < 150; seed += 2) {
            absorb<std::uint32_t>(hash, renderer, test::wild_scene(seed), Format::xrgb8888);
            absorb<std::uint16_t>(hash, renderer, test::wild_scene(seed + 1), Format::rgb565);
        }
        for (int number = 0; number < test::feature_count; ++number) {
            absorb(hash, test::render(renderer, test::feature_scene(number)));
        }
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            absorb(hash, test::render(renderer, test::wild_feature_scene(seed)));
        }
        std::printf("%s %016" PRIx64 "\n", name(backend), hash);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "raster_digest: %s\n", error.what());
    return 1;
}
