// What gets measured: which scene, by which renderer, at what size, and under what name.
#pragma once

#include "adapters/adapter.hpp"
#include "harness/subjects.hpp"

namespace halfspace::bench {

/// The peer that all pictures and times are compared with.
inline constexpr std::string_view reference_renderer = "llvmpipe";

/// Our own name among the renderers.
inline constexpr std::string_view our_renderer = "halfspace";

/// The loop that is the limit for one scene, and that scene.
inline constexpr std::string_view bare_renderer = "bare";
inline constexpr std::string_view bare_scene = "layer";

/// The sizes measured beside 640x480.
inline constexpr Size small_size{320, 240};
inline constexpr Size large_size{1920, 1080};

/// One measurement.
struct Case {
    std::string scene;
    std::string renderer{our_renderer};
    Size size{};
    int multiplier = 1;
    /// For Halfspace only. None: the best one.
    std::optional<raster::Backend> backend{};
    /// For Halfspace and the bare loop only.
    int threads = 1;
    bool operator==(const Case&) const = default;

    /// "small/halfspace", then a suffix for each field that is not at its default.
    [[nodiscard]] std::string name() const;
};

/// Whether two cases draw the very same frame.
[[nodiscard]] inline bool same_scene(const Case& a, const Case& b) {
    return a.scene == b.scene && a.size == b.size && a.multiplier == b.multiplier;
}

/// Every case of one subject. Those that draw the same scene are next to each other.
[[nodiscard]] std::vector<Case> cases_of(const Subject& subject);

/// The case's renderer, loaded with `scene`. Throws Unsupported if it is missing or declines.
[[nodiscard]] std::unique_ptr<Adapter> make_adapter(const Case& which, const Scene& scene);

} // namespace halfspace::bench
