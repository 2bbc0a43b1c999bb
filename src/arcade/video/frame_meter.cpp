#include "arcade/video/frame_meter.hpp"

namespace halfspace {
namespace {

Label milliseconds(float seconds) {
    const int tenths = round_to_int(seconds * 10000);
    return Label(tenths / 10, ".", tenths % 10, " MS");
}

} // namespace

void FrameMeter::add(float work, float interval) {
    // Such a gap is a pause, not a slow frame.
    if (interval - work > 0.25F) {
        return;
    }
    samples_[next_] = {work, interval};
    next_ = (next_ + 1) % samples_.size();
    count_ = std::min(count_ + 1, samples_.size());
}

void FrameMeter::draw(DrawList& list, const Style& style, const raster::Stats& stats) const {
    // The graph's top is one tick's worth of time.
    constexpr int graph_height = 24;
    const int width = static_cast<int>(samples_.size());
    const int x = list.width() - width - 10;
    const int y = 36;
    const int floor = y + 4 * text_pitch + graph_height;
    style.box(list, {x - 4, y - 4, width + 8, floor - y + 8});
    list.rect({x, floor - graph_height, width, 1}, style.frame);

    Sample total;
    float worst = 0;
    for (std::size_t column = 0; column < samples_.size(); ++column) {
        const auto [work, interval] = samples_[(next_ + column) % samples_.size()];
        total = {total.work + work, total.interval + interval};
        worst = std::max(worst, work);
        const int height = std::clamp(round_to_int(work * 60 * graph_height), 1, graph_height);
        list.rect({x + static_cast<int>(column), floor - height, 1, height},
                  height == graph_height ? style.danger : style.accent);
    }
    const float frames = to_float(std::max<std::size_t>(count_, 1));
    int row = y;
    const auto line = [&](std::string_view name, std::string_view value) {
        list.text(x, row, name, {style.plain});
        list.text(x + width, row, value, {white, Align::right});
        row += text_pitch;
    };
    line("FPS", Label(total.interval > 0 ? round_to_int(frames / total.interval) : 0));
    line("MEAN", milliseconds(total.work / frames));
    line("WORST", milliseconds(worst));
    line("TRIANGLES", Label(static_cast<int>(stats.submitted)));
}

} // namespace halfspace
