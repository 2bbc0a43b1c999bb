// Comparing and saving what the renderers drew.
#pragma once

#include "harness/cases.hpp"

namespace halfspace::bench {

/// Halfspace fails if less than this share of its pixels agree with llvmpipe's.
inline constexpr double required_agreement = 0.99;

/// Whether this much agreement fails the benchmark. A peer's is only reported.
[[nodiscard]] inline bool is_wrong(const Case& which, double share) {
    return which.renderer == our_renderer && share < required_agreement;
}

/// The share of pixels whose red, green and blue are each within 8/255 in both pictures.
/// Throws std::invalid_argument if the pictures differ in size or are empty.
[[nodiscard]] double agreement(const Pixels& a, const Pixels& b);

/// "99.87%". Rounds down, so only a perfect share reads 100.00%.
[[nodiscard]] std::string percent(double share);

/// Draws each of the scene's frames, which also warms the renderer up, and returns their pictures
/// one under another.
[[nodiscard]] Pixels draw_pictures(Adapter& adapter, const Scene& scene);

/// llvmpipe's picture of `scene`, or nothing if llvmpipe is missing.
[[nodiscard]] std::optional<Pixels> reference_picture(const Scene& scene);

/// Writes a case's picture into `folder`, as small-halfspace.png. Throws if it cannot.
void save_picture(const std::string& folder, const Case& which, const Pixels& pixels);

} // namespace halfspace::bench
