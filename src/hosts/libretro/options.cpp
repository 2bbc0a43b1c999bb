#include "libretro/options.hpp"

#include "content/brand.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace halfspace::libretro {
namespace {

// Most ARM machines that run cores are handhelds.
#if defined(__arm__) || defined(__aarch64__)
constexpr bool handheld = true;
#else
constexpr bool handheld = false;
#endif

using Definition = retro_core_option_v2_definition;

constexpr Definition define(const char* key, const char* name, const char* help,
                            std::initializer_list<const char*> values, const char* usual) {
    Definition definition{};
    definition.key = key;
    definition.desc = name;
    definition.info = help;
    definition.default_value = usual;
    retro_core_option_value* place = definition.values;
    for (const char* value : values) {
        (place++)->value = value;
    }
    return definition;
}

enum Key : std::uint8_t {
    lines_key,
    shape_key,
    colors_key,
    skip_key,
    threads_key,
    mouse_key,
    keys
};

// In the order of Key, and ended by an empty one.
constexpr std::array<Definition, keys + 1> unprefixed{
    define("lines", "Lines", "Fewer lines are chunkier, and quicker to draw.",
           {"240", "272", "320", "360", "480", "720", "1080"}, handheld ? "240" : "360"),
    define("shape", "Shape", "A wider picture shows more. Pixels are always square.",
           {"1:1", "4:3", "3:2", "16:9"}, handheld ? "4:3" : "16:9"),
    define("colors", "Pixel format (restart)", "If the front end refuses one, the other is used.",
           {"XRGB8888", "RGB565"}, handheld ? "RGB565" : "XRGB8888"),
    define("frameskip", "Frame skip",
           "Draws fewer frames, at the same game speed. Auto skips while the sound is running dry.",
           {"disabled", "auto", "1", "2", "3"}, handheld ? "auto" : "disabled"),
    define("threads", "Threads", "How many draw the picture. Auto is one a core, up to 4.",
           {"auto", "1", "2", "3", "4"}, "auto"),
    define("mouse", "Mouse", "Its buttons steer, in the games that allow it.",
           {"disabled", "enabled"}, "disabled"),
    Definition{}};

// A front end may keep every core's options in one file, so each key starts with the core's name.
std::array<Definition, keys + 1> prefixed() {
    static const std::array<std::string, keys> names = [] {
        std::array<std::string, keys> all;
        for (std::size_t key = 0; key < keys; ++key) {
            all[key] = std::string(brand().name) + "_" + unprefixed[key].key;
        }
        return all;
    }();
    std::array<Definition, keys + 1> list = unprefixed;
    for (std::size_t key = 0; key < keys; ++key) {
        list[key].key = names[key].c_str();
    }
    return list;
}

constexpr int max_skipped = 3;

void declare_version_2(const Frontend& frontend) {
    std::array list = prefixed();
    frontend.tell(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2,
                  retro_core_options_v2{.categories = nullptr, .definitions = list.data()});
}

void declare_version_1(const Frontend& frontend) {
    std::vector<retro_core_option_definition> list;
    for (const Definition& each : prefixed()) {
        list.push_back({each.key, each.desc, each.info, {}, each.default_value});
        std::copy(std::begin(each.values), std::end(each.values), list.back().values);
    }
    frontend.environment(RETRO_ENVIRONMENT_SET_CORE_OPTIONS, list.data());
}

// Each is a line such as "Lines; 360|240|480", with the default first.
void declare_version_0(const Frontend& frontend) {
    std::array<std::string, keys> lines;
    std::array<retro_variable, keys + 1> list{};
    for (std::size_t key = 0; key < keys; ++key) {
        const Definition each = prefixed()[key];
        lines[key] = std::string(each.desc) + "; " + each.default_value;
        for (const auto* value = each.values; value->value != nullptr; ++value) {
            if (std::string_view(value->value) != each.default_value) {
                lines[key] += std::string("|") + value->value;
            }
        }
        list[key] = {each.key, lines[key].c_str()};
    }
    frontend.environment(RETRO_ENVIRONMENT_SET_VARIABLES, list.data());
}

// Always one of the option's own values.
std::string chosen(const Frontend& frontend, Key key) {
    const Definition each = prefixed()[key];
    const char* const answer =
        frontend.ask(RETRO_ENVIRONMENT_GET_VARIABLE, retro_variable{each.key, nullptr}).value;
    for (const auto* value = each.values; answer != nullptr && value->value != nullptr; ++value) {
        if (std::string_view(value->value) == answer) {
            return answer;
        }
    }
    return each.default_value;
}

Size chosen_size(const Frontend& frontend) {
    const int lines = std::stoi(chosen(frontend, lines_key));
    const std::string shape = chosen(frontend, shape_key);
    const int width = lines * std::stoi(shape) / std::stoi(shape.substr(shape.find(':') + 1));
    // Some front ends copy pixels in pairs.
    return {width - width % 2, lines};
}

} // namespace

void declare_options(const Frontend& frontend) {
    const unsigned version = frontend.ask(RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, 0U);
    if (version >= 2) {
        declare_version_2(frontend);
    } else if (version == 1) {
        declare_version_1(frontend);
    } else {
        declare_version_0(frontend);
    }
}

CoreOptions read_options(const Frontend& frontend) {
    CoreOptions options{.size = chosen_size(frontend),
                        .sixteen_bits = chosen(frontend, colors_key) == "RGB565",
                        .mouse = chosen(frontend, mouse_key) == "enabled"};
    if (const std::string skip = chosen(frontend, skip_key); skip != "disabled") {
        options.skip_when_late = skip == "auto";
        options.skip = options.skip_when_late ? max_skipped : std::stoi(skip);
    }
    const std::string threads = chosen(frontend, threads_key);
    options.threads = threads == "auto" ? ThreadPool::usual_threads() : std::stoi(threads);
    return options;
}

} // namespace halfspace::libretro
