#include "cli/output_file.hpp"

#include "common/system.hpp"
#include "content/file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace halfspace {
namespace {

namespace fs = std::filesystem;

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

// The plain file that a path leads to or would make, or nothing if it cannot be replaced by name.
fs::path replaceable(const std::string& path) {
    // These may lead to a file that another process holds open, and goes on reading or writing.
    if (path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
        path.starts_with("/proc/")) {
        return {};
    }
    const fs::path native = to_path(path);
    std::error_code error;
    if (fs::is_regular_file(native, error)) {
        return fs::canonical(native, error);
    }
    return fs::exists(fs::symlink_status(native, error)) ? fs::path() : native;
}

// Always the same for one file, so the next try clears away what a killed one left.
fs::path draft_of(const fs::path& target) {
    const std::size_t number = std::hash<std::string>{}(target.filename().string());
    return target.parent_path() / (".halfspace-draft-" + std::to_string(number));
}

} // namespace

void require_writable(const std::string& path) {
    const fs::path native = to_path(path);
    std::error_code ignored;
    if (fs::is_fifo(native, ignored)) {
        return; // closing it again would tell its reader that the file has ended
    }
    const bool existed = fs::exists(fs::symlink_status(native, ignored));
    std::fclose(open(path, "ab"));
    if (!existed) {
        fs::remove(native, ignored);
    }
}

std::string start_of_old_file(const std::string& path, std::size_t count) {
    if (std::error_code not_a_file; fs::file_size(to_path(path), not_a_file) == 0 || not_a_file) {
        return "";
    }
    std::string start(count, '\0');
    std::ifstream(to_path(path), std::ios::binary).read(start.data(), std::ssize(start));
    return start;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(replaceable(path_)) {
    if (!target_.empty()) {
        std::error_code unknown;
        const fs::file_status old = fs::status(target_, unknown);
        if (fs::exists(old)) {
            require_writable(path_); // a rename would not mind that it is read-only
        }
        const fs::path draft = draft_of(target_);
        fs::remove(draft, unknown);
        const std::error_code error = write_new_file(draft, "");
        if (!error) {
            file_ = open(draft.string(), "r+b");
            draft_ = draft;
            if (fs::exists(old)) {
                fs::permissions(draft_, old.permissions(), unknown);
            }
            return;
        }
        if (error != std::errc::permission_denied && error != std::errc::read_only_file_system) {
            throw std::system_error(error, "cannot write '" + path_ + "'");
        }
    }
    file_ = open(path_, "wb");
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (!draft_.empty()) {
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        fail(path_, errno);
    }
}

void OutputFile::close() {
    std::error_code error = draft_.empty() ? std::error_code() : sync_file(file_);
    if (std::fclose(std::exchange(file_, nullptr)) != 0 && !error) {
        fail(path_, errno);
    }
    if (!error && !draft_.empty()) {
        error = move_over(draft_, target_);
        // A file that is mounted by itself, as into a container, can only be written over.
        if (error == std::errc::device_or_resource_busy) {
            fs::copy_file(draft_, target_, fs::copy_options::overwrite_existing, error);
        }
    }
    if (error) {
        throw std::system_error(error, "cannot write '" + path_ + "'");
    }
}

void write_output(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.close();
}

} // namespace halfspace
