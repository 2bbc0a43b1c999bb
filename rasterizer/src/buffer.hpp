// The rasterizer's working memory. Every array that depends on the size of a frame is a Buffer,
// owned by the Renderer and reused, so a steady frame allocates nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace halfspace::raster::detail {

/// An array that only grows. Unlike a vector it leaves new elements untouched, so spare room
/// costs no resident memory, and it reports failure without throwing, as a job must.
template <class T>
class Buffer {
    static_assert(alignof(T) <= 8 || std::is_trivially_destructible_v<T>,
                  "on 32-bit ARM, g++ misaligns an array that needs its length stored");

public:
    /// Makes room for `count` elements, keeping the first `used`. False: out of memory.
    [[nodiscard]] bool reserve(std::size_t count, std::size_t used = 0) {
        if (count <= capacity_) {
            return true;
        }
        const std::size_t capacity = std::max(count, 2 * capacity_);
        std::unique_ptr<T[]> items(new (std::nothrow) T[capacity]);
        if (!items) {
            return false;
        }
        std::move(items_.get(), items_.get() + used, items.get());
        items_ = std::move(items);
        capacity_ = capacity;
        return true;
    }

    [[nodiscard]] T* data() const { return items_.get(); }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    T& operator[](std::size_t index) const { return items_[index]; }

private:
    std::unique_ptr<T[]> items_;
    std::size_t capacity_ = 0;
};

} // namespace halfspace::raster::detail
