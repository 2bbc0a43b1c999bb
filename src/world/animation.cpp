#include "world/animation.hpp"

#include "math/letters.hpp"
#include "math/lists.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// A loaded world may hold any position, so those out of range count as the last.
const Clip& clip_of(const Clips& set, ClipId id) {
    return set.clips[std::min(static_cast<std::size_t>(id), set.clips.size() - 1)];
}

const Keyframe& frame_of(const Clip& clip, std::size_t frame) {
    return clip.frames[std::min(frame, clip.frames.size() - 1)];
}

// Moves past every frame whose time is up. Returns false at one that ends the clip.
bool catch_up(const Clip& clip, Animation::Cursor& cursor) {
    while (true) {
        const int delay = frame_of(clip, cursor.frame).delay;
        if (delay <= 0) {
            cursor.elapsed = 0;
            return false;
        }
        if (cursor.elapsed < to_float(delay)) {
            return true;
        }
        cursor.elapsed -= to_float(delay);
        cursor.frame = static_cast<std::uint16_t>((cursor.frame + 1U) % clip.frames.size());
    }
}

// A moment between two frames.
struct Tween {
    const Keyframe& from;
    const Keyframe& to;
    float share;

    [[nodiscard]] Vec3 offset() const { return mix(from.offset, to.offset, share); }
    [[nodiscard]] float scale() const { return mix(from.scale, to.scale, share); }
    [[nodiscard]] std::size_t size() const { return std::max(from.turns.size(), to.turns.size()); }
    [[nodiscard]] Attitude turn(std::size_t joint) const {
        const auto in = [joint](const Keyframe& frame) {
            return joint < frame.turns.size() ? frame.turns[joint] : Attitude{};
        };
        return mix_turns(in(from), in(to), share);
    }
};

Tween tween(const Clip& clip, Animation::Cursor cursor) {
    const Keyframe& from = frame_of(clip, cursor.frame);
    return {from, clip.frames[(cursor.frame + 1U) % clip.frames.size()],
            from.delay > 0 ? clamp(cursor.elapsed / to_float(from.delay), 0, 1) : 0};
}

} // namespace

std::optional<ClipId> Clips::find(std::string_view name) const {
    const std::size_t index =
        position_where(clips, [&](const Clip& it) { return same_letters(it.name, name); });
    return index < clips.size() ? std::optional(static_cast<ClipId>(index)) : std::nullopt;
}

std::optional<ClipId> Clips::pick(std::string_view tag, Random& random) const {
    const auto tagged = [tag](const Clip& clip) {
        return std::any_of(clip.tags.begin(), clip.tags.end(),
                           [tag](const std::string& each) { return same_letters(each, tag); });
    };
    int skip = random.below(static_cast<int>(std::count_if(clips.begin(), clips.end(), tagged)));
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (tagged(clips[i]) && skip-- == 0) {
            return static_cast<ClipId>(i);
        }
    }
    return std::nullopt;
}

void Clips::set(Animation& animation, ClipId clip) const {
    const Clip& next = clip_of(*this, clip);
    animation = {.now = {clip},
                 .before = animation.now,
                 .easing = static_cast<std::uint16_t>(next.ease),
                 .playing = next.frames.front().delay > 0};
}

void Clips::tick(Animation& animation, float speed) const {
    if (animation.easing > 0) {
        --animation.easing;
    }
    if (animation.playing) {
        Animation::Cursor& now = animation.now;
        now.elapsed = clamp(now.elapsed, 0, to_float(frame(animation).delay)) + clamp(speed, 0, 64);
        animation.playing = catch_up(clip_of(*this, now.clip), now);
    }
}

Animation Clips::at(ClipId clip, float ticks) const {
    const Clip& played = clip_of(*this, clip);
    float lap = 0;
    bool loops = true;
    for (const Keyframe& step : played.frames) {
        lap += to_float(step.delay);
        loops = loops && step.delay > 0;
    }
    const float time = clamp(ticks, 0, 1e9F);
    Animation animation{.now = {clip, 0, time}};
    if (loops) {
        animation.now.elapsed = clamp(time - lap * std::floor(time / lap), 0, lap);
    }
    animation.playing = catch_up(played, animation.now);
    return animation;
}

const Keyframe& Clips::frame(const Animation& animation) const {
    return frame_of(clip_of(*this, animation.now.clip), animation.now.frame);
}

Stance Clips::stance(const Animation& animation) const {
    const Clip& clip = clip_of(*this, animation.now.clip);
    const Tween now = tween(clip, animation.now);
    const Tween before = tween(clip_of(*this, animation.before.clip), animation.before);
    const float old =
        clip.ease > 0 ? clamp(to_float(animation.easing) / to_float(clip.ease), 0, 1) : 0;
    const auto turn = [&](std::size_t joint) {
        return rotation(mix_turns(now.turn(joint), before.turn(joint), old));
    };

    Stance result{.picture = now.from.picture,
                  .pose = {mix(now.offset(), before.offset(), old), turn(0)},
                  .scale = mix(now.scale(), before.scale(), old)};
    const std::size_t groups = std::max(now.size(), before.size());
    while (result.joint_count + 1 < groups && result.joint_count < Stance::max_joints) {
        result.turns[result.joint_count] = turn(result.joint_count + 1);
        ++result.joint_count;
    }
    return result;
}

} // namespace halfspace
