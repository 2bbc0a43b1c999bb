#include "cli/media.hpp"

#include "arcade/session/cup.hpp"
#include "audio/units.hpp"
#include "cli/output_file.hpp"
#include "content/brand.hpp"
#include "content/compression.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "content/image/palette.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"
#include "world/bytes.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <map>
#include <stdexcept>

namespace halfspace {
namespace {

// Four bytes, the highest first.
std::string png_number(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

constexpr std::size_t max_animation_colors = 256;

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
    for (std::size_t index = 0; index < std::min(swatches.size(), max_animation_colors); ++index) {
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
    return deflated(std::move(rows));
}

constexpr std::uint32_t wav_frame_bytes = 4;
constexpr std::uint32_t tick_bytes = frames_per_tick * wav_frame_bytes;
// The format counts bytes in 32 bits.
constexpr int max_wav_ticks = 6 * 60 * 60 * 60;

std::string header(std::uint32_t data_bytes) {
    ByteWriter out;
    out.append("RIFF");
    out.put(36 + data_bytes, 4);
    out.append("WAVEfmt ");
    out.put(16, 4); // the size of this chunk
    out.put(1, 2);  // plain PCM
    out.put(2, 2);  // channels
    out.put(sample_rate, 4);
    out.put(sample_rate * wav_frame_bytes, 4);
    out.put(wav_frame_bytes, 2);
    out.put(16, 2); // bits a sample
    out.append("data");
    out.put(data_bytes, 4);
    return std::string(out.bytes());
}

} // namespace

std::string encode_png(const Image& image) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(image.pixels().size() * 3);
    for (const raster::Color pixel : image.pixels()) {
        for (const int shift : {16, 8, 0}) {
            rgb.push_back(static_cast<std::uint8_t>(pixel >> shift));
        }
    }
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    const auto [width, height] = image.size();
    if (stbi_write_png_to_func(append, &png, width, height, 3, rgb.data(), width * 3) == 0) {
        throw std::bad_alloc();
    }
    return png;
}

std::string png_chunk(std::string type_and_data) {
    const unsigned check = stbiw__crc32(reinterpret_cast<unsigned char*>(type_and_data.data()),
                                        static_cast<int>(type_and_data.size()));
    return png_number(static_cast<std::uint32_t>(type_and_data.size() - 4)) + type_and_data +
           png_number(check);
}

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

void write_wav(const std::string& path, int ticks,
               const std::function<void(std::span<std::int16_t>)>& mix) {
    if (ticks > max_wav_ticks) {
        throw std::runtime_error("cannot write '" + path + "': a WAV file holds at most six hours");
    }
    OutputFile file(path);
    file.write(header(static_cast<std::uint32_t>(ticks) * tick_bytes));
    constexpr int count = 2 * frames_per_tick;
    std::array<std::int16_t, count> samples{};
    for (int tick = 1; tick <= ticks; ++tick) {
        mix(samples);
        ByteWriter out;
        int share = count;
        for (const int sample : samples) {
            share -= tick == ticks ? 1 : 0;
            out.put(static_cast<std::uint32_t>(sample * share / count), 2);
        }
        file.write(out.bytes());
    }
    file.close();
}

OpenedReplay open_replay(const std::string& path) {
    Replay replay = decode_replay(read_bytes(path, max_replay_bytes), path);
    static const Cup cup(all_games());
    const GameInfo* const game = cup.find(replay.game);
    if (game == nullptr) {
        throw ContentError(path, 0,
                           "the replay is of " + in_quotes(replay.game) +
                               ", a game that this version of " + brand().title + " lacks");
    }
    return {game, std::move(replay)};
}

} // namespace halfspace
