// Other programs, run from a test.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace halfspace::test {

/// A command line.
using Words = std::vector<std::string>;

/// A new folder that is deleted with all in it.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    /// The path of a file in it.
    [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// A file's bytes; empty if there is no such file.
[[nodiscard]] std::string read_file(const std::string& path);

/// Makes or replaces a file.
void write_file(const std::string& path, const std::string& bytes);

/// The bytes of every file in a folder and below it, by path within the folder.
[[nodiscard]] std::map<std::string, std::string> files_in(const std::string& folder);

/// Polls until `condition` holds. False if it still does not after far longer than a busy machine
/// could need.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// How a program ended.
struct Ending {
    /// Its exit code, or 128 plus the signal that killed it.
    int code = 0;
    std::string out;
    std::string err;
};

/// A running program, which is ended with this object. Its environment is this one's without the
/// user's display and SDL settings, with a new home folder, plus any NAME=VALUE words that the
/// command starts with.
class Process {
public:
    explicit Process(const Words& command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return read_file(folder_ / "out"); }
    [[nodiscard]] std::string err() const { return read_file(folder_ / "err"); }

    /// Its process id.
    [[nodiscard]] int id() const { return id_; }

    /// Sends it a signal, unless it has ended.
    void signal(int number);

    /// The processor time that it has used so far, which a busy machine does not stretch.
    [[nodiscard]] double processor_seconds() const;

    /// Waits for it to end by itself, and throws if it does not.
    Ending wait();

private:
    bool ended();

    Folder folder_;
    int id_ = 0;
    std::optional<int> status_;
};

} // namespace halfspace::test
