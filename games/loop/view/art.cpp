#include "loop/view/art.hpp"

#include "content/text/text.hpp"
#include "loop/view/frame.hpp"

namespace halfspace::loop {
namespace {

constexpr std::string_view clips_path = "loop/clips.toml";
// The runner and what it meets are lit from nearly overhead, so that they read from any side.
constexpr Light actor_light{.direction = {-0.3F, 0.92F, -0.25F}};

// A line is drawn from up to this many times its width away.
constexpr float line_range = 700;

// The model swollen and turned inside out, so that only its far side shows, round the edges.
Model swollen(Model model, Paint ink, float width) {
    for (Group& group : model.groups) {
        const std::vector<Face> faces = group.faces;
        for (Face& face : group.faces) {
            for (Vec3& corner : face.corners) {
                // The faces at a corner count by their angles, however they were cut up.
                Vec3 outward;
                for (const Face& other : faces) {
                    for (std::size_t i = 0; i < 3; ++i) {
                        if (other.corners[i] == corner) {
                            outward += other.normal *
                                       (1 - dot(normalized(other.corners[(i + 1) % 3] - corner),
                                                normalized(other.corners[(i + 2) % 3] - corner)));
                        }
                    }
                }
                corner += normalized(outward) * (width * 1.3F);
            }
            std::swap(face.corners[1], face.corners[2]);
            face.normal = -face.normal;
            face.paint = {ink.ramp, ink.shade, true};
        }
    }
    return model;
}

} // namespace

Pattern read_pattern(const Toml& table, const Palette& palette) {
    const std::vector<Color> colors = palette.colors(table["colors"], 1, 10);
    Pattern pattern{.edges = {0},
                    .rows = {},
                    .rows_per_span =
                        static_cast<std::size_t>(table["per_span"].integer_or(1, 1, 4))};
    for (const Toml& width : table["columns"].items(1, 16)) {
        pattern.edges.push_back(pattern.edges.back() + width.number(0.01F, 100));
    }
    const float total = pattern.edges.back();
    for (float& edge : pattern.edges) {
        edge /= total;
    }
    float weight = 0;
    for (const Toml& line : table["rows"].items(1, 64)) {
        std::vector<Color>& row = pattern.rows.emplace_back();
        const std::string text = line.text();
        const std::vector<std::string_view> cells = split_words(text);
        if (cells.size() + 1 != pattern.edges.size()) {
            line.fail("needs a cell for each column");
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            for (const char digit : {cells[i].front(), cells[i].back()}) {
                const auto index = static_cast<std::size_t>(digit - '0');
                if (cells[i].size() > 2 || index >= colors.size()) {
                    line.fail("a cell is one or two digits, each a position in 'colors' from 0");
                }
                const float width = pattern.edges[i + 1] - pattern.edges[i];
                row.push_back(colors[index]);
                weight += width;
                pattern.blur = mix_colors(pattern.blur, row.back(), width / weight) | 0xff000000;
            }
        }
    }
    return pattern;
}

Props::Props(const Assets& assets, const Palette& palette) {
    ModelSet set = load_models(assets, "loop/props.toml", palette);
    names = std::move(set.names);
    for (const Model& model : set.models) {
        meshes.emplace_back(model, palette);
    }
}

OutlinedMesh::OutlinedMesh(const Artwork& art, std::string_view name, float width)
    : mesh_(art.mesh(name)), width_(width) {
    // Finding the faces at each corner takes the square of their number.
    if (const Model& model = art.models[name]; model.face_count() <= 2000) {
        line_ = Mesh(swollen(model, art.palette.paint("ink 1"), width), art.palette);
    }
}

void OutlinedMesh::draw(const Frame& frame, const Pose& pose, const Look& look) const {
    mesh_.draw(frame.list, pose, look);
    if (look.finish.opacity >= 1 &&
        length(pose.position - frame.eye) <
            width_ * line_range * (frame.list.low_detail() ? 0.65F : 1)) {
        line_.draw(frame.list, pose, look);
    }
}

Art::Art(const Assets& assets, const Rules& rules)
    : Artwork(assets, "loop",
              {"gem", "dust", "land", "sparks", "boost", "pop", "hurt", "wreck", "splash",
               "confetti", "spray", "rubble", "firework", "rocket"},
              actor_light),
      clips_file(Toml::open(assets, clips_path)), props_(assets, palette) {
    clips_file.reject_unknown_keys();
    const auto model_of = [&](const Toml& name) { return models.names[name.choice(models.names)]; };
    for (const Species& kind : rules.species) {
        species.emplace_back(*this, model_of(kind.table["model"]), 0.06F);
    }
    for (const Quarry& boss : rules.bosses) {
        std::vector<OutlinedMesh>& meshes = bosses.emplace_back();
        for (const BossPart& part : boss.kind.parts) {
            meshes.emplace_back(
                *this, model_of(part.table[part.table["model"].present() ? "model" : "name"]),
                0.1F);
        }
    }
    const auto path_of = [](std::string_view name) {
        return "loop/settings/" + std::string(name) + ".toml";
    };
    for (const std::string_view name : setting_names) {
        bases_.push_back(Toml::open(assets, path_of(name)));
    }
    std::array<bool, setting_names.size()> checked{};
    for (const Course& course : rules.courses) {
        const Toml& base = bases_[course.setting];
        const bool plain =
            course.name == setting_names[course.setting] || !assets.contains(path_of(course.name));
        const Toml own = plain ? base : Toml::open(assets, path_of(course.name));
        settings_.push_back(read_setting(own, base, course));
        own.reject_unknown_keys();
        checked[course.setting] = checked[course.setting] || plain;
    }
    // A daily may have any setting, and it is too late then to find a fault.
    for (std::size_t i = 0; i < bases_.size(); ++i) {
        if (!checked[i]) {
            static_cast<void>(read_setting(bases_[i], bases_[i], rules.courses.front()));
            bases_[i].reject_unknown_keys();
        }
    }
}

Setting Art::read_setting(const Toml& own, const Toml& base, const Course& course) const {
    const auto table = [&](std::string_view key) {
        return own[key].present() ? own[key] : base[key];
    };
    const Weather weather{table("light"), palette};
    return {weather, TrackStyle{table("track"), palette}, SeaStyle{table("sea"), palette},
            read_day_sky(table("sky"), palette, weather.haze, sky_radius),
            Scenery(table("scenery"), props_, palette, weather, course)};
}

const Setting& Art::setting(const World& world, const Rules& rules) const {
    if (world.plan.mode != Mode::daily) {
        return settings_[world.course()];
    }
    const auto make = [&](std::optional<Setting>& setting) {
        const Course& course = rules.course(world);
        setting.emplace(read_setting(bases_[course.setting], bases_[course.setting], course));
    };
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `make` has filled it
    return *dailies_.get(world.plan.seed.state, make);
}

} // namespace halfspace::loop
