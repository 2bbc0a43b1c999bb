// Zip files in memory, as far as mods need them: stored or deflated entries, with no password.
// minizip and zlib read and write them. Listing unpacks nothing, so a caller can refuse what is too
// large before it costs anything.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// A file or a folder in a zip file.
struct ZipEntry {
    /// As the archive has it: it may be anything.
    std::string name;
    /// Unpacked. It never gives more than this.
    std::uint32_t size = 0;
    std::uint32_t checksum = 0;
    /// False for a link or a device.
    bool ordinary = true;
};

/// Whether bytes begin as a zip file does.
[[nodiscard]] bool is_zip(std::string_view bytes);

/// An open archive, for one thread at a time.
class ZipReader {
public:
    /// Lists the first `most` entries. Throws a ContentError that names `file` if it is damaged.
    ZipReader(std::string bytes, std::string_view file, std::size_t most);
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;
    ~ZipReader();

    [[nodiscard]] const std::vector<ZipEntry>& entries() const { return entries_; }

    /// The bytes of one of those. Throws a ContentError that names `file` if they cannot be had.
    [[nodiscard]] std::string unpack(std::size_t index, std::string_view file);

private:
    struct Handle;

    std::unique_ptr<Handle> handle_;
    std::vector<ZipEntry> entries_;
};

/// An archive of these files, by name. It has no dates, so the same files give the same bytes.
[[nodiscard]] std::string make_zip(const std::map<std::string, std::string>& files);

} // namespace halfspace
