#pragma once

#include "layout.hpp"

namespace halfspace::raster::detail {

/// The kernel of a back end, or null if this build or this CPU lacks it.
[[nodiscard]] const Kernel* find_kernel(Backend backend);

} // namespace halfspace::raster::detail
