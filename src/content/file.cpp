#include "content/file.hpp"

#include "content/error.hpp"

#include <cerrno>
#include <fstream>

namespace halfspace {
namespace {

// With `text`, it stops at what is surely not, however much is still to come.
std::string read_up_to(const std::string& path, std::size_t max_bytes, bool text) {
    const std::filesystem::path native = to_path(path);
    if (std::error_code ignored; std::filesystem::is_directory(native, ignored)) {
        throw ContentError(path, 0, "this is a folder, not a file");
    }
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_bytes) {
            throw ContentError(path, 0, "the file is " + over_the_limit(max_bytes, "bytes"));
        }
    };
    // A pipe or a device has no size until it has been read.
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(native, no_size); !no_size) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::ifstream stream(native, std::ios::binary);
    std::string chunk(std::size_t{1} << 16, '\0');
    while (stream) {
        stream.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
        const std::string_view read(chunk.data(), static_cast<std::size_t>(stream.gcount()));
        check_size(bytes.size() + read.size());
        bytes += read;
        if (text && bytes.size() == read.size() && read.starts_with(std::string(4, '\0'))) {
            return bytes;
        }
    }
    if (!stream.eof()) {
        throw ContentError(path, 0, "cannot read: " + std::generic_category().message(errno));
    }
    return bytes;
}

} // namespace

std::string from_path(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::vector<std::string> list_folder(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(to_path(folder), error), end;
         !error && entry != end; entry.increment(error)) {
        names.push_back(from_path(entry->path().filename()));
    }
    return names;
}

std::string read_bytes(const std::string& path, std::size_t max_bytes) {
    return read_up_to(path, max_bytes, false);
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
    return decode_text(read_up_to(path, max_bytes, true), path);
}

std::string read_file_of_content(const std::string& path, std::size_t max_bytes) {
    return read_up_to(path, max_bytes, !is_binary_file(path));
}

std::string read_beside(const std::string& folder, const std::string& name,
                        std::vector<std::string>* paths) {
    constexpr std::size_t max_binary_bytes = std::size_t{256} << 20;
    namespace fs = std::filesystem;
    std::string path = folder;
    std::error_code error;
    for (std::string_view rest = name; !rest.empty();) {
        std::string part(rest.substr(0, rest.find('/')));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (!fs::exists(to_path(path + part), error)) {
            for (const std::string& other : list_folder(path + ".")) {
                part = same_letters(other, part) ? other : part;
            }
        }
        path += part + (rest.empty() ? "" : "/");
    }
    if (paths != nullptr) {
        paths->push_back(path);
    }
    // To open a pipe would wait for ever for something to write to it.
    if (fs::is_other(fs::status(to_path(path), error))) {
        throw ContentError(path, 0, "this is not an ordinary file");
    }
    return read_file_of_content(path, is_binary_file(path) ? max_binary_bytes : max_text_bytes);
}

} // namespace halfspace
