#include "kernel/project.hpp"
#include "kernel/tile.hpp"
#include "lanes/avx2.hpp"

namespace halfspace::raster::detail {

constinit const Kernel avx2_kernel{index_range<Avx2>, transform_vertices<Avx2>,
                                   project_triangles<Avx2>, draw_tile<Avx2>};

} // namespace halfspace::raster::detail
