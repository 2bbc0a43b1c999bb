// Trees are round, so each is drawn as only the side that is towards the eye: a dozen triangles
// when near and one when far. The farthest thin out and sink into the undergrowth.
#include "draw/draw_list.hpp"
#include "flight/view/frame.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres, at full detail.
constexpr float whole_range = 270;
constexpr float halves_range = 640;
constexpr float thinned_range = 860;
constexpr float last_range = 1500;

// One tree, as it is seen.
struct Tree {
    Vec3 foot;
    // Its full height; and its crown's radius, to the right of the picture and towards the eye.
    Vec3 rise;
    Vec3 right;
    Vec3 front;
    Material material;
    float light;
    // How much lighter its right and its front are.
    float right_light;
    float front_light;
    float haze;
};

class TreePainter {
public:
    TreePainter(const Frame& frame, const Sunlight& sunlight)
        : frame_(frame), ground_(frame.now.ground), sunlight_(sunlight),
          flames_{frame.hues.fire[2], frame.hues.fire[3], frame.hues.fire[4]} {}

    void draw_chunk(Post first) {
        const Post middle{first.x + chunk_cells / 2, first.z + chunk_cells / 2};
        const Vec3 centre = middle.at(ground_.height(middle));
        const float distance = length(centre - frame_.eye) / detail_;
        if (distance > last_range + 150 ||
            !frame_.list.sees(centre, chunk_cells * cell_size * 0.7F)) {
            return;
        }
        const bool thinned = distance > thinned_range + 150;
        for (int z = first.z; z < first.z + chunk_cells; ++z) {
            for (int x = first.x + (thinned ? z % 2 : 0); x < first.x + chunk_cells;
                 x += thinned ? 2 : 1) {
                const Post post{x, z};
                if (ground_.island[post].wooded()) {
                    draw_tree(post);
                }
            }
        }
    }

private:
    void draw_tree(Post post) {
        const Plot& plot = ground_.island[post];
        const Vec3 jitter{to_float(plot.grain % 4) * 3 - 4.5F, -2,
                          to_float(plot.grain / 4 % 4) * 3 - 4.5F};
        const Vec3 foot = post.at(ground_.height(post)) + jitter;
        const Vec3 sight = foot - frame_.eye;
        const Rotation& facing = frame_.list.facing();
        const float depth = dot(sight, facing.forward) + 30;
        if (std::abs(dot(sight, facing.left)) > depth * half_width_ ||
            std::abs(dot(sight, facing.up)) > depth * half_height_ + 12) {
            return;
        }
        const float true_distance = length(sight);
        const float distance = true_distance / detail_;
        // Flames are what the player is looking for, and so do not thin out.
        const Fate fate = ground_.scars.fate(post);
        const float range = fate == Fate::burning        ? 2 * last_range
                            : (post.x + post.z) % 2 == 0 ? last_range
                                                         : thinned_range;
        const float size = plot.tree_height() * std::min((range - distance) / (range * 0.2F), 1.F);
        if (size < 2) {
            return;
        }
        const Vec3 front = normalized(level(-sight), {0, 0, 1});
        const Vec3 right{front.z, 0, -front.x};
        // Seen from above, a far tree leans back, or there would be nothing of it to see.
        const float lean = distance > whole_range ? sight.y / true_distance * 0.45F : 0;
        const float radius =
            size * (plot.cover == Cover::pine ? 0.36F : 0.46F) * (1 + distance / 3000);
        const float sun = sunlight_[post];
        const Tree tree{.foot = foot,
                        .rise = (skyward + front * lean) * size,
                        .right = right * radius,
                        .front = front * radius,
                        .material = static_cast<Material>(plot.cover),
                        .light = 0.2F + 0.3F * sun + to_float(plot.grain % 7) * 0.028F,
                        .right_light = dot(right, frame_.day.light) * (0.08F + 0.26F * sun) + 0.04F,
                        .front_light = dot(front, frame_.day.light) * 0.14F * sun,
                        .haze = frame_.day.fog.amount(sight)};
        if (fate == Fate::burning) {
            draw_flame(tree, scatter(0, post.x, post.z));
        } else if (plot.cover == Cover::house) {
            return;
        } else if (fate != Fate::untouched) {
            draw_dead(tree, post, distance);
        } else if (plot.cover == Cover::pine) {
            draw_pine(tree, distance);
        } else {
            draw_broadleaf(tree, distance);
        }
    }

