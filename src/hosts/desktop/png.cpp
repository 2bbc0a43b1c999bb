#include "desktop/png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace halfspace {
namespace {

[[noreturn]] void fail(const std::string& path, int error) {
    throw std::system_error(error, std::generic_category(), "cannot write '" + path + "'");
}

std::FILE* open(const std::string& path, const char* mode) {
    std::FILE* const file = std::fopen(path.c_str(), mode);
    if (file == nullptr) {
        fail(path, errno);
    }
    return file;
}

std::string encode(const Image& image) {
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

} // namespace

void require_writable(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::is_fifo(path, ignored)) {
        return; // closing it again would tell its reader that the file has ended
    }
    const bool existed = fs::exists(fs::symlink_status(path, ignored));
    std::fclose(open(path, "ab"));
    if (!existed) {
        fs::remove(path, ignored);
    }
}

void write_png(const Image& image, const std::string& path) {
    const std::string png = encode(image);
    std::FILE* const file = open(path, "wb");
    const bool written = std::fwrite(png.data(), 1, png.size(), file) == png.size();
    if (std::fclose(file) != 0 || !written) {
        fail(path, errno);
    }
}

} // namespace halfspace
