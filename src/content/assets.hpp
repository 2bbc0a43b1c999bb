// Where content comes from.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// The built-in files, by their path under assets/ ("palette.toml"), with any overrides on top.
/// A plain value: overriding a file in one copy leaves the others alone. Letter case does not
/// count in a path.
class Assets {
public:
    /// Adds a file or takes the place of one. `bytes` may be in any form that decode_text takes.
    void set(const std::string& path, std::string_view bytes);

    /// As set, for a file of a mod. One that reads as the built-in file does is no change.
    void set_from_mod(const std::string& path, std::string_view bytes);

    /// The paths of the files that a mod has changed or added.
    [[nodiscard]] const std::set<std::string>& modded() const { return modded_; }

    /// From now on, `reader` hears the path of each file whose text is asked for.
    void observe(std::function<void(const std::string& path)> reader) {
        reader_ = std::move(reader);
    }

    /// From now on, `source` gives the text of a file that is not here, or throws a ContentError.
    void fall_back_on(std::function<std::string(const std::string& path)> source) {
        fallback_ = std::move(source);
    }

    /// Takes a file away, until it is set again.
    void hide(const std::string& path);

    /// Whether there is such a file.
    [[nodiscard]] bool contains(std::string_view path) const;

    /// A file's decoded text. Throws a ContentError if there is no such file.
    [[nodiscard]] std::string text(std::string_view path) const;

    /// Every path that starts with `prefix`, sorted.
    [[nodiscard]] std::vector<std::string> paths(std::string_view prefix = "") const;

private:
    /// A hidden file has no text.
    std::map<std::string, std::optional<std::string>, std::less<>> overrides_;
    std::set<std::string> modded_;
    std::function<void(const std::string&)> reader_;
    std::function<std::string(const std::string&)> fallback_;
};

} // namespace halfspace
