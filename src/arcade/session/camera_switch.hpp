// The move from one of a game's cameras to the next.
#pragma once

#include "game/game.hpp"
#include "world/archive.hpp"

namespace halfspace {

/// Goes round a game's cameras. A move that has begun is finished first, so the view never jumps.
class CameraSwitch {
public:
    /// How long a move takes.
    static constexpr int move_ticks = 36;

    /// Starts on the camera at this place in the game's list.
    explicit CameraSwitch(const GameInfo& info, std::size_t first = 0)
        : names_(info.cameras), wanted_(first), to_(first), from_(first) {}

    /// Asks for the next camera, or for a step of -1 the one before.
    void turn(int step = 1) {
        wanted_ = (wanted_ + (step < 0 ? names_.size() - 1 : 1)) % names_.size();
    }

    /// Lets a tick pass, and returns whether the view has changed.
    bool tick() {
        if (age_ == move_ticks) {
            if (wanted_ == to_) {
                return false;
            }
            from_ = to_;
            to_ = wanted_;
            age_ = 0;
        }
        ++age_;
        return true;
    }

    /// The name of the camera that was last asked for.
    [[nodiscard]] std::string_view name() const { return names_[wanted_]; }

    /// `view`, seen from where the move has come to.
    [[nodiscard]] View aim(View view) const {
        view.camera = to_;
        view.previous_camera = from_;
        view.camera_blend = to_float(age_) / move_ticks;
        return view;
    }

    /// Saves or loads the move.
    void serialize(Archive& archive) {
        for (std::size_t* camera : {&wanted_, &to_, &from_}) {
            archive.place(*camera, names_.size());
        }
        archive.number(age_, 0, move_ticks);
    }

private:
    std::span<const std::string_view> names_;
    std::size_t wanted_;
    std::size_t to_;
    std::size_t from_;
    int age_ = move_ticks;
};

} // namespace halfspace
