#include "content/model/mtl.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

constexpr std::size_t max_libraries = 64;
constexpr std::size_t max_pictures = 256;
constexpr std::size_t longest_statement = 1000;
constexpr std::uint32_t opaque_black = 0xff000000;
// A picture no larger than this was most likely drawn pixel by pixel.
constexpr int largest_pixel_art = 128;

std::vector<std::string_view> words_before_comment(std::string_view text) {
    return split_words(text.substr(0, std::min(text.find('#'), longest_statement)));
}

/// Reads what follows `Kd` or `Ke`. Returns what is wrong with it, or empty.
std::string read_color(std::string_view text, bool linear, std::uint32_t& color) {
    std::vector<std::string_view> words = words_before_comment(text);
    if (words.size() == 1) {
        words = {words[0], words[0], words[0]}; // a grey
    }
    std::array<double, 3> channels{};
    std::string fault =
        words.size() < 3 ? "a colour is one number or three" : read_numbers(words, channels);
    if (fault.empty()) {
        const bool out_of_255 =
            *std::max_element(channels.begin(), channels.end()) > brightest_share;
        color = 0xff;
        for (const double channel : channels) {
            color = color << 8 | (linear ? linear_to_channel(channel)
                                         : to_channel(out_of_255 ? channel / 255 : channel));
        }
    }
    return fault;
}

/// The last word, as in "d -halo 0.5", if it is a number.
std::optional<double> read_share(std::string_view text) {
    const std::vector<std::string_view> words = words_before_comment(text);
    std::array<double, 3> numbers{};
    return !words.empty() && read_numbers(std::span(words).last(1), numbers).empty()
               ? std::optional(numbers[0])
               : std::nullopt;
}

/// Reads the options at the start of a `map_` statement, and returns the file's name.
std::string_view read_map_options(std::string_view text, Materials::Surface& surface) {
    const auto next_word = [&] { return text.substr(0, text.find_first_of(" \t")); };
    const auto take_word = [&] {
        const std::string_view word = next_word();
        text = trim(text.substr(word.size()));
        return word;
    };
    while (text.starts_with('-') && next_word() != text) {
        const std::string option = lower_case(take_word());
        std::vector<std::string_view> values{take_word()};
        std::array<double, 3> numbers{};
        while (values.size() < 3 && next_word() != text &&
               read_numbers(std::array{next_word()}, numbers).empty()) {
            values.push_back(take_word());
        }
        numbers.fill(option == "-s" ? 1 : 0);
        if (option == "-clamp" && same_letters(values[0], "on")) {
            surface.material.across = surface.material.down = Tiling::clamp;
        } else if ((option == "-s" || option == "-o") && read_numbers(values, numbers).empty()) {
            Vec2& value = option == "-s" ? surface.scale : surface.offset;
            value = {to_uv(numbers[0]), to_uv(numbers[1])};
        }
    }
    return text.size() > 2 && text.starts_with('"') && text.ends_with('"')
               ? text.substr(1, text.size() - 2)
               : text;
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

std::vector<Materials::Surface> Materials::surfaces() {
    for (const Mention& used : used_) {
        definitions_[lower_case(used.name)];
    }
    bool all_read = true;
    for (const Mention& names : files_) {
        if (linked_.source && !tried_.contains(names.name)) {
            all_read = read_files(names) && all_read;
        }
    }
    std::vector<Surface> found(used_.size());
    for (std::size_t number = 1; number < used_.size(); ++number) {
        const auto& [name, line] = used_[number];
        const std::map<std::string, Definition>& alike = definitions_[lower_case(name)];
        if (const auto exact = alike.find(name); !alike.empty()) {
            found[number] = surface((exact != alike.end() ? exact : alike.begin())->second);
        } else if (!name.empty() && !tried_.empty() && all_read) { // or that explains it
            mesh_.warn(file_, line,
                       "no material file has " + in_quotes(name) + ", so its colour is left out");
        }
    }
    return found;
}

bool Materials::read_files(const Mention& names) {
    // Spaces part the names of several files, but exporters also leave them in a single name.
    std::vector<std::string> faults{read_file(names.name)};
    const std::vector<std::string_view> words =
        split_words(std::string_view(names.name).substr(0, longest_statement));
    if (!faults.front().empty() && words.size() > 1) {
        const auto each = list_of(words, [this](std::string_view word) { return read_file(word); });
        if (is_among("", each) || lower_case(words.front()).ends_with(".mtl")) {
            faults = each;
        }
    }
    std::erase(faults, "");
    for (const std::string& fault : faults) {
        mesh_.warn(file_, names.line, "its colours are left out: " + fault);
    }
    return faults.empty();
}

std::string Materials::read_file(std::string_view name) {
    if (const auto before = tried_.find(name); before != tried_.end()) {
        return before->second;
    }
    if (tried_.size() == max_libraries || bytes_ > max_text_bytes) {
        return over_the_limit(max_libraries, "material files, or ") +
               std::to_string(max_text_bytes) + " bytes in them";
    }
    std::string& fault = tried_[std::string(name)];
    try {
        const auto [path, bytes] = linked_.read(name, linked_.folder);
        bytes_ += bytes.size();
        parse(decode_text(bytes, path), path);
    } catch (const ContentError& error) {
        fault = error.what();
    }
    return fault;
}

void Materials::parse(std::string_view text, const std::string& path) {
    const bool from_blender = trim(text).starts_with("# Blender");
    libraries_.push_back({path, from_blender});
    Definition unused;
    Definition* material = nullptr;
    bool warned = false;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        const std::string keyword = lower_case(line.substr(0, line.find_first_of(" \t")));
        const std::string_view rest = trim(line.substr(keyword.size()));
        if (keyword == "newmtl") {
            const Definition fresh{libraries_.size() - 1};
            const auto alike = definitions_.find(lower_case(rest));
            material = alike == definitions_.end()
                           ? &unused
                           : &alike->second.emplace(rest, fresh).first->second;
            // The first file to have a name keeps it.
            material = material->library == fresh.library ? material : &unused;
        } else if (material == nullptr) {
            continue;
        } else if (keyword == "kd") {
            const std::string fault = read_color(rest, from_blender, material->diffuse);
            if (!fault.empty() && !std::exchange(warned, true)) {
                mesh_.warn(path, number, "the colour is left out: " + fault);
                mesh_.bad_color = mesh_.bad_color.empty() ? mesh_.warnings.back() : mesh_.bad_color;
            }
        } else if (keyword == "ke") {
            static_cast<void>(read_color(rest, from_blender, material->emitted));
        } else if (keyword == "d") {
            material->dissolve = read_share(rest);
        } else if (keyword == "tr") {
            material->transparency = read_share(rest).value_or(0);
        } else if (keyword == "map_kd" || keyword == "map_d") {
            // g++ 12 loses a braced list that is assigned straight to a conditional.
            Mention& map = keyword == "map_d" ? material->mask : material->picture;
            map = {std::string(rest.substr(0, longest_statement)), number};
        }
    }
}

