// glTF 2.0 files, as text or binary. tinygltf parses one. What is here checks every index and
// range, which that library leaves to its caller, and flattens the scene into one mesh in its rest
// pose.
#include "content/error.hpp"
#include "content/model/gltf_library.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace halfspace {
namespace {

// These count a mesh again for each node that shows it, so a small file cannot ask for endless
// work.
constexpr std::size_t max_gltf_vertices = 3'000'000;
constexpr std::size_t max_gltf_corners = 6'000'000;
constexpr std::size_t max_gltf_primitives = 100'000;
constexpr std::size_t max_gltf_pictures = 256;

using Triple = std::array<double, 3>;
using Numbers = std::vector<double>;

/// Where a node's x, y and z axes point, and then where its origin is.
struct Affine {
    std::array<Triple, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

    /// `w` is 1 for a point and 0 for a direction.
    [[nodiscard]] Triple apply(const Triple& v, double w) const {
        Triple result{};
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] = columns[0][i] * v[0] + columns[1][i] * v[1] + columns[2][i] * v[2] +
                        columns[3][i] * w;
        }
        return result;
    }

    [[nodiscard]] bool mirrors() const {
        const auto& [a, b, c, origin] = columns;
        return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                   a[2] * (b[0] * c[1] - b[1] * c[0]) <
               0;
    }
};

double number_at(const Numbers& numbers, std::size_t index, double usual) {
    return index < numbers.size() ? numbers[index] : usual;
}

