#include "game/feedback.hpp"

namespace halfspace {

void Feedback::sound(std::string_view name, float pan) {
    if (cue_count_ < cues_.size()) {
        cues_[cue_count_++] = {name, clamp(pan, -1, 1)};
    }
}

} // namespace halfspace
