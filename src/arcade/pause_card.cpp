#include "arcade/pause_card.hpp"

#include "draw/label.hpp"

namespace halfspace {

PauseCard::PauseCard(const Palette& palette)
    : ink_(palette.color("ink 0")), accent_(palette.color("teal 3")) {}

void PauseCard::draw(DrawList& list, const DeviceNames& names) const {
    const int letter = list.font().height();
    const int top = list.height() / 7;
    const int height = 6 * letter + 3;
    const int middle = list.width() / 2;
    // One more than the size in dots, which is rounded down.
    const int width = list.width() + 1;
    list.rect({0, 0, width, list.height() + 1}, with_alpha(ink_, 0.35F));
    list.rect({0, top - 1, width, height + 2}, accent_);
    list.rect({0, top, width, height}, ink_);
    list.text(middle, top + letter, "PAUSED", {.align = Align::centre, .scale = 2});
    list.text(middle, top + 4 * letter + 1,
              Label(names.pause, " TO PLAY ON     ", names.back, " TO QUIT"),
              {.color = accent_, .align = Align::centre});
}

} // namespace halfspace
