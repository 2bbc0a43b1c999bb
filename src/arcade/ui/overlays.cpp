#include "arcade/ui/overlays.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

Label milliseconds(float seconds) {
    const int tenths = round_to_int(seconds * 10000);
    return Label(tenths / 10, ".", tenths % 10, " MS");
}

// `area`, grown about the screen's middle until it cuts through no line of text.
raster::Rect over_whole_lines(const DrawList& list, raster::Rect area) {
    for (bool grew = true; std::exchange(grew, false);) {
        for (const raster::Rect& line : list.text_boxes()) {
            // A letter has an outline, and the box a frame.
            if (overlap({area.x - 2, 0, area.width + 4, area.y + area.height + 2}, line)) {
                const int left =
                    std::min({area.x, line.x - 2, list.width() - line.x - line.width - 2});
                const int top = std::min(area.y, line.y - 2);
                const int bottom = std::max(area.y + area.height, line.y + line.height + 1);
                const raster::Rect wider{left, top, std::max(area.width, list.width() - 2 * left),
                                         bottom - top};
                grew = std::exchange(area, wider) != wider || grew;
            }
        }
    }
    return area;
}

// `area`, or else another place that is clear of text and of the action: on a small screen the
// bottom edge, and then the line under the corners, where games put their own advice, or below
// that.
std::optional<raster::Rect> clear_of_text(const DrawList& list, raster::Rect area) {
    const int bottom = list.height() < 300 ? list.height() - area.height - 3 : area.y;
    for (const int y : {area.y, bottom, 42, 50, 66, 82, 98, 114}) {
        area.y = y;
        if (list.is_free({area.x - 3, y - 3, area.width + 6, area.height + 6})) {
            return area;
        }
    }
    return std::nullopt;
}

} // namespace

void Toasts::drop_news() {
    // News can only be last.
    if (!queue_.empty() && !queue_.back().trouble) {
        queue_.pop_back();
    }
    age_ = queue_.empty() ? 0 : age_;
}

void Toasts::add(Toast toast) {
    drop_news();
    if (queue_.empty() || queue_.back().text != toast.text) {
        queue_.push_back(std::move(toast));
    }
}

bool Toasts::tick() {
    constexpr std::size_t least_ticks = 90;
    constexpr std::size_t ticks_a_letter = 3;
    if (queue_.empty() || !pinned_.empty()) {
        return false;
    }
    if (++age_ > least_ticks + ticks_a_letter * queue_.front().text.size()) {
        queue_.pop_front();
        age_ = 0;
    }
    return age_ <= 1;
}

std::string_view Toasts::text() const {
    return queue_.empty() || !pinned_.empty() ? pinned_ : queue_.front().text;
}

void Toasts::draw(DrawList& list, const Style& style, bool in_play) const {
    if (text().empty()) {
        return;
    }
    const int width = std::min({list.font().width(text()), list.width() - 24, 440});
    const int lines = count_lines(text(), list.font(), width);
    const int height = lines * text_pitch + 7;
    const bool trouble = !pinned_.empty() || queue_.front().trouble;
    const raster::Rect top{(list.width() - width) / 2 - 7, 5, width + 14, height};
    const auto clear = in_play && !trouble ? clear_of_text(list, top) : std::nullopt;
    const raster::Rect area = clear ? *clear : over_whole_lines(list, top);
    list.rect(area, style.ink);
    style.box(list, area);
    list.rect({area.x, area.y, 3, area.height}, trouble ? style.danger : style.accent);
    draw_paragraph(list, area.y + (area.height - height) / 2 + 5, width, text(),
                   trouble ? style.gold : white);
}

void Toasts::serialize(Archive& archive) {
    // Every letter is drawn, and adds to the time that a message stays.
    constexpr std::size_t longest = 1000;
    std::size_t count = queue_.size();
    archive.number(count, 0, UINT16_MAX);
    queue_.resize(count);
    for (Toast& toast : queue_) {
        archive.text(toast.text);
        if (archive.loading() && toast.text.size() > longest) {
            toast.text.resize(longest);
        }
        archive.flag(toast.trouble);
    }
    archive.number(age_, 0, INT32_MAX);
}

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
