#include "kernel/project.hpp"
#include "kernel/tile.hpp"
#include "lanes/simd128.hpp"

namespace halfspace::raster::detail {

constinit const Kernel simd128_kernel{index_range<Simd128>, transform_vertices<Simd128>,
                                      project_triangles<Simd128>, draw_tile<Simd128>};

} // namespace halfspace::raster::detail
