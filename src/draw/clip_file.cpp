#include "draw/clip_file.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

constexpr std::size_t max_clips = 1000;
constexpr std::size_t max_keyframes = 1000;
constexpr std::size_t max_keyframes_in_all = 20'000;
constexpr std::size_t max_tags = 16;
constexpr int longest_delay = 36'000;

Keyframe read_keyframe(const Toml& table, std::size_t picture_before,
                       const std::vector<std::string>& pictures,
                       const std::vector<std::string>& joints) {
    Keyframe frame{.delay = table["delay"].integer(-longest_delay, longest_delay),
                   .picture = table["show"].choice_or(picture_before, pictures),
                   .offset = table["at"].vec3_or({}, -10'000, 10'000),
                   .scale = table["scale"].number_or(1, 0.001F, 100)};
    for (const std::string& joint : joints) {
        const Vec3 angles = table["turn"][joint].vec3_or({}, -360, 360);
        frame.turns.push_back({angles.x, angles.y, angles.z});
    }
    return frame;
}

} // namespace

ClipId ClipSet::operator[](std::string_view name) const {
    if (const std::optional<ClipId> found = find(name)) {
        return *found;
    }
    throw ContentError(file, 0, "there is no clip " + in_quotes(name));
}

ClipSet read_clips(const Toml& table, const std::vector<std::string>& pictures,
                   const std::vector<std::string>& joints) {
    ClipSet set;
    set.file = table.file();
    std::size_t keyframes = 0;
    for (const Toml& entry : table.entries()) {
        Clip clip{.name = entry.key(), .ease = entry["ease"].integer_or(0, 0, 600)};
        clip.tags = list_of(entry["tags"].items(0, max_tags),
                            [](const Toml& tag) { return std::string(trim(tag.text())); });
        for (const Toml& frame : entry["frames"].items(1, max_keyframes)) {
            if (++keyframes > max_keyframes_in_all) {
                frame.fail("the clips have more than " + std::to_string(max_keyframes_in_all) +
                           " frames in all");
            }
            const std::size_t before = clip.frames.empty() ? 0 : clip.frames.back().picture;
            clip.frames.push_back(read_keyframe(frame, before, pictures, joints));
        }
        set.clips.push_back(std::move(clip));
    }
    if (set.clips.empty() || set.clips.size() > max_clips) {
        table.fail("there must be from 1 to " + std::to_string(max_clips) + " clips");
    }
    return set;
}

ClipSet read_clips(const Toml& table, const Model& model) {
    return read_clips(table, {}, names_of(model.groups));
}

} // namespace halfspace