    void face(const Tree& tree, Vec3 a, Vec3 b, Vec3 c, float light) {
        const Color color = frame_.day.lit(tree.material, tree.light + light);
        triangles_.add(a, b, c, mix_colors(color, frame_.day.fog.color, tree.haze));
    }

    void draw_trunk(Tree tree, Material material, float height) {
        tree.material = material;
        face(tree, tree.foot - tree.right * 0.2F, tree.foot + tree.right * 0.2F,
             tree.foot + tree.rise * height, -0.25F);
    }

    void draw_pine(const Tree& tree, float distance) {
        const Vec3 tip = tree.foot + tree.rise * 1.15F;
        const float side = tree.right_light;
        if (distance > halves_range) {
            face(tree, tree.foot - tree.right, tree.foot + tree.right, tip, tree.front_light);
        } else if (distance > whole_range) {
            const Vec3 base = tree.foot + tree.rise * 0.12F;
            face(tree, base - tree.right, base + tree.front, tip, tree.front_light - side);
            face(tree, base + tree.front, base + tree.right, tip, tree.front_light + side);
        } else {
            const bool from_above = tip.y - frame_.eye.y < -distance * 0.6F;
            for (int tier = 0; tier < 3; ++tier) {
                const float up = to_float(tier);
                const Vec3 base = tree.foot + tree.rise * (0.14F + 0.27F * up);
                const Vec3 top = tree.foot + tree.rise * (0.75F + 0.2F * up);
                const Vec3 right = tree.right * (1.05F - 0.26F * up);
                const Vec3 front = tree.front * (0.9F - 0.22F * up);
                const float light = tree.front_light + 0.08F * (up - 1);
                face(tree, base - right, base + front - right / 2, top, light - side);
                face(tree, base + front - right / 2, base + front + right / 2, top, light);
                face(tree, base + front + right / 2, base + right, top, light + side);
                if (from_above) {
                    face(tree, base + right, base - front, top,
                         light - 2 * tree.front_light + side);
                    face(tree, base - front, base - right, top,
                         light - 2 * tree.front_light - side);
                }
            }
        }
    }

    // The crown is a ball, so it faces the eye from any height.
    void draw_broadleaf(const Tree& tree, float distance) {
        const Vec3 heart = tree.foot + tree.rise * 0.55F;
        const Vec3 toward = normalized(frame_.eye - heart);
        const Vec3 right = tree.right;
        const Vec3 up = cross(toward, right) * 0.85F;
        const float side = tree.right_light;
        const float light = tree.front_light;
        if (distance > thinned_range) {
            face(tree, tree.foot - right * 1.3F, tree.foot + right * 1.3F, heart + up, light);
            return;
        }
        if (distance > halves_range) {
            const Vec3 low_left = heart - right * 1.1F - up;
            const Vec3 high_right = heart + right * 0.55F + up * 0.8F;
            face(tree, low_left, high_right, heart - right * 0.55F + up * 0.8F, light + 0.07F);
            face(tree, low_left, heart + right * 1.1F - up, high_right, light - 0.05F);
            return;
        }
        static constexpr std::array<Vec2, 7> rim{{{1, -0.1F},
                                                  {0.6F, 0.8F},
                                                  {-0.4F, 0.95F},
                                                  {-1, 0.15F},
                                                  {-0.65F, -0.8F},
                                                  {0.55F, -0.85F},
                                                  {1, -0.1F}}};
        const auto point = [&](std::size_t i) { return heart + right * rim[i].x + up * rim[i].y; };
        if (distance > whole_range) {
            face(tree, point(0), point(1), point(2), light + 0.1F + side);
            face(tree, point(0), point(2), point(3), light + 0.1F - side / 2);
            face(tree, point(0), point(3), point(4), light - 0.05F - side / 2);
            face(tree, point(0), point(4), point(5), light - 0.12F);
            return;
        }
        const Vec3 bulge = heart + up * 0.2F + toward * length(right) * 0.6F;
        for (std::size_t i = 0; i + 1 < rim.size(); ++i) {
            const Vec2 way = rim[i] + rim[i + 1];
            face(tree, bulge, point(i), point(i + 1), light + way.x * side * 0.6F + way.y * 0.1F);
        }
        draw_trunk(tree, Material::soil, 0.7F);
    }

