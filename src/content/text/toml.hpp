// Reading TOML content, with every fault reported by file, line and cause:
//
//     const Rules rules = read_toml(assets, "game/rules.toml", [](const Toml& file) {
//         return Rules{.speed = file["ship"]["speed"].number(1, 200),
//                      .lives = file["lives"].integer_or(3, 1, 9)};
//     });
#pragma once

#include "content/assets.hpp"
#include "math/lists.hpp"
#include "math/vec.hpp"

#include <memory>
#include <type_traits>

namespace halfspace {

class ContentError;
struct TomlNode;

/// A place in a TOML file: a table, a list, a value, or a key that is absent. Getters throw a
/// ContentError when the value is absent, of the wrong type or out of range; those that end in
/// `_or` return their first argument when it is absent. Ranges include both ends. Reading marks
/// keys as known, so one thread may use a file at a time.
class Toml {
public:
    /// The range of a number when the caller gives none is -limit to limit.
    static constexpr int limit = 1'000'000;

    /// Not inline, since a reader makes and drops one for every key.
    Toml(const Toml& other);
    Toml(Toml&& other) noexcept;
    Toml& operator=(const Toml& other);
    Toml& operator=(Toml&& other) noexcept;
    ~Toml();

    /// The root of decoded `text`, for reject_unknown_keys() to follow. Prefer read_toml.
    [[nodiscard]] static Toml parse(std::string_view text, std::string_view file);

    /// The same for an asset. Under a mod, its faults have the lines of the mod's own file.
    [[nodiscard]] static Toml open(const Assets& assets, std::string_view path);

    /// A table's entry, which may be absent. All entries of an absent table are absent.
    [[nodiscard]] Toml operator[](std::string_view key) const;

    /// Whether the file has this key.
    [[nodiscard]] bool present() const { return node_ != nullptr; }

    /// Which form a value has, where more than one is allowed.
    [[nodiscard]] bool is_table() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_text() const;

    /// A finite number, written with or without a decimal point.
    [[nodiscard]] float number(float low = -limit, float high = limit) const;
    [[nodiscard]] float number_or(float fallback, float low = -limit, float high = limit) const;

    /// A whole number; 3.0 counts as 3.
    [[nodiscard]] int integer(int low = -limit, int high = limit) const;
    [[nodiscard]] int integer_or(int fallback, int low = -limit, int high = limit) const;

    /// true or false.
    [[nodiscard]] bool flag() const;
    [[nodiscard]] bool flag_or(bool fallback) const;

    /// A string.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string text_or(std::string_view fallback) const;

    /// A string that refers to something: in small letters, as keys are, and without blanks at its
    /// ends.
    [[nodiscard]] std::string name() const;

    /// A list of two or three numbers, each within the range.
    [[nodiscard]] Vec2 vec2(float low = -limit, float high = limit) const;
    [[nodiscard]] Vec2 vec2_or(Vec2 fallback, float low = -limit, float high = limit) const;
    [[nodiscard]] Vec3 vec3(float low = -limit, float high = limit) const;
    [[nodiscard]] Vec3 vec3_or(Vec3 fallback, float low = -limit, float high = limit) const;

    /// The position of a string among `names`, in any letter case, as an enumerator or an index.
    template <class Enum = std::size_t>
    [[nodiscard]] Enum choice(const std::vector<std::string>& names) const {
        return static_cast<Enum>(position_in(names));
    }
    template <class Enum>
    [[nodiscard]] Enum choice_or(Enum fallback, const std::vector<std::string>& names) const {
        return present() ? choice<Enum>(names) : fallback;
    }

    /// The items of a list or an array of tables. An absent list counts as empty.
    [[nodiscard]] std::vector<Toml> items(std::size_t fewest = 0, std::size_t most = limit) const;

    /// The entries of a table whose keys the author chooses, in the file's order; see key().
    /// An absent table has none.
    [[nodiscard]] std::vector<Toml> entries() const;

    /// This value's key in its table. Of entries(), it is as the file spells it.
    [[nodiscard]] const std::string& key() const { return key_; }

    /// The file's name.
    [[nodiscard]] const std::string& file() const;

    /// The lines on which this value, or else the table that lacks it, starts and ends.
    [[nodiscard]] int line() const;
    [[nodiscard]] int last_line() const;

    /// Throws a ContentError, "file:line: path.to.key: cause", for a check of the caller's own.
    [[noreturn]] void fail(std::string_view cause) const;

    /// Throws it too, unless the file is being read past its faults (Assets::read_past_faults).
    /// Then the caller goes on with a valid value.
    void report(const ContentError& fault) const;

    /// Throws for the first key below this value that nothing has asked for.
    void reject_unknown_keys() const;

private:
    struct Document;

    Toml() = default;
    Toml(TomlNode root, std::string_view file);
    [[nodiscard]] Toml child(TomlNode* node, std::string_view key) const;
    [[nodiscard]] Toml item(std::size_t index) const;
    [[nodiscard]] double any_number() const;
    [[nodiscard]] std::size_t position_in(const std::vector<std::string>& names) const;
    template <class Type, class Read>
    Type read_or(Type valid, Read read) const;
    template <class Type>
    const Type& as(std::string_view wanted) const;
    [[noreturn]] void fail_missing(std::string_view wanted) const;

    std::shared_ptr<Document> document_;
    TomlNode* node_ = nullptr;
    /// When the value is absent: the innermost table on its path that is there, and the key that
    /// this table lacks.
    TomlNode* holder_ = nullptr;
    std::string lacking_;
    std::string path_;
    std::string key_;
};

/// Calls `read` with the root of the TOML file at `path` and returns what it returns. A key that
/// `read` did not ask for is then an error, which names the nearest one it did ask for.
template <class Read>
auto read_toml(const Assets& assets, std::string_view path, Read read) {
    const Toml root = Toml::open(assets, path);
    if constexpr (std::is_void_v<decltype(read(root))>) {
        read(root);
        root.reject_unknown_keys();
    } else {
        auto result = read(root);
        root.reject_unknown_keys();
        return result;
    }
}

} // namespace halfspace