std::shared_ptr<const Bitmap> Materials::read_map(const Mention& statement, const Library& library,
                                                  Surface& surface) {
    const std::string folder = library.path.substr(0, library.path.rfind('/') + 1);
    const std::string name(read_map_options(statement.name, surface));
    if (name.empty()) {
        return nullptr;
    }
    if (const auto known = pictures_.find(folder + name); known != pictures_.end()) {
        return known->second;
    }
    try {
        if (pictures_.size() >= max_pictures) {
            throw ContentError(name, 0, over_the_limit(max_pictures, "pictures"));
        }
        std::shared_ptr<const Bitmap>& picture = pictures_[folder + name];
        const auto [path, bytes] = linked_.read(name, folder);
        picture = linked_.bitmaps->decode(bytes, path);
        return picture;
    } catch (const ContentError& error) {
        mesh_.warn(library.path, statement.line,
                   std::string("the texture is left out: ") + error.what());
        return nullptr;
    }
}

Materials::Surface Materials::surface(const Definition& definition) {
    const Library& library = libraries_[definition.library];
    Surface result{.color = definition.diffuse};
    FaceMaterial& material = result.material;
    const std::shared_ptr<const Bitmap> mask = read_map(definition.mask, library, result);
    material.texture = read_map(definition.picture, library, result);

    // Exporters write black for a material whose colour is all in its texture.
    if (material.texture && (result.color <= opaque_black || library.from_blender)) {
        result.color = 0xffffffff;
    } else if (!definition.picture.name.empty() && result.color == opaque_black) {
        result.color = 0;
    }
    if (!material.texture && definition.emitted > opaque_black) {
        material.glow = outshines(definition.emitted, result.color);
        result.color = with_emission(result.color, definition.emitted);
    }
    if (mask && mask != material.texture) {
        try {
            material.texture = linked_.bitmaps->masked(material.texture.get(), *mask, library.path);
        } catch (const ContentError& error) {
            mesh_.warn(library.path, definition.mask.line, error.what());
        }
    }
    if (material.texture) {
        material.opacity = material.texture->opacity;
        material.smooth =
            std::max(material.texture->width, material.texture->height) > largest_pixel_art;
    }
    // Some exporters write "Tr 1" for what is opaque, and none means by it that nothing shows.
    const std::uint32_t alpha = to_channel(definition.dissolve.value_or(
        definition.transparency < 1 ? 1 - definition.transparency : 1));
    if (alpha < 255 || material.texture) {
        result.color =
            std::max(alpha, 1U) << 24 | ((result.color == 0 ? ~0U : result.color) & 0xffffff);
        material.opacity = alpha < 255 ? Opacity::translucent : material.opacity;
    }
    return result;
}

} // namespace halfspace
