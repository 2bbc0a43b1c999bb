#include "fuzz/mods/mod.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace halfspace::fuzz {
namespace {

template <class List>
const typename List::value_type& any_in(const List& list, Random& random) {
    return list[static_cast<std::size_t>(random.below(static_cast<int>(list.size())))];
}

std::string repeated(const std::string& text, int times) {
    constexpr std::size_t longest = 200'000;
    std::string result;
    for (; times > 0 && result.size() < longest; --times) {
        result += text;
    }
    return result;
}

// None, one more, or enough to pass a limit that nobody set.
int how_often(Random& random) {
    return any_in(std::array{0, 0, 0, 2, 2, 3, 9, 40, 300}, random);
}

} // namespace

const Anatomy& built_in(const std::string& path) {
    static std::map<std::string, Anatomy> files;
    const auto found = files.find(path);
    return found != files.end() ? found->second
                                : files.try_emplace(path, path, Assets{}.text(path)).first->second;
}

std::optional<Range> range_of(const std::string& subject, const Anatomy& file, Span number) {
    static std::map<std::pair<std::string, std::size_t>, std::optional<Range>> known;
    const auto [entry, fresh] = known.try_emplace({file.path, number.begin});
    if (fresh) {
        Mod probe(subject);
        probe.replace(file, number, "1e30");
        const std::string message = refusal(subject, probe.assets(), {.runs = 0}).value_or("");
        const std::size_t from = message.rfind(" from ");
        if (const std::size_t to = message.find(" to ", from); to != std::string::npos) {
            const std::size_t end = message.find_first_not_of("0123456789.e+-", to + 4);
            entry->second = {message.substr(from + 6, to - from - 6),
                             message.substr(to + 4, end - to - 4)};
        }
    }
    return entry->second;
}

void Mod::replace(const Anatomy& file, Span span, std::string text) {
    const auto touches = [&](const Edit& edit) {
        return edit.file == &file && edit.span.begin <= span.end && span.begin <= edit.span.end;
    };
    if (std::none_of(edits_.begin(), edits_.end(), touches)) {
        edits_.push_back({&file, span, std::move(text)});
    }
}

void Mod::mutate(Random random) {
    // A second draw favours the files that replays carry, as those come from strangers.
    const std::vector<std::string> paths = files_of(subject_);
    const std::string& first = any_in(paths, random);
    const Anatomy& file = built_in(is_rule_file(first) ? first : any_in(paths, random));

    const int kind = random.below(100);
    if (kind < 20) {
        // Finding a range costs a load, which ends early only for a fault in the rules.
        const int most = file.path.ends_with("/rules.toml") ? 80 : 6;
        for (int count = 2 + random.below(most); count > 0; --count) {
            change_number(file, random, true);
        }
    } else if (kind < 50) {
        change_number(file, random, kind < 42);
    } else if (kind < 64) {
        change_string(file, random);
    } else if (kind < 76) {
        change_row(file, random);
    } else if (kind < 95) {
        drop_or_repeat(file, random);
    } else if (kind < 98) {
        change_byte(file, random);
    } else {
        hidden_.push_back(file.path);
    }
}

void Mod::change_number(const Anatomy& file, Random& random, bool within_range) {
    if (file.numbers.empty()) {
        return;
    }
    const Span number = any_in(file.numbers, random);
    if (!within_range) {
        constexpr std::array odd{"0",    "-1",  "0.5", "1e-30", "1e-6",       "1000",
                                 "1e30", "nan", "inf", "65536", "2147483648", "-0.0"};
        replace(file, number, any_in(odd, random));
    } else if (const std::optional<Range> range = range_of(subject_, file, number)) {
        // What may be 0 is guarded against that, and perhaps not against what is nearly 0.
        const bool tiny = range->low == "0" && file[number].find('.') != std::string::npos;
        const std::string low = tiny && random.below(2) == 0 ? "1e-37" : range->low;
        replace(file, number, random.below(2) == 0 ? low : range->high);
    }
}

