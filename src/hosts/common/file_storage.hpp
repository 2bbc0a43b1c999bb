// Settings, scores and replays as files in a folder: the Storage of the desktop and of the libretro
// core. open_storage finds the user's folder; give the result to an App.
#pragma once

#include "records/storage.hpp"

#include <filesystem>
#include <memory>
#include <mutex>

namespace halfspace {

/// Storage in a folder, which is made when something is first saved. A write is on the disk before
/// it returns. Threads take turns, and so do copies of the program, by a lock that ends with its
/// holder.
class FileStorage final : public Storage {
public:
    explicit FileStorage(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] std::optional<std::string> read(const std::string& name) override;
    void write(const std::string& name, std::string_view bytes) override;
    void remove(const std::string& name) override;
    void exclusively(const std::function<void()>& action) override;
    [[nodiscard]] bool thread_safe() const override { return true; }
    [[nodiscard]] std::string describe(const std::string& name) const override;

private:
    std::filesystem::path folder_;
    std::recursive_mutex mutex_;
    bool locked_ = false;
};

/// `chosen` (the value of --data-dir) unless it is empty, and then this user's data folder. It is
/// empty if the user has no home.
[[nodiscard]] std::string data_folder(const std::string& chosen);

/// Storage in data_folder(chosen); with no such folder, in memory, and `notify` is told.
[[nodiscard]] std::unique_ptr<Storage> open_storage(const std::string& chosen,
                                                    const Notify& notify);

} // namespace halfspace
