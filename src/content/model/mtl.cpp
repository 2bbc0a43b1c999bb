#include "content/model/mtl.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

constexpr std::size_t max_libraries = 64;

/// Reads what follows `Kd`. Returns what is wrong with it, or empty.
std::string read_color(std::string_view text, std::uint32_t& color) {
    constexpr std::size_t longest_color = 1000;
    std::vector<std::string_view> words =
        split_words(text.substr(0, std::min(text.find('#'), longest_color)));
    if (words.size() == 1) {
        words = {words[0], words[0], words[0]}; // a grey
    }
    std::array<double, 3> channels{};
    std::string fault =
        words.size() < 3 ? "a colour is one number or three" : read_numbers(words, channels);
    if (fault.empty()) {
        std::uint32_t packed = 0xff;
        for (const double channel : channels) {
            const auto share = static_cast<float>(std::clamp(channel, 0.0, 1.0));
            packed = packed << 8 | static_cast<std::uint32_t>(round_to_int(share * 255));
        }
        // Exporters write black for a material whose colour is all in its texture.
        color = packed == 0xff000000 ? 0 : packed;
    }
    return fault;
}

/// The colours of an MTL file by material. The first that is malformed gets a warning.
std::map<std::string, std::uint32_t> parse_mtl(std::string_view text, std::string_view file,
                                               ObjMesh& mesh) {
    std::map<std::string, std::uint32_t> colors;
    std::uint32_t* color = nullptr;
    bool warned = false;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trim(line.substr(keyword.size()));
        if (same_letters(keyword, "newmtl")) {
            color = &colors[std::string(rest)];
        } else if (same_letters(keyword, "kd") && color != nullptr) {
            const std::string fault = read_color(rest, *color);
            if (!fault.empty() && !std::exchange(warned, true)) {
                mesh.warnings.emplace_back(
                    ContentError(file, number, "the colour is left out: " + fault).what());
                mesh.bad_color = mesh.bad_color.empty() ? mesh.warnings.back() : mesh.bad_color;
            }
        }
    }
    return colors;
}

} // namespace

std::string read_numbers(std::span<const std::string_view> words, std::array<double, 3>& numbers) {
    for (std::size_t index = 0; index < std::min(words.size(), numbers.size()); ++index) {
        // The library takes "nan" and "inf", and no "+".
        const std::string_view word = words[index];
        const std::size_t sign = word.starts_with('+') || word.starts_with('-') ? 1 : 0;
        const char* const first = &word.front() + (word.starts_with('+') ? 1 : 0);
        const char* const last = &word.back() + 1;
        if (word.find_first_of(".0123456789") != sign ||
            fast_float::from_chars(first, last, numbers[index]).ptr != last) {
            const bool comma = word.find(',') != std::string_view::npos;
            return in_quotes(word) + " is not a number" +
                   (comma ? "; write decimals with a point, and part numbers with spaces" : "");
        }
    }
    return "";
}

std::size_t Materials::use(std::string_view name, int line) {
    const auto [entry, added] = numbers_.emplace(name, used_.size());
    if (added) {
        used_.push_back({std::string(name), line});
    }
    return entry->second;
}

std::vector<std::uint32_t> Materials::colors(ObjMesh& mesh) {
    // One fault explains those that follow from it.
    bool warned = false;
    const auto warn = [&](int line, const std::string& cause) {
        if (!std::exchange(warned, true)) {
            mesh.warnings.emplace_back(ContentError(file_, line, cause).what());
        }
    };
    for (const auto& [name, line] : files_) {
        if (!source_ || tried_.count(name) != 0) {
            continue;
        }
        // Spaces part the names of several files, but exporters also leave them in a single name.
        const std::string fault = read_file(name, mesh);
        const std::vector<std::string_view> names = split_words(name);
        if (!fault.empty() && !std::all_of(names.begin(), names.end(), [&](std::string_view each) {
                return read_file(each, mesh).empty();
            })) {
            warn(line, "its colours are left out: " + fault);
        }
    }
    std::vector<std::uint32_t> colors(used_.size());
    for (std::size_t number = 0; number < used_.size(); ++number) {
        const auto& [name, line] = used_[number];
        if (const auto exact = colors_.find(name); exact != colors_.end()) {
            colors[number] = exact->second;
        } else if (const auto alike = lower_case_colors_.find(lower_case(name));
                   alike != lower_case_colors_.end()) {
            colors[number] = alike->second;
        } else if (!name.empty() && !tried_.empty()) {
            warn(line, "no material file has " + in_quotes(name) + ", so its colour is left out");
        }
    }
    return colors;
}

std::string Materials::read_file(std::string_view name, ObjMesh& mesh) {
    if (const auto before = tried_.find(name); before != tried_.end()) {
        return before->second;
    }
    if (tried_.size() == max_libraries || bytes_ > max_text_bytes) {
        return "over the limit of " + std::to_string(max_libraries) + " material files, or " +
               std::to_string(max_text_bytes) + " bytes in them";
    }
    std::string& fault = tried_[std::string(name)];
    try {
        // Exporters write paths of their own machines; only the model's folder is looked in.
        const std::string leaf(name.substr(name.find_last_of("/\\") + 1));
        const std::string text = source_(leaf);
        bytes_ += text.size();
        for (const auto& [material, color] : parse_mtl(text, leaf, mesh)) {
            colors_.emplace(material, color);
            lower_case_colors_.emplace(lower_case(material), color);
        }
    } catch (const ContentError& error) {
        fault = error.what();
    }
    return fault;
}

} // namespace halfspace
