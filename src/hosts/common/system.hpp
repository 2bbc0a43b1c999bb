// What the program needs that neither standard C++ nor SDL offers. system_posix.cpp and
// system_windows.cpp each supply it. All text, and so every path in a string, is UTF-8.
#pragma once

#include "records/date.hpp"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <system_error>

namespace halfspace {

/// Readies the process for a command, and leaves its terminal as it was found.
class Terminal {
public:
    Terminal();
    ~Terminal(); // NOLINT(performance-trivially-destructible): it is not so on Windows
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// Tells the user why the program ends: on stderr, or in a box if nobody could read that.
    void report(const std::string& failure) const;

private:
    [[maybe_unused]] unsigned code_page_ = 0;
    [[maybe_unused]] bool unseen_ = false;
};

/// Gives a program with a window the time to save when its session ends. SDL sees to SIGINT and
/// SIGTERM, and this makes a closed terminal the same. Where the process must end at once, `save`
/// is called from within one of SDL's calls, on the thread that made this: when the X server has
/// gone, or on Windows when the console is closed or the user logs off. Make one at a time.
class ShutdownGuard {
public:
    explicit ShutdownGuard(std::function<void()> save);
    ~ShutdownGuard();
    ShutdownGuard(const ShutdownGuard&) = delete;
    ShutdownGuard& operator=(const ShutdownGuard&) = delete;

private:
    std::function<void()> save_;
};

/// Today, in the user's time zone.
[[nodiscard]] Date local_date();

/// Where this user's programs keep their data, or nothing if the user has no home.
[[nodiscard]] std::filesystem::path user_data_folder();

/// Makes a file that is not there yet. Its bytes are on the disk before this returns.
[[nodiscard]] std::error_code write_new_file(const std::filesystem::path& path,
                                             std::string_view bytes);

/// Has the heap give memory back to the system sooner, where it can be told to. Call it before any
/// thread is started.
void keep_heap_small();

/// Puts all that has been written to a file on the disk.
[[nodiscard]] std::error_code sync_file(std::FILE* file);

/// Puts one file in the place of another, in one step.
[[nodiscard]] std::error_code move_over(const std::filesystem::path& from,
                                        const std::filesystem::path& to);

/// Puts a folder's list of names on the disk. Some file systems cannot, and have no need to.
void sync_folder(const std::filesystem::path& folder);

/// A file that one process at a time can hold. The hold ends with this object or its process.
class FileLock {
public:
    /// Opens or makes the file, and sets `error` if it cannot.
    FileLock(const std::filesystem::path& path, std::error_code& error);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False while another holds it. Where the file system has no locks it is true, since saving
    /// without one is better than not saving.
    [[nodiscard]] bool try_hold() const;

private:
    /// A descriptor or a handle; -1 is none.
    std::intptr_t file_;
};

} // namespace halfspace
