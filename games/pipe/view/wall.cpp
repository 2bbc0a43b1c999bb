// The wall is textured near the eye and flat beyond, where a tile is only a few pixels.
#include "math/trig.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

using Quad = std::array<raster::Vertex, 4>;

// Writes two triangles, either way round, and gives the room that is left.
raster::Vertex* put_quad(raster::Vertex* out, const Quad& quad, bool reversed) {
    const std::size_t second = reversed ? 3 : 1;
    *out++ = quad[0];
    *out++ = quad[second];
    *out++ = quad[2];
    *out++ = quad[0];
    *out++ = quad[2];
    *out++ = quad[4 - second];
    return out;
}

Hoop seen_corners(const Frame& frame, std::size_t leg, int ring, float lift = 0) {
    Hoop corners = frame.tube.corners(leg, ring, lift);
    if (const float size = frame.emerged(frame.tube.ahead(ring * ring_span)); size < 1) {
        for (Vec3& corner : corners) {
            corner = mix(frame.tube.ring(ring).position, corner, size);
        }
    }
    return corners;
}

// For this many rings before a fork, each half of the wall shows the colours of its branch.
constexpr int signed_rings = 18;
// The outermost degrees of a trough are glass.
constexpr float glass_degrees = 30;

// Degrees from the bottom to the middle of a side, either way round.
constexpr float side_angle(std::size_t side) {
    const float angle = (to_float(side) + 0.5F) * side_degrees;
    return angle < 180 ? angle : angle - 360;
}

// One ring of the wall.
struct Rim {
    Hoop corners;
    // In a fork, the corners that would be inside the other branch, and lie on the crease instead.
    std::array<bool, sides> creased{};
    // Whether each odd corner lies on the one before, so that half the sides have no width.
    bool coarse = false;
    // From 0 to 1, before each side's own share.
    std::array<float, sides> light{};
};

// The part of one leg's wall that can be seen: its trunk, or on a side of 1 or -1, a branch.
class WallPainter {
public:
    WallPainter(const Frame& frame, std::size_t leg, int branch)
        : frame_(frame), leg_index_(leg), branch_(branch) {
        const Section& section = zone_.section;
        for (std::size_t i = 0; i < sides; ++i) {
            const Vec3 normal = normalized(section.normals[i] + section.normals[(i + 1) % sides]);
            facet_light_[i] = dot(normal, {0.5F, 0.87F, 0}) * (outside_ ? 0.2F : 0.13F);
            const Vec3 chord =
                (section.corners[(i + sides - 1) % sides] + section.corners[(i + 1) % sides]) / 2;
            rounded_ =
                rounded_ && (i % 2 == 0 || length(section.corners[i]) - length(chord) < 0.35F);
        }
    }

    void draw() {
        if (first_ >= last_) {
            return;
        }
        Rim near = rim(first_);
        for (int ring = first_; ring < last_; ring += band_rings(ring)) {
            const Rim far = rim(ring + band_rings(ring));
            // Much of what is behind the craft is behind the eye too.
            if (list_.relative_depth(frame_.tube.ring(ring + 1).position) > -0.3F) {
                draw_band(ring, near, far);
            }
            near = far;
        }
        if (frame_.open && !outside_ && last_ == frame_.tube.last_ring() && !is_open(last_)) {
            draw_plug(near.corners, Layer::solid, frame_.fog.color);
        }
        if (branch_ != 0 && !outside_ && leg_.end() <= frame_.last_ring) {
            draw_portal();
        }
        for (int ring = first_; ring < last_ && branch_ == 0; ++ring) {
            draw_fittings(ring);
        }
    }

private:
    [[nodiscard]] float ahead(int ring) const { return frame_.tube.ahead(ring * ring_span); }
    [[nodiscard]] bool is_taken() const { return branch_ == leg_.side_taken; }
    [[nodiscard]] float lip(int ring) const {
        return zone_.trough() ? frame_.tube.shape(ring * ring_span).lip : 180;
    }
    [[nodiscard]] float blown(int ring) const {
        return leg_index_ == 1 && frame_.blown > 0
                   ? frame_.blown * leg_.strength((ring + signed_rings / 2) * ring_span)
                   : 0;
    }
    [[nodiscard]] bool is_open(int ring) const { return lip(ring) < 170 || blown(ring) > 0.1F; }

