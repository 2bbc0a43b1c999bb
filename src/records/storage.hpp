// Where settings, scores and replays are stored. The arcade opens no file itself: a host gives it a
// Storage, which reads, writes and removes whole files by name. That may be a folder, a browser's
// database or plain memory.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace halfspace {

/// Takes a sentence for the player about something that could not be read or saved.
using Notify = std::function<void(const std::string& message)>;

/// Files by names such as "scores.toml" and "replays/fortress-last.hsr". A failure throws a
/// std::runtime_error that names the file and the cause.
class Storage {
public:
    Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    virtual ~Storage() = default;

    /// A file's bytes, or nothing if there is no such file.
    [[nodiscard]] virtual std::optional<std::string> read(const std::string& name) = 0;

    /// Makes or replaces a file. Whatever happens, it then holds all the old bytes or all the new.
    virtual void write(const std::string& name, std::string_view bytes) = 0;

    /// Deletes a file, if it is there.
    virtual void remove(const std::string& name) = 0;

    /// Calls `action` while no other copy of the program can write. Calls may nest.
    virtual void exclusively(const std::function<void()>& action) { action(); }

    /// Whether two threads may call it at once. Scores are then saved on a thread of their own, so
    /// that a slow write costs the game no frame. Otherwise a write should be quick, or be queued.
    [[nodiscard]] virtual bool thread_safe() const { return false; }

    /// What to call a file in a message.
    [[nodiscard]] virtual std::string describe(const std::string& name) const { return name; }
};

/// Storage that lasts as long as the object: for tests, and for a host with nowhere to write.
class MemoryStorage : public Storage {
public:
    /// Bytes by name.
    std::map<std::string, std::string> files;

    [[nodiscard]] std::optional<std::string> read(const std::string& name) override {
        const auto found = files.find(name);
        return found == files.end() ? std::nullopt : std::optional(found->second);
    }

    void write(const std::string& name, std::string_view bytes) override { files[name] = bytes; }
    void remove(const std::string& name) override { files.erase(name); }
};

} // namespace halfspace
