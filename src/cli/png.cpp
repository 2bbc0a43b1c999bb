#include "cli/png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace halfspace {

std::string encode_png(const Image& image) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(image.pixels().size() * 3);
    for (const raster::Color pixel : image.pixels()) {
        for (const int shift : {16, 8, 0}) {
            rgb.push_back(static_cast<std::uint8_t>(pixel >> shift));
        }
    }
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    const auto [width, height] = image.size();
    if (stbi_write_png_to_func(append, &png, width, height, 3, rgb.data(), width * 3) == 0) {
        throw std::bad_alloc();
    }
    return png;
}

std::string png_number(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string png_chunk(std::string type_and_data) {
    const unsigned check = stbiw__crc32(reinterpret_cast<unsigned char*>(type_and_data.data()),
                                        static_cast<int>(type_and_data.size()));
    return png_number(static_cast<std::uint32_t>(type_and_data.size() - 4)) + type_and_data +
           png_number(check);
}

void write_png(const Image& image, const std::string& path) {
    const std::string png = encode_png(image);
    OutputFile file(path);
    file.write(png);
    file.close();
}

} // namespace halfspace
