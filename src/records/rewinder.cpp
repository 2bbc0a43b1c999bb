#include "records/rewinder.hpp"

#include <algorithm>

namespace halfspace {

Rewinder::Rewinder(Recorder& recorder) : recorder_(&recorder) {
    recorder.game().save(snapshots_.front());
    std::fill(snapshots_.begin() + 1, snapshots_.end(), snapshots_.front());
}

void Rewinder::start(const Setup& setup) {
    recorder_->start(setup);
    recorder_->game().save(snapshots_.front());
    earliest_ = 0;
}

void Rewinder::tick(const Input& input) {
    const int before = recorder_->replay().ticks();
    recorder_->tick(input);
    const int now = recorder_->replay().ticks();
    earliest_ = std::max(earliest_, now - reach);
    if (now != before && now % interval == 0) {
        recorder_->game().save(snapshot_before(now));
    }
}

int Rewinder::rewind(int ticks) {
    const int taken = std::clamp(ticks, 0, available());
    if (taken > 0) {
        const int to = recorder_->replay().ticks() - taken;
        recorder_->rewind(snapshot_before(to), to - to % interval, to);
    }
    return taken;
}

std::vector<std::uint8_t>& Rewinder::snapshot_before(int tick) {
    return snapshots_[static_cast<std::size_t>(tick / interval) % snapshots_.size()];
}

} // namespace halfspace
