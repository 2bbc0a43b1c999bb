// Builds mip levels with a box filter, in integers, so that they are the same on every CPU.
#include "plan.hpp"

#include <cstring>

namespace halfspace::raster {
namespace {

/// One level, as four bytes a texel in any order.
struct Image {
    const std::uint8_t* bytes;
    int width, height;
    std::ptrdiff_t stride;
};

int halved(int side) {
    return std::max(side / 2, 1);
}

/// The texels of a row or column that one texel of the next level covers, and how much of each.
struct Footprint {
    int first, count;
    std::array<int, 3> weights;
};

Footprint footprint(int texel, int side) {
    if (side % 2 == 0 || side == 1) {
        return {2 * texel, std::min(side, 2), {1, 1, 0}};
    }
    // In units of 1 / half of a texel, it covers `side` from texel * side on.
    const int half = side / 2;
    return {2 * texel, 3, {half - texel, half, texel + 1}};
}

/// `alpha_byte` is the byte that weights the other three, or 4 for none.
Color mean(const Image& from, const Footprint& columns, const Footprint& rows,
           std::size_t alpha_byte) {
    std::array<std::uint64_t, 4> sums{};
    std::array<std::uint64_t, 4> weighted_sums{};
    std::uint64_t area = 0;
    for (int row = 0; row < rows.count; ++row) {
        const std::uint8_t* texel =
            from.bytes + (rows.first + row) * from.stride + 4 * columns.first;
        for (int column = 0; column < columns.count; ++column, texel += 4) {
            const int overlap = rows.weights[static_cast<std::size_t>(row)] *
                                columns.weights[static_cast<std::size_t>(column)];
            const auto weight = static_cast<std::uint64_t>(overlap);
            const std::uint64_t opacity = alpha_byte < 4 ? weight * texel[alpha_byte] : 0;
            area += weight;
            for (std::size_t n = 0; n < 4; ++n) {
                sums[n] += weight * texel[n];
                weighted_sums[n] += opacity * texel[n];
            }
        }
    }
    // Texels that are all clear keep their plain mean, which a filter may yet blend in.
    const std::uint64_t opacity = alpha_byte < 4 ? sums[alpha_byte] : 0;
    std::array<std::uint8_t, 4> bytes{};
    for (std::size_t n = 0; n < 4; ++n) {
        const bool weighted = opacity != 0 && n != alpha_byte;
        const std::uint64_t whole = weighted ? opacity : area;
        bytes[n] =
            static_cast<std::uint8_t>(((weighted ? weighted_sums : sums)[n] + whole / 2) / whole);
    }
    Color color = 0;
    std::memcpy(&color, bytes.data(), sizeof color);
    return color;
}

std::size_t weighting_byte(Format format, Alpha alpha) {
    if (alpha == Alpha::premultiplied || format == Format::xrgb8888) {
        return 4;
    }
    return format == Format::argb8888 && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 0 : 3;
}

} // namespace

std::size_t mipmap_size(const Texture& texture) {
    int width = texture.width;
    int height = texture.height;
    if (std::min(width, height) < 1 || std::max(width, height) > max_size) {
        return 0;
    }
    int texels = 0;
    for (int level = detail::last_level(texture); level > 0; --level) {
        width = halved(width);
        height = halved(height);
        texels += width * height;
    }
    return static_cast<std::size_t>(texels);
}

Status build_mipmaps(Texture& texture, std::span<Color> storage, Alpha alpha) {
    if (const Status status = detail::check(texture); status != Status::ok) {
        return status;
    }
    if (alpha > Alpha::premultiplied) {
        return Status::bad_state;
    }
    if (texture.texels == nullptr || storage.size() < mipmap_size(texture)) {
        return Status::bad_texture;
    }
    const std::size_t alpha_byte = weighting_byte(texture.format, alpha);
    Image from{reinterpret_cast<const std::uint8_t*>(texture.texels), texture.width, texture.height,
               texture.stride != 0 ? texture.stride : 4 * texture.width};
    Color* to = storage.data();
    for (int level = detail::last_level(texture); level > 0; --level) {
        const Image next{reinterpret_cast<const std::uint8_t*>(to), halved(from.width),
                         halved(from.height), 4 * halved(from.width)};
        for (int y = 0; y < next.height; ++y) {
            const Footprint rows = footprint(y, from.height);
            for (int x = 0; x < next.width; ++x) {
                *to++ = mean(from, footprint(x, from.width), rows, alpha_byte);
            }
        }
        from = next;
    }
    texture.mipmaps = storage.data();
    return Status::ok;
}

} // namespace halfspace::raster
