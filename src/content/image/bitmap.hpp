// Pictures from PNG and JPEG files, for textures and sprites. stb_image decodes them, in integers
// alone, so every CPU gets the same texels. A file may come from a stranger: its size is checked
// before it is decoded, and the decoder's memory is capped.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

namespace halfspace {

/// The limits of a picture, and of all those that one file names.
inline constexpr int max_picture_side = 4096;
inline constexpr std::size_t max_picture_pixels = std::size_t{1} << 25;

/// How much of what is behind a surface shows through it.
enum class Opacity : std::uint8_t {
    solid,       ///< nothing
    cut_out,     ///< all of it, through holes
    translucent, ///< a share
};

/// A picture that is ready to be drawn.
struct Bitmap {
    /// `rows` run from the top, in 0xAARRGGBB.
    Bitmap(int columns, std::vector<std::uint32_t> rows);

    int width;
    int height;
    std::vector<std::uint32_t> texels;
    /// As raster::Texture has them.
    std::vector<std::uint32_t> mipmaps;
    Opacity opacity = Opacity::solid;
};

/// Decodes the pictures that one file names, each once.
class Bitmaps {
public:
    /// Throws a ContentError that names `file` if `bytes` are no picture, or are past a limit.
    [[nodiscard]] std::shared_ptr<const Bitmap> decode(std::string_view bytes,
                                                       std::string_view file);

    /// `picture` with the opacity of `mask`, which is its brightness if it is solid. Throws
    /// likewise.
    [[nodiscard]] std::shared_ptr<const Bitmap> masked(const Bitmap* picture, const Bitmap& mask,
                                                       std::string_view file);

private:
    void spend(int width, int height, std::string_view file);

    std::map<std::uint64_t, std::shared_ptr<const Bitmap>> by_hash_;
    std::size_t pixels_ = 0;
};

/// A share from 0 to 1 as a channel from 0 to 255.
[[nodiscard]] std::uint32_t to_channel(double share);

/// The same for an amount of light, as glTF and Blender give colours: it is encoded as sRGB.
[[nodiscard]] std::uint32_t linear_to_channel(double light);

} // namespace halfspace
