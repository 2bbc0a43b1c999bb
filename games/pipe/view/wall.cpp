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

// The part of one leg's wall that can be seen.
class WallPainter {
public:
    WallPainter(const Frame& frame, std::size_t leg)
        : frame_(frame), list_(frame.list), leg_(leg), decor_(frame.decor(leg)),
          outside_(frame.outside(leg)),
          first_(std::max(frame.tube.first_ring(), frame.world.track.legs[leg].first_ring)),
          last_(std::min(frame.last_ring, frame.tube.wall_end(leg))) {
        const Section& section = frame.rules.zone(frame.world.track.legs[leg].level).section;
        for (std::size_t i = 0; i < sides; ++i) {
            const Vec3 normal = normalized(section.normals[i] + section.normals[(i + 1) % sides]);
            facet_light_[i] = dot(normal, {0.5F, 0.87F, 0}) * (outside_ ? 0.2F : 0.13F);
        }
    }

    void draw() {
        if (first_ >= last_) {
            return;
        }
        Hoop near = seen_corners(frame_, leg_, first_);
        for (int ring = first_; ring < last_; ++ring) {
            const Hoop far = seen_corners(frame_, leg_, ring + 1);
            // Much of what is behind the craft is behind the eye too.
            if (list_.relative_depth(frame_.tube.ring(ring + 1).position) > -0.3F) {
                draw_band(ring, near, far);
            }
            near = far;
        }
        if (frame_.open && !outside_ && last_ == frame_.tube.last_ring()) {
            draw_plug(near);
        }
        for (int ring = first_; ring < last_; ++ring) {
            draw_fittings(ring);
        }
    }

private:
    [[nodiscard]] float ahead(int ring) const { return frame_.tube.ahead(ring * ring_span); }

