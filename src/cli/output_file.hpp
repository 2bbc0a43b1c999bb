// The files that a command writes. An OutputFile is a draft beside its place until close() renames
// it, so a kill or a full disk leaves the old file whole. check_outputs (arguments.hpp) has decided
// beforehand that it may be replaced.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace halfspace {

/// Throws, with the cause, if `path` could not be written. It changes nothing, so call it before
/// the work that makes the file.
void require_writable(const std::string& path);

/// The first `count` bytes of the file that writing to `path` would replace, padded with zeros.
/// Empty if there is nothing to lose: the file is absent or empty, or is a pipe or a device.
[[nodiscard]] std::string start_of_old_file(const std::string& path, std::size_t count);

/// A file being written from its start. Each failure is thrown with the path and the cause. What
/// was there stays whole until close() succeeds, unless it is a pipe or a device, or is in a folder
/// where no draft may be made.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Adds to the file.
    void write(std::string_view bytes);

    /// Finishes the file. Only now is it known that all of it was written.
    void close();

private:
    std::string path_;
    /// The file that `path_` leads to, and the one beside it that is written first, if any.
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::FILE* file_ = nullptr;
};

/// Writes a whole file through an OutputFile.
void write_output(const std::string& path, std::string_view bytes);

} // namespace halfspace
