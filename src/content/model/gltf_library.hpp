// tinygltf, made safe for files from strangers: it opens nothing by itself, and a file that would
// make it recurse deeply, take much memory or read past its input is refused first. Only gltf.cpp
// uses this.
#pragma once

#include "content/model/imported.hpp"

#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace halfspace {

/// A parsed file, whose buffer views all lie within their buffers. No other index is checked. An
/// image has a `bufferView`, or a `uri` that is a plain path, or its file's bytes in `image`.
/// Throws a ContentError that names `file`.
[[nodiscard]] tinygltf::Model read_gltf_document(std::string_view bytes, std::string_view file,
                                                 const LinkedFiles& linked);

/// The unsigned number in `bytes`, low byte first.
[[nodiscard]] inline std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        number |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return number;
}

} // namespace halfspace
