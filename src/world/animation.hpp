// Keyframe animation, for sprites and jointed models alike. Clips are content, which
// draw/clip_file.hpp reads; an Animation is the plain state of playing one; and a Stance is how
// that looks at one moment.
#pragma once

#include "math/pose.hpp"
#include "math/random.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// One step of a clip.
struct Keyframe {
    /// Ticks until the next frame. Zero or less ends the clip here.
    int delay = 0;
    /// Which sprite or model to show, as a position in the list that the clips were read with.
    std::size_t picture = 0;
    /// How the whole figure is moved and enlarged.
    Vec3 offset{};
    float scale = 1;
    /// turns[0] turns the whole figure, and turns[i] its group i. Those past the end are unturned.
    std::vector<Attitude> turns{};
};

/// Frames that go round and round, unless one of them ends it.
struct Clip {
    std::string name;
    std::vector<std::string> tags{};
    /// At least one.
    std::vector<Keyframe> frames{};
    /// For how many ticks the pose before it fades into this one.
    int ease = 0;
};

/// A position in a set of Clips.
enum class ClipId : std::uint16_t {};

/// A clip being played: plain state that can live in a World. Any values in it are safe.
struct Animation {
    /// A moment of a clip.
    struct Cursor {
        ClipId clip{};
        std::uint16_t frame = 0;
        /// Ticks since the frame began.
        float elapsed = 0;
    };

    Cursor now{};
    /// Where the clip before was left, and for how many more ticks it shows through.
    Cursor before{};
    std::uint16_t easing = 0;
    /// False once it has ended or been stopped.
    bool playing = false;

    /// Holds the present pose.
    void stop() { playing = false; }
};

/// What an animation looks like at one moment.
struct Stance {
    /// As many joints as a model can have, besides its body.
    static constexpr std::size_t max_joints = 63;

    std::size_t picture = 0;
    /// The whole figure, relative to where its owner is.
    Pose pose{};
    float scale = 1;
    std::array<Rotation, max_joints> turns{};
    std::size_t joint_count = 0;

    /// For Look::joints.
    [[nodiscard]] std::span<const Rotation> joints() const { return {turns.data(), joint_count}; }
};

/// A set of clips, and how they are played. If a World holds an Animation, the clips' file decides
/// the state hash and belongs in GameInfo::rule_files. To keep it art, use at() instead.
struct Clips {
    /// At least one.
    std::vector<Clip> clips;

    /// The clip with a name, if there is one.
    [[nodiscard]] std::optional<ClipId> find(std::string_view name) const;

    /// One of the clips with a tag, each as likely, if there are any.
    [[nodiscard]] std::optional<ClipId> pick(std::string_view tag, Random& random) const;

    /// Starts a clip from its first frame.
    void set(Animation& animation, ClipId clip) const;

    /// One tick, in which the clip moves on by `speed` ticks, from 0 to 64.
    void tick(Animation& animation, float speed = 1) const;

    /// A clip as it stands `ticks` after its start, for pictures that need no state of their own.
    [[nodiscard]] Animation at(ClipId clip, float ticks) const;

    /// The frame that an animation is on.
    [[nodiscard]] const Keyframe& frame(const Animation& animation) const;

    /// The picture of that frame, in a pose part of the way to the next. Angles take the short way
    /// round, so a full spin needs three frames.
    [[nodiscard]] Stance stance(const Animation& animation) const;
};

} // namespace halfspace
