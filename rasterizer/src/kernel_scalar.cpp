#include "kernel/project.hpp"
#include "kernel/tile.hpp"
#include "lanes/scalar.hpp"

namespace halfspace::raster::detail {

constinit const Kernel scalar_kernel{indices_in_range<Scalar>, project_triangles<Scalar>,
                                     draw_tile<Scalar>};

} // namespace halfspace::raster::detail