    // Far away on a small picture a ring is under a pixel wide, so two are drawn as one band.
    [[nodiscard]] int band_rings(int ring) const {
        const bool plain = branch_ == 0 && frame_.blown == 0 && !is_signed(ring) &&
                           !is_signed(ring + 1) && ring > leg_.first_ring + crossing_rings;
        return list_.low_detail() && plain && ahead(ring) > 60 && ring % 2 == 0 && ring + 2 <= last_
                   ? 2
                   : 1;
    }

    [[nodiscard]] int own_end() const {
        if (branch_ == 0 && frame_.rules.forks) {
            return leg_.fork_ring();
        }
        return branch_ == 0 || is_taken() ? frame_.tube.wall_end(leg_index_) : leg_.end();
    }

    [[nodiscard]] Rim rim(int ring) const {
        Rim rim{seen_corners(frame_, leg_index_, ring)};
        rim.coarse = rounded_ && frame_.coarse(ahead(ring)) &&
                     mip_level(ring - 1) == Tiles::last_level && branch_ == 0 &&
                     ring > leg_.first_ring && ring < own_end() && !zone_.trough() &&
                     frame_.blown == 0;
        for (std::size_t i = 0; rim.coarse && i < sides; i += 2) {
            rim.corners[i + 1] = rim.corners[i];
        }
        rim.light.fill(ring_light(ring));
        if (zone_.lamp > 0) {
            darken(rim, ring);
        }
        if (branch_ != 0 && leg_index_ == 1) {
            part(rim, ring);
        }
        return rim;
    }

    // Moves a rim out to its branch.
    void part(Rim& rim, int ring) const {
        const Pose& plane = frame_.tube.ring(ring);
        const Vec3 away = plane.rotation * outward(90) * to_float(branch_);
        const float spread = frame_.tube.spread(ring * ring_span);
        const float shift = spread * to_float(1 - branch_ * leg_.side_taken);
        // Seen from outside, a branch that is not taken dwindles away.
        const float size =
            outside_ && !is_taken() ? clamp(to_float(leg_.end() - ring) / 4, 0, 1) : 1;
        for (std::size_t i = 0; i < sides; ++i) {
            const Vec3 spoke = (rim.corners[i] - plane.position) * size;
            const float over = -dot(spoke, away) - spread;
            rim.creased[i] = over > -0.01F;
            rim.corners[i] = plane.position + spoke + away * (shift + std::max(over, 0.F));
        }
    }

    // The lamp's beam widens and fades as it goes.
    void darken(Rim& rim, int ring) const {
        const float reach = zone_.lamp * frame_.rules.speed(leg_.level, frame_.world.difficulty);
        const float along = ahead(ring);
        const float carry =
            clamp((along + 6) / 9, 0, 1) * clamp(1.25F - 1.7F * along / reach, 0, 1);
        const float width = 34 + 1.7F * std::max(along, 0.F);
        const float darkness = leg_.strength(ring * ring_span);
        for (std::size_t i = 0; i < sides; ++i) {
            const float aside = wrap_degrees(to_float(i) * side_degrees - frame_.world.craft.angle);
            const float beam = clamp(1.5F - 1.5F * std::abs(aside) / width, 0, 1);
            rim.light[i] = mix(rim.light[i], carry * beam, darkness);
        }
    }

    // From 0 to 1: dim near the eye, bright far away, and brightest at a lit ring, on the beat.
    [[nodiscard]] float ring_light(int ring) const {
        const int past = ring % decor_.ring_every;
        const float away = to_float(std::min(past, decor_.ring_every - past));
        const float pool = std::max(1 - away / 2, 0.F);
        const float strength = frame_.view.reduce_flashing ? 0.15F : 0.3F + 0.35F * frame_.pulse;
        return 0.36F + clamp(ahead(ring) / 110, 0, 0.4F) + strength * pool * pool;
    }

    // The mip level that suits a whole ring. At the last, it is under two rows of pixels high.
    [[nodiscard]] int mip_level(int ring) const {
        const float distance = ahead(ring) + 9;
        float rows_a_pixel = distance * distance / to_float(list_.pixel_height());
        int level = 0;
        for (; rows_a_pixel > 1.2F && level < Tiles::last_level; ++level) {
            rows_a_pixel /= 2;
        }
        return level;
    }

