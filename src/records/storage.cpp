#include "records/storage.hpp"

namespace halfspace {

std::optional<std::string> MemoryStorage::read(const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? std::nullopt : std::optional(found->second);
}

void MemoryStorage::write(const std::string& name, std::string_view bytes) {
    files[name] = bytes;
}

void MemoryStorage::remove(const std::string& name) {
    files.erase(name);
}

} // namespace halfspace
