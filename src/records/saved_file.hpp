// Loading the TOML files that the arcade writes and players edit: the settings and the scores.
// Describe one with a SavedFormat and call load_saved_file. A damaged file is copied aside and its
// valid entries are used; one from a newer release is left alone.
#pragma once

#include "content/text/toml.hpp"
#include "records/storage.hpp"

namespace halfspace {

/// How one kind of versioned TOML file is read. The functions fill in a value of the caller's.
struct SavedFormat {
    /// The file is this with ".toml".
    std::string stem;
    /// The newest version that is understood.
    int version = 1;
    /// Reads a whole file, or throws a ContentError.
    std::function<void(const Toml& file)> read;
    /// Starts afresh with what is valid among the lines of a damaged file. Returns its new text.
    std::function<std::string(const std::vector<std::string_view>& lines)> salvage;
};

/// Reads a file, unless it is absent or blank. A damaged one is copied aside, reported, and
/// replaced by what can be salvaged. When this returns, the file may be overwritten; it throws if
/// the file is newer or too large, cannot be read, or cannot be copied aside. Returns the bytes
/// that it now has.
std::string load_saved_file(Storage& storage, const SavedFormat& format, const Notify& notify);

/// Calls `read` with some TOML. False if it is malformed, or `read` fails or leaves a key unread.
bool try_toml(const std::string& text, const std::function<void(const Toml&)>& read);

/// Passes on messages, but none twice in a row: a full disk would otherwise nag at every change.
[[nodiscard]] Notify without_repeats(Notify notify);

} // namespace halfspace
