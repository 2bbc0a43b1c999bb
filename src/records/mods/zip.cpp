#include "records/mods/zip.hpp"

#include "content/error.hpp"
#include "records/replay/replay_file.hpp"
#include "world/bytes.hpp"

#include <array>

namespace halfspace {
namespace {

constexpr std::string_view local_mark = "PK\x03\x04";
constexpr std::string_view entry_mark = "PK\x01\x02";
constexpr std::string_view end_mark = "PK\x05\x06";
constexpr std::size_t end_record_bytes = 22;
constexpr std::uint32_t stored_method = 0;
constexpr std::uint32_t deflated_method = 8;
constexpr std::uint32_t encrypted_flag = 1;
constexpr std::uint32_t utf8_flag = 1U << 11;

// The zlib format is deflated data between these.
constexpr std::string_view zlib_header = "\x78\x01";
constexpr std::size_t zlib_trailer_bytes = 4;

std::uint32_t zip_checksum(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> steps{};
        for (std::uint32_t byte = 0; byte < steps.size(); ++byte) {
            steps[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                steps[byte] = steps[byte] >> 1 ^ ((steps[byte] & 1) != 0 ? 0xedb88320 : 0);
            }
        }
        return steps;
    }();
    std::uint32_t sum = 0xffffffff;
    for (const char byte : bytes) {
        sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xff] ^ sum >> 8;
    }
    return ~sum;
}

ByteReader reader_at(std::string_view bytes, std::uint64_t offset) {
    ByteReader in(bytes);
    in.take(offset);
    return in;
}

ZipEntry read_zip_entry(ByteReader& in, std::string_view archive) {
    const auto number = [&](std::size_t size) { return static_cast<std::uint32_t>(in.get(size)); };
    ByteReader::require(in.take(4) == entry_mark, "its list of files is broken");
    ZipEntry entry;
    in.take(4); // versions
    entry.flags = number(2);
    entry.method = number(2);
    in.take(4); // the date
    entry.checksum = number(4);
    const std::uint32_t packed_size = number(4);
    entry.size = number(4);
    const std::uint32_t name_size = number(2);
    const std::uint32_t extra_size = number(2);
    const std::uint32_t comment_size = number(2);
    in.take(4); // the disk, and whether it is text
    const std::uint32_t unix_type = number(4) >> 28;
    entry.ordinary = unix_type == 0 || unix_type == 4 || unix_type == 8;
    const std::uint32_t offset = number(4);
    entry.name = in.take(name_size);
    ByteReader extras(in.take(extra_size));
    in.take(comment_size);

    // Some archivers write the long form, Zip64, even for small files.
    std::array<std::uint64_t, 3> wide{entry.size, packed_size, offset};
    while (extras.left() >= 4) {
        const std::uint64_t kind = extras.get(2);
        const std::uint64_t length = extras.get(2);
        ByteReader extra(extras.take(std::min<std::uint64_t>(length, extras.left())));
        for (std::uint64_t& value : wide) {
            value = kind == 1 && value == UINT32_MAX ? extra.get(8) : value;
        }
    }
    entry.size = static_cast<std::uint32_t>(std::min<std::uint64_t>(wide[0], UINT32_MAX));

    ByteReader local = reader_at(archive, wide[2]);
    ByteReader::require(local.take(4) == local_mark, "a file is not where its list says");
    local.take(22);
    const std::uint64_t local_name_size = local.get(2);
    local.take(local_name_size + local.get(2));
    entry.packed = local.take(wide[1]);
    return entry;
}

} // namespace

bool is_zip(std::string_view bytes) {
    return bytes.starts_with(local_mark) || bytes.starts_with(end_mark);
}

std::vector<ZipEntry> list_zip(std::string_view bytes, std::string_view file) try {
    const std::size_t end = bytes.rfind(end_mark, bytes.size() - end_record_bytes);
    ByteReader::require(end != std::string_view::npos, "it is cut short");
    ByteReader summary = reader_at(bytes, end + 10);
    std::uint64_t count = summary.get(2);
    summary.take(4);
    std::uint64_t start = summary.get(4);
    if (start == UINT32_MAX) {
        constexpr std::size_t locator_offset = 12;
        ByteReader wide = reader_at(bytes, reader_at(bytes, end - locator_offset).get(8));
        wide.take(32);
        count = std::min<std::uint64_t>(wide.get(8), UINT16_MAX);
        wide.take(8);
        start = wide.get(8);
    }
    ByteReader in = reader_at(bytes, start);
    std::vector<ZipEntry> entries;
    for (std::size_t packed = 0; entries.size() < count;) {
        packed += entries.emplace_back(read_zip_entry(in, bytes)).packed.size();
        ByteReader::require(packed <= bytes.size(), "its files overlap");
    }
    return entries;
} catch (const DamagedBytes& damage) {
    throw ContentError(file, 0, std::string("the zip file is damaged: ") + damage.what());
}

std::string unzip(const ZipEntry& entry, std::string_view file) {
    if ((entry.flags & encrypted_flag) != 0) {
        throw ContentError(file, 0, "it has a password; zip it again without one");
    }
    if (entry.method != stored_method && entry.method != deflated_method) {
        throw ContentError(file, 0,
                           "it is compressed in an unusual way; zip it again with Deflate");
    }
    std::string bytes(entry.packed);
    if (entry.method == deflated_method) {
        bytes.insert(0, zlib_header).append(zlib_trailer_bytes, '\0');
        bytes = inflate(bytes, entry.size).value_or("");
    }
    if (bytes.size() != entry.size || zip_checksum(bytes) != entry.checksum) {
        throw ContentError(file, 0, "it is damaged: it does not unpack to what the zip file says");
    }
    return bytes;
}

std::string make_zip(const std::map<std::string, std::string>& files) {
    constexpr std::uint32_t version = 20;
    constexpr std::uint32_t start_of_1980 = 0x00210000;
    ByteWriter out;
    ByteWriter list;
    for (const auto& [name, bytes] : files) {
        const std::string zlib = deflate(bytes);
        const std::string_view deflated = std::string_view(zlib).substr(
            zlib_header.size(), zlib.size() - zlib_header.size() - zlib_trailer_bytes);
        const bool shrinks = deflated.size() < bytes.size();
        const std::string_view packed = shrinks ? deflated : bytes;
        ByteWriter shared;
        shared.put(version, 2);
        shared.put(utf8_flag, 2);
        shared.put(shrinks ? deflated_method : stored_method, 2);
        shared.put(start_of_1980, 4);
        shared.put(zip_checksum(bytes), 4);
        shared.put(packed.size(), 4);
        shared.put(bytes.size(), 4);
        shared.put(name.size(), 2);
        shared.pad(2);

        list.append(entry_mark);
        list.put(version, 2);
        list.append(shared.bytes());
        list.pad(10);
        list.put(out.size(), 4);
        list.append(name);

        out.append(local_mark);
        out.append(shared.bytes());
        out.append(name);
        out.append(packed);
    }
    const std::size_t start = out.size();
    out.append(list.bytes());
    out.append(end_mark);
    out.pad(4);
    out.put(files.size(), 2);
    out.put(files.size(), 2);
    out.put(list.size(), 4);
    out.put(start, 4);
    out.pad(2);
    return std::string(out.bytes());
}

} // namespace halfspace
