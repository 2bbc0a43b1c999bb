// Small pictures and glTF files, made from nothing.
#pragma once

#include "content/error.hpp"
#include "content/model/imported.hpp"

#include <cstring>
#include <map>

namespace halfspace::test {

inline std::string low_first(std::uint32_t number) {
    return {static_cast<char>(number), static_cast<char>(number >> 8),
            static_cast<char>(number >> 16), static_cast<char>(number >> 24)};
}

/// A PNG file that claims a size, with these zlib data. The decoder checks no checksums.
inline std::string png_file(std::uint32_t width, std::uint32_t height, const std::string& zlib) {
    const auto number = [](std::size_t value) {
        const std::string bytes = low_first(static_cast<std::uint32_t>(value));
        return std::string(bytes.rbegin(), bytes.rend());
    };
    const auto chunk = [&](const char* type, const std::string& data) {
        return number(data.size()) + type + data + number(0);
    };
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", number(width) + number(height) + std::string("\x08\x06\0\0\0", 5)) +
           chunk("IDAT", zlib) + chunk("IEND", "");
}

/// One of these pixels, each 0xAARRGGBB, in rows from the top.
inline std::string png_of(std::uint32_t width, const std::vector<std::uint32_t>& pixels) {
    std::string rows;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        rows.append(i % width == 0 ? 1 : 0, '\0');
        for (const int shift : {16, 8, 0, 24}) {
            rows += static_cast<char>(pixels[i] >> shift);
        }
    }
    const auto size = static_cast<std::uint32_t>(rows.size());
    return png_file(width, static_cast<std::uint32_t>(pixels.size()) / width,
                    "\x78\x01\x01" + low_first(size | ~size << 16) + rows + low_first(0));
}

/// A triangle's positions, texture coordinates and indices, and then a red and blue picture.
inline std::string gltf_buffer() {
    std::string bytes;
    for (const float number : {0.F, 0.F, 0.F, 2.F, 0.F, 0.F, 0.F, 2.F, 0.F, //
                               0.F, 0.F, 1.F, 0.F, 0.F, 1.F}) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        bytes += low_first(bits);
    }
    bytes += low_first(0x020100) + png_of(2, {0xffff0000, 0xff0000ff});
    bytes.resize(160);
    return bytes;
}

/// The JSON that goes with that.
inline constexpr const char* gltf_json = R"({"asset": {"version": "2.0"},
"scenes": [{"nodes": [0]}], "nodes": [{"children": [1], "translation": [10, 0, 0]}, {"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.2140411, 0.5], "baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}], "images": [{"bufferView": 1}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
{"bufferView": 0, "byteOffset": 60, "componentType": 5121, "count": 3, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 64}, {"buffer": 0, "byteOffset": 64, "byteLength": 96}],
"buffers": [{"byteLength": 160}]})";

inline std::string glb_of(std::string json) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto chunk = [](const std::string& type, const std::string& data) {
        return low_first(static_cast<std::uint32_t>(data.size())) + type + data;
    };
    const std::string body = chunk("JSON", json) + chunk(std::string("BIN\0", 4), gltf_buffer());
    return "glTF" + low_first(2) + low_first(static_cast<std::uint32_t>(body.size() + 12)) + body;
}

/// These files, and no others.
inline LinkedFiles linked(std::map<std::string, std::string> files) {
    return {[files = std::move(files)](const std::string& path) {
        return files.contains(path) ? files.at(path) : throw ContentError(path, 0, "absent");
    }};
}

} // namespace halfspace::test