Affine place_node(const Affine& parent, const tinygltf::Node& node) {
    const auto turn = [&](std::size_t i) { return number_at(node.rotation, i, i == 3 ? 1 : 0); };
    const auto [x, y, z, w] = std::array{turn(0), turn(1), turn(2), turn(3)};
    Affine own{{{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                 {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                 {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}}};
    for (std::size_t column = 0; column < 4; ++column) {
        for (std::size_t row = 0; row < 3; ++row) {
            double& value = own.columns[column][row];
            value = node.matrix.size() == 16 ? node.matrix[4 * column + row]
                    : column == 3            ? number_at(node.translation, row, 0)
                                             : value * number_at(node.scale, column, 1);
        }
        own.columns[column] = parent.apply(own.columns[column], column == 3 ? 1 : 0);
    }
    return own;
}

/// An entry of an extension's object, which is of no type if it is absent.
tinygltf::Value entry_of(const tinygltf::Value& object, const char* key) {
    return object.IsObject() ? object.Get(key) : tinygltf::Value();
}

tinygltf::Value extension_of(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : tinygltf::Value();
}

/// Those of a list, or the one that `value` is.
Numbers numbers_of(const tinygltf::Value& value) {
    Numbers numbers;
    for (int i = 0; i < static_cast<int>(value.ArrayLen()); ++i) {
        numbers.push_back(value.Get(i).GetNumberAsDouble());
    }
    return value.IsNumber() ? Numbers{value.GetNumberAsDouble()} : numbers;
}

int index_of(const tinygltf::Value& value, int usual) {
    return value.IsInt() ? value.GetNumberAsInt() : usual;
}

std::uint32_t pack_linear(const std::array<double, 4>& light) {
    return std::max(to_channel(light[3]), 1U) << 24 | linear_to_channel(light[0]) << 16 |
           linear_to_channel(light[1]) << 8 | linear_to_channel(light[2]);
}

Tiling tiling_of(int wrap) {
    return wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Tiling::clamp
           : wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Tiling::mirror
                                                           : Tiling::repeat;
}

class GltfReader {
public:
    GltfReader(std::string_view bytes, std::string_view file, const LinkedFiles& linked)
        : file_(file), linked_(linked), model_(read_gltf_document(bytes, file, linked)) {}

    [[nodiscard]] ImportedMesh finish() {
        mesh_.knows_sides = true;
        read_scene();
        if (points_.empty()) {
            fail("its scene has no meshes");
        }
        mesh_.fit(points_);
        return std::move(mesh_);
    }

private:
    /// What a material does to the vertices that use it.
    struct Surface {
        std::uint32_t material = 0;
        std::array<double, 4> factor{1, 1, 1, 1};
        std::uint32_t color = 0;
        /// The attribute with its texture coordinates, or empty; and what is done to them.
        std::string uv_set{};
        Affine uv_transform{};
    };

    [[noreturn]] void fail(const std::string& cause) const { throw ContentError(file_, 0, cause); }

    template <class Item>
    const Item& item(const std::vector<Item>& all, int index, const char* kind) const {
        if (index < 0 || static_cast<std::size_t>(index) >= all.size()) {
            fail(std::string("there is no ") + kind + " " + std::to_string(index));
        }
        return all[static_cast<std::size_t>(index)];
    }

    void spend(std::size_t& total, std::size_t more, std::size_t most, const char* what) const {
        if (more > most - total) {
            fail(over_the_limit(most, what));
        }
        total += more;
    }

    [[nodiscard]] std::string_view view_bytes(int index) const {
        const tinygltf::BufferView& view = item(model_.bufferViews, index, "buffer view");
        const std::vector<unsigned char>& data = item(model_.buffers, view.buffer, "buffer").data;
        const std::string_view all(reinterpret_cast<const char*>(data.data()), data.size());
        return all.substr(std::min(view.byteOffset, all.size()), view.byteLength);
    }

    /// `count` elements of `width` components each.
    [[nodiscard]] Numbers read_view(int view, std::size_t offset, int type, bool normalized,
                                    std::size_t count, std::size_t width) const {
        const bool is_float = type == TINYGLTF_COMPONENT_TYPE_FLOAT;
        const bool is_signed =
            type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT;
        const int bytes_each = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type));
        if (bytes_each < 1 || bytes_each > 4) {
            fail("there is no type of component " + std::to_string(type));
        }
        const auto size = static_cast<std::size_t>(bytes_each);
        const std::string_view bytes = view_bytes(view);
        const std::size_t given = item(model_.bufferViews, view, "buffer view").byteStride;
        const std::size_t stride = given != 0 ? given : size * width;
        if (offset > bytes.size() || bytes.size() - offset < size * width ||
            count - 1 > (bytes.size() - offset - size * width) / stride) {
            fail("an accessor runs past the end of buffer view " + std::to_string(view));
        }
        const auto range = static_cast<double>(std::uint64_t{1} << (8 * size));
        const double largest = (is_signed ? range / 2 : range) - 1;
        Numbers numbers(count * width);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::uint32_t bits =
                little_endian(bytes.substr(offset + i / width * stride + i % width * size, size));
            float real = 0;
            std::memcpy(&real, &bits, sizeof real);
            const double whole = bits > largest ? bits - range : bits;
            numbers[i] = is_float     ? (std::abs(real) < 1e-37F ? 0.0 : real)
                         : normalized ? std::max(whole / largest, -1.0)
                                      : whole;
        }
        return numbers;
    }

    /// All its components, with `fewest` to `most` for each of `count` elements.
    [[nodiscard]] Numbers read_accessor(int index, std::size_t count, int fewest, int most) const {
        const tinygltf::Accessor& accessor = item(model_.accessors, index, "accessor");
        const int components =
            tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
        const auto& sparse = accessor.sparse;
        if (components < fewest || components > most || accessor.count != count || count == 0 ||
            (sparse.isSparse && static_cast<std::size_t>(sparse.count) - 1 >= count)) {
            fail("accessor " + std::to_string(index) + " has the wrong type or count for its use");
        }
        const auto width = static_cast<std::size_t>(components);
        Numbers numbers =
            accessor.bufferView < 0
                ? Numbers(count * width)
                : read_view(accessor.bufferView, accessor.byteOffset, accessor.componentType,
                            accessor.normalized, count, width);
        if (sparse.isSparse) {
            const auto changes = static_cast<std::size_t>(sparse.count);
            const Numbers places = read_view(sparse.indices.bufferView,
                                             static_cast<std::size_t>(sparse.indices.byteOffset),
                                             sparse.indices.componentType, false, changes, 1);
            const Numbers values = read_view(
                sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                accessor.componentType, accessor.normalized, changes, width);
            for (std::size_t i = 0; i < changes; ++i) {
                std::copy_n(&values[i * width], width, &numbers[below(places[i], count) * width]);
            }
        }
        return numbers;
    }

    [[nodiscard]] std::uint32_t below(double index, std::size_t count) const {
        if (!(index >= 0 && index < static_cast<double>(count))) {
            fail("an index is past the last of " + std::to_string(count) + " vertices");
        }
        return static_cast<std::uint32_t>(index);
    }

    [[nodiscard]] std::shared_ptr<const Bitmap> picture(int index) {
        const auto [entry, added] = pictures_.try_emplace(index);
        if (!added) {
            return entry->second;
        }
        const std::string name = "image " + std::to_string(index);
        try {
            if (pictures_.size() > max_gltf_pictures || picture_bytes_ > max_model_file_bytes) {
                throw ContentError(name, 0,
                                   over_the_limit(max_gltf_pictures, "pictures, or ") +
                                       std::to_string(max_model_file_bytes) + " bytes in them");
            }
            const tinygltf::Image& image = item(model_.images, index, "image");
            const LinkedFiles::File found =
                !image.uri.empty()
                    ? linked_.read(image.uri, linked_.folder)
                    : LinkedFiles::File{name,
                                        image.bufferView >= 0
                                            ? std::string(view_bytes(image.bufferView))
                                            : std::string(image.image.begin(), image.image.end())};
            picture_bytes_ += found.bytes.size();
            entry->second = linked_.bitmaps->decode(found.bytes, found.path);
        } catch (const ContentError& error) {
            mesh_.warn(file_, 0, std::string("a texture is left out: ") + error.what());
        }
        return entry->second;
    }

    void read_texture(const tinygltf::TextureInfo& info, FaceMaterial& material, Surface& surface) {
        const tinygltf::Texture& texture = item(model_.textures, info.index, "texture");
        material.texture = picture(texture.source);
        material.smooth = true;
        if (texture.sampler >= 0) {
            const tinygltf::Sampler& sampler = item(model_.samplers, texture.sampler, "sampler");
            material.across = tiling_of(sampler.wrapS);
            material.down = tiling_of(sampler.wrapT);
            material.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
        }
        const tinygltf::Value transform = extension_of(info.extensions, "KHR_texture_transform");
        const auto part = [&](const char* key, std::size_t index, double usual) {
            return number_at(numbers_of(entry_of(transform, key)), index, usual);
        };
        const float degrees = to_uv(part("rotation", 0, 0)) * 180 / pi;
        const double sine = sin_deg(degrees);
        const double cosine = cos_deg(degrees);
        surface.uv_transform.columns = {
            {{cosine * part("scale", 0, 1), -sine * part("scale", 0, 1), 0},
             {sine * part("scale", 1, 1), cosine * part("scale", 1, 1), 0},
             {},
             {part("offset", 0, 0), part("offset", 1, 0), 0}}};
        if (material.texture) {
            surface.uv_set = "TEXCOORD_" + std::to_string(index_of(entry_of(transform, "texCoord"),
                                                                   info.texCoord));
        }
    }

    void read_material(const tinygltf::Material& source, FaceMaterial& material, Surface& surface) {
        Numbers factor = source.pbrMetallicRoughness.baseColorFactor;
        tinygltf::TextureInfo texture = source.pbrMetallicRoughness.baseColorTexture;
        if (const tinygltf::Value older =
                extension_of(source.extensions, "KHR_materials_pbrSpecularGlossiness");
            older.IsObject()) {
            factor = numbers_of(entry_of(older, "diffuseFactor"));
            texture.index = index_of(entry_of(entry_of(older, "diffuseTexture"), "index"), -1);
        }
        std::array<double, 4> emission{0, 0, 0, 1};
        for (std::size_t i = 0; i < surface.factor.size(); ++i) {
            surface.factor[i] = number_at(factor, i, 1);
            emission[i] = number_at(source.emissiveFactor, i, emission[i]);
        }
        material.two_sided = source.doubleSided;
        material.glow = source.extensions.contains("KHR_materials_unlit");
        material.opacity = source.alphaMode == "BLEND"  ? Opacity::translucent
                           : source.alphaMode == "MASK" ? Opacity::cut_out
                                                        : Opacity::solid;
        material.cutoff = static_cast<std::uint8_t>(to_channel(source.alphaCutoff));
        surface.factor[3] = material.opacity == Opacity::solid ? 1 : surface.factor[3];
        surface.color = pack_linear(surface.factor);

        // There is one texture a face, so light from a picture shows only where there is no other.
        const std::uint32_t emitted = pack_linear(emission);
        const bool emits_picture = source.emissiveTexture.index >= 0;
        if (emits_picture ? (surface.color & 0xffffff) == 0 : texture.index < 0) {
            material.glow = material.glow || outshines(emitted, surface.color);
            surface.color = with_emission(surface.color, emitted) & (surface.color | 0xffffff);
            texture = emits_picture ? source.emissiveTexture : texture;
        }
        if (texture.index >= 0) {
            read_texture(texture, material, surface);
        }
    }

    const Surface& surface(int index) {
        const auto [entry, added] = surfaces_.try_emplace(index);
        if (added) {
            // A mesh that has no material is often open, too.
            FaceMaterial material{.two_sided = true};
            if (index >= 0) {
                read_material(item(model_.materials, index, "material"), material, entry->second);
            }
            entry->second.material = static_cast<std::uint32_t>(mesh_.materials.size());
            mesh_.materials.push_back(material);
        }
        return entry->second;
    }

    void add_vertices(int accessor, std::size_t count, const Affine& place) {
        const Numbers numbers = read_accessor(accessor, count, 3, 3);
        for (std::size_t i = 0; i < numbers.size(); i += 3) {
            const Triple point = place.apply({numbers[i], numbers[i + 1], numbers[i + 2]}, 1);
            if (!(std::abs(point[0]) + std::abs(point[1]) + std::abs(point[2]) < 1e300)) {
                fail("a position in accessor " + std::to_string(accessor) + " is not a number");
            }
            points_.push_back(point);
        }
    }

    void add_vertex_colors(int accessor, std::size_t count, const Surface& surface) {
        const Numbers numbers = read_accessor(accessor, count, 3, 4);
        const std::size_t width = numbers.size() / count;
        const bool solid = mesh_.materials[surface.material].opacity == Opacity::solid;
        mesh_.vertex_colors.resize(points_.size() - count);
        for (std::size_t i = 0; i < numbers.size(); i += width) {
            const auto channel = [&](std::size_t which) {
                return numbers[i + which] * surface.factor[which];
            };
            mesh_.vertex_colors.push_back(pack_linear(
                {channel(0), channel(1), channel(2), width == 4 && !solid ? numbers[i + 3] : 1}));
        }
    }

    /// The vertices of the primitive in their order, counted from its own first.
    std::vector<std::uint32_t> read_order(const tinygltf::Primitive& primitive,
                                          std::size_t vertices) {
        const std::size_t count = primitive.indices < 0
                                      ? vertices
                                      : item(model_.accessors, primitive.indices, "accessor").count;
        // In a strip or a fan, each makes a triangle.
        spend(corners_,
              std::min(count, max_gltf_corners + 1) *
                  (primitive.mode > TINYGLTF_MODE_TRIANGLES ? 3 : 1),
              max_gltf_corners, "corners of triangles");
        std::vector<std::uint32_t> order(count);
        std::iota(order.begin(), order.end(), 0U);
        if (primitive.indices >= 0) {
            const Numbers indices = read_accessor(primitive.indices, count, 1, 1);
            std::transform(indices.begin(), indices.end(), order.begin(),
                           [&](double index) { return below(index, vertices); });
        }
        return order;
    }

    void add_marks(int mode, const std::vector<std::uint32_t>& order, std::uint32_t first) {
        for (std::size_t i = 0; i < order.size(); i += mode == TINYGLTF_MODE_LINE ? 2 : 1) {
            if (mode == TINYGLTF_MODE_POINTS) {
                mesh_.points.push_back(first + order[i]);
            } else if (i + 1 < order.size() || mode == TINYGLTF_MODE_LINE_LOOP) {
                mesh_.lines.insert(mesh_.lines.end(),
                                   {first + order[i], first + order[(i + 1) % order.size()]});
            }
        }
    }

    void add_primitive(const tinygltf::Primitive& primitive, const Affine& place) {
        spend(primitives_, 1, max_gltf_primitives, "primitives");
        const auto attribute = [&](const std::string& name) {
            const auto found = primitive.attributes.find(name);
            return found != primitive.attributes.end() ? found->second : -1;
        };
        if (attribute("POSITION") < 0) {
            return;
        }
        const std::size_t count = item(model_.accessors, attribute("POSITION"), "accessor").count;
        const auto first = static_cast<std::uint32_t>(vertices_);
        spend(vertices_, count, max_gltf_vertices, "vertices");
        const Surface& look = surface(primitive.material);
        add_vertices(attribute("POSITION"), count, place);
        if (attribute("COLOR_0") >= 0) {
            add_vertex_colors(attribute("COLOR_0"), count, look);
        }
        mesh_.vertex_colors.resize(mesh_.vertex_colors.empty() ? 0 : points_.size());
        const std::vector<std::uint32_t> order = read_order(primitive, count);
        const int mode = primitive.mode;
        if (mode < TINYGLTF_MODE_TRIANGLES) {
            add_marks(mode, order, first);
            return;
        }
        const bool textured = !look.uv_set.empty() && attribute(look.uv_set) >= 0;
        const Numbers uv =
            textured ? read_accessor(attribute(look.uv_set), count, 2, 2) : Numbers();
        for (std::size_t i = 0; i + 2 < order.size();
             i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            std::array corners{order[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i], order[i + 1],
                               order[i + 2]};
            if (place.mirrors() != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1)) {
                std::swap(corners[1], corners[2]);
            }
            for (const std::size_t corner : corners) {
                if (textured) {
                    const Triple at =
                        look.uv_transform.apply({uv[2 * corner], uv[2 * corner + 1], 0}, 1);
                    mesh_.uv.resize(mesh_.triangles.size());
                    mesh_.uv.push_back({to_uv(at[0]), to_uv(at[1])});
                }
                mesh_.triangles.push_back(first + static_cast<std::uint32_t>(corner));
            }
            mesh_.colors.push_back(look.color);
            mesh_.material_of.push_back(look.material);
        }
    }

    void read_scene() {
        if (model_.scenes.empty()) {
            for (const tinygltf::Mesh& mesh : model_.meshes) {
                add_mesh(mesh, {});
            }
            return;
        }
        std::vector<std::pair<int, Affine>> waiting;
        for (const int root :
             item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes) {
            waiting.emplace_back(root, Affine{});
        }
        std::vector<bool> seen(model_.nodes.size());
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const auto [index, parent] = waiting[next];
            const tinygltf::Node& node = item(model_.nodes, index, "node");
            if (seen[static_cast<std::size_t>(index)]) {
                fail("node " + std::to_string(index) +
                     " is in the scene twice, or is its own child");
            }
            seen[static_cast<std::size_t>(index)] = true;
            const Affine place = place_node(parent, node);
            if (node.mesh >= 0) {
                // A skin's vertices are placed by its joints, which at rest leave them as they are.
                add_mesh(item(model_.meshes, node.mesh, "mesh"), node.skin >= 0 ? Affine{} : place);
            }
            for (const int child : node.children) {
                waiting.emplace_back(child, place);
            }
        }
    }

    void add_mesh(const tinygltf::Mesh& mesh, const Affine& place) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            add_primitive(primitive, place);
        }
    }

    std::string_view file_;
    const LinkedFiles& linked_;
    tinygltf::Model model_;
    ImportedMesh mesh_;
    std::vector<Triple> points_;
    std::map<int, Surface> surfaces_;
    std::map<int, std::shared_ptr<const Bitmap>> pictures_;
    /// How much of each limit is spent.
    std::size_t vertices_ = 0;
    std::size_t corners_ = 0;
    std::size_t primitives_ = 0;
    std::size_t picture_bytes_ = 0;
};

} // namespace

ImportedMesh parse_gltf(std::string_view bytes, std::string_view file, const LinkedFiles& linked) {
    return GltfReader(bytes, file, linked).finish();
}

} // namespace halfspace
