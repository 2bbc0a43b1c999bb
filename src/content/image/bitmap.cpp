#include "content/image/bitmap.hpp"

#include "content/error.hpp"
#include "math/hash.hpp"

#include <halfspace/raster.hpp>

#include <algorithm>
#include <cstdlib>

namespace {

// A PNG file's data may unpack to far more than its header promises, and stb would make room for
// all of it. This holds the largest picture at 16 bits a channel, twice over.
constexpr std::size_t max_decoder_block = std::size_t{260} << 20;

} // namespace

// Zeros, so that the part of a damaged picture that is never written is the same everywhere.
#define STBI_MALLOC(size) ((size) > max_decoder_block ? nullptr : std::calloc(1, size))
#define STBI_REALLOC(block, size) ((size) > max_decoder_block ? nullptr : std::realloc(block, size))
#define STBI_FREE(block) std::free(block)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#include <stb/stb_image.h>

namespace halfspace {

Bitmap::Bitmap(int columns, std::vector<std::uint32_t> rows)
    : width(columns), height(static_cast<int>(rows.size()) / columns), texels(std::move(rows)) {
    for (const std::uint32_t texel : texels) {
        const std::uint32_t alpha = texel >> 24;
        opacity = std::max(opacity, alpha == 255 ? Opacity::solid
                                    : alpha == 0 ? Opacity::cut_out
                                                 : Opacity::translucent);
    }
    raster::Texture texture{.texels = texels.data(), .width = width, .height = height};
    mipmaps.resize(raster::mipmap_size(texture));
    static_cast<void>(raster::build_mipmaps(texture, mipmaps));
}

void Bitmaps::spend(int width, int height, std::string_view file) {
    if (width > max_picture_side || height > max_picture_side) {
        throw ContentError(file, 0,
                           "a picture of " + std::to_string(width) + "x" + std::to_string(height) +
                               " is " + over_the_limit(max_picture_side, "pixels a side"));
    }
    const std::size_t pixels = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (pixels > max_picture_pixels - pixels_) {
        throw ContentError(
            file, 0,
            over_the_limit(max_picture_pixels, "pixels in the pictures that one file names"));
    }
    pixels_ += pixels;
}

std::shared_ptr<const Bitmap> Bitmaps::decode(std::string_view bytes, std::string_view file) {
    std::shared_ptr<const Bitmap>& known = by_hash_[hash_text(bytes)];
    if (known) {
        return known;
    }
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) {
        throw ContentError(file, 0,
                           "this is not a PNG or JPEG picture within the limit of " +
                               std::to_string(max_picture_side) + " pixels a side");
    }
    spend(width, height, file);
    const std::unique_ptr<stbi_uc[], void (*)(void*)> rgba(
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
    if (!rgba) {
        throw ContentError(file, 0, "the picture is damaged or cut short");
    }
    std::vector<std::uint32_t> texels(static_cast<std::size_t>(width) *
                                      static_cast<std::size_t>(height));
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const auto channel = [&](std::size_t index) { return std::uint32_t{rgba[4 * i + index]}; };
        texels[i] = channel(3) << 24 | channel(0) << 16 | channel(1) << 8 | channel(2);
    }
    known = std::make_shared<Bitmap>(width, std::move(texels));
    return known;
}

std::shared_ptr<const Bitmap> Bitmaps::masked(const Bitmap* picture, const Bitmap& mask,
                                              std::string_view file) {
    const int width = std::max(picture != nullptr ? picture->width : 1, mask.width);
    const int height = std::max(picture != nullptr ? picture->height : 1, mask.height);
    spend(width, height, file);
    std::vector<std::uint32_t> texels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto texel_of = [&](const Bitmap& from) {
                const int index = y * from.height / height * from.width + x * from.width / width;
                return from.texels[static_cast<std::size_t>(index)];
            };
            const std::uint32_t alpha = texel_of(mask) << (mask.opacity == Opacity::solid ? 16 : 0);
            texels.push_back((alpha | 0xffffff) &
                             (picture != nullptr ? texel_of(*picture) | 0xff000000 : 0xffffffff));
        }
    }
    return std::make_shared<Bitmap>(width, std::move(texels));
}

std::uint32_t to_channel(double share) {
    return share > 0 ? static_cast<std::uint32_t>(std::min(share, 1.0) * 510 + 1) / 2 : 0;
}

std::uint32_t linear_to_channel(double light) {
    if (!(light > 0.0031308)) {
        return to_channel(light * 12.92);
    }
    // pow differs between C libraries. So search for the channel at which base^2.4 passes the
    // light, by comparing base^12 with light^5.
    const double fifth_power = light * light * light * light * light;
    std::uint32_t channel = 0;
    for (std::uint32_t step = 128; step > 0; step /= 2) {
        const double base = ((channel + step - 0.5) / 255 + 0.055) / 1.055;
        const double cube = base * base * base;
        channel += cube * cube * cube * cube <= fifth_power ? step : 0;
    }
    return channel;
}

} // namespace halfspace