    void draw_flame(const Tree& tree, std::uint32_t seed) {
        const std::uint32_t beat = frame_.view.reduce_flashing ? 0 : frame_.world.ticks / 5;
        const std::uint32_t flicker = scatter(seed, static_cast<int>(beat % 1024), 0);
        const Vec3 tip = tree.rise * (1.05F + to_float(flicker % 8) * 0.07F) +
                         tree.right * (to_float(flicker / 8 % 8) * 0.12F - 0.4F) +
                         frame_.wind() * 0.9F;
        const auto tongue = [&](float size, Color color) {
            const Vec3 base = tree.foot + tree.front * (1.2F - size);
            const Vec3 belly = base + tree.rise * (0.3F * size);
            const Vec3 half = tree.right * size;
            color = mix_colors(color, frame_.day.fog.color, tree.haze / 3);
            triangles_.add(belly - half, base - tree.rise * 0.1F, belly + half, color);
            triangles_.add(belly - half, belly + half, base + tip * size, color);
        };
        // One that the eye is about to enter sinks, or it would fill the picture.
        const float height = std::min(length(tree.foot + tree.rise / 2 - frame_.eye) / 50, 1.F);
        tongue(height, flames_[seed % 2]);
        tongue(0.62F * height, flames_[seed % 2 + 1]);
    }

    // A burnt tree stands as a black spike, and one at a crater's rim lies where it fell.
    void draw_dead(Tree tree, Post post, float distance) {
        if (distance > halves_range) {
            return;
        }
        if (ground_.scars.fate(post) == Fate::burnt) {
            draw_trunk(tree, Material::ash, 0.9F);
        } else if (ground_.scars.depth(post) < 5) {
            const Vec3 along = rotation({to_float(ground_.island[post].grain) * 7}).forward;
            const Vec3 across = cross(skyward, along) * 1.6F;
            const Vec3 butt = tree.foot + skyward * 4;
            Vec3 tip = butt + along * 15;
            tip.y = ground_.surface(tip) + 1.5F;
            tree.material = Material::sand;
            face(tree, butt + across, butt - across, tip, -0.2F);
        }
    }

    const Frame& frame_;
    const Ground& ground_;
    const Sunlight& sunlight_;
    TriangleWriter triangles_{frame_.list};
    std::array<Color, 3> flames_;
    // The slopes of the picture's edges.
    float half_width_ = to_float(frame_.list.width() + 2) / 2 / frame_.focal;
    float half_height_ = to_float(frame_.list.height() + 2) / 2 / frame_.focal;
    // A view that is wider than the usual 60 degrees ends sooner, and so holds no more trees.
    float detail_ =
        frame_.detail * std::sqrt(std::min(0.6F / std::min(half_width_, half_height_), 1.F));
};

} // namespace

void draw_woods(const Frame& frame, const Sunlight& sunlight) {
    TreePainter painter(frame, sunlight);
    for (int z = 0; z < map_cells; z += chunk_cells) {
        for (int x = 0; x < map_cells; x += chunk_cells) {
            painter.draw_chunk({x, z});
        }
    }
}

} // namespace halfspace::flight
