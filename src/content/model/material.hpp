// How a face looks when it is not painted from the palette: with a texture, or with the colours of
// the file that it came from. Many faces share a FaceMaterial, and each has its own Coat.
#pragma once

#include "content/image/bitmap.hpp"
#include "math/vec.hpp"

#include <array>

namespace halfspace {

/// What a texture shows past its edges, as raster::Wrap has it.
enum class Tiling : std::uint8_t { repeat, clamp, mirror };

/// What the faces of one surface have in common.
struct FaceMaterial {
    /// It may be null. The colours of the corners are multiplied by it.
    std::shared_ptr<const Bitmap> texture{};
    Tiling across = Tiling::repeat;
    Tiling down = Tiling::repeat;
    /// Whether texels are blended, and not shown as squares.
    bool smooth = false;
    /// Unless it is solid, the alpha of the texture and the corners counts.
    Opacity opacity = Opacity::solid;
    /// In a cut-out, less alpha than this is a hole.
    std::uint8_t cutoff = 128;
    bool two_sided = false;
    /// Lighting leaves it alone.
    bool glow = false;

    bool operator==(const FaceMaterial&) const = default;
};

/// The corners of one face.
struct Coat {
    /// Each 0xAARRGGBB.
    std::array<std::uint32_t, 3> colors{};
    /// On the texture, from (0, 0) at its top left to (1, 1).
    std::array<Vec2, 3> uv{};
};

} // namespace halfspace