    // From 0 to 1: dim near the eye, bright far away, and brightest at a lit ring.
    [[nodiscard]] float ring_light(int ring) const {
        const int past = ring % decor_.ring_every;
        const float away = to_float(std::min(past, decor_.ring_every - past));
        const float pool = std::max(1 - away / 2, 0.F);
        const float strength = frame_.view.reduce_flashing ? 0.15F : 0.5F;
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

    void draw_band(int ring, const Hoop& near, const Hoop& far) {
        const int level = mip_level(ring);
        const bool textured = level < Tiles::last_level;
        const bool smooth = textured && !frame_.list.low_detail();
        const float light_near = ring_light(ring);
        const float light_far = ring_light(ring + 1);
        raster::State state = layer_state(Layer::solid);
        if (textured) {
            // Finding the level for each block of pixels would cost a handheld a fifth more.
            state.texture = list_.low_detail() ? decor_.tiles.level(level) : decor_.tiles.texture();
        }
        state.shading = smooth ? raster::Shading::smooth : raster::Shading::flat;
        const auto room = list_.add(Layer::solid, 6 * sides, state);
        raster::Vertex* out = room.data();
        const float haze = frame_.fog.amount(ahead(ring));
        const float v = to_float(ring % 2) / 2;
        for (std::size_t i = 0; i < sides; ++i) {
            const std::size_t j = (i + 1) % sides;
            const bool from_outside =
                dot(cross(far[j] - near[i], far[i] - near[j]), list_.sight(near[i])) > 0;
            // The wrong side of a wall shows only against the sky.
            if (from_outside != outside_ && (outside_ || !frame_.open)) {
                continue;
            }
            const auto lit = [&](float light) {
                return mix_colors(decor_.shade, white, light + facet_light_[i]);
            };
            Color color = lit(smooth ? light_near : (light_near + light_far) / 2);
            const Color color_far = smooth ? lit(light_far) : color;
            if (!textured) {
                const bool odd = (i / sides_a_tile % 2 == 1) != (ring % 2 == 1);
                color = mix_colors(filtered(decor_.tiles.mean(odd), color), frame_.fog.color, haze);
            }
            constexpr float across = 0.5F / sides_a_tile;
            const float u = to_float(i) * across;
            out = put_quad(out,
                           {{{near[i].x, near[i].y, near[i].z, color, u, v},
                             {near[j].x, near[j].y, near[j].z, color, u + across, v},
                             {far[j].x, far[j].y, far[j].z, color_far, u + across, v + 0.5F},
                             {far[i].x, far[i].y, far[i].z, color_far, u, v + 0.5F}}},
                           from_outside);
        }
        list_.take_back(Layer::solid, room.size() - static_cast<std::size_t>(out - room.data()));
    }

    // Keeps the stars out of the far end.
    void draw_plug(const Hoop& end) {
        for (std::size_t i = 2; i < sides; ++i) {
            list_.triangle(Layer::solid, end[0], end[i - 1], end[i], frame_.fog.color);
        }
    }

    void draw_fittings(int ring) {
        const Leg& leg = frame_.world.track.legs[leg_];
        // A zone opens with a rush of rings.
        const bool portal = ring - leg.first_ring < crossing_rings / 2 && ring % 2 == 0;
        if (ring % decor_.ring_every == 0 || portal) {
            draw_lit_ring(frame_, leg_, ring, 0.55F, decor_.light, decor_.glow);
        }
        if (ahead(ring) < (frame_.list.low_detail() ? 54.F : 120.F) && ahead(ring) > -12) {
            draw_lamps(ring);
        }
        if (decor_.prop != nullptr && ring % decor_.prop_every == 0 &&
            ring >= leg.first_ring + crossing_rings && ring < leg.end()) {
            const float turn = to_float(ring % 360 * 7) + to_float(frame_.world.ticks % 1440) / 4;
            decor_.prop->draw(
                list_, frame_.tube.ring(ring) * Pose{{}, upright(outward(turn))},
                {.scale = frame_.emerged(ahead(ring)), .finish = frame_.fog.finish(ahead(ring))});
        }
    }

    void draw_lamps(int ring) {
        const Hoop near = seen_corners(frame_, leg_, ring, 0.08F);
        const Hoop far = seen_corners(frame_, leg_, ring + 1, 0.08F);
        // A pulse runs down the lamps, away from the craft.
        const auto beat = static_cast<int>(frame_.world.ticks / 2 % 24);
        const bool pulsing = !frame_.view.reduce_flashing && (ring + 24 - beat) % 12 < 2;
        const Color color =
            frame_.fog.apply(pulsing ? decor_.light : decor_.lamp, 1.3F * ahead(ring));
        const int every = decor_.lamp_every;
        for (int corner = (decor_.lamp_from + ring % sides * decor_.lamp_twist) % every;
             corner < sides; corner += every) {
            const auto i = static_cast<std::size_t>(corner);
            const std::size_t j = (i + 1) % sides;
            const auto at = [&](float across, float along) {
                const float x = 0.5F + across * decor_.lamp_size.x / 2;
                return vertex(mix(mix(near[i], near[j], x), mix(far[i], far[j], x),
                                  0.5F + along * decor_.lamp_size.y / 2),
                              color);
            };
            put_quad(list_.add(Layer::solid, 6).data(),
                     {at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, outside_);
        }
    }

    const Frame& frame_;
    DrawList& list_;
    std::size_t leg_;
    const Decor& decor_;
    bool outside_;
    int first_;
    int last_;
    std::array<float, sides> facet_light_{};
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
    raster::Vertex* out = frame.list.add(Layer::solid, 6 * sides).data();
    for (std::size_t i = 0; i < sides; ++i) {
        const std::size_t j = (i + 1) % sides;
        out = put_quad(out,
                       {vertex(foot[i] + back, color), vertex(foot[j] + back, color),
                        vertex(top[j], color), vertex(top[i], color)},
                       frame.outside(leg));
    }
    // A near halo would cover half the picture, and cost as much.
    const float nearest = frame.list.low_detail() ? 14 : 4;
    const float strength =
        clamp((ahead - nearest) / 16, 0, 1) * (1 - frame.fog.amount(1.4F * ahead));
    if (strength <= 0) {
        return;
    }
    const Hoop rim = seen_corners(frame, leg, ring, 1.4F + width);
    const Color bright = with_alpha(glow, 0.7F * strength);
    const Color dark = with_alpha(glow, 0);
    out = frame.list.add(Layer::glow, 6 * sides).data();
    for (std::size_t i = 0; i < sides; ++i) {
        const std::size_t j = (i + 1) % sides;
        out = put_quad(out,
                       {vertex(top[i], bright), vertex(top[j], bright), vertex(rim[j], dark),
                        vertex(rim[i], dark)},
                       false);
    }
}

void draw_wall(const Frame& frame) {
    for (std::size_t leg = 0; leg < frame.world.track.legs.size(); ++leg) {
        WallPainter(frame, leg).draw();
    }
}

} // namespace halfspace::pipe
