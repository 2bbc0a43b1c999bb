#include "content/text/toml.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_tree.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <locale>
#include <sstream>

namespace halfspace {
namespace {

// Past this many, remembering what was asked for would make reading a table quadratic.
constexpr std::size_t max_keys_suggested = 128;

std::string spell(double number, int digits) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream.precision(digits);
    stream << number;
    return stream.str();
}

std::string describe(const TomlNode& node) {
    if (const auto* text = std::get_if<std::string>(&node.value)) {
        return "the text " + in_quotes(*text);
    }
    constexpr std::array kinds{"a table",       "a list",   "a date",
                               "true or false", "a number", "a number"};
    return kinds.at(node.value.index());
}

} // namespace

struct Toml::Document {
    std::string file;
    TomlNode root;
    std::function<void(const std::string&)> fault_listener{};
};

Toml::Toml(TomlNode root, std::string_view file)
    : document_(std::make_shared<Document>(Document{std::string(file), std::move(root)})),
      node_(&document_->root) {}

Toml::Toml(const Toml& other) = default;
Toml::Toml(Toml&& other) noexcept = default;
Toml& Toml::operator=(const Toml& other) = default;
Toml& Toml::operator=(Toml&& other) noexcept = default;
Toml::~Toml() = default;

Toml Toml::parse(std::string_view text, std::string_view file) {
    return {parse_toml_tree(text, file), file};
}

Toml Toml::open(const Assets& assets, std::string_view path) {
    const std::string text = assets.text(path);
    const TomlNode* const merged = assets.merged(path);
    Toml root = merged != nullptr ? Toml(*merged, path) : parse(text, path);
    root.document_->fault_listener = assets.fault_listener();
    return root;
}

void Toml::report(const ContentError& fault) const {
    if (!document_->fault_listener) {
        throw ContentError(fault);
    }
    document_->fault_listener(fault.what());
}

// What `read` gives or, if it throws and the file is read past its faults, `valid`.
template <class Type, class Read>
Type Toml::read_or(Type valid, Read read) const {
    try {
        return read();
    } catch (const ContentError& fault) {
        report(fault);
        return valid;
    }
}

template <class Type>
const Type& Toml::as(std::string_view wanted) const {
    if (!present()) {
        fail_missing(wanted);
    }
    const Type* value = std::get_if<Type>(&node_->value);
    if (value == nullptr) {
        const bool quoted =
            is_text() && (std::is_same_v<Type, double> || std::is_same_v<Type, bool>);
        fail("expected " + std::string(wanted) + (quoted ? " with no quotes" : "") + ", found " +
             describe(*node_));
    }
    return *value;
}

Toml Toml::child(TomlNode* node, std::string_view key) const {
    Toml result;
    result.document_ = document_;
    result.node_ = node;
    result.holder_ = present() ? node_ : holder_;
    result.lacking_ = present() ? key : lacking_;
    result.key_ = key;
    result.path_ = path_ + (path_.empty() || key.empty() ? "" : ".") + result.key_;
    if (node != nullptr) {
        node->visited = true;
    }
    return result;
}

Toml Toml::item(std::size_t index) const {
    Toml result = child(&node_->children[index], "");
    result.path_ += "[" + std::to_string(index + 1) + "]";
    return result;
}

Toml Toml::operator[](std::string_view key) const {
    if (!present()) {
        return child(nullptr, key);
    }
    as<TomlNode::Table>("a table");
    std::vector<std::string>& known = node_->known_keys;
    if (known.size() < max_keys_suggested && !is_among(key, known)) {
        known.emplace_back(key);
    }
    TomlNode* entry = node_->find(key);
    if (entry == nullptr) {
        // The file's keys are in small letters, but for those of one letter and those in quotes.
        const bool one_small_letter = key.size() == 1 && capital_letter(key[0]) != key[0];
        entry =
            node_->find(one_small_letter ? std::string{capital_letter(key[0])} : lower_case(key));
    }
    return child(entry, key);
}

bool Toml::is_table() const {
    return present() && node_->is_table();
}

bool Toml::is_list() const {
    return present() && node_->is_list();
}

bool Toml::is_text() const {
    return present() && std::holds_alternative<std::string>(node_->value);
}

double Toml::any_number() const {
    const auto* whole = present() ? std::get_if<std::int64_t>(&node_->value) : nullptr;
    return whole != nullptr ? static_cast<double>(*whole) : as<double>("a number");
}

float Toml::number(float low, float high) const {
    return read_or(clamp(1, low, high), [&] {
        // The range is judged after rounding, or 0.1 would be less than a `low` of 0.1F.
        const double exact = any_number();
        const bool fits = std::abs(exact) <= std::numeric_limits<float>::max();
        const float value = fits ? static_cast<float>(exact) : 0;
        if (!fits || value < low || value > high) {
            fail(spell(exact, 10) + " is not from " + spell(low, 7) + " to " + spell(high, 7));
        }
        // CPUs disagree about denormal numbers.
        return std::abs(value) < std::numeric_limits<float>::min() ? 0 : value;
    });
}

