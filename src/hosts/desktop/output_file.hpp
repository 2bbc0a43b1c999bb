// Writing the files that a command was asked for.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace halfspace {

/// Throws, with the cause, if `path` could not be written. It changes nothing, so call it before
/// the work that makes the file.
void require_writable(const std::string& path);

/// A file being written from its start. Each failure is thrown with the path and the cause.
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
    std::FILE* file_;
};

} // namespace halfspace
