// Draws roads from the same outlines that the runner collides with.
#include "loop/view/frame.hpp"

#include "draw/draw_list.hpp"
#include "math/random.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// As shares of a frame's range: where a pattern starts to blur, and where it is gone.
constexpr float blur_starts = 0.2F;
constexpr float blur_ends = 0.36F;
// How far a cliff's foot stands out from its top, at most, in metres.
constexpr float cliff_spread = 5;

// With the finest pattern that a file can ask for.
constexpr std::size_t max_span_triangles = 256;
// So many spans before a gap are striped as a warning.
constexpr std::size_t warning_spans = 2;

// The width of the stripes along an edge that can be run off, in metres.
constexpr float verge_width = 0.9F;

// The most shade on a wall, a ceiling or a planet, where the way ahead must still be seen.
constexpr float cling_shade = 0.3F;
// So many spans either side of the one that hides the runner are see-through.
constexpr int veiled_spans = 2;

// A low road lies in the shadow of the one above, and looks darkest from up there. Otherwise the
// two would seem to be one road.
float gloom_of(const Frame& frame, const Road& road, const Section& section) {
    const float above = frame.eye.y - section.pose.position.y;
    return road.spills ? 0.18F + 0.34F * clamp((above - 7) / 4, 0, 1) : 0;
}

// The point a share of the way across a profile, from the left.
Vec3 across(const Profile& profile, float share) {
    const float strip = share * to_float(profile.strips);
    const auto i = std::min(static_cast<std::size_t>(floor_to_int(strip)), profile.strips - 1);
    return mix(profile.top[i], profile.top[i + 1], strip - to_float(i));
}

// Metres that a span has fallen. One that is about to fall trembles.
float fall_of(const Frame& frame, const Road& road, const Section& section) {
    const Collapse& collapse = frame.world.race.collapse;
    if (section.form != Form::crumbling ||
        &road != frame.course.roads.data() +
                     std::min<std::size_t>(collapse.road, frame.course.roads.size()) ||
        section.distance < collapse.start || section.distance >= collapse.end) {
        return 0;
    }
    const float behind = collapse.front - section.distance;
    const float tremor = sin_deg(to_float(frame.ticks % 360) * 55 + section.distance * 40);
    return behind > 0 ? behind * (0.9F + behind * 0.1F)
                      : 0.1F * (1 + tremor) * clamp(2 + behind / 16, 0, 1);
}

class SpanPainter {
public:
    SpanPainter(const Frame& frame, const Road& road, std::size_t span, const Finish& finish,
                float distance)
        : frame_(frame), road_(road), span_(span), finish_(finish),
          blur_(
              clamp((distance / frame.range * (frame.list.low_detail() ? 1.35F : 1) - blur_starts) /
                        (blur_ends - blur_starts),
                    0, 1)) {}

    void draw() {
        if (section_.form == Form::rail) {
            draw_rail();
            return;
        }
        if (section_.form == Form::crumbling) {
            loosen();
        }
        draw_top();
        draw_slab();
        for (std::size_t side = 0; from_.kerbed && side < 2; ++side) {
            draw_kerb(side);
        }
    }

private:
    using Bar = std::array<Vec3, 4>;

    // Each span is a slab of its own, which tips as it falls.
    void loosen() {
        const float fall = fall_of(frame_, road_, section_);
        const float tip = span_ % 2 == 0 ? 0.3F : -0.3F;
        for (const auto side : {&Profile::top, &Profile::bottom}) {
            for (std::size_t i = 0; i <= from_.strips; ++i) {
                Vec3& near = (from_.*side)[i];
                Vec3& far = (to_.*side)[i];
                const float drop = fall * (i == 0 ? 1 + tip : 1 - tip);
                far = mix(far, near, 0.06F) - Vec3{0, drop * 0.7F, 0};
                near.y -= drop;
            }
        }
    }

    [[nodiscard]] bool capped(std::size_t end) const {
        return (section_.form == Form::crumbling && blur_ < 1) || road_.capped(span_, end);
    }

    [[nodiscard]] float shade(Vec3 normal) const {
        return clamp(0.3F - 0.42F * dot(normal, frame_.weather.light.direction), 0,
                     section_.clings() ? cling_shade : 1);
    }

    [[nodiscard]] Color finished(Color color, float shade) const {
        const Color shaded = mix_colors(color, frame_.weather.shade, mix(shade, 1, gloom_));
        return with_alpha(mix_colors(shaded, finish_.tint, finish_.fade), finish_.opacity);
    }

