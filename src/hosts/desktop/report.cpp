#include "desktop/report.hpp"

#include <nlohmann/json.hpp>

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <system_error>

namespace halfspace {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const ReportValue& value) {
    if (const auto* real = std::get_if<double>(&value)) {
        return std::round(*real * 1e4) / 1e4;
    }
    return std::visit([](const auto& held) { return Json(held); }, value);
}

// A file name need not be UTF-8, but JSON must.
std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_text(const Json& value) {
    if (value.is_array()) {
        std::string words;
        for (const Json& word : value) {
            words += (words.empty() ? "" : " ") + to_text(word);
        }
        return words;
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

void print_report(const Report& report, bool json) {
    Json object;
    int width = 0;
    for (const auto& [name, value] : report) {
        object[name] = to_json(value);
        width = std::max(width, static_cast<int>(name.size()));
    }
    if (json) {
        std::puts(dump(object).c_str());
    } else {
        for (const auto& item : object.items()) {
            std::printf("%-*s  %s\n", width, item.key().c_str(), to_text(item.value()).c_str());
        }
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
}

std::string to_hex(std::uint64_t hash) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
    return digits.data();
}

} // namespace halfspace
