#include "content/model/model.hpp"

#include "content/error.hpp"
#include "content/model/file_part.hpp"
#include "content/model/part.hpp"
#include "content/text/grid.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

constexpr std::size_t max_groups = 64;
constexpr int max_repeat = 1000;
constexpr int max_bitmap_side = 128;
constexpr std::size_t max_faces_in_file = 500'000;
constexpr std::size_t max_models = 1024;
constexpr std::size_t max_model_materials = 1024;

Vec3 read_offset(const Toml& value) {
    return value.vec3_or({}, -max_part_length, max_part_length);
}

Vec3 read_scale(const Toml& scale) {
    constexpr float max_scale = 100;
    return scale.is_list() ? scale.vec3(min_part_length, max_scale)
                           : Vec3{1, 1, 1} * scale.number_or(1, min_part_length, max_scale);
}

void read_groups(const Toml& groups, Model& model) {
    for (const Toml& group : groups.entries()) {
        if (model.find_group(group.key()) != model.groups.size()) {
            group.fail("every model has this group already");
        }
        if (model.groups.size() == max_groups) {
            group.fail("a model has at most " + std::to_string(max_groups) + " groups");
        }
        model.groups.push_back({group.key(), read_offset(group["pivot"]),
                                group["parent"].choice_or(std::size_t{0}, names_of(model.groups))});
    }
}

/// Most parts are one piece. A bitmap has one more for each ink, and a file one for each material.
std::vector<Piece> read_pieces(const Toml& part, PartFiles& files) {
    if (part["file"].present() || part["obj"].present()) {
        return files.read_model(part);
    }
    if (part["sprite"].present()) {
        return {files.read_sprite(part)};
    }
    const Toml pixels = part["pixels"];
    if (!pixels.present()) {
        Piece piece{read_part_solid(part), part["color"]};
        if (part["texture"].present()) {
            files.apply_texture(part, piece);
        }
        return {piece};
    }
    std::string symbols = ".#";
    const std::vector<Toml> inks = part["inks"].entries();
    for (const Toml& ink : inks) {
        if (ink.key().size() != 1 || ink.key().find_first_of(".# \t") == 0) {
            ink.fail("an ink is one character other than '.', '#' and a blank");
        }
        symbols += ink.key();
    }
    const Grid bitmap = read_grid(pixels, symbols);
    if (bitmap.width() > max_bitmap_side || bitmap.height() > max_bitmap_side) {
        pixels.fail("a bitmap has at most " + std::to_string(max_bitmap_side) +
                    " rows and columns");
    }
    const float depth = part["depth"].number_or(2, 0, max_part_length);
    std::vector<Piece> pieces{{voxel_solid(bitmap, '#', depth), part["color"]}};
    for (const Toml& ink : inks) {
        pieces.push_back({voxel_solid(bitmap, ink.key().front(), depth), ink});
    }
    return pieces;
}

Solid read_placing(Solid solid, const Toml& part) {
    const Attitude attitude{part["yaw"].number_or(0, -360, 360),
                            part["pitch"].number_or(0, -360, 360),
                            part["roll"].number_or(0, -360, 360)};
    const Pose pose{read_offset(part["at"]), rotation(attitude)};
    return placed(std::move(solid), pose, read_scale(part["scale"]));
}

/// Where each copy of a repeated part goes.
std::vector<Pose> read_repeats(const Toml& part) {
    const Toml repeat = part["repeat"];
    const Toml step = part["step"];
    const Toml around = part["around"];
    if (repeat.present() != (step.present() || around.present())) {
        part.fail("'repeat' goes together with 'step' or 'around'");
    }
    const int count = repeat.integer_or(1, 1, max_repeat);
    std::vector<Pose> poses;
    for (int copy = 0; copy < count; ++copy) {
        const float angle = around.present() ? to_float(copy) * 360 / to_float(count) : 0;
        const std::array<Attitude, 3> turns{{{.pitch = angle}, {.yaw = angle}, {.roll = angle}}};
        const Attitude turn = turns[around.choice_or(std::size_t{0}, {"x", "y", "z"})];
        poses.push_back({read_offset(step) * to_float(copy), rotation(turn)});
    }
    return poses;
}

/// A part with all its copies, which are taken from the file's `room`. Triangles without area and
/// copies of nothing count too, or a small file could ask for endless work.
Piece read_copies(Piece piece, const Toml& part, std::size_t& room) {
    const Solid original = read_placing(std::move(piece.solid), part);
    Solid all;
    std::vector<Coat> coats;
    const auto append = [&](const Solid& copy, const std::vector<Coat>& its_coats) {
        const std::size_t count = std::max<std::size_t>(copy.size(), 1);
        if (count > room) {
            part.fail("the file's models have more than " + std::to_string(max_faces_in_file) +
                      " triangles");
        }
        room -= count;
        all.insert(all.end(), copy.begin(), copy.end());
        coats.insert(coats.end(), its_coats.begin(), its_coats.end());
    };
    for (const Pose& pose : read_repeats(part)) {
        append(placed(original, pose), piece.coats);
    }
    if (const Toml mirror = part["mirror"]; mirror.present()) {
        for (const Toml& axis : mirror.is_list() ? mirror.items(0, 3) : std::vector{mirror}) {
            // As placed() does to the corners, to keep the front outside.
            std::vector<Coat> mirrored = coats;
            for (Coat& coat : mirrored) {
                std::swap(coat.colors[1], coat.colors[2]);
                std::swap(coat.uv[1], coat.uv[2]);
            }
            append(placed(all, {}, read_mirror(axis)), mirrored);
        }
    }
    piece.solid = std::move(all);
    piece.coats = std::move(coats);
    return piece;
}

