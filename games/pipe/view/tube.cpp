#include "math/trig.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// A fork's branches come to be this many units from the middle, over this many rings.
constexpr float widest_spread = 12;
constexpr int parting_rings = fork_rings - 3;

// The size of a wall that is `share` of the way to being there. One that is ridden outside grows
// from a point, and one that is ridden inside narrows from a funnel.
float flare(const Section& section, float share) {
    return section.outside ? share : 1 + 1.5F * (1 - share) * (1 - share);
}

Pose inverted(const Pose& pose) {
    const Rotation& turn = pose.rotation;
    return {-turn.undo(pose.position),
            {turn.undo({1, 0, 0}), turn.undo({0, 1, 0}), turn.undo({0, 0, 1})}};
}

} // namespace

Tube::Tube(const World& world, const Rules& rules)
    : world_(world), rules_(rules), first_ring_(ring_at(world.craft.distance) - rings_behind) {
    const Craft& craft = world.craft;
    const auto segment = [&](std::size_t i) -> const Segment& {
        return world.track.segment_at(first_ring_ + static_cast<int>(i));
    };
    const Pose here = inverted(
        {seat(craft.distance, craft.angle).position, bearing(craft.distance, craft.angle)});
    rings_[rings_behind] = here * segment(rings_behind).bend(-to_units(craft.distance % ring_span));
    for (std::size_t i = rings_behind; i > 0; --i) {
        rings_[i - 1] = rings_[i] * segment(i - 1).bend(-ring_length);
    }
    for (std::size_t i = rings_behind; i + 1 < rings_.size(); ++i) {
        rings_[i + 1] = rings_[i] * segment(i).bend(ring_length);
    }
    for (std::size_t i = 0; i < rings_.size(); ++i) {
        const Distance distance = (first_ring_ + static_cast<int>(i)) * ring_span;
        rings_[i].position = rings_[i] * branch_shift(distance);
        girths_[i] = shape(distance).girth;
    }
}

float Tube::spread(Distance distance) const {
    const Distance fork = world_.track.legs[1].fork_ring() * ring_span;
    return widest_spread * smooth_step(to_units(distance - fork) / (parting_rings * ring_length));
}

Vec3 Tube::to_branch(Distance distance, int side) const {
    const Leg& leg = world_.track.legs[1];
    const bool forked = rules_.forks && ring_at(distance) < leg.end();
    return {forked ? to_float(leg.side_taken - side) * spread(distance) : 0, 0, 0};
}

// The craft is the origin, so this is nothing where the craft is.
Vec3 Tube::branch_shift(Distance distance) const {
    const float side = to_float(world_.track.legs[1].side_taken);
    return {side == 0 ? 0 : side * (spread(world_.craft.distance) - spread(distance)), 0, 0};
}

const Pose& Tube::ring(int index) const {
    return rings_[static_cast<std::size_t>(std::clamp(index, first_ring_, last_ring()) -
                                           first_ring_)];
}

Pose Tube::slice(Distance distance) const {
    const int index = std::clamp(ring_at(distance), first_ring_, last_ring());
    Pose step = world_.track.segment_at(index).bend(to_units(distance - index * ring_span));
    step.position = step.position + branch_shift(distance) - branch_shift(index * ring_span);
    return ring(index) * step;
}

const Section& Tube::section(std::size_t leg) const {
    return rules_.zone(world_.track.legs[leg].level).section;
}

bool Tube::flips_into(std::size_t leg) const {
    return leg > 0 && leg < world_.track.legs.size() &&
           section(leg).outside != section(leg - 1).outside;
}

int Tube::wall_end(std::size_t leg) const {
    return world_.track.legs[leg].end() + (flips_into(leg + 1) ? crossing_rings : 0);
}