    // Two colours take turns nearby, and run together far off where they would shimmer.
    [[nodiscard]] Color in_turn(const std::array<Color, 2>& colors) const {
        return mix_colors(colors[span_ % 2], colors[1 - span_ % 2], blur_ / 2);
    }

    // A twisted face can show one of its halves and not the other.
    [[nodiscard]] bool shows(const Bar& corners) const {
        const Vec3 across_sight = cross(corners[2] - corners[0], corners[0] - frame_.eye);
        return dot(corners[1] - corners[0], across_sight) < 0 ||
               dot(corners[3] - corners[0], across_sight) > 0;
    }

    void face(const Bar& corners, Color color, bool lit = false) {
        const Vec3 normal = cross(corners[2] - corners[0], corners[3] - corners[1]);
        if (shows(corners)) {
            const Color seen = finished(color, lit ? 0 : shade(normalized(normal)));
            triangles_.add(corners[0], corners[1], corners[2], seen);
            triangles_.add(corners[0], corners[2], corners[3], seen);
        }
    }

    [[nodiscard]] const Pattern& pattern() const {
        const std::size_t ahead = std::min(span_ + warning_spans, road_.sections.size() - 2);
        if (section_.lip > 0) {
            return style_.lip;
        }
        if (road_.sections[ahead].form == Form::gap || section_.form == Form::block) {
            return style_.brink;
        }
        if (section_.form == Form::water || section_.form == Form::crumbling) {
            return section_.form == Form::water ? style_.water : style_.crumbling;
        }
        if (section_.clings()) {
            return style_.rolled;
        }
        if (section_.form == Form::field || section_.form == Form::pipe) {
            return section_.form == Form::field ? style_.field : style_.pipe;
        }
        return section_.stunt != Stunt::none || section_.side_on ? style_.stunt : style_.road;
    }

    // The surface between two shares of its width.
    [[nodiscard]] Bar strip_of(float left, float right) const {
        return {across(from_, left), across(from_, right), across(to_, right), across(to_, left)};
    }

    // In the colours that warn of a gap, as there is one beside it.
    void draw_verge(float left, float right, Color blur) {
        const Color color = style_.brink.rows.front()[span_ % 2];
        face(strip_of(left, right), mix_colors(color, blur, blur_ * blur_), true);
    }

    // A lamp in the middle of every other span shows how fast a road overhead goes by.
    void draw_underside(std::size_t strip) {
        const Bar under{from_.bottom[strip + 1], from_.bottom[strip], to_.bottom[strip],
                        to_.bottom[strip + 1]};
        const Color color = in_turn(style_.under);
        if (from_.strips > 1 || blur_ >= 1 || span_ % 2 != 0 || !shows(under)) {
            face(under, color);
            return;
        }
        const auto part = [&](float left, float right) {
            return Bar{mix(under[0], under[1], left), mix(under[0], under[1], right),
                       mix(under[3], under[2], right), mix(under[3], under[2], left)};
        };
        face(part(0, 0.44F), color);
        face(part(0.44F, 0.56F), mix_colors(style_.kerb[0], color, blur_), true);
        face(part(0.56F, 1), color);
    }

    void draw_top() {
        const Pattern& grid = pattern();
        const float verge =
            section_.has_open_edges() ? std::min(verge_width / (2 * section_.half_width), 0.2F) : 0;
        if (blur_ >= 1) {
            for (std::size_t i = 0; i < from_.strips; ++i) {
                face({from_.top[i], from_.top[i + 1], to_.top[i + 1], to_.top[i]}, grid.blur);
            }
            return;
        }
        if (verge > 0) {
            draw_verge(0, verge, grid.blur);
            draw_verge(1 - verge, 1, grid.blur);
        }
        const std::size_t columns = grid.edges.size() - 1;
        // A stunt's spans are half as long. Long thin triangles are the dearest to draw.
        const bool coarse = frame_.list.low_detail() || section_.stunt != Stunt::none;
        const std::size_t rows = coarse ? (grid.rows_per_span + 1) / 2 : grid.rows_per_span;
        for (std::size_t column = 0; column < columns; ++column) {
            const Bar strip = strip_of(mix(verge, 1 - verge, grid.edges[column]),
                                       mix(verge, 1 - verge, grid.edges[column + 1]));
            const Vec3 normal = normalized(cross(strip[2] - strip[0], strip[3] - strip[1]));
            if (!shows(strip)) {
                continue;
            }
            const float dark = shade(normal);
            for (std::size_t row = 0; row < rows; ++row) {
                // Water flows.
                const std::size_t flow = section_.form == Form::water ? frame_.ticks / 10 : 0;
                const auto& colors = grid.rows[(span_ * rows + row + flow) % grid.rows.size()];
                const auto color = [&](std::size_t half) {
                    return finished(mix_colors(colors[2 * column + half], grid.blur, blur_), dark);
                };
                const float begins = to_float(row) / to_float(rows);
                const float ends = to_float(row + 1) / to_float(rows);
                const Bar cell{mix(strip[0], strip[3], begins), mix(strip[1], strip[2], begins),
                               mix(strip[1], strip[2], ends), mix(strip[0], strip[3], ends)};
                // The two halves of a road mirror each other, so diagonals make arrowheads.
                const bool left = 2 * column < columns;
                triangles_.add(cell[0], cell[1], cell[left ? 2 : 3], color(0));
                triangles_.add(cell[left ? 0 : 1], cell[2], cell[3], color(1));
            }
        }
    }

