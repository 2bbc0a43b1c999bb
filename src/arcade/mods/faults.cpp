// Every fault of a mod, for `check`. A loader stops at the first that it cannot read past, so this
// blanks the lines at fault in a copy of the mod and loads it again, until it loads. What goes
// wrong only because of a blanked line is not told.
#include "arcade/mods/mod.hpp"
#include "arcade/session/content_check.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_edit.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <tuple>

namespace halfspace {
namespace {

constexpr int max_loads = 150;

/// A loader's message, taken apart.
struct Fault {
    explicit Fault(const std::string& whole) : message(whole) {
        file = lower_case(whole.substr(0, whole.find(':')));
        const std::string rest = whole.substr(std::min(file.size() + 1, whole.size()));
        std::from_chars(rest.data(), &rest[rest.size()], line);
        if (const std::size_t quote = rest.find('\''); quote != std::string::npos) {
            named = lower_case(rest.substr(quote + 1, rest.find('\'', quote + 1) - quote - 1));
        }
    }

    bool operator<(const Fault& other) const {
        return std::tie(file, line, message) < std::tie(other.file, other.line, other.message);
    }

    std::string message;
    std::string file;
    int line = 0;
    /// The first thing in quotes.
    std::string named;
};

struct LineSpan {
    int first = 0;
    int last = 0;
};

/// Adds the lines of each value that has `line` among them, innermost first. Returns its own.
LineSpan spans_holding(const TomlNode& node, int line, std::vector<LineSpan>& found) {
    LineSpan span{node.line, node.last_line};
    for (const TomlNode& child : node.children) {
        span.last = std::max(span.last, spans_holding(child, line, found).last);
    }
    if (span.first <= line && line <= span.last) {
        found.push_back(span);
    }
    return span;
}

bool has_word(const std::string& text, const std::string& word) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && ((text[at] >= 'a' && text[at] <= 'z') || text[at] == '_');
    };
    std::size_t at = word.empty() ? std::string::npos : text.find(word);
    while (at != std::string::npos && (is_letter(at - 1) || is_letter(at + word.size()))) {
        at = text.find(word, at + 1);
    }
    return at != std::string::npos;
}

bool opens_nothing(std::string_view line) {
    const auto count = [&](char letter) { return std::count(line.begin(), line.end(), letter); };
    return count('[') == count(']') && count('{') == count('}') && !trim(line).starts_with('[') &&
           line.find("'''") == std::string_view::npos &&
           line.find(R"(""")") == std::string_view::npos;
}

// Such a file is the slowest to load, and one line less would not mend it.
bool is_too_large(const Fault& fault) {
    for (const std::string_view words : {"more than ", "over the limit of ", "at most "}) {
        const std::size_t at = fault.message.find(words);
        int limit = 0;
        if (at != std::string::npos) {
            std::from_chars(&fault.message[at + words.size()], &fault.message[fault.message.size()],
                            limit);
        }
        if (limit >= 1000) {
            return true;
        }
    }
    return false;
}

class FaultFinder {
public:
    FaultFinder(const ModSource& source, std::span<const GameInfo> games)
        : original_(source), copy_(source), games_(games) {
        for (const ModFile& file : source.files) {
            std::string& text = texts_[lower_case(file.name)];
            try {
                text = source.read(file.name);
                text = is_binary_file(file.name) ? text : decode_text(text, file.name);
            } catch (const ContentError& error) {
                faults_.emplace(error.what());
                drop(lower_case(file.name));
            }
        }
        copy_.read = [this](const std::string& name) { return texts_.at(lower_case(name)); };
    }
    FaultFinder(const FaultFinder&) = delete;
    FaultFinder& operator=(const FaultFinder&) = delete;

    Findings find() {
        for (const ModFile& file : original_.files) {
            check_syntax(lower_case(file.name));
        }
        if (!repair([&] { static_cast<void>(read_mod_info(copy_)); }, false)) {
            texts_[std::string(mod_manifest)] = "name = 'x'";
        }
        // Each game apart, so that what cannot be put right in one hides nothing in the next.
        bool loads = true;
        for (std::size_t game = 0; game < games_.size(); ++game) {
            loads = repair([&] {
                        check_content(games_.subspan(game, 1), apply_mod(copy_, games_, lenient()));
                    }) &&
                    loads;
        }
        Findings found{{}, original_.warnings};
        const auto load_whole = [&] {
            Mod mod = load_mod(copy_, games_, lenient());
            // What only a blanked line named is no stray.
            const auto explained = [&](const std::string& message) {
                const Fault stray(message.substr(in_mod(copy_.place, "").size()));
                const std::string leaf = stray.file.substr(stray.file.rfind('/') + 1);
                return has_word(removed_,
                                stray.line > 0 ? stray.named : leaf.substr(0, leaf.find('.')));
            };
            std::erase_if(mod.strays, explained);
            for (const std::string& stray : mod.strays) {
                faults_.emplace(stray.substr(in_mod(copy_.place, "").size()));
            }
            found.warnings = removed_.empty() ? mod.warnings : found.warnings;
        };
        if (loads) {
            repair(load_whole);
        }
        for (const Fault& fault : faults_) {
            found.faults.push_back(fault.message.starts_with(original_.place)
                                       ? fault.message
                                       : locate_fault(fault.message, original_));
        }
        return found;
    }

private:
    [[nodiscard]] Assets lenient() {
        Assets assets;
        assets.read_past_faults([this](const std::string& message) { tell(Fault(message)); });
        return assets;
    }

