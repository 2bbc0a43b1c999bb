// The render pass of fortress's objects.
#pragma once

#include "fortress/frame.hpp"

namespace halfspace::fortress {

/// The meshes and colours that are not those of a target.
struct Props {
    /// Throws a ContentError if a model is missing. `art` must outlive it.
    explicit Props(const Art& source) : art(source) {}

    const Art& art;
    Mesh ship = art.mesh("ship");
    Mesh warden = art.mesh("warden");
    Mesh limb = art.mesh("warden_limb");
    Mesh hand = art.mesh("warden_hand");
    Mesh foot = art.mesh("warden_foot");
    Color shadow = with_alpha(Light{}.shadow, 0.88F);
    Color shot = art.palette.color("teal 3");
    Color exhaust = art.palette.color("sky 2");
    Color danger = art.palette.color("fire 2");
    Color danger_light = art.palette.color("fire 4");
    Color fuel = art.palette.color("green 3");
    Color smoke = art.palette.color("steel 3");
    Color ghost = art.palette.color("violet 4");
};

/// How the camera sees the player's ship.
struct ShipView {
    /// Moving with the camera's snap keeps the ship steady while the scenery keeps its pixels.
    Vec3 snap{};
    /// The size of a dot of the screen at the camera's focus, in world units.
    float dot = 0;
    /// From 1 to 0 as the camera enters the cockpit.
    float presence = 1;
};

/// One function for each kind of object that has a picture.
class Painter {
public:
    Painter(const Frame& frame, const Data& data, const Props& props, const ShipView& ship)
        : frame_(frame), data_(data), props_(props), ship_(ship) {}

    /// The object list calls these.
    void draw(const Ship& ship, const Body& body);
    void draw(const Shot& shot, const Body& body);
    void draw(const Bolt& bolt, const Body& body);
    void draw(const Target& target, const Body& body);
    void draw(const Wreck& wreck, const Body& body);
    void draw(const Boss& boss, const Body& body);

    /// Draws the ship of another run, see-through.
    void draw_ghost(const Marker& ghost);

private:
    [[nodiscard]] bool in_sight(const Body& body) const;
    [[nodiscard]] bool over_floor(Vec3 point) const;
    void draw_spot(Vec3 above, float half_width, float half_length);
    void draw_height(const Mesh& mesh, const Pose& pose, Color color);
    void draw_charge(Vec3 muzzle, const Gun& gun, int warning);
    void draw_threat(const Target& target, const Body& body);
    void draw_limb(Vec3 from, Vec3 to, Vec3 bend, const Look& look);
    void draw_legs(const Body& body, const Look& look);

    const Frame& frame_;
    const Data& data_;
    const Props& props_;
    ShipView ship_;
    DrawList& list_ = frame_.list;
    const World& world_ = frame_.world;
    const Rules& rules_ = data_.rules;
};

} // namespace halfspace::fortress