    void draw_slab() {
        const bool field = section_.form == Form::field;
        const Color wall = in_turn(style_.wall);
        const std::size_t last = from_.strips;
        for (std::size_t i = 0; i < last; ++i) {
            if (!field) {
                draw_underside(i);
            }
            const Color cap = field ? style_.strata.front() : style_.wall[0];
            if (capped(0)) {
                face({from_.bottom[i], from_.bottom[i + 1], from_.top[i + 1], from_.top[i]}, cap);
            }
            if (capped(1)) {
                face({to_.top[i], to_.top[i + 1], to_.bottom[i + 1], to_.bottom[i]}, cap);
            }
        }
        if (from_.kerbed) {
            return;
        }
        // An open edge has a stripe along its lip, to show where it is.
        const auto edge = [&](const Bar& side) {
            const Vec3 near = mix(side[0], side[1], 0.3F);
            const Vec3 far = mix(side[3], side[2], 0.3F);
            face({side[0], near, far, side[3]}, in_turn(style_.kerb), style_.lit);
            face({near, side[1], side[2], far}, wall);
        };
        edge({from_.top[last], from_.bottom[last], to_.bottom[last], to_.top[last]});
        edge({to_.top[0], to_.bottom[0], from_.bottom[0], from_.top[0]});
    }

    void draw_kerb(std::size_t side) {
        const Bar& from = from_.kerbs[side];
        const Bar& to = to_.kerbs[side];
        const Color wall = in_turn(style_.wall);
        const Bar right{from[1], from[2], to[2], to[1]};
        const Bar left{to[0], to[3], from[3], from[0]};
        face({from[0], from[1], to[1], to[0]}, in_turn(style_.kerb), style_.lit);
        if (blur_ < 1 || section_.form == Form::field) {
            face(side == 0 ? right : left, wall);
        }
        if (section_.form == Form::field) {
            draw_cliff(side);
        } else {
            face(side == 0 ? left : right, wall);
        }
        if (blur_ < 1 && frame_.eye.y < from[0].y) {
            face({from[2], from[3], to[3], to[2]}, style_.under[0]);
        }
        if (road_.capped(span_, 0)) {
            face({from[3], from[2], from[1], from[0]}, style_.kerb[0]);
        }
        if (road_.capped(span_, 1)) {
            face(to, style_.kerb[0]);
        }
    }

    // Bands of rock that step raggedly outwards on their way down to the sea.
    void draw_cliff(std::size_t side) {
        const std::size_t bands = style_.strata.size();
        // From the road, nothing of its own cliffs can be seen.
        const Bar& lip = from_.kerbs[side];
        if (dot(normalized(lip[side] - lip[1 - side]), frame_.eye - lip[side]) < -cliff_spread) {
            return;
        }
        const auto point = [&](std::size_t end, std::size_t band) {
            const Bar& kerb = (end == 0 ? from_ : to_).kerbs[side];
            const float down = to_float(band) / to_float(bands);
            const float ragged = Random{(span_ + end) * 16 + band}.between(0.2F, 1);
            const float out = road_.capped(span_, end) ? 0 : ragged * down * cliff_spread;
            const Vec3 top = kerb[side];
            return Vec3{top.x, mix(top.y, -8, down), top.z} +
                   normalized(top - kerb[1 - side]) * out;
        };
        const std::size_t first = 1 - side;
        for (std::size_t band = 0; band < bands; ++band) {
            face({point(first, band), point(first, band + 1), point(side, band + 1),
                  point(side, band)},
                 style_.strata[band]);
        }
    }

