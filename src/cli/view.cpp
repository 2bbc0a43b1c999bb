#include "cli/commands.hpp"
#include "cli/media.hpp"
#include "cli/mod.hpp"
#include "cli/report.hpp"

#include <cstdio>

namespace halfspace {

void view_command(const Options& options, void (*show)(Viewer&, bool several_models)) {
    const Assets assets = load_content(options.mod);
    std::vector<Subject> subjects = load_subjects(options.model, assets);
    std::vector<std::string> names(subjects.size());
    std::transform(subjects.begin(), subjects.end(), names.begin(),
                   [](const Subject& subject) { return subject.name; });
    Viewer viewer(std::move(subjects), assets, options.render);
    viewer.orbit = options.orbit;
    viewer.mode = options.mode;

    const ObjMesh nothing;
    const auto* const found = std::get_if<ObjMesh>(&viewer.subject().geometry);
    const ObjMesh& obj = found != nullptr ? *found : nothing;
    for (const std::string& warning : obj.warnings) {
        std::fprintf(stderr, "halfspace: warning: %s\n", warning.c_str());
    }
    if (options.shot.empty() && !options.json) {
        show(viewer, names.size() > 1);
        return;
    }

    const Image& picture = viewer.render(options.size);
    if (!options.shot.empty()) {
        write_png(picture, options.shot);
    }
    const auto& [stats, overdraw] = viewer.counters();
    print_report({{"model", viewer.subject().name},
                  {"models", names},
                  {"triangles", std::uint64_t{viewer.subject().triangles()}},
                  {"lines", std::uint64_t{obj.lines.size() / 2}},
                  {"points", std::uint64_t{obj.points.size()}},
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
                  {"warnings", obj.warnings}},
                 options.json);
}

} // namespace halfspace
