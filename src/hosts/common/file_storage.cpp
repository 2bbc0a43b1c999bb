#include "common/file_storage.hpp"

#include "common/system.hpp"
#include "content/brand.hpp"
#include "content/file.hpp"
#include "records/replay/replay_file.hpp"

#include <chrono>
#include <thread>

namespace halfspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* verb, const fs::path& path, std::error_code error) {
    throw std::system_error(error, std::string("cannot ") + verb + " '" + path.string() + "'");
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        sync_folder(folder / "..");
    }
    if (error) {
        fail("make the folder", folder, error);
    }
}

void replace_file(const fs::path& path, std::string_view bytes) {
    // The lock is held, so one name serves, and what a killed copy left there is cleared away.
    const fs::path draft = path.parent_path() / ".halfspace-draft";
    std::error_code ignored;
    fs::remove(draft, ignored);
    std::error_code error = write_new_file(draft, bytes);
    if (!error) {
        error = move_over(draft, path);
    }
    if (error) {
        fs::remove(draft, ignored);
        fail("write", path, error);
    }
    sync_folder(path.parent_path());
}

// A copy that was stopped while it saved must not freeze this one.
void take_lock(const FileLock& lock, const fs::path& folder) {
    using namespace std::chrono_literals;
    const auto give_up = std::chrono::steady_clock::now() + 5s;
    while (!lock.try_hold()) {
        if (std::chrono::steady_clock::now() > give_up) {
            throw std::runtime_error(std::string("another copy of ") + brand().title + " keeps '" +
                                     folder.string() + "' locked");
        }
        std::this_thread::sleep_for(2ms);
    }
}

} // namespace

std::optional<std::string> FileStorage::read(const std::string& name) {
    const fs::path path = folder_ / to_path(name);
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
        const fs::path path = folder_ / to_path(name);
        make_folder(path.parent_path());
        // A file that is a link, as into a folder of dotfiles, stays one.
        std::error_code error;
        const fs::path target = fs::canonical(path, error);
        replace_file(error ? path : target, bytes);
    });
}

void FileStorage::remove(const std::string& name) {
    const fs::path path = folder_ / to_path(name);
    std::error_code error;
    if (!fs::remove(path, error) && error) {
        fail("delete", path, error);
    }
}

void FileStorage::exclusively(const std::function<void()>& action) {
    const std::lock_guard one_thread(mutex_);
    if (locked_) {
        action();
        return;
    }
    make_folder(folder_);
    std::error_code error;
    const fs::path path = folder_ / ".lock";
    std::optional<FileLock> lock(std::in_place, path, error);
    // A run under sudo leaves one that is root's. It holds nothing, and the folder is the user's.
    if (std::error_code ignored;
        error == std::errc::permission_denied && fs::remove(path, ignored)) {
        lock.emplace(path, error);
    }
    if (error) {
        std::error_code unknown;
        const bool in_the_way = fs::exists(path, unknown);
        fail(in_the_way ? "lock" : "write in", in_the_way ? path : folder_, error);
    }
    take_lock(*lock, folder_);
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
    return (folder_ / to_path(name)).string();
}

std::string data_folder(const std::string& chosen) {
    if (!chosen.empty()) {
        return chosen;
    }
    const fs::path data = user_data_folder();
    return data.empty() ? "" : (data / brand().name).string();
}

std::unique_ptr<Storage> open_storage(const std::string& chosen, const Notify& notify) {
    const std::string folder = data_folder(chosen);
    if (folder.empty()) {
        notify("there is no home folder, so nothing is saved; name a folder with --data-dir");
        return std::make_unique<MemoryStorage>();
    }
    return std::make_unique<FileStorage>(to_path(folder));
}

} // namespace halfspace