void Mod::change_string(const Anatomy& file, Random& random) {
    if (file.strings.empty()) {
        return;
    }
    const auto index =
        static_cast<std::size_t>(random.below(static_cast<int>(file.strings.size())));
    const Span string = file.strings[index];
    // A name from nearby is more often one that fits.
    const std::size_t near = (index + 1 + static_cast<std::size_t>(random.below(4)));
    const std::array others{file[file.strings[near % file.strings.size()]],
                            file[any_in(file.strings, random)]};
    replace(file, string,
            random.below(4) > 0 ? any_in(others, random)
                                : repeated(file[string], how_often(random)));
}

void Mod::change_row(const Anatomy& file, Random& random) {
    const std::vector<Span>& rows = file.rows.empty() ? file.strings : file.rows;
    if (rows.empty()) {
        return;
    }
    const Span row = any_in(rows, random);
    const std::string symbols = file[any_in(rows, random)] + file[row] + ".";
    std::string cells = file[row];
    const int gap = any_in(std::array{1, 3, static_cast<int>(cells.size())}, random);
    char symbol = any_in(symbols, random);
    for (int tries = 0; tries < 20 && (symbol == '.' || symbol == '\n'); ++tries) {
        symbol = any_in(symbols, random);
    }
    for (char& cell : cells) {
        cell = random.below(gap) == 0 && cell != '\n' && cell != ' ' ? symbol : cell;
    }
    replace(file, row, cells);
}

void Mod::drop_or_repeat(const Anatomy& file, Random& random) {
    const std::array kinds{&file.items,   &file.items,  &file.items, &file.lists,
                           &file.entries, &file.tables, &file.rows};
    const std::vector<Span>* spans = any_in(kinds, random);
    spans = spans->empty() ? &file.entries : spans;
    const Span span = any_in(*spans, random);
    // No key may come twice, and the last item of a list has no comma.
    const int times = spans == &file.entries || spans == &file.lists ? 0 : how_often(random);
    const std::string text = file[span];
    const std::string unit = spans == &file.items && !text.ends_with(',') ? text + "," : text;
    replace(file, span, times == 0 ? "" : repeated(unit, times - 1) + text);
}

void Mod::change_byte(const Anatomy& file, Random& random) {
    const auto at = static_cast<std::size_t>(random.below(static_cast<int>(file.text.size())));
    const std::array bytes{static_cast<char>(random.bits()), any_in(file.text, random)};
    const std::string byte(1, any_in(bytes, random));
    replace(file, {at, random.below(4) == 0 ? file.text.size() : at + 1}, byte);
}

Assets Mod::assets() const {
    // From the back, so that each edit leaves the places of the others as they are.
    std::vector<Edit> edits = edits_;
    std::sort(edits.begin(), edits.end(),
              [](const Edit& a, const Edit& b) { return a.span.begin > b.span.begin; });
    std::map<std::string, std::string> texts;
    for (const auto& [file, span, text] : edits) {
        texts.try_emplace(file->path, file->text)
            .first->second.replace(span.begin, span.end - span.begin, text);
    }
    Assets assets;
    for (const auto& [path, text] : texts) {
        assets.set(path, text);
    }
    for (const std::string& path : hidden_) {
        assets.hide(path);
    }
    return assets;
}

std::string Mod::description() const {
    constexpr std::size_t longest = 200;
    std::string lines;
    for (const auto& [file, span, text] : edits_) {
        lines += file->place(span) + ": '" + (*file)[span].substr(0, longest) + "' becomes '" +
                 text.substr(0, longest) + "', of " + std::to_string(text.size()) + " bytes\n";
    }
    for (const std::string& path : hidden_) {
        lines += path + " is missing\n";
    }
    return lines;
}

} // namespace halfspace::fuzz
