// Storage for tests, which can be made to fail.
#pragma once

#include "records/storage.hpp"

#include <stdexcept>
#include <vector>

namespace halfspace::test {

/// Files in memory, and the messages about them.
class FakeDisk final : public MemoryStorage {
public:
    /// How many more files can be written or deleted; with fewer than 0, any number.
    int changes_left = -1;
    std::vector<std::string> messages;

    void write(const std::string& name, std::string_view bytes) override {
        spend();
        MemoryStorage::write(name, bytes);
    }

    void remove(const std::string& name) override {
        spend();
        MemoryStorage::remove(name);
    }

    /// Adds to `messages`.
    [[nodiscard]] Notify notify() {
        return [this](const std::string& message) { messages.push_back(message); };
    }

    /// Whether there is just one message, with this in it.
    [[nodiscard]] bool said(std::string_view part) const {
        return messages.size() == 1 && messages.front().find(part) != std::string::npos;
    }

private:
    void spend() {
        if (changes_left == 0) {
            throw std::runtime_error("the disk is full");
        }
        --changes_left;
    }
};

/// ASCII text as Windows editors save it: with CRLF, as UTF-8 with a mark and as UTF-16 each way.
inline std::vector<std::string> as_windows_saves(const std::string& text) {
    std::vector<std::string> forms{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    for (const char original : text) {
        for (const char letter :
             original == '\n' ? std::string("\r\n") : std::string(1, original)) {
            forms[0] += letter;
            forms[1] += {letter, '\0'};
            forms[2] += {'\0', letter};
        }
    }
    return forms;
}

} // namespace halfspace::test
