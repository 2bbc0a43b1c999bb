#include "arcade/ui/toasts.hpp"

#include <algorithm>

namespace halfspace {

void Toasts::add(Toast toast) {
    if (!queue_.empty() && !queue_.back().trouble) {
        queue_.pop_back();
    }
    age_ = queue_.empty() ? 0 : age_;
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

void Toasts::draw(DrawList& list, const Style& style) const {
    if (text().empty()) {
        return;
    }
    const int width = std::min({list.font().width(text()), list.width() - 24, 440});
    const int lines = count_lines(text(), list.font(), width);
    const raster::Rect area{(list.width() - width) / 2 - 7, 5, width + 14, lines * text_pitch + 7};
    const bool trouble = !pinned_.empty() || queue_.front().trouble;
    list.rect(area, style.ink);
    style.box(list, area);
    list.rect({area.x, area.y, 3, area.height}, trouble ? style.danger : style.accent);
    draw_paragraph(list, area.y + 5, width, text(), trouble ? style.gold : white);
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

} // namespace halfspace
