// Where content comes from. The files of the assets folder are built into the program, and every
// loader reads them through an Assets, by paths such as "pipe/rules.toml". A test, a replay or a
// mod changes what the loaders see by changing its own copy: an Assets is a plain value. Letter
// case does not count in a path.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

struct TomlNode;

/// The folders of the games' editions and of their careers.
inline constexpr std::string_view editions_folder = "editions/";
inline constexpr std::string_view career_folder = "career/";

/// Whether a path is in one of those, which no mod can change: paths() leaves them out.
[[nodiscard]] constexpr bool is_fixed_asset(std::string_view path) {
    return path.starts_with(editions_folder) || path.starts_with(career_folder);
}

/// How a mod's TOML file is combined with the file that has its path already.
enum class Merge : std::uint8_t {
    /// It takes that file's place.
    none,
    /// Each of its models, sounds, colour ramps or tables takes the place of the one of that name.
    entries,
    /// Each of its values does, as overlay_keys has it.
    keys,
};

class Assets {
public:
    /// Adds a file or takes the place of one. `bytes` may be in any form that decode_text takes,
    /// and are kept as they are if is_binary_file.
    void set(const std::string& path, std::string_view bytes);

    /// The same for a file of a mod. One that leaves every value as it was is no change. Throws a
    /// ContentError if it cannot be merged.
    void set_from_mod(const std::string& path, std::string_view bytes, Merge merge = Merge::none);

    /// The paths of the files that a mod has changed or added.
    [[nodiscard]] std::set<std::string> modded() const;

    /// These files as they are without the mod.
    [[nodiscard]] Assets unmodded() const;

    /// From now on, `reader` hears the path of each file whose text is asked for.
    void observe(std::function<void(const std::string& path)> reader) {
        reader_ = std::move(reader);
    }

    /// From now on, `source` gives the bytes of a file that is not here, or throws a ContentError.
    void fall_back_on(std::function<std::string(const std::string& path)> source) {
        fallback_ = std::move(source);
    }

    /// From now on, `listener` hears what loaders warn of.
    void on_warning(std::function<void(const std::string& message)> listener) {
        listener_ = std::move(listener);
    }

    /// For a loader: tells of a fault that does not stop it, as "file:line: cause".
    void warn(const std::string& message) const {
        if (listener_) {
            listener_(message);
        }
    }

    /// From now on, a number that is wrong or a key that is unknown stops no loader: `listener`
    /// hears of it, and a valid value is used. What is loaded so is only for checking.
    void read_past_faults(std::function<void(const std::string& message)> listener) {
        fault_listener_ = std::move(listener);
    }
    [[nodiscard]] const std::function<void(const std::string&)>& fault_listener() const {
        return fault_listener_;
    }

    /// From now on, these and their copies share what load_once gives. They and all that is loaded
    /// from them then belong to one thread.
    void share_loads() { loaded_ = loaded_ ? loaded_ : std::make_shared<Loaded>(); }

    /// What `load` makes of these files. After share_loads(), a thing of the same name is given
    /// again instead, if it is still in use and was made from the same files.
    [[nodiscard]] std::shared_ptr<const void>
    load_once(const std::string& name,
              const std::function<std::shared_ptr<const void>()>& load) const;

    /// Whether an empty picture or model gives way to a plain shape, and is no fault. That is how a
    /// replay has those that it had no room for.
    bool stand_ins = false;

    /// Takes a file away, until it is set again.
    void hide(const std::string& path);

    /// Whether there is such a file.
    [[nodiscard]] bool contains(std::string_view path) const;

    /// A file's decoded text, or its bytes if is_binary_file. Throws a ContentError if there is no
    /// such file.
    [[nodiscard]] std::string text(std::string_view path) const;

    /// A merged file's values, with the lines that they have in the mod. Null for any other file.
    [[nodiscard]] const TomlNode* merged(std::string_view path) const;

    /// Every path that starts with `prefix`, sorted.
    [[nodiscard]] std::vector<std::string> paths(std::string_view prefix = "") const;

private:
    struct ModText {
        /// Shared, as an Assets is often copied and a picture may be large.
        std::shared_ptr<const std::string> text;
        std::shared_ptr<const TomlNode> merged;
        std::uint64_t hash = 0;
    };
    struct Load {
        std::uint64_t key = 0;
        std::weak_ptr<const void> thing;
    };
    using Loaded = std::vector<Load>;

    /// Of how the files differ from the built-in ones, whatever made them differ.
    [[nodiscard]] std::uint64_t hash_changes() const;

    /// A hidden file has no text.
    std::map<std::string, std::optional<std::string>> overrides_;
    /// These lie over all others.
    std::map<std::string, ModText> mod_;
    std::function<void(const std::string&)> reader_;
    std::function<void(const std::string&)> listener_;
    std::function<void(const std::string&)> fault_listener_;
    std::function<std::string(const std::string&)> fallback_;
    std::shared_ptr<Loaded> loaded_;
};

} // namespace halfspace