/// Gives the model a material, unless it has it already, and returns its number.
std::uint16_t add_material(const FaceMaterial& material, const Toml& part, Model& model) {
    std::vector<FaceMaterial>& all = model.materials;
    const std::size_t index = position_of(material, all);
    if (index == max_model_materials) {
        part.fail("a model has at most " + std::to_string(max_model_materials) + " materials");
    }
    if (index == all.size()) {
        all.push_back(material);
    }
    return static_cast<std::uint16_t>(index + 1);
}

Model read_model(const Toml& table, const Palette& palette, PartFiles& files, std::size_t& room) {
    Model model;
    read_groups(table["groups"], model);
    const Vec3 scale = Vec3{1, 1, 1} * table["scale"].number_or(1, min_part_length, 100);
    for (Group& group : model.groups) {
        group.pivot = scaled(group.pivot, scale);
    }
    const Toml usual_color = table["color"];
    const std::optional<Paint> usual_paint =
        usual_color.present() ? std::optional(palette.paint(usual_color)) : std::nullopt;
    for (const Toml& part : table["parts"].items(1)) {
        for (Piece& shape : read_pieces(part, files)) {
            Piece piece = read_copies(std::move(shape), part, room);
            Paint paint;
            if (std::optional<FaceMaterial>& material = piece.material) {
                material->glow = part["glow"].flag_or(material->glow);
                paint = {.glow = material->glow, .material = add_material(*material, part, model)};
            } else {
                const std::optional<Paint> given = piece.paint ? piece.paint : usual_paint;
                if (!piece.color.present() && !given && part["obj"].present()) {
                    part.fail("some of its faces have no material, or their MTL file is missing; "
                              "give a 'color'");
                }
                paint = piece.color.present()    ? palette.paint(piece.color)
                        : given                  ? *given
                        : part["file"].present() ? palette.paint("white")
                                                 : palette.paint(piece.color);
                paint.glow = part["glow"].flag_or(false);
            }
            model.add(placed(std::move(piece.solid), {}, scale), paint,
                      part["group"].choice_or(std::size_t{0}, names_of(model.groups)), piece.coats);
        }
    }
    model.billboard = table["billboard"].choice_or(Billboard::none, {"none", "upright", "facing"});
    return model;
}

} // namespace

void Model::add(const Solid& solid, Paint paint, std::size_t group, std::span<const Coat> coats) {
    bool first = face_count() == 0;
    for (std::size_t index = 0; index < solid.size(); ++index) {
        const Corners& corners = solid[index];
        const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
        if (normal == Vec3{}) {
            continue;
        }
        if (first) {
            bounds = {corners[0], corners[0]};
            first = false;
        }
        for (const Vec3 corner : corners) {
            bounds.include(corner);
            radius = std::max(radius, length(corner));
        }
        groups.at(group).faces.push_back(
            {corners, normal, paint, coats.empty() ? Coat{} : coats[index]});
    }
}

std::size_t Model::face_count() const {
    std::size_t count = 0;
    for (const Group& group : groups) {
        count += group.faces.size();
    }
    return count;
}

std::size_t Model::find_group(std::string_view name) const {
    return position_where(groups,
                          [&](const Group& group) { return same_letters(group.name, name); });
}

std::size_t ModelSet::face_count() const {
    std::size_t count = 0;
    for (const Model& model : models) {
        count += model.face_count();
    }
    return count;
}

std::optional<std::size_t> ModelSet::find(std::string_view name) const {
    const auto position = static_cast<std::size_t>(find_name(names, name) - names.begin());
    return position < names.size() ? std::optional(position) : std::nullopt;
}

std::size_t ModelSet::index(std::string_view name) const {
    if (const std::optional<std::size_t> found = find(name)) {
        return *found;
    }
    throw ContentError(file, 0, "no model " + in_quotes(name) + suggestion(name, names));
}

ModelSet load_models(const Assets& assets, std::string_view path, const Palette& palette) {
    return read_toml(assets, path, [&](const Toml& file) {
        ModelSet set{std::string(path)};
        PartFiles files(assets, palette);
        std::size_t room = max_faces_in_file;
        for (const Toml& table : file.entries()) {
            if (set.models.size() == max_models) {
                table.fail("a file has at most " + std::to_string(max_models) + " models");
            }
            set.names.push_back(table.key());
            for (Group& group :
                 set.models.emplace_back(read_model(table, palette, files, room)).groups) {
                group.faces.shrink_to_fit();
            }
        }
        return set;
    });
}

} // namespace halfspace
