#include "cli/arguments.hpp"

#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "common/file_storage.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

namespace fs = std::filesystem;

// Nine frames of this size are about as much as the PNG encoder's int can count.
constexpr int max_sheet_frame = 4096;

std::optional<std::uint64_t> to_number(std::string_view text, std::uint64_t least,
                                       std::uint64_t most) {
    const std::optional<std::uint64_t> number = whole_number<std::uint64_t>(text);
    return number && *number >= least && *number <= most ? number : std::nullopt;
}

// A kind of file, known by its first bytes. A '?' stands for any byte.
struct FileKind {
    const char* name;
    std::string_view signature;
};

constexpr FileKind png_file{"a PNG file", "\x89PNG\r\n\x1a\n"};
constexpr FileKind wav_file{"a WAV file", "RIFF????WAVE"};
constexpr FileKind replay_file{"a replay", "\x89HSR\r\n\x1a\n"};

// Every flag that names a file to write.
struct OutputFlag {
    const char* name;
    std::string Options::* path;
    FileKind kind;
};

constexpr std::array<OutputFlag, 5> output_flags{{{"--shot", &Options::shot, png_file},
                                                  {"--sheet", &Options::sheet, png_file},
                                                  {"--animation", &Options::animation, png_file},
                                                  {"--wav", &Options::wav, wav_file},
                                                  {"--record", &Options::record, replay_file}}};

// Also through a link of either sort, and before the file is there.
bool same_file(const std::string& first, const std::string& second) {
    std::error_code ignored;
    const auto resolve = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(to_path(path), ignored), ignored);
    };
    return !first.empty() && !second.empty() &&
           (fs::equivalent(to_path(first), to_path(second), ignored) ||
            (!resolve(first).empty() && resolve(first) == resolve(second)));
}

// A file that the command reads or writes, and what a message calls it.
struct FileInUse {
    std::string role;
    std::string path;
};

// The files that a model names are protected by their kind, but for pictures: see view_command.
std::vector<FileInUse> inputs_of(const Options& options) {
    std::vector<FileInUse> inputs{{"the file of --input", options.input},
                                  {"the model", options.model},
                                  {"the model", options.model.substr(0, options.model.rfind(':'))}};
    if (!options.mod.empty()) {
        for (const ModFile& file : open_mod(options.mod).files) {
            inputs.push_back({"a file of the mod", in_mod(options.mod, file.name)});
        }
    }
    if (const std::string folder = data_folder(options.data_dir); !folder.empty()) {
        inputs.push_back({"the saved scores", folder + "/scores.toml"});
        inputs.push_back({"the saved settings", folder + "/settings.toml"});
        const std::string replays = folder + "/replays/";
        for (const std::string& name : list_folder(replays)) {
            inputs.push_back({"one of the arcade's own replays", replays + name});
        }
    }
    return inputs;
}

void require_same_kind(const OutputFlag& flag, const std::string& path) {
    const std::string_view signature = flag.kind.signature;
    const std::string start = start_of_old_file(path, signature.size());
    if (!std::equal(start.begin(), start.end(), signature.begin(),
                    [](char found, char wanted) { return wanted == '?' || found == wanted; })) {
        throw std::runtime_error(std::string(flag.name) + " would overwrite '" + path +
                                 "', which is not " + flag.kind.name +
                                 "; choose another name, or delete it first");
    }
}

} // namespace

std::uint64_t parse_number(std::string_view flag, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
    if (const auto number = to_number(text, least, most)) {
        return *number;
    }
    throw UsageError(std::string(flag) + " takes a whole number from " + std::to_string(least) +
                     " to " + std::to_string(most) + ", not " + in_quotes(text));
}

float parse_degrees(std::string_view flag, std::string_view text, unsigned most) {
    const bool negative = text.starts_with('-');
    if (const auto number = to_number(text.substr(negative ? 1 : 0), 0, most)) {
        return negative ? -to_float(*number) : to_float(*number);
    }
    throw UsageError(std::string(flag) + " takes a whole number from -" + std::to_string(most) +
                     " to " + std::to_string(most) + ", not " + in_quotes(text));
}

Size parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross != std::string_view::npos) {
        const auto width = to_number(text.substr(0, cross), 1, raster::max_size);
        const auto height = to_number(text.substr(cross + 1), 1, raster::max_size);
        if (width && height) {
            return {static_cast<int>(*width), static_cast<int>(*height)};
        }
    }
    throw UsageError("--size takes a width and a height from 1 to " +
                     std::to_string(raster::max_size) + ", as in 640x360, not " + in_quotes(text));
}

std::size_t parse_choice(std::string_view kind, std::string_view text,
                         const std::vector<std::string>& choices) {
    const std::size_t found = position_of(lower_case(text), choices);
    if (found == choices.size()) {
        throw UsageError("unknown " + std::string(kind) + " " + in_quotes(text) +
                         suggestion(text, choices));
    }
    return found;
}

raster::Backend parse_backend(std::string_view text) {
    std::vector<std::string> names{"auto"};
    for (const raster::Backend backend : raster::all_backends) {
        names.emplace_back(raster::name(backend));
    }
    const std::size_t choice = parse_choice("--simd back end", text, names);
    const raster::Backend backend =
        choice == 0 ? raster::best_backend() : raster::all_backends.at(choice - 1);
    if (!raster::available(backend)) {
        throw UsageError("--simd " + names[choice] + " is not available on this CPU; the best is " +
                         raster::name(raster::best_backend()));
    }
    return backend;
}

const GameInfo& parse_game(std::string_view text) {
    return all_games()[parse_choice("game", text, names_of(all_games()))];
}

int parse_stage(const GameInfo& game, std::string_view text) {
    if (game.stages.empty() && text != "1") {
        throw UsageError(std::string(game.name) + " has no stages; --level says where to start");
    }
    return static_cast<int>(
        parse_number("--stage", text, 1, std::max<std::size_t>(game.stages.size(), 1)));
}

std::pair<std::size_t, std::uint8_t> parse_choose(const GameInfo& game, std::string_view text) {
    if (game.choices.empty()) {
        throw UsageError(std::string(game.name) + " has nothing for --choose to choose");
    }
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos) {
        const Choice& first = game.choices.front();
        throw UsageError("--choose takes NAME=VALUE, as in " + std::string(first.name) + "=" +
                         std::string(first.values.back()) + ", not " + in_quotes(text));
    }
    const std::size_t index = parse_choice("choice", text.substr(0, sign), names_of(game.choices));
    const Choice& choice = game.choices[index];
    const std::vector<std::string> values(choice.values.begin(), choice.values.end());
    return {index,
            static_cast<std::uint8_t>(parse_choice(choice.name, text.substr(sign + 1), values))};
}

void check_outputs(const Options& options) {
    if (!options.sheet.empty() &&
        std::max(options.size.width, options.size.height) > max_sheet_frame) {
        throw UsageError("--sheet takes a --size of at most " + std::to_string(max_sheet_frame) +
                         " each way");
    }
    std::vector<FileInUse> taken;
    for (const OutputFlag& flag : output_flags) {
        const std::string& path = options.*flag.path;
        if (path.empty()) {
            continue;
        }
        if (taken.empty()) {
            taken = inputs_of(options);
        }
        for (const FileInUse& other : taken) {
            if (same_file(path, other.path)) {
                throw UsageError(std::string(flag.name) + " would overwrite " + other.role + ", '" +
                                 path + "'; it must name a file of its own");
            }
        }
        taken.push_back({std::string("the file of ") + flag.name, path});
        require_writable(path);
        require_same_kind(flag, path);
    }
}

} // namespace halfspace
