#include "adapters/adapter.hpp"

namespace halfspace::bench {

void require_plain_triangles(const raster::Draw& draw) {
    const raster::State& state = draw.state;
    if (draw.primitive != raster::Primitive::triangles || has_fog(draw) || state.stipple ||
        state.dither_bits != 0 || state.alpha_cutoff != 0 || state.depth_bias != 0 ||
        state.scissor != raster::Rect{}) {
        throw Unsupported("it is entered for plain triangles only, without dither, stipple or fog");
    }
}

} // namespace halfspace::bench
