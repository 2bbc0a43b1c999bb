#include "content/embedded.hpp"

#include <new>

#define ZLIB_CONST
#include <zlib.h>

namespace halfspace {

std::string EmbeddedFile::bytes() const {
    if (inflated_size == 0) {
        return std::string(stored);
    }
    std::string bytes(inflated_size, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(stored.data());
    stream.avail_in = static_cast<uInt>(stored.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    const bool whole =
        inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    // The build made the stream, so only memory can be wanting.
    if (!whole) {
        throw std::bad_alloc();
    }
    return bytes;
}

} // namespace halfspace