    // Whether a ring shows the colours of the fork's branches, and not its zone's tiles.
    [[nodiscard]] bool is_signed(int ring) const {
        const int before = leg_.fork_ring() - ring;
        const bool sealed = leg_index_ == 1 && frame_.world.pursuer.fights();
        return branch_ != 0 || (frame_.rules.forks && !sealed && before <= signed_rings &&
                                (before % 2 == 1 || before < signed_rings / 3));
    }

    // The rich way is bright and chequered, and the calm one dark and plain.
    [[nodiscard]] Color sign_color(int ring, std::size_t side) const {
        const int half = side < sides / 2 ? 1 : -1;
        const bool rich = (branch_ != 0 ? branch_ : half) == leg_.rich_side;
        const Hues::Shades& shades = way_colors(frame_.art, rich);
        const bool odd = (ring + (rich ? static_cast<int>(side) / sides_a_tile : 0)) % 2 == 1;
        const float glare = 0.15F + facet_light_[side] + (odd ? 0.2F * frame_.pulse : 0);
        return mix_colors(shades[(rich ? 3U : 1U) + (odd ? 1U : 0U)], shades[4], glare);
    }

    // Whether the ending has taken a side of a ring. It leaves eight rails.
    [[nodiscard]] static bool is_blown(int ring, std::size_t side, float share) {
        const std::size_t dice = (static_cast<std::size_t>(ring % 64) * 7 + side * 11) % 16;
        return side % 3 != 0 && to_float(dice) < 16 * share;
    }

    void draw_band(int ring, const Rim& near, const Rim& far) {
        const int level = mip_level(ring);
        const bool signs = is_signed(ring);
        const bool textured = level < Tiles::last_level;
        const Tiles& tiles = signs && frame_.art.fork_tiles ? *frame_.art.fork_tiles : decor_.tiles;
        const bool smooth = textured && !signs && !list_.low_detail();
        raster::State state = layer_state(Layer::solid);
        if (textured) {
            // Finding the level for each block of pixels would cost a handheld a fifth more.
            state.texture = list_.low_detail() ? tiles.level(level) : tiles.texture();
        }
        state.shading = smooth ? raster::Shading::smooth : raster::Shading::flat;
        const auto room = list_.add(Layer::solid, 6 * sides, state);
        raster::Vertex* out = room.data();
        const float haze = frame_.fog.amount(ahead(ring));
        const float v = to_float(ring % 2) / 2;
        const float edge = lip(ring);
        const float solid = edge - glass_degrees * std::min((180 - edge) / 60, 1.F);
        const float lost = blown(ring);
        const bool odd_band = ring / band_rings(ring) % 2 == 1;
        const Hoop& from = near.corners;
        const Hoop& to = far.corners;
        for (std::size_t i = 0; i < sides; ++i) {
            const std::size_t j = (i + 1) % sides;
            if ((near.coarse && far.coarse && i % 2 == 0) || std::abs(side_angle(i)) > solid ||
                (lost > 0 && is_blown(ring, i, lost)) ||
                (near.creased[i] && near.creased[j] && far.creased[i] && far.creased[j])) {
                continue;
            }
            // Where the wall turns coarse a side is far from flat, so each triangle is left to the
            // rasterizer to cull.
            const bool from_outside =
                near.coarse != far.coarse
                    ? outside_
                    : dot(cross(to[j] - from[i], to[i] - from[j]), list_.sight(from[i])) > 0;
            // The wrong side of a wall shows only against the sky.
            if (from_outside != outside_ && (outside_ || !frame_.open)) {
                continue;
            }
            const float own = zone_.lamp > 0 ? 0 : facet_light_[i];
            const auto lit = [&](float light) {
                return mix_colors(decor_.shade, white, light + own);
            };
            Color flat = signs ? sign_color(ring, i) : lit((near.light[i] + far.light[j]) / 2);
            if (!textured) {
                const bool odd = (i / sides_a_tile % 2 == 1) != odd_band;
                flat =
                    mix_colors(filtered(tiles.mean(odd), flat), frame_.fog.color, signs ? 0 : haze);
            }
            const auto corner = [&](const Rim& rim, std::size_t k, float u, float along) {
                const Vec3 at = rim.corners[k];
                return raster::Vertex{at.x, at.y, at.z, smooth ? lit(rim.light[k]) : flat,
                                      u,    along};
            };
            constexpr float across = 0.5F / sides_a_tile;
            const float u = to_float(i) * across;
            out = put_quad(out,
                           {corner(near, i, u, v), corner(near, j, u + across, v),
                            corner(far, j, u + across, v + 0.5F), corner(far, i, u, v + 0.5F)},
                           from_outside);
        }
        list_.take_back(Layer::solid, room.size() - static_cast<std::size_t>(out - room.data()));
        if (edge < 180) {
            draw_glass(ring, from, to, {solid, edge});
        }
    }