    [[nodiscard]] bool follows_from_blanking(const Fault& fault) const {
        const auto names_the_same = [&](const Fault& other) { return other.named == fault.named; };
        if (enclosing_.contains({fault.file, fault.line}) &&
            fault.message.find("unknown key") == std::string::npos) {
            return true;
        }
        if (fault.line == 0 && changed_.contains(fault.file)) {
            return true;
        }
        return has_word(removed_, fault.named) &&
               std::none_of(faults_.begin(), faults_.end(), names_the_same);
    }

    void tell(const Fault& fault) {
        if (faults_.size() < max_faults && !faults_.contains(fault) &&
            !follows_from_blanking(fault)) {
            faults_.insert(fault);
        }
    }

    [[nodiscard]] bool may_go_on() { return ++loads_ <= max_loads && faults_.size() < max_faults; }

    /// Calls `load` until it succeeds. False if it never will.
    bool repair(const std::function<void()>& load, bool by_blanking = true) {
        while (may_go_on()) {
            try {
                load();
                return true;
            } catch (const ContentError& error) {
                std::string message = error.what();
                const std::string top = in_mod(copy_.place, "");
                message = message.substr(0, message.find('\n'))
                              .substr(message.starts_with(top) ? top.size() : 0);
                const Fault fault(message);
                tell(fault);
                if (!by_blanking || !texts_.contains(fault.file)) {
                    return false;
                }
                if (fault.line == 0 || !fault.file.ends_with(".toml") || is_too_large(fault) ||
                    !blank_value(fault)) {
                    drop(fault.file);
                }
            }
        }
        return false;
    }

    void check_syntax(const std::string& path) {
        while (path.ends_with(".toml") && texts_.contains(path)) {
            try {
                static_cast<void>(parse_toml_tree(texts_[path], path));
                return;
            } catch (const ContentError& error) {
                const Fault fault(error.what());
                faults_.insert(fault);
                std::string line;
                std::string text = blanked(texts_[path], {fault.line, fault.line}, line);
                if (!may_go_on() || trim(line).empty() || !opens_nothing(line)) {
                    drop(path);
                    return;
                }
                std::vector<LineSpan> spans;
                if (is_toml(text)) {
                    spans_holding(parse_toml_tree(text, path), fault.line - 1, spans);
                }
                commit(path, std::move(text), line, spans);
            }
        }
    }

    static std::string blanked(std::string_view text, LineSpan span, std::string& taken) {
        std::string result;
        for (int number = 1; !text.empty(); ++number) {
            const std::string_view line = take_line(text);
            (number >= span.first && number <= span.last ? taken : result) += line;
            taken += number >= span.first && number < span.last ? " " : "";
            result += '\n';
        }
        return result;
    }

    /// Blanks as little as leaves valid TOML.
    bool blank_value(const Fault& fault) {
        std::vector<LineSpan> spans;
        spans_holding(parse_toml_tree(texts_[fault.file], fault.file), fault.line, spans);
        // The values on one line all have the same span.
        spans.erase(std::unique(spans.begin(), spans.end(),
                                [](LineSpan a, LineSpan b) {
                                    return a.first == b.first && a.last == b.last;
                                }),
                    spans.end());
        constexpr std::size_t most_tried = 8;
        for (const LineSpan span : std::span(spans).first(std::min(spans.size(), most_tried))) {
            std::string taken;
            std::string text = blanked(texts_[fault.file], span, taken);
            if (!trim(taken).empty() && is_toml(text)) {
                commit(fault.file, std::move(text), taken, spans);
                return true;
            }
        }
        return false;
    }

    void commit(const std::string& path, std::string text, const std::string& taken,
                const std::vector<LineSpan>& enclosing) {
        texts_[path] = std::move(text);
        removed_ += lower_case(taken) + "\n";
        changed_.insert(path);
        for (const LineSpan span : enclosing) {
            enclosing_.emplace(path, span.first);
        }
    }

    void drop(const std::string& path) {
        removed_ += path + "\n" + (path.ends_with(".toml") ? lower_case(texts_[path]) : "");
        changed_.insert(path);
        if (path == mod_manifest) {
            texts_[path] = "name = 'x'";
            return;
        }
        texts_.erase(path);
        std::erase_if(copy_.files,
                      [&](const ModFile& file) { return same_letters(file.name, path); });
    }

    const ModSource& original_;
    ModSource copy_;
    std::span<const GameInfo> games_;
    /// The copy's files, by their paths in small letters.
    std::map<std::string, std::string> texts_;
    std::multiset<Fault> faults_;
    /// All that has been blanked or dropped, in small letters, and the files that it was in.
    std::string removed_;
    std::set<std::string> changed_;
    /// The first line of each table and list that has lost something.
    std::set<std::pair<std::string, int>> enclosing_;
    int loads_ = 0;
};

} // namespace

Findings find_faults(const ModSource& source, std::span<const GameInfo> games) {
    return FaultFinder(source, games).find();
}

} // namespace halfspace
