#include "records/replay/deflate.hpp"

// The zlib halves of stb's PNG reader and writer. They are headers, so they suit any target.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <cstdlib>
#include <memory>

namespace halfspace {

std::string deflate(std::string bytes) {
    constexpr int effort = 32;
    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> packed(
        stbi_zlib_compress(reinterpret_cast<unsigned char*>(bytes.data()),
                           static_cast<int>(bytes.size()), &size, effort),
        std::free);
    if (!packed) {
        throw std::bad_alloc();
    }
    return {packed.get(), packed.get() + size};
}

std::optional<std::string> inflate(std::string_view packed, std::size_t size) {
    // stb never writes past a buffer that it is given.
    std::string bytes(size, '\0');
    const int length = stbi_zlib_decode_buffer(bytes.data(), static_cast<int>(size), packed.data(),
                                               static_cast<int>(packed.size()));
    return length == static_cast<int>(size) ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace halfspace