    void draw_bar(const Bar& from, const Bar& to, Color color, bool lit) {
        for (std::size_t i = 0; i < 4; ++i) {
            face({from[i], from[(i + 1) % 4], to[(i + 1) % 4], to[i]}, color, lit && i == 0);
        }
    }

    // Two bars on sleepers.
    void draw_rail() {
        const auto cut = [](const Profile& profile, float left, float right) {
            return Bar{mix(profile.top[0], profile.top[1], left),
                       mix(profile.top[0], profile.top[1], right),
                       mix(profile.bottom[0], profile.bottom[1], right),
                       mix(profile.bottom[0], profile.bottom[1], left)};
        };
        if (blur_ >= 1) {
            draw_bar(cut(from_, 0, 1), cut(to_, 0, 1), style_.rail[0], style_.lit);
            return;
        }
        for (const float left : {0.08F, 0.72F}) {
            draw_bar(cut(from_, left, left + 0.2F), cut(to_, left, left + 0.2F), style_.rail[0],
                     style_.lit);
        }
        const Vec3 drop = (from_.bottom[0] - from_.top[0]) * 0.5F;
        const Bar near = cut(from_, -0.3F, 1.3F);
        const Bar far = cut(to_, -0.3F, 1.3F);
        for (const float along : {0.F, 0.5F}) {
            std::array<Bar, 2> ends;
            for (std::size_t i = 0; i < 4; ++i) {
                ends[0][i] = mix(near[i], far[i], along) + drop;
                ends[1][i] = mix(near[i], far[i], along + 0.16F) + drop;
            }
            draw_bar(ends[0], ends[1], style_.rail[1], false);
            face({ends[0][3], ends[0][2], ends[0][1], ends[0][0]}, style_.rail[1]);
        }
    }

    const Frame& frame_;
    const Road& road_;
    std::size_t span_;
    Finish finish_;
    float blur_;
    const TrackStyle& style_ = frame_.setting.track;
    const Section& section_ = road_.sections[span_];
    Profile from_ = road_.profile(span_, 0);
    Profile to_ = road_.profile(span_, 1);
    float gloom_ = gloom_of(frame_, road_, section_);
    TriangleWriter triangles_{frame_.list, finish_.opacity < 1 ? Layer::veil : Layer::solid,
                              max_span_triangles};
};

void draw_road(const Frame& frame, const Road& road, int covering_span) {
    for (std::size_t span = 0; span + 1 < road.sections.size(); ++span) {
        const Section& section = road.sections[span];
        const Vec3 middle = section.pose.position;
        const float distance = length(middle - frame.eye);
        if (section.form == Form::gap || distance > frame.range) {
            continue;
        }
        const float fall = fall_of(frame, road, section);
        if (fall > middle.y) {
            continue;
        }
        const float size =
            section.half_width + (section.form == Form::field ? cliff_spread + 1 : 4.5F);
        const float depth = section.form == Form::field ? middle.y + size : size + fall;
        if (frame.list.sees(middle - Vec3{size, depth, size}, middle + Vec3{size, size, size})) {
            Finish finish = frame.finish(distance, frame.range);
            if (const int apart = std::abs(static_cast<int>(span) - covering_span);
                apart <= veiled_spans) {
                finish.opacity = apart < veiled_spans ? 0.4F : 0.7F;
            }
            SpanPainter(frame, road, span, finish, distance).draw();
        }
    }
}

// The tag of the span that hides the runner, if one does. From the side, a road that turns over
// carries the runner round behind itself.
std::uint32_t covering_tag(const Frame& frame) {
    constexpr std::uint32_t none = first_platform_tag;
    if (frame.world.rig.side == 0 || frame.world.race.phase != Phase::running) {
        return none;
    }
    const Vec3 way = frame.world.runner.centre() - frame.eye;
    const auto hit =
        frame.rules.ground(frame.world).cast({frame.eye, normalized(way, skyward), length(way)});
    return hit ? hit->tag : none;
}

} // namespace

void draw_roads(const Frame& frame) {
    const std::uint32_t cover = covering_tag(frame);
    for (std::size_t i = 0; i < frame.course.roads.size(); ++i) {
        draw_road(frame, frame.course.roads[i],
                  cover / tags_per_road == i ? static_cast<int>(cover % tags_per_road)
                                             : -veiled_spans - 1);
    }
}

} // namespace halfspace::loop