    // Between two angles from the bottom: clear panes in a frame, with a rail along the top.
    void draw_glass(int ring, const Hoop& near, const Hoop& far, Vec2 angles) {
        const Color frame_color = frame_.fog.apply(decor_.lamp, ahead(ring));
        const bool ribbed = ahead(ring) < 90 && (ring % 2 == 0 || !list_.low_detail());
        for (std::size_t i = 0; i < sides; ++i) {
            const float angle = std::abs(side_angle(i));
            if (angle <= angles.x || angle > angles.y) {
                continue;
            }
            const std::size_t j = (i + 1) % sides;
            const auto strip = [&](Vec2 across, float along, Color color) {
                const auto at = [&](float x, float z) {
                    return vertex(mix(mix(near[i], near[j], x), mix(far[i], far[j], x), z), color);
                };
                const Quad quad{at(across.x, 0), at(across.y, 0), at(across.y, along),
                                at(across.x, along)};
                const bool from_outside =
                    dot(cross(far[j] - near[i], far[i] - near[j]), list_.sight(near[i])) > 0;
                put_quad(list_.add(Layer::solid, 6).data(), quad, from_outside);
            };
            if (ribbed) {
                strip({0, 1}, 0.09F, frame_color);
            }
            const bool top = angle + side_degrees > angles.y;
            const float width = top ? 0.22F : 0.04F;
            if (top || ahead(ring) < 60) {
                strip(side_angle(i) > 0 ? Vec2{1 - width, 1} : Vec2{0, width}, 1,
                      top ? mix_colors(frame_color, decor_.light, frame_.pulse) : frame_color);
            }
        }
    }

    // Keeps the stars out of the far end.
    void draw_plug(const Hoop& end, Layer layer, Color color) {
        for (std::size_t i = 2; i < sides; ++i) {
            list_.triangle(layer, end[0], end[i - 1], end[i], color);
        }
    }

    // The light at the end of a branch. It clears for a craft that has taken it.
    void draw_portal() {
        const float opacity = is_taken() ? 1 + ahead(leg_.fork_ring()) / 20 : 1;
        const Color color = way_colors(frame_.art, branch_ == leg_.rich_side)[4];
        if (opacity > 0) {
            draw_plug(rim(leg_.end()).corners, is_taken() ? Layer::veil : Layer::solid,
                      with_alpha(color, opacity));
        }
    }

    void draw_fittings(int ring) {
        // A zone opens with a rush of rings.
        const bool portal = ring - leg_.first_ring < crossing_rings / 2 && ring % 2 == 0;
        if ((ring % decor_.ring_every == 0 && zone_.lamp == 0) || portal) {
            draw_lit_ring(frame_, leg_index_, ring, 0.55F,
                          mix_colors(decor_.glow, decor_.light, 0.45F + frame_.pulse), decor_.glow);
        }
        const float lamps_end = list_.low_detail() && zone_.lamp == 0 ? 36 : 120;
        if (ahead(ring) < lamps_end && ahead(ring) > -12 && !is_signed(ring) && blown(ring) == 0) {
            draw_lamps(ring);
        }
        if (decor_.prop != nullptr && ring % decor_.prop_every == 0 &&
            ring >= leg_.first_ring + crossing_rings && ring < leg_.end()) {
            const float turn = to_float(ring % 360 * 7) + to_float(frame_.world.ticks % 1440) / 4;
            decor_.prop->draw(
                list_, frame_.tube.ring(ring) * Pose{{}, upright(outward(turn))},
                {.scale = frame_.emerged(ahead(ring)), .finish = frame_.fog.finish(ahead(ring))});
        }
    }

