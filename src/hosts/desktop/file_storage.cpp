#include "desktop/file_storage.hpp"

#include "records/replay_file.hpp"

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace halfspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* verb, const fs::path& path, int error = errno) {
    throw std::system_error(error, std::generic_category(),
                            std::string("cannot ") + verb + " '" + path.string() + "'");
}

// An open file, which is closed with this object.
class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) {
            close(number_);
        }
    }

    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

// Puts a folder's list of names on the disk. Some file systems cannot, and have no need to.
void sync_folder(const fs::path& folder) {
    const Descriptor file(folder.empty() ? "." : folder, O_RDONLY);
    if (file.is_open()) {
        fsync(file.number());
    }
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        sync_folder(folder / "..");
    }
    if (error) {
        fail("make the folder", folder, error.value());
    }
}

// Returns 0 or the error's number.
int write_new_file(const fs::path& path, std::string_view bytes) {
    const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.is_open()) {
        return errno;
    }
    while (!bytes.empty()) {
        const ssize_t count = write(file.number(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        bytes.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return fsync(file.number()) == 0 || errno == EINVAL ? 0 : errno;
}

void replace_file(const fs::path& path, std::string_view bytes) {
    // The lock is held, so one name serves, and what a killed copy left there is cleared away.
    const fs::path draft = path.parent_path() / ".halfspace-draft";
    unlink(draft.c_str());
    int error = write_new_file(draft, bytes);
    if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(draft.c_str());
        fail("write", path, error);
    }
    sync_folder(path.parent_path());
}

// A copy that was stopped while it saved must not freeze this one. Where the file system has no
// locks, saving without one is better than not saving.
void take_lock(const Descriptor& lock, const fs::path& folder) {
    using namespace std::chrono_literals;
    const auto give_up = std::chrono::steady_clock::now() + 5s;
    while (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (std::chrono::steady_clock::now() > give_up) {
            throw std::runtime_error("another copy of Halfspace keeps '" + folder.string() +
                                     "' locked");
        }
        std::this_thread::sleep_for(2ms);
    }
}

// The XDG specification has a relative path ignored.
fs::path folder_in(const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

} // namespace

std::optional<std::string> FileStorage::read(const std::string& name) {
    const fs::path path = folder_ / name;
    std::error_code error;
    const fs::file_type type = fs::status(path, error).type();
    if (type == fs::file_type::not_found) {
        return std::nullopt;
    }
    if (!error && type != fs::file_type::regular) {
        throw std::runtime_error("cannot read '" + path.string() + "': it is not a plain file");
    }
    return read_bytes(path.string(), max_replay_bytes);
}

void FileStorage::write(const std::string& name, std::string_view bytes) {
    exclusively([&] {
        const fs::path path = folder_ / name;
        make_folder(path.parent_path());
        // A file that is a link, as into a folder of dotfiles, stays one.
        std::error_code error;
        const fs::path target = fs::canonical(path, error);
        replace_file(error ? path : target, bytes);
    });
}

void FileStorage::remove(const std::string& name) {
    const fs::path path = folder_ / name;
    if (unlink(path.c_str()) != 0 && errno != ENOENT) {
        fail("delete", path);
    }
}

void FileStorage::exclusively(const std::function<void()>& action) {
    if (locked_) {
        action();
        return;
    }
    make_folder(folder_);
    const Descriptor lock(folder_ / ".lock", O_RDWR | O_CREAT);
    if (!lock.is_open()) {
        fail("write in", folder_);
    }
    take_lock(lock, folder_);
    locked_ = true;
    try {
        action();
    } catch (...) {
        locked_ = false;
        throw;
    }
    locked_ = false;
}

std::string FileStorage::describe(const std::string& name) const {
    return (folder_ / name).string();
}

std::string data_folder(const std::string& chosen) {
#ifdef __APPLE__
    constexpr const char* under_home = "Library/Application Support";
#else
    constexpr const char* under_home = ".local/share";
#endif
    if (!chosen.empty()) {
        return chosen;
    }
    if (const fs::path data = folder_in("XDG_DATA_HOME"); !data.empty()) {
        return (data / "halfspace").string();
    }
    const fs::path home = folder_in("HOME");
    return home.empty() ? "" : (home / under_home / "halfspace").string();
}

std::unique_ptr<Storage> open_storage(const std::string& chosen, const Notify& notify) {
    const std::string folder = data_folder(chosen);
    if (folder.empty()) {
        notify("there is no home folder, so nothing is saved; name a folder with --data-dir");
        return std::make_unique<MemoryStorage>();
    }
    return std::make_unique<FileStorage>(folder);
}

std::string read_bytes(const std::string& path, std::size_t most) {
    const Descriptor file(path, O_RDONLY);
    if (!file.is_open()) {
        fail("read", path);
    }
    std::string bytes;
    std::array<char, 16384> block{};
    while (const ssize_t count = read(file.number(), block.data(), block.size())) {
        if (count < 0 && errno != EINTR) {
            fail("read", path);
        }
        bytes.append(block.data(), count < 0 ? 0 : static_cast<std::size_t>(count));
        if (bytes.size() > most) {
            fail("read", path, EFBIG);
        }
    }
    return bytes;
}

} // namespace halfspace
