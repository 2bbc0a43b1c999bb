#include "common/system.hpp"

#include "content/brand.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace halfspace {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_and_sync(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return last_error();
        }
        bytes.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return fsync(file) == 0 || errno == EINVAL ? std::error_code() : last_error();
}

// The XDG specification has a relative path ignored.
std::filesystem::path folder_in(const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : "";
}

// Xlib calls exit() when it loses the display. That destroys a thread's objects first, while all
// that is static or on the stack is still whole.
struct AtExit {
    const std::function<void()>* action = nullptr;

    ~AtExit() {
        if (action != nullptr) {
            (*action)();
        }
    }
};

AtExit& at_exit() {
    thread_local AtExit hook;
    return hook;
}

} // namespace

Terminal::Terminal() {
    // A closed pipe or a file size limit should be an error with a message, not a death by signal.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Terminal::~Terminal() = default;

void Terminal::report(const std::string& failure) const {
    std::fprintf(stderr, "%s: %s\n", brand().name, failure.c_str());
}

ShutdownGuard::ShutdownGuard(std::function<void()> save) : save_(std::move(save)) {
    at_exit().action = &save_;
    for (const int signal : {SIGHUP, SIGQUIT}) {
        // Under nohup it stays ignored.
        if (std::signal(signal, [](int) { std::raise(SIGTERM); }) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

ShutdownGuard::~ShutdownGuard() {
    at_exit().action = nullptr;
}

Date local_date() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return {parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday};
}

std::filesystem::path user_data_folder() {
#ifdef __APPLE__
    constexpr const char* under_home = "Library/Application Support";
#else
    constexpr const char* under_home = ".local/share";
#endif
    if (std::filesystem::path data = folder_in("XDG_DATA_HOME"); !data.empty()) {
        return data;
    }
    const std::filesystem::path home = folder_in("HOME");
    return home.empty() ? home : home / under_home;
}

std::error_code write_new_file(const std::filesystem::path& path, std::string_view bytes) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return last_error();
    }
    const std::error_code error = write_and_sync(file, bytes);
    close(file);
    return error;
}

void keep_heap_small() {
#ifdef __GLIBC__
    // Otherwise what one thread has freed is of no use to another, and large blocks stay resident.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 32 * 1024);
#endif
}

std::error_code sync_file(std::FILE* file) {
    return std::fflush(file) == 0 ? write_and_sync(fileno(file), "") : last_error();
}

std::error_code move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

void sync_folder(const std::filesystem::path& folder) {
    const int file = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

FileLock::FileLock(const std::filesystem::path& path, std::error_code& error)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    error = file_ < 0 ? last_error() : std::error_code();
}

FileLock::~FileLock() {
    if (file_ >= 0) {
        close(static_cast<int>(file_));
    }
}

bool FileLock::try_hold() const {
    return flock(static_cast<int>(file_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

} // namespace halfspace
