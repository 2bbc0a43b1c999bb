#include "fuzz/mods/anatomy.hpp"

#include <algorithm>

namespace halfspace::fuzz {
namespace {

class Scanner {
public:
    explicit Scanner(Anatomy& file) : file_(file), text_(file.text) {}

    void scan() {
        while (skip_blanks() < text_.size()) {
            const std::size_t begin = at_;
            if (text_[at_] == '[') {
                file_.tables.push_back({begin, skip_line()});
                continue;
            }
            key_and_value();
            file_.entries.push_back({begin, skip_line()});
            if (!file_.tables.empty()) {
                file_.tables.back().end = at_;
            }
        }
    }

private:
    std::size_t skip_line() { return at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1; }

    std::size_t skip_blanks() {
        at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size());
        if (at_ < text_.size() && text_[at_] == '#') {
            skip_line();
            skip_blanks();
        }
        return at_;
    }

    void key_and_value() {
        while (text_.at(at_) != '=') {
            const bool quoted = text_[at_] == '"' || text_[at_] == '\'';
            at_ = (quoted ? text_.find(text_[at_], at_ + 1) : at_) + 1;
        }
        ++at_;
        value();
    }

    void value() {
        const std::size_t begin = skip_blanks();
        const char first = text_.at(begin);
        if (first == '"' || first == '\'') {
            quoted(first);
        } else if (first == '[' || first == '{') {
            bracketed(first == '[' ? ']' : '}');
        } else {
            at_ = std::min(text_.find_first_of(",]} \t\n#", at_), text_.size());
            if (first != 't' && first != 'f') {
                file_.numbers.push_back({begin, at_});
            }
        }
    }

    void quoted(char quote) {
        const std::string three(3, quote);
        const std::string fence = text_.substr(at_).starts_with(three) ? three : three.substr(2);
        const std::size_t begin = at_ + fence.size();
        std::size_t end = begin;
        while (!text_.substr(end).starts_with(fence)) {
            end += text_.at(end) == '\\' && quote == '"' ? 2U : 1U;
        }
        at_ = end + fence.size();
        if (fence != three) {
            file_.strings.push_back({begin, end});
            return;
        }
        for (std::size_t row = begin; row < end;) {
            const std::size_t next = std::min(text_.find('\n', row), end - 1) + 1;
            if (next > row + 1) {
                file_.rows.push_back({row, next});
            }
            row = next;
        }
    }

    void bracketed(char closer) {
        const std::size_t inside = ++at_;
        while (text_.at(skip_blanks()) != closer) {
            const std::size_t begin = at_;
            if (closer == '}') {
                key_and_value();
            } else {
                value();
            }
            const std::size_t end = at_;
            const bool comma = text_.at(skip_blanks()) == ',';
            file_.items.push_back({begin, comma ? ++at_ : end});
        }
        file_.lists.push_back({inside, at_++});
    }

    Anatomy& file_;
    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

Anatomy::Anatomy(std::string file_path, std::string file_text)
    : path(std::move(file_path)), text(std::move(file_text)) {
    Scanner(*this).scan();
}

std::string Anatomy::place(Span span) const {
    const std::string before = text.substr(0, span.begin);
    return path + ":" + std::to_string(1 + std::count(before.begin(), before.end(), '\n'));
}

} // namespace halfspace::fuzz
