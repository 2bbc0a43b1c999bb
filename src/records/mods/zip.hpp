// Zip files in memory, as far as mods need them: stored or deflated entries, with no password. stb
// packs and unpacks the data, as it does for replays. Listing unpacks nothing, so a caller can
// refuse what is too large before it costs anything.
#pragma once

#include <cstdint>
#include <map>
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
    /// False for a link or a device.
    bool ordinary = true;

    std::uint32_t flags = 0;
    std::uint32_t method = 0;
    std::uint32_t checksum = 0;
    /// A part of the archive's bytes.
    std::string_view packed{};
};

/// Whether bytes begin as a zip file does.
[[nodiscard]] bool is_zip(std::string_view bytes);

/// The entries of an archive, whose bytes outlast them. Throws a ContentError that names `file` if
/// it is damaged.
[[nodiscard]] std::vector<ZipEntry> list_zip(std::string_view bytes, std::string_view file);

/// An entry's bytes. Throws a ContentError that names `file` if they cannot be had.
[[nodiscard]] std::string unzip(const ZipEntry& entry, std::string_view file);

/// An archive of these files, by name. It has no dates, so the same files give the same bytes.
[[nodiscard]] std::string make_zip(const std::map<std::string, std::string>& files);

} // namespace halfspace
