#include "adapters/gl_scene.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace halfspace::bench {
namespace {

using raster::Draw;

/// OpenGL takes offsets into a buffer as pointers.
const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

bool reads_or_writes_depth(const Draw& draw) {
    return draw.state.depth_test != raster::DepthTest::always || draw.state.depth_write;
}

raster::Color read_color(const void* stored, raster::Format format) {
    const auto* bytes = static_cast<const std::uint8_t*>(stored);
    raster::Color color = 0;
    std::memcpy(&color, stored, sizeof color);
    if (format == raster::Format::rgba8888) {
        using raster::Color;
        return Color{bytes[3]} << 24 | Color{bytes[0]} << 16 | Color{bytes[1]} << 8 | bytes[2];
    }
    return format == raster::Format::xrgb8888 ? color | 0xff000000 : color;
}

void upload_level(GLint level, Size size, const raster::Color* first, std::ptrdiff_t pitch,
                  raster::Format format) {
    std::vector<raster::Color> texels;
    texels.reserve(size.pixels());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            texels.push_back(read_color(first + y * pitch + x, format));
        }
    }
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, size.width, size.height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, texels.data());
}

GLuint upload(const raster::Texture& texture) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    Size size{texture.width, texture.height};
    upload_level(0, size, texture.texels, texture.stride != 0 ? texture.stride / 4 : size.width,
                 texture.format);
    GLint level = 0;
    const std::size_t texels = texture.mipmaps != nullptr ? raster::mipmap_size(texture) : 0;
    for (std::size_t first = 0; first < texels; first += size.pixels()) {
        size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
        upload_level(++level, size, texture.mipmaps + first, size.width, texture.format);
    }
    const auto set = [](GLenum parameter, const std::array<GLint, 3>& values, auto choice) {
        glTexParameteri(GL_TEXTURE_2D, parameter, values.at(static_cast<std::size_t>(choice)));
    };
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array<GLint, 3> filters{GL_NEAREST, GL_LINEAR, GL_LINEAR};
    constexpr std::array<GLint, 3> mip_filters{GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                                               GL_LINEAR_MIPMAP_LINEAR};
    set(GL_TEXTURE_WRAP_S, wraps, texture.wrap);
    set(GL_TEXTURE_WRAP_T, wraps, texture.wrap_v.value_or(texture.wrap));
    set(GL_TEXTURE_MIN_FILTER, level == 0 ? filters : mip_filters, texture.filter);
    set(GL_TEXTURE_MAG_FILTER, filters, texture.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, texture.mip_bias);
    return name;
}

/// Uploads each distinct texture once.
class Textures {
public:
    GLuint name_of(const raster::Texture& texture) {
        if (texture.texels == nullptr) {
            return 0;
        }
        const auto found = std::find_if(known_.begin(), known_.end(),
                                        [&](const auto& each) { return each.first == texture; });
        return found != known_.end() ? found->second
                                     : known_.emplace_back(texture, upload(texture)).second;
    }

private:
    std::vector<std::pair<raster::Texture, GLuint>> known_;
};

template <typename T>
void upload(GLenum target, std::span<const T> data) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), GL_STATIC_DRAW);
}

/// The vertices and indices of all draws, in one layout.
class Geometry {
public:
    /// Returns where the draw's vertices start. Draws that share theirs get the same place.
    GLint add_vertices(const Draw& draw) {
        const raster::VertexBuffer& buffer = draw.vertex_buffer;
        const Key key{buffer.count != 0 ? buffer.data : draw.vertices.data(),
                      vertex_count(draw),
                      {buffer.stride, buffer.position, buffer.color, buffer.uv, buffer.uv2,
                       buffer.dimensions, static_cast<int>(buffer.color_format)}};
        const auto [at, is_new] = starts_.try_emplace(key, static_cast<GLint>(vertices_.size()));
        for (std::size_t i = 0; is_new && i < vertex_count(draw); ++i) {
            if (buffer.count == 0) {
                vertices_.push_back(draw.vertices[i]);
                uv2_.push_back({draw.vertices[i].u, draw.vertices[i].v});
            } else {
                add(buffer, static_cast<const std::byte*>(buffer.data) +
                                i * static_cast<std::size_t>(buffer.stride));
            }
        }
        has_lightmaps_ = has_lightmaps_ || draw.state.lightmap.texels != nullptr;
        return at->second;
    }

