#include "cli/animation.hpp"

#include "cli/output_file.hpp"
#include "cli/png.hpp"
#include "content/image/palette.hpp"
#include "records/replay/replay_file.hpp"

#include <map>

namespace halfspace {
namespace {

constexpr std::size_t most_animation_colors = 256;

// A colour of the film, and what stands for it.
struct Swatch {
    std::uint64_t pixels = 0;
    int gap = INT32_MAX;
    std::size_t index = 0;
};

using Swatches = std::map<raster::Color, Swatch>;

// Neighbours are mostly equal, so a run of them costs one search.
template <class Visit>
void visit_swatches(const Image& frame, Swatches& swatches, Visit visit) {
    auto last = swatches.end();
    for (const raster::Color pixel : frame.pixels()) {
        if (last == swatches.end() || last->first != pixel) {
            last = swatches.try_emplace(pixel).first;
        }
        visit(last->second);
    }
}

// Each colour that is taken is the one that was worst served. The root of its area counts, and not
// all of it, so that a small bright shot is not lost to the shades of a sky.
std::string choose_colors(Swatches& swatches) {
    const auto need = [](const Swatches::value_type& each) {
        return std::sqrt(static_cast<double>(each.second.pixels)) * each.second.gap;
    };
    std::string rgb;
    for (std::size_t index = 0; index < std::min(swatches.size(), most_animation_colors); ++index) {
        const raster::Color taken =
            std::max_element(swatches.begin(), swatches.end(), [&](const auto& a, const auto& b) {
                return need(a) < need(b);
            })->first;
        for (auto& [color, swatch] : swatches) {
            if (const int gap = color_gap(color, taken); gap < swatch.gap) {
                swatch = {swatch.pixels, gap, index};
            }
        }
        rgb += png_number(taken).substr(1);
    }
    return rgb;
}

// Rows of indices, each after the byte that says that it has no filter.
std::string packed_rows(const Image& frame, Swatches& swatches) {
    const auto row = static_cast<std::size_t>(frame.size().width) + 1;
    std::string rows;
    visit_swatches(frame, swatches, [&](const Swatch& swatch) {
        if (rows.size() % row == 0) {
            rows += '\0';
        }
        rows += static_cast<char>(swatch.index);
    });
    return deflate(std::move(rows));
}

} // namespace

void write_animation(const Film& film, const std::string& path) {
    using namespace std::string_literals;
    Swatches swatches;
    std::uint32_t frames = 0;
    std::string size;
    film([&](const Image& frame) {
        visit_swatches(frame, swatches, [](Swatch& swatch) { ++swatch.pixels; });
        size = png_number(static_cast<std::uint32_t>(frame.size().width)) +
               png_number(static_cast<std::uint32_t>(frame.size().height));
        ++frames;
    });

    OutputFile file(path);
    const std::string eight_bit_indices = "\x08\x03\0\0\0"s;
    file.write("\x89PNG\r\n\x1a\n" + png_chunk("IHDR" + size + eight_bit_indices) +
               png_chunk("acTL" + png_number(frames) + png_number(0)) +
               png_chunk("PLTE" + choose_colors(swatches)));
    // At the origin, for so many sixtieths of a second, in place of the frame before.
    const std::string placing = size + png_number(0) + png_number(0) +
                                png_number(ticks_an_animation_frame << 16 | 60) + "\0\0"s;
    std::uint32_t sequence = 0;
    film([&](const Image& frame) {
        const bool first = sequence == 0;
        file.write(png_chunk("fcTL" + png_number(sequence++) + placing));
        const std::string head = first ? "IDAT" : "fdAT" + png_number(sequence++);
        file.write(png_chunk(head + packed_rows(frame, swatches)));
    });
    file.write(png_chunk("IEND"));
    file.close();
}

} // namespace halfspace
