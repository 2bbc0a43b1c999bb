// tinygltf needs this even when it opens no files, and does not include it then.
#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "content/model/gltf_library.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

constexpr int max_json_depth = 32;
constexpr std::size_t max_json_objects = 100'000;
constexpr std::size_t max_json_values = 1'000'000;
constexpr std::size_t max_buffers = 256;
constexpr std::size_t glb_header_bytes = 20;
constexpr std::size_t glb_chunk_header_bytes = 8;

void check_json_size(std::string_view text, std::string_view file) {
    int depth = 0;
    std::size_t objects = 0;
    std::size_t values = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quoted || letter == '"') {
            quoted = quoted != (letter == '"');
            at += letter == '\\' ? 1 : 0;
            continue;
        }
        const bool opens = letter == '{' || letter == '[';
        depth += opens ? 1 : letter == '}' || letter == ']' ? -1 : 0;
        objects += letter == '{' ? 1 : 0;
        values += opens || letter == ',' ? 1 : 0;
        if (depth > max_json_depth || objects > max_json_objects || values > max_json_values) {
            throw ContentError(file, 0,
                               over_the_limit(max_json_objects, "objects and ") +
                                   std::to_string(max_json_values) + " values, " +
                                   std::to_string(max_json_depth) + " deep");
        }
    }
}

// `stored` is how many bytes a binary file has for the buffers that name no file.
void check_document(const nlohmann::json& root, std::uint64_t stored, std::string_view file) {
    const auto list = [&](const char* key) { return root.value(key, nlohmann::json::array()); };
    const auto number = [](const nlohmann::json& object, const char* key) {
        return object.contains(key) && object[key].is_number_unsigned()
                   ? object[key].get<std::uint64_t>()
                   : 0;
    };
    if (!root.at("asset").at("version").get<std::string>().starts_with("2.")) {
        throw ContentError(file, 0, "only glTF 2 is read; export it again as that");
    }
    for (const std::string extension : list("extensionsRequired")) {
        if (extension.ends_with("_compression")) {
            throw ContentError(file, 0,
                               "it needs " + in_quotes(extension) +
                                   "; export it again without compression");
        }
    }
    const nlohmann::json buffers = list("buffers");
    if (buffers.size() > max_buffers) {
        throw ContentError(file, 0, over_the_limit(max_buffers, "buffers"));
    }
    for (const nlohmann::json& buffer : buffers) {
        const std::uint64_t size = number(buffer, "byteLength");
        const bool inside = buffer.value("uri", "").empty();
        if (size == 0 || size > (inside ? stored : max_model_file_bytes)) {
            throw ContentError(file, 0, "a buffer is empty, cut short or too long");
        }
        stored -= inside ? size : 0;
    }
    for (const nlohmann::json& view : list("bufferViews")) {
        const std::uint64_t size =
            number(buffers.at(view.at("buffer").get<std::size_t>()), "byteLength");
        const std::uint64_t start = number(view, "byteOffset");
        if (start >= size || number(view, "byteLength") > size - start) {
            throw ContentError(file, 0, "a buffer view runs past the end of its buffer");
        }
    }
}

struct BufferSource {
    const LinkedFiles& linked;
    std::size_t bytes = 0;
};

bool read_buffer(std::vector<unsigned char>* out, std::string* /*fault*/, const std::string& name,
                 void* context) {
    auto& source = *static_cast<BufferSource*>(context);
    const std::string bytes = source.linked.read(name, source.linked.folder).bytes;
    source.bytes += bytes.size();
    if (source.bytes > max_model_file_bytes) {
        throw ContentError(name, 0,
                           over_the_limit(max_model_file_bytes, "bytes in a model's buffers"));
    }
    out->assign(bytes.begin(), bytes.end());
    return true;
}

bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*fault*/,
                std::string* /*warning*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                int size, void* /*context*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

// The library's own decoding takes "+" for a space, as only a form does.
std::string path_of_uri(std::string uri) {
    for (std::size_t at = uri.find('+'); at != std::string::npos; at = uri.find('+', at)) {
        uri.replace(at, 1, "%2B");
    }
    return tinygltf::dlib::urldecode(uri);
}

std::string first_line(std::string_view message) {
    constexpr std::size_t longest = 200;
    std::string line(message.substr(0, std::min(message.find('\n'), longest)));
    std::replace_if(
        line.begin(), line.end(), [](unsigned char letter) { return letter < ' ' || letter > '~'; },
        '?');
    return line;
}

} // namespace

tinygltf::Model read_gltf_document(std::string_view bytes, std::string_view file,
                                   const LinkedFiles& linked) {
    const bool binary = bytes.starts_with("glTF");
    std::string_view text = bytes;
    std::size_t stored = 0;
    if (binary) {
        if (bytes.size() < glb_header_bytes || little_endian(bytes.substr(8, 4)) > bytes.size()) {
            throw ContentError(file, 0, "the file is cut short");
        }
        text = bytes.substr(glb_header_bytes, little_endian(bytes.substr(12, 4)));
        stored = bytes.size() -
                 std::min(bytes.size(), glb_header_bytes + text.size() + glb_chunk_header_bytes);
    }
    check_json_size(text, file);
    try {
        check_document(nlohmann::json::parse(text.data(), text.data() + text.size()), stored, file);
    } catch (const nlohmann::json::parse_error& error) {
        throw ContentError(file, binary ? 0 : line_at(text, std::min(error.byte - 1, text.size())),
                           "this is not glTF: its JSON is malformed or cut short");
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        throw ContentError(
            file, 0, "this is not valid glTF:" + first_line(cause.substr(cause.find(']') + 1)));
    }

    BufferSource source{linked};
    tinygltf::TinyGLTF reader;
    reader.SetImageLoader(keep_image, nullptr);
    reader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& path, void*) { return path; }, read_buffer,
                           nullptr, &source});
    tinygltf::Model model;
    std::string fault;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const char* const first = bytes.data();
    bool loaded = false;
    try {
        loaded = binary ? reader.LoadBinaryFromMemory(&model, &fault, &warning,
                                                      reinterpret_cast<const unsigned char*>(first),
                                                      size)
                        : reader.LoadASCIIFromString(&model, &fault, &warning, first, size, "");
    } catch (const ContentError& error) {
        throw ContentError(file, 0, std::string("a buffer cannot be read: ") + error.what());
    } catch (const nlohmann::json::exception& error) {
        fault = error.what();
    }
    if (!loaded) {
        throw ContentError(file, 0, "this is not valid glTF: " + first_line(fault));
    }
    for (tinygltf::Image& image : model.images) {
        constexpr std::size_t longest_uri = 1000;
        image.uri = path_of_uri(image.uri.substr(0, longest_uri));
    }
    return model;
}

} // namespace halfspace
