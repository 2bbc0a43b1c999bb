#include "records/saved_file.hpp"

#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

// A line takes microseconds to salvage, and a file of junk must not hold up the start.
constexpr std::size_t max_lines_salvaged = 50'000;
// About 50,000 scores.
constexpr std::size_t max_saved_bytes = std::size_t{8} << 20;
constexpr int max_copies_aside = 1000;

// Taken from its line alone, because the rest of a newer file may be more than we can parse.
int version_of(std::string_view text) {
    constexpr std::string_view key = "version";
    int version = 1;
    while (!text.empty()) {
        if (const std::string_view line = trim(take_line(text));
            same_letters(line.substr(0, key.size()), key)) {
            try_toml(std::string(line),
                     [&](const Toml& file) { version = file[key].integer(1, INT32_MAX); });
            break;
        }
    }
    return version;
}

// Returns the name of the copy. An earlier copy is never replaced.
std::string copy_aside(Storage& storage, const std::string& stem, const std::string& bytes) {
    for (int number = 1; number <= max_copies_aside; ++number) {
        std::string name = stem + ".damaged-" + std::to_string(number) + ".toml";
        const std::optional<std::string> there = storage.read(name);
        if (!there) {
            storage.write(name, bytes);
        }
        if (!there || there == bytes) {
            return name;
        }
    }
    throw std::runtime_error("there are too many damaged copies already");
}

struct Damage {
    std::string fault;
    std::string repaired;
};

std::optional<Damage> read_or_salvage(const std::string& bytes, const std::string& file,
                                      const SavedFormat& format) {
    if (bytes.size() > max_saved_bytes) {
        throw ContentError(file, 0,
                           "the file is " +
                               over_the_limit(max_saved_bytes, "bytes, so it is left alone"));
    }
    std::string text;
    int version = 1;
    try {
        text = decode_text(bytes, file);
        version = version_of(text);
        if (version <= format.version && text.find_first_not_of(" \t\n") != std::string::npos) {
            const Toml root = Toml::parse(text, file);
            version = root["version"].integer_or(1, 1, INT32_MAX);
            if (version <= format.version) {
                format.read(root);
                root.reject_unknown_keys();
            }
        }
    } catch (const ContentError& fault) {
        // A crash can leave zeros in place of a file's end, and what comes before is still good.
        return Damage{fault.what(),
                      format.salvage(split_lines(text.empty() ? bytes : text, max_lines_salvaged))};
    }
    if (version > format.version) {
        throw ContentError(file, 0,
                           "version " + std::to_string(version) + " is from a newer " +
                               brand().title + ", so the file is left alone");
    }
    return std::nullopt;
}

} // namespace

std::string load_saved_file(Storage& storage, const SavedFormat& format, const Notify& notify) {
    const std::string name = format.stem + ".toml";
    std::string bytes = storage.read(name).value_or("");
    const std::optional<Damage> damage = read_or_salvage(bytes, storage.describe(name), format);
    if (!damage) {
        return bytes;
    }
    std::string copy;
    try {
        storage.exclusively([&] {
            copy = copy_aside(storage, format.stem, bytes);
            // Another copy of the program may have mended it, and added to it, since it was read.
            if (storage.read(name) == bytes) {
                storage.write(name, damage->repaired);
            }
        });
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(damage->fault + "; it is left alone: " + error.what());
    }
    notify(damage->fault + "; the file is kept as " + copy +
           ", and what was valid in it is in use");
    return damage->repaired;
}

bool try_toml(const std::string& text, const std::function<void(const Toml&)>& read) {
    try {
        const Toml root = Toml::parse(text, "");
        read(root);
        root.reject_unknown_keys();
        return true;
    } catch (const ContentError&) {
        return false;
    }
}

Notify without_repeats(Notify notify) {
    return [notify = std::move(notify), last = std::string()](const std::string& message) mutable {
        if (notify && message != last) {
            last = message;
            notify(message);
        }
    };
}

} // namespace halfspace
