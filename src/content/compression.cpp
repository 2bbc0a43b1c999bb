#include "content/compression.hpp"

#include <cstdlib>
#include <memory>
#include <new>

// zlib's own output differs between its versions and forks, so stb does the compressing.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#define ZLIB_CONST
#include <zlib.h>

namespace halfspace {

std::string deflated(std::string bytes) {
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

std::optional<std::string> inflated(std::string_view packed, std::size_t size, Wrapper wrapper) {
    std::string bytes(size, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream, wrapper == Wrapper::raw ? -MAX_WBITS : MAX_WBITS) != Z_OK) {
        throw std::bad_alloc();
    }
    // Each file has a checksum of its own.
    inflateValidate(&stream, 0);
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace halfspace
