#include "kernel/project.hpp"
#include "kernel/tile.hpp"
#include "lanes/scalar.hpp"

namespace halfspace::raster::detail {

constinit const Kernel scalar_kernel{index_range<Scalar>, transform_vertices<Scalar>,
                                     project_triangles<Scalar>, draw_tile<Scalar>};

} // namespace halfspace::raster::detail
