#include "cli/report.hpp"

#include "content/brand.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <system_error>

namespace halfspace {
namespace {

// A file name need not be UTF-8, but JSON must.
std::string dump(const Report& json) {
    return json.dump(-1, ' ', false, Report::error_handler_t::replace);
}

std::string to_text(const Report& value) {
    if (value.is_object()) {
        std::string line = "\n";
        for (const auto& item : value.items()) {
            line += "  " + item.key() + " " + to_text(item.value());
        }
        return line;
    }
    if (value.is_array()) {
        std::string words;
        for (const Report& word : value) {
            words += (words.empty() || word.is_object() ? "" : " ") + to_text(word);
        }
        return words.empty() ? "none" : words;
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "yes" : "no";
    }
    if (value.is_null()) {
        return "none";
    }
    return value.is_string() ? value.get<std::string>() : dump(value);
}

} // namespace

void print_report(Report report, bool json) {
    int width = 0;
    for (const auto& item : report.items()) {
        width = std::max(width, static_cast<int>(item.key().size()));
        if (Report& value = item.value(); value.is_number_float()) {
            value = std::round(value.get<double>() * 1e4) / 1e4;
        }
    }
    if (json) {
        std::puts(dump(report).c_str());
    } else {
        for (const auto& item : report.items()) {
            std::printf("%-*s  %s\n", width, item.key().c_str(), to_text(item.value()).c_str());
        }
    }
    print_text("");
}

void print_warning(const std::string& warning) {
    std::fprintf(stderr, "%s: warning: %s\n", brand().name, warning.c_str());
}

void print_warnings(const std::vector<std::string>& warnings) {
    std::for_each(warnings.begin(), warnings.end(), print_warning);
}

void print_text(const std::string& text) {
    std::fputs(text.c_str(), stdout);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
}

} // namespace halfspace