    void draw_lamps(int ring) {
        const Hoop near = seen_corners(frame_, leg_index_, ring, 0.08F);
        const Hoop far = seen_corners(frame_, leg_index_, ring + 1, 0.08F);
        // In the dark they are all that shows the bends beyond the craft's own lamp.
        const float haze =
            zone_.lamp > 0 ? ahead(ring) / 130 : frame_.fog.amount(1.3F * ahead(ring));
        const Color color =
            mix_colors(mix_colors(decor_.lamp, decor_.light, frame_.pulse), frame_.fog.color, haze);
        const Vec2 size{decor_.lamp_size.x * (1 + 0.6F * frame_.pulse), decor_.lamp_size.y};
        const float edge = lip(ring);
        const int every = decor_.lamp_every;
        for (int corner = (decor_.lamp_from + ring % sides * decor_.lamp_twist) % every;
             corner < sides; corner += every) {
            const auto i = static_cast<std::size_t>(corner);
            const std::size_t j = (i + 1) % sides;
            if (edge < 180 && std::abs(side_angle(i)) > edge - glass_degrees) {
                continue;
            }
            const auto at = [&](float across, float along) {
                const float x = 0.5F + across * size.x / 2;
                return vertex(mix(mix(near[i], near[j], x), mix(far[i], far[j], x),
                                  0.5F + along * size.y / 2),
                              color);
            };
            put_quad(list_.add(Layer::solid, 6).data(),
                     {at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, outside_);
        }
    }

    const Frame& frame_;
    std::size_t leg_index_;
    int branch_;
    DrawList& list_ = frame_.list;
    const Leg& leg_ = frame_.world.track.legs[leg_index_];
    const Zone& zone_ = frame_.rules.zone(leg_.level);
    const Decor& decor_ = frame_.decor(leg_index_);
    bool outside_ = zone_.section.outside;
    int first_ =
        std::max(frame_.tube.first_ring(), branch_ == 0 ? leg_.first_ring : leg_.fork_ring());
    int last_ = std::min(frame_.last_ring, own_end());
    std::array<float, sides> facet_light_{};
    // Whether it can do without its odd corners. Cutting off a sharp one would bury what is in it.
    bool rounded_ = true;
};

} // namespace

void draw_lit_ring(const Frame& frame, std::size_t leg, int ring, float width, Color light,
                   Color glow) {
    const float ahead = frame.tube.ahead(ring * ring_span);
    if (ahead < -12) {
        return;
    }
    // The band leans towards the eye, and more so far away, where it would be under a pixel.
    const float rise = 0.12F + std::max(ahead, 0.F) * 0.9F / to_float(frame.list.pixel_height());
    const Hoop foot = seen_corners(frame, leg, ring, 0.04F);
    const Hoop top = seen_corners(frame, leg, ring, rise);
    const Vec3 back = frame.tube.ring(ring).rotation.forward * -width;
    const Color color = frame.fog.apply(light, ahead);
    const std::size_t stride = frame.coarse(ahead) ? 2 : 1;
    raster::Vertex* out = frame.list.add(Layer::solid, 6 * sides / stride).data();
    for (std::size_t i = 0; i < sides; i += stride) {
        const std::size_t j = (i + stride) % sides;
        out = put_quad(out,
                       {vertex(foot[i] + back, color), vertex(foot[j] + back, color),
                        vertex(top[j], color), vertex(top[i], color)},
                       frame.outside(leg));
    }
    // A near halo would cover half the picture, and cost as much.
    const float nearest = frame.list.low_detail() ? 27 : 4;
    const float strength =
        clamp((ahead - nearest) / 16, 0, 1) * (1 - frame.fog.amount(1.4F * ahead));
    if (strength <= 0 || frame.coarse(0.6F * ahead)) {
        return;
    }
    const Hoop rim = seen_corners(frame, leg, ring, 1.4F + width);
    const Color bright = with_alpha(glow, (0.5F + 0.4F * frame.pulse) * strength);
    const Color dark = with_alpha(glow, 0);
    out = frame.list.add(Layer::glow, 6 * sides / stride).data();
    for (std::size_t i = 0; i < sides; i += stride) {
        const std::size_t j = (i + stride) % sides;
        out = put_quad(out,
                       {vertex(top[i], bright), vertex(top[j], bright), vertex(rim[j], dark),
                        vertex(rim[i], dark)},
                       false);
    }
}

void draw_wall(const Frame& frame) {
    const auto& legs = frame.world.track.legs;
    WallPainter(frame, 0, legs[0].side_taken).draw();
    WallPainter(frame, 1, 0).draw();
    if (frame.rules.forks && !frame.world.pursuer.fights()) {
        WallPainter(frame, 1, -1).draw();
        WallPainter(frame, 1, 1).draw();
    }
    if (!frame.rules.forks || legs[1].side_taken != 0) {
        WallPainter(frame, 2, 0).draw();
    }
}

} // namespace halfspace::pipe