Hoop Tube::corners(std::size_t leg, int ring, float lift) const {
    const auto& legs = world_.track.legs;
    const Section& own = section(leg);
    const float arrived = legs[leg].crossed(ring * ring_span);
    float size = flips_into(leg) ? flare(own, arrived) : 1;
    if (flips_into(leg + 1)) {
        size *= flare(own, 1 - legs[leg + 1].crossed(ring * ring_span));
    }
    size *=
        girths_[static_cast<std::size_t>(std::clamp(ring, first_ring_, last_ring()) - first_ring_)];
    const Section& before = leg > 0 && !flips_into(leg) && arrived < 1 ? section(leg - 1) : own;
    const Pose& plane = this->ring(ring);
    Hoop points;
    for (std::size_t i = 0; i < sides; ++i) {
        points[i] = plane * (mix(before.corners[i], own.corners[i], arrived) * size +
                             own.normals[i] * lift);
    }
    return points;
}

float Tube::outsideness(Distance distance) const {
    const std::size_t leg = world_.track.leg_at(ring_at(distance));
    return mix(to_float(section(leg > 0 ? leg - 1 : 0).outside), to_float(section(leg).outside),
               world_.track.legs[leg].crossed(distance));
}

Rotation Tube::bearing(Distance distance, float angle) const {
    return upright(-outward(angle + 180 * outsideness(distance)));
}

Pose Tube::seat(Distance distance, float angle) const {
    const std::size_t leg = world_.track.leg_at(ring_at(distance));
    const float share = world_.track.legs[leg].crossed(distance);
    // Each wall's seat, with its tilt from that of a round wall.
    const auto on = [&](const Section& wall) {
        const Pose pose = wall.seat(angle);
        const Rotation round = upright(outward(angle) * (wall.outside ? 1.F : -1.F));
        return std::pair{pose.position, round.undo(pose.rotation.up)};
    };
    const auto [from, from_tilt] = on(section(leg > 0 ? leg - 1 : 0));
    const auto [to, to_tilt] = on(section(leg));
    return {mix(from, to, share) * shape(distance).girth,
            upright(bearing(distance, angle) * normalized(mix(from_tilt, to_tilt, share)))};
}

Decal::Decal(const Frame& frame, Distance distance, float angle)
    : list_(frame.list),
      section_(frame.rules
                   .zone(frame.world.track.legs[frame.world.track.leg_at(ring_at(distance))].level)
                   .section),
      slice_(frame.tube.slice(distance)), girth_(frame.tube.shape(distance).girth), angle_(angle),
      degrees_a_unit_((section_.outside ? -180.F : 180.F) / pi /
                      length(section_.seat(angle, girth_).position)) {}

Vec3 Decal::point(Vec2 at) const {
    // A chord across the outside of the pipe dips into it, so it needs more room.
    const float lift = section_.outside ? 0.26F : 0.14F;
    return slice_ * (section_.seat(angle_ + at.x * degrees_a_unit_, girth_) * Vec3{0, lift, at.y});
}

void Decal::quad(Layer layer, const std::array<Vec2, 4>& corners, Color color) const {
    list_.quad(layer, {point(corners[0]), point(corners[1]), point(corners[2]), point(corners[3])},
               color);
}

void Decal::pool(Vec2 reach, Color color) const {
    constexpr std::array<Vec2, 6> hexagon{
        {{0, 1}, {-1, 0.5F}, {-1, -0.5F}, {0, -1}, {1, -0.5F}, {1, 0.5F}}};
    const raster::Vertex middle = vertex(point({}), color);
    const auto out = list_.add(Layer::glow, 3 * hexagon.size());
    for (std::size_t i = 0; i < hexagon.size(); ++i) {
        const Vec3 rim = point({hexagon[i].x * reach.x, hexagon[i].y * reach.y});
        out[3 * i] = middle;
        out[3 * i + 1] = out[(3 * i + out.size() - 1) % out.size()] =
            vertex(rim, with_alpha(color, 0));
    }
}

} // namespace halfspace::pipe
