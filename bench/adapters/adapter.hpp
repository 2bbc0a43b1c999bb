// All that a rasterizer needs to enter the benchmark. docs/develop/benchmark.md has the rules.
#pragma once

#include "scenes/scene.hpp"

#include <memory>
#include <stdexcept>

namespace halfspace::bench {

/// Colours row by row from the top left. Alpha counts only if the scene's Surface has it.
using Pixels = std::vector<raster::Color>;

/// One rasterizer, ready to draw one scene. The scene outlives it. Several may exist at once, all
/// on one thread, and take turns.
class Adapter {
public:
    Adapter() = default;
    virtual ~Adapter() = default;
    Adapter(const Adapter&) = delete;
    Adapter& operator=(const Adapter&) = delete;

    /// Not timed: called before each run of frames, in case another adapter has run in between.
    virtual void activate() {}

    /// Timed: clears, transforms and draws one of the scene's frames, and returns when the picture
    /// is complete.
    virtual void draw(std::size_t frame) = 0;

    /// Not timed: the picture of the last draw().
    [[nodiscard]] virtual Pixels picture() = 0;

    /// The rasterizer's full name and version, for the report.
    [[nodiscard]] virtual std::string version() const = 0;
};

/// Thrown while making an adapter, to sit a scene out. The message says why, in a few words.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws Unsupported unless the scene is of plain triangles: Vertex arrays, at most a
/// packed nearest texture, and no state but shading, culling, "less" and alpha or additive blends.
void require_plain_triangles(const Scene& scene);

/// A rasterizer that Halfspace is compared with.
struct Peer {
    std::string_view name;
    /// Not timed: uploads the scene. Null if the peer's library was missing at build time.
    std::unique_ptr<Adapter> (*make)(const Scene& scene);
};

/// The peers named in adapters/CMakeLists.txt.
[[nodiscard]] std::span<const Peer> peers();

/// Halfspace itself, on one back end and some number of threads.
[[nodiscard]] std::unique_ptr<Adapter> make_halfspace(const Scene& scene, raster::Backend backend,
                                                      int threads);

/// The bare loop that is the limit for `layer`. It can draw no other scene.
[[nodiscard]] std::unique_ptr<Adapter> make_bare(const Scene& scene, int threads);

} // namespace halfspace::bench
