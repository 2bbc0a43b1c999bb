// `halfspace view`: finding the models that it names, and reporting on one.
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/media.hpp"
#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "cli/report.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "content/text/text.hpp"

#include <filesystem>
#include <map>

namespace halfspace {
namespace {

bool is_file(const std::string& path) {
    std::error_code ignored;
    const auto status = std::filesystem::status(to_path(path), ignored);
    return std::filesystem::exists(status) && !std::filesystem::is_directory(status);
}

bool is_toml(const std::string& path) {
    return lower_case(path).ends_with(".toml");
}

bool holds_models(const Assets& assets, const std::string& path) {
    const std::vector<Toml> tables = Toml::open(assets, path).entries();
    return !tables.empty() && tables.front().is_table() && tables.front()["parts"].is_list();
}

/// The paths of the model files in each folder of the assets.
std::map<std::string, std::vector<std::string>> model_files(const Assets& assets) {
    std::map<std::string, std::vector<std::string>> folders;
    for (const std::string& path : assets.paths()) {
        if (is_toml(path) && holds_models(assets, path)) {
            folders[path.substr(0, path.find('/'))].push_back(path);
        }
    }
    return folders;
}

/// The models of `paths` that are called `wanted`, or all of them if that is empty.
std::vector<Subject> pick(const Assets& assets, const Palette& palette, const std::string& source,
                          const std::vector<std::string>& paths, const std::string& wanted) {
    std::vector<Subject> subjects;
    std::vector<std::string> names;
    for (const std::string& path : paths) {
        ModelSet set = load_models(assets, path, palette);
        for (std::size_t i = 0; i < set.models.size(); ++i) {
            names.push_back(set.names[i]);
            if (wanted.empty() || same_letters(wanted, names.back())) {
                subjects.push_back({names.back(), std::move(set.models[i])});
            }
        }
    }
    if (subjects.empty()) {
        throw ContentError(source, 0,
                           names.empty()
                               ? "the file holds no models"
                               : "no model " + in_quotes(wanted) + suggestion(wanted, names));
    }
    return subjects;
}

} // namespace

std::size_t Subject::triangles() const {
    const auto* obj = std::get_if<ImportedMesh>(&geometry);
    return obj != nullptr ? obj->triangles.size() / 3 : std::get<Model>(geometry).face_count();
}

std::vector<Subject> load_subjects(const std::string& name, Assets assets,
                                   std::vector<std::string>* linked) {
    const Palette palette = load_palette(assets);
    const std::size_t colon = is_file(name) ? std::string::npos : name.rfind(':');
    const std::string source = name.substr(0, colon);
    const std::string wanted = colon == std::string::npos ? "" : name.substr(colon + 1);

    if (is_toml(source)) {
        assets.set(source, read_text_file(source));
        assets.fall_back_on([linked](const std::string& path) {
            const std::size_t leaf = path.find_last_of("/\\") + 1;
            return read_beside(path.substr(0, leaf), path.substr(leaf), linked);
        });
        return pick(assets, palette, source, {source}, wanted);
    }
    if (!is_file(name) && source.find_first_of("./\\") == std::string::npos) {
        std::vector<std::string> games;
        for (const auto& [game, paths] : model_files(assets)) {
            if (game == lower_case(source)) {
                return pick(assets, palette, game, paths, wanted);
            }
            games.push_back(game);
        }
        throw ContentError(name, 0,
                           "this is neither a file nor a game" + suggestion(source, games));
    }
    std::vector<Subject> subjects;
    subjects.push_back({name.substr(name.find_last_of("/\\") + 1), load_model_file(name, linked)});
    return subjects;
}

void view_command(const Options& options, void (*show)(Viewer&, bool several_models)) {
    Assets assets = load_content(options.mod);
    std::vector<std::string> warnings;
    assets.on_warning([&](const std::string& message) { warnings.push_back(message); });
    std::vector<std::string> linked;
    std::vector<Subject> subjects = load_subjects(options.model, assets, &linked);
    for (const std::string& path : linked) {
        if (std::error_code absent;
            std::filesystem::equivalent(to_path(path), to_path(options.shot), absent)) {
            throw UsageError("--shot would overwrite a texture of the model");
        }
    }
    const std::vector<std::string> names = names_of(subjects);
    Viewer viewer(std::move(subjects), assets, options.render);
    viewer.orbit = options.orbit;
    viewer.mode = options.mode;

    const ImportedMesh nothing;
    const auto* const found = std::get_if<ImportedMesh>(&viewer.subject().geometry);
    const ImportedMesh& obj = found != nullptr ? *found : nothing;
    warnings.insert(warnings.end(), obj.warnings.begin(), obj.warnings.end());
    print_warnings(warnings);
    if (options.shot.empty() && !options.json) {
        show(viewer, names.size() > 1);
        return;
    }

    const Image& picture = viewer.render(options.size);
    if (!options.shot.empty()) {
        write_output(options.shot, encode_png(picture));
    }
    const auto& [stats, overdraw] = viewer.counters();
    print_report({{"model", viewer.subject().name},
                  {"models", names},
                  {"triangles", viewer.subject().triangles()},
                  {"lines", obj.lines.size() / 2},
                  {"points", obj.points.size()},
                  {"drawn", stats.binned},
                  {"clipped", stats.clipped},
                  {"blocks_shaded", stats.blocks_shaded},
                  {"pixels", overdraw.pixels},
                  {"overdraw", overdraw.mean()},
                  {"overdraw_max", overdraw.deepest},
                  {"mode", view_mode_names()[static_cast<std::size_t>(viewer.mode)]},
                  {"width", options.size.width},
                  {"height", options.size.height},
                  {"frame_hash", to_hex(picture.hash())},
                  {"warnings", warnings}},
                 options.json);
}

} // namespace halfspace
