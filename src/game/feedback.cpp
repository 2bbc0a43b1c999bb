#include "game/feedback.hpp"

namespace halfspace {

void Feedback::sound(std::string_view name, float pan, float rumble) {
    if (cue_count_ < cues_.size()) {
        cues_[cue_count_++] = {name, clamp(pan, -1, 1), clamp(rumble, 0, 1)};
    }
}

} // namespace halfspace