    void upload_all() const {
        GLuint name = 0;
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        upload(GL_ELEMENT_ARRAY_BUFFER, std::span(indices));
        const auto attribute = [](GLuint index, GLint size, GLenum type, GLsizei stride,
                                  std::size_t offset) {
            glVertexAttribPointer(index, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride,
                                  buffer_offset(offset));
            glEnableVertexAttribArray(index);
        };
        upload(GL_ARRAY_BUFFER, std::span(vertices_));
        using raster::Vertex;
        attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, x));
        attribute(1, GL_BGRA, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
        attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, u));
        if (has_lightmaps_) {
            upload(GL_ARRAY_BUFFER, std::span(uv2_));
            attribute(3, 2, GL_FLOAT, 0, 0);
        }
    }

    std::vector<std::uint32_t> indices;

private:
    using Key = std::tuple<const void*, std::size_t, std::array<int, 7>>;

    void add(const raster::VertexBuffer& buffer, const std::byte* stored) {
        const auto floats = [&](int offset, int count) {
            std::array<float, 3> values{};
            if (offset != raster::absent) {
                std::memcpy(values.data(), stored + offset,
                            static_cast<std::size_t>(count) * sizeof(float));
            }
            return values;
        };
        const auto position = floats(buffer.position, buffer.dimensions);
        const auto uv = floats(buffer.uv, 2);
        const auto uv2 = floats(buffer.uv2 != raster::absent ? buffer.uv2 : buffer.uv, 2);
        const raster::Color color = buffer.color == raster::absent
                                        ? 0xffffffff
                                        : read_color(stored + buffer.color, buffer.color_format);
        vertices_.push_back({position[0], position[1], position[2], color, uv[0], uv[1]});
        uv2_.push_back({uv2[0], uv2[1]});
    }

    std::map<Key, GLint> starts_;
    std::vector<raster::Vertex> vertices_;
    std::vector<std::array<float, 2>> uv2_;
    bool has_lightmaps_ = false;
};

