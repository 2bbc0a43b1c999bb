#pragma once

#include "plan.hpp"

namespace halfspace::raster::detail {

/// Deals a chunk's shapes out to the tiles that they may touch, keeping their order.
class Binner {
public:
    /// Fills `bins`, which is good until the next call. False: out of memory.
    [[nodiscard]] bool sort(const Plan& plan, const ShapeList& list, const Material* materials,
                            Bins& bins);

private:
    /// Links a new page to the full one that ends at `end`, and returns where it starts.
    U32 next_page(U32 end);

    Buffer<U32> pages_;
    Buffer<U32> ends_;
    std::size_t used_ = 0;
    bool failed_ = false;
};

} // namespace halfspace::raster::detail
