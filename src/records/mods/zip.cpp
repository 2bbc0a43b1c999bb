#include "records/mods/zip.hpp"

#include "content/error.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

// Last, as they define macros for the C library.
#include <minizip/unzip.h>
#include <minizip/zip.h>

namespace halfspace {
namespace {

constexpr std::string_view first_file_mark = "PK\x03\x04";
// An archive with no files is one record, which minizip does not open.
constexpr std::string_view empty_mark = "PK\x05\x06";
constexpr std::size_t empty_bytes = 22;
constexpr uLong stored_method = 0;
constexpr uLong encrypted_flag = 1;
constexpr uLong utf8_flag = 1U << 11;

// What minizip has in place of a file on a disk.
struct MemoryFile {
    std::string bytes;
    std::size_t at = 0;
    /// Whether the last read went past the end.
    bool cut_short = false;

    static MemoryFile& of(voidpf stream) { return *static_cast<MemoryFile*>(stream); }

    static uLong read(voidpf /*opaque*/, voidpf stream, void* to, uLong size) {
        MemoryFile& file = of(stream);
        const std::size_t count = file.bytes.copy(static_cast<char*>(to), size, file.at);
        file.at += count;
        file.cut_short = count < size;
        return static_cast<uLong>(count);
    }

    // No exception may pass through C.
    static uLong write(voidpf /*opaque*/, voidpf stream, const void* from, uLong size) try {
        MemoryFile& file = of(stream);
        file.bytes.replace(file.at, size, static_cast<const char*>(from), size);
        file.at += size;
        return size;
    } catch (const std::bad_alloc&) {
        return 0;
    }

    static long seek(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
        MemoryFile& file = of(stream);
        const std::size_t end = origin == ZLIB_FILEFUNC_SEEK_END ? file.bytes.size() : 0;
        // A step back comes as a very large number, and so wraps round.
        const ZPOS64_T place = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR ? file.at : end);
        if (place > file.bytes.size()) {
            return -1;
        }
        file.at = static_cast<std::size_t>(place);
        return 0;
    }

    [[nodiscard]] zlib_filefunc64_def functions() {
        return {.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; },
                .zread_file = read,
                .zwrite_file = write,
                .ztell64_file = [](voidpf, voidpf stream) { return ZPOS64_T{of(stream).at}; },
                .zseek64_file = seek,
                .zclose_file = [](voidpf, voidpf) { return 0; },
                .zerror_file = [](voidpf, voidpf stream) { return int{of(stream).cut_short}; },
                .opaque = this};
    }
};

} // namespace

struct ZipReader::Handle {
    MemoryFile file;
    std::unique_ptr<void, int (*)(unzFile)> zip{nullptr, unzClose};
    /// Where each entry is in the archive's list.
    std::vector<unz64_file_pos> places{};
};

bool is_zip(std::string_view bytes) {
    return bytes.starts_with(first_file_mark) || bytes.starts_with(empty_mark);
}

ZipReader::ZipReader(std::string bytes, std::string_view file, std::size_t most)
    : handle_(std::make_unique<Handle>()) {
    const auto require = [file](bool holds, const char* fault) {
        if (!holds) {
            throw ContentError(file, 0, std::string("the zip file is damaged: ") + fault);
        }
    };
    if (bytes.starts_with(empty_mark) && bytes.size() >= empty_bytes) {
        return;
    }
    ZPOS64_T unclaimed = bytes.size();
    handle_->file.bytes = std::move(bytes);
    zlib_filefunc64_def functions = handle_->file.functions();
    handle_->zip.reset(unzOpen2_64("", &functions));
    void* const zip = handle_->zip.get();
    unz_global_info64 whole{};
    require(unzGetGlobalInfo64(zip, &whole) == UNZ_OK, "it is cut short");

    std::string name(UINT16_MAX + 1, '\0');
    while (entries_.size() < std::min<ZPOS64_T>(whole.number_entry, most)) {
        unz_file_info64 info{};
        require((entries_.empty() ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)) == UNZ_OK &&
                    unzGetCurrentFileInfo64(zip, &info, name.data(), UINT16_MAX, nullptr, 0,
                                            nullptr, 0) == UNZ_OK &&
                    unzGetFilePos64(zip, &handle_->places.emplace_back()) == UNZ_OK,
                "its list of files is broken");
        // Or a small archive could have the same bytes unpacked a thousand times.
        require(info.compressed_size <= unclaimed, "its files overlap");
        unclaimed -= info.compressed_size;
        const uLong unix_type = info.external_fa >> 28;
        entries_.push_back(
            {name.substr(0, info.size_filename),
             static_cast<std::uint32_t>(std::min<ZPOS64_T>(info.uncompressed_size, UINT32_MAX)),
             static_cast<std::uint32_t>(info.crc),
             unix_type == 0 || unix_type == 4 || unix_type == 8});
    }
}

ZipReader::~ZipReader() = default;

std::string ZipReader::unpack(std::size_t index, std::string_view file) {
    void* const zip = handle_->zip.get();
    unz_file_info64 info{};
    const bool found =
        unzGoToFilePos64(zip, &handle_->places.at(index)) == UNZ_OK &&
        unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK;
    if ((info.flag & encrypted_flag) != 0) {
        throw ContentError(file, 0, "it has a password; zip it again without one");
    }
    if (info.compression_method != stored_method && info.compression_method != Z_DEFLATED) {
        throw ContentError(file, 0,
                           "it is compressed in an unusual way; zip it again with Deflate");
    }
    const std::uint32_t size = entries_[index].size;
    std::string bytes(size, '\0');
    // Closing compares the checksum.
    if (!found || unzOpenCurrentFile(zip) != UNZ_OK ||
        unzReadCurrentFile(zip, bytes.data(), size) != std::int64_t{size} ||
        unzCloseCurrentFile(zip) != UNZ_OK) {
        throw ContentError(file, 0, "it is damaged: it does not unpack to what the zip file says");
    }
    return bytes;
}

std::string make_zip(const std::map<std::string, std::string>& files) {
    constexpr int memory_level = 8;
    constexpr uLong made_by = 20;
    zip_fileinfo start_of_1980{};
    start_of_1980.tmz_date.tm_mday = 1;
    start_of_1980.tmz_date.tm_year = 1980;

    MemoryFile out;
    zlib_filefunc64_def functions = out.functions();
    void* const zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    const bool added = std::all_of(files.begin(), files.end(), [&](const auto& each) {
        const auto& [name, bytes] = each;
        // Before zlib 1.3.1, minizip does not check the name's length.
        return name.size() <= UINT16_MAX && bytes.size() < UINT32_MAX &&
               zipOpenNewFileInZip4_64(zip, name.c_str(), &start_of_1980, nullptr, 0, nullptr, 0,
                                       nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS,
                                       memory_level, Z_DEFAULT_STRATEGY, nullptr, 0, made_by,
                                       utf8_flag, 0) == ZIP_OK &&
               zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) ==
                   ZIP_OK &&
               zipCloseFileInZip(zip) == ZIP_OK;
    });
    if (zipClose(zip, nullptr) != ZIP_OK || !added) {
        throw std::runtime_error("the files are too large for a zip file");
    }
    return std::move(out.bytes);
}

} // namespace halfspace