void set_blend(raster::Blend blend, bool has_alpha) {
    struct Factors {
        GLenum source, destination, source_alpha, destination_alpha;
    };
    constexpr std::array<Factors, 6> table{{
        {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        {GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
        {GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE},
        {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        {GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE},
    }};
    const Factors& factors = table.at(static_cast<std::size_t>(blend));
    enable(GL_BLEND, blend != raster::Blend::opaque);
    glBlendEquation(blend == raster::Blend::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    if (has_alpha) {
        glBlendFuncSeparate(factors.source, factors.destination, factors.source_alpha,
                            factors.destination_alpha);
    } else {
        glBlendFunc(factors.source, factors.destination);
    }
}

} // namespace

GlScene::GlScene(const Scene& scene) : scene_(scene) {
    glFrontFace(GL_CW);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glDisable(GL_DITHER);
    const auto [red, green, blue, stated_alpha] = to_floats(scene.clear_color());
    const float alpha = scene.surface().has_alpha ? stated_alpha : 1;
    glClearColor(red * alpha, green * alpha, blue * alpha, alpha);

    Geometry geometry;
    Textures textures;
    for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
        std::vector<Call>& calls = frames_.emplace_back();
        for (const Draw& draw : scene.draws(frame)) {
            const GlProgram* program = &programs_.program_for(draw, scene.surface());
            Call call{.draw = &draw,
                      .program = program,
                      .textures = {textures.name_of(draw.state.texture),
                                   textures.name_of(draw.state.lightmap)},
                      .first_vertex = geometry.add_vertices(draw),
                      .first_index = geometry.indices.size(),
                      .least_index = UINT32_MAX,
                      .greatest_index = 0,
                      .changes_state = calls.empty() || calls.back().program != program ||
                                       calls.back().draw->state != draw.state ||
                                       calls.back().draw->viewport != draw.viewport};
            for (std::size_t i = 0; i < index_count(draw); ++i) {
                const auto index = static_cast<GLuint>(corner_index(draw, i));
                geometry.indices.push_back(index);
                call.least_index = std::min(call.least_index, index);
                call.greatest_index = std::max(call.greatest_index, index);
            }
            calls.push_back(call);
            largest_bias_ = std::max<double>(largest_bias_, std::abs(draw.state.depth_bias));
            uses_depth_ = uses_depth_ || reads_or_writes_depth(draw);
        }
    }
    geometry.upload_all();
}

void GlScene::draw(std::size_t frame) const {
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const Call& call : frames_.at(frame)) {
        const Draw& draw = *call.draw;
        if (call.changes_state) {
            set_state(call);
        }
        call.program->place(draw);
        if (draw.primitive != raster::Primitive::triangles) {
            (draw.primitive == raster::Primitive::lines ? glLineWidth : glPointSize)(draw.size);
        }
        constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
        const GLenum mode = modes.at(static_cast<std::size_t>(draw.primitive));
        const auto count = static_cast<GLsizei>(corner_count(draw));
        if (index_count(draw) == 0) {
            glDrawArrays(mode, call.first_vertex, count);
        } else {
            glDrawRangeElementsBaseVertex(
                mode, call.least_index, call.greatest_index, count, GL_UNSIGNED_INT,
                buffer_offset(call.first_index * sizeof(std::uint32_t)), call.first_vertex);
        }
    }
}

void GlScene::set_state(const Call& call) const {
    const Draw& draw = *call.draw;
    const raster::State& state = draw.state;
    call.program->use(state);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, call.textures[1]);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, call.textures[0]);

    enable(GL_CULL_FACE, state.cull != raster::Cull::none);
    glCullFace(state.cull == raster::Cull::front ? GL_FRONT : GL_BACK);

    constexpr std::array<GLenum, 8> depth_tests{GL_ALWAYS,   GL_LESS,    GL_LEQUAL, GL_EQUAL,
                                                GL_NOTEQUAL, GL_GREATER, GL_GEQUAL, GL_NEVER};
    enable(GL_DEPTH_TEST, reads_or_writes_depth(draw));
    glDepthFunc(depth_tests.at(static_cast<std::size_t>(state.depth_test)));
    glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
    // Polygon offset would skip lines and points, so a bias shifts the depth range. That cannot
    // leave [0, 1], so it is narrowed to make room for the scene's largest bias. It also
    // stops short of 1, since our depth starts beyond the far plane and OpenGL's starts on it.
    constexpr double beyond_far = 1e-6;
    const double start = largest_bias_ + state.depth_bias;
    const double whole = 1 + 2 * largest_bias_ + beyond_far;
    glDepthRange(start / whole, (start + 1) / whole);

    set_blend(state.blend, scene_.surface().has_alpha);
    const GLboolean writes = state.color_write ? GL_TRUE : GL_FALSE;
    glColorMask(writes, writes, writes, writes);

    const raster::Rect view =
        draw.viewport.value_or(raster::Rect{0, 0, scene_.size().width, scene_.size().height});
    glViewport(view.x, view.y, view.width, view.height);
    const raster::Rect& scissor = state.scissor;
    enable(GL_SCISSOR_TEST, scissor != raster::Rect{});
    glScissor(scissor.x, scissor.y, std::max(scissor.width, 0), std::max(scissor.height, 0));
}

} // namespace halfspace::bench