int Toml::integer(int low, int high) const {
    return read_or(std::max(low, std::min(1, high)), [&] {
        const double value = any_number();
        if (!(value >= low && value <= high) || std::floor(value) != value) {
            fail(spell(value, 10) + " is not a whole number from " + std::to_string(low) + " to " +
                 std::to_string(high));
        }
        return static_cast<int>(value);
    });
}

bool Toml::flag() const {
    return read_or(false, [&] { return as<bool>("true or false"); });
}

std::string Toml::text() const {
    return as<std::string>("text in quotes");
}

std::string Toml::name() const {
    return lower_case(trim(as<std::string>("text in quotes")));
}

Vec2 Toml::vec2(float low, float high) const {
    const std::vector<Toml> parts = items(2, 2);
    return {parts[0].number(low, high), parts[1].number(low, high)};
}

Vec3 Toml::vec3(float low, float high) const {
    const std::vector<Toml> parts = items(3, 3);
    return {parts[0].number(low, high), parts[1].number(low, high), parts[2].number(low, high)};
}

float Toml::number_or(float fallback, float low, float high) const {
    return present() ? number(low, high) : fallback;
}

int Toml::integer_or(int fallback, int low, int high) const {
    return present() ? integer(low, high) : fallback;
}

bool Toml::flag_or(bool fallback) const {
    return present() ? flag() : fallback;
}

std::string Toml::text_or(std::string_view fallback) const {
    return present() ? text() : std::string(fallback);
}

Vec2 Toml::vec2_or(Vec2 fallback, float low, float high) const {
    return present() ? vec2(low, high) : fallback;
}

Vec3 Toml::vec3_or(Vec3 fallback, float low, float high) const {
    return present() ? vec3(low, high) : fallback;
}

std::size_t Toml::position_in(const std::vector<std::string>& names) const {
    const std::string_view name = trim(as<std::string>("text in quotes"));
    const auto found = find_name(names, name);
    if (found == names.end()) {
        fail("unknown name " + in_quotes(name) + suggestion(name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<Toml> Toml::items(std::size_t fewest, std::size_t most) const {
    std::vector<Toml> result;
    if (!present() && fewest == 0) {
        return result;
    }
    const std::string wanted = "a list of " + std::to_string(fewest) +
                               (most == fewest ? "" : " to " + std::to_string(most)) + " items";
    as<TomlNode::List>(fewest == most ? wanted : "a list");
    const std::size_t count = node_->children.size();
    if (count < fewest || count > most) {
        const bool whole_numbers =
            std::all_of(node_->children.begin(), node_->children.end(), [](const TomlNode& each) {
                return std::holds_alternative<std::int64_t>(each.value);
            });
        const bool commas = whole_numbers && fewest == most && count > most && count <= 2 * most;
        fail("expected " + wanted + ", found " + std::to_string(count) +
             (commas ? "; if some are decimals, write them with a point, not a comma" : ""));
    }
    result.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        result.push_back(item(index));
    }
    return result;
}

std::vector<Toml> Toml::entries() const {
    std::vector<Toml> result;
    if (present()) {
        as<TomlNode::Table>("a table");
        for (TomlNode& entry : node_->children) {
            result.push_back(child(&entry, entry.spelling.empty() ? entry.key : entry.spelling));
        }
    }
    return result;
}

const std::string& Toml::file() const {
    return document_->file;
}

int Toml::line() const {
    return (present() ? node_ : holder_)->line;
}

int Toml::last_line() const {
    return (present() ? node_ : holder_)->last_line;
}

void Toml::fail(std::string_view cause) const {
    throw ContentError(file(), line(), path_ + (path_.empty() ? "" : ": ") + std::string(cause));
}

void Toml::fail_missing(std::string_view wanted) const {
    std::vector<std::string> unread;
    for (const TomlNode& entry : holder_->children) {
        if (!entry.visited) {
            unread.push_back(entry.key);
        }
    }
    const std::string slip = nearest_word(lacking_, unread);
    for (TomlNode& entry : holder_->children) {
        if (!slip.empty() && entry.key == slip) {
            entry.visited = true; // so that it is not told of again, as unknown
            throw ContentError(file(), entry.line,
                               path_ + ": missing; is " + in_quotes(slip) + " meant to be " +
                                   in_quotes(lacking_) + "?");
        }
    }
    fail("missing; expected " + std::string(wanted));
}

void Toml::reject_unknown_keys() const {
    for (std::size_t index = 0; present() && index < node_->children.size(); ++index) {
        TomlNode& entry = node_->children[index];
        if (is_list()) {
            item(index).reject_unknown_keys();
        } else if (entry.visited) {
            child(&entry, entry.key).reject_unknown_keys();
        } else {
            report(ContentError(file(), entry.line,
                                "unknown key " + in_quotes(entry.key) +
                                    (path_.empty() ? "" : " in " + path_) +
                                    suggestion(entry.key, node_->known_keys)));
        }
    }
}

} // namespace halfspace
