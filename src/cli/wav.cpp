#include "cli/wav.hpp"

#include "audio/units.hpp"
#include "cli/output_file.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

constexpr std::uint32_t wav_frame_bytes = 4;
constexpr std::uint32_t tick_bytes = frames_per_tick * wav_frame_bytes;
// The format counts bytes in 32 bits.
constexpr int most_ticks = 6 * 60 * 60 * 60;

void put(std::string& bytes, std::uint32_t value, int size) {
    for (int byte = 0; byte < size; ++byte) {
        bytes += static_cast<char>(value >> 8 * byte & 0xff);
    }
}

std::string header(std::uint32_t data_bytes) {
    std::string bytes = "RIFF";
    put(bytes, 36 + data_bytes, 4);
    bytes += "WAVEfmt ";
    put(bytes, 16, 4); // the size of this chunk
    put(bytes, 1, 2);  // plain PCM
    put(bytes, 2, 2);  // channels
    put(bytes, sample_rate, 4);
    put(bytes, sample_rate * wav_frame_bytes, 4);
    put(bytes, wav_frame_bytes, 2);
    put(bytes, 16, 2); // bits a sample
    bytes += "data";
    put(bytes, data_bytes, 4);
    return bytes;
}

} // namespace

void write_wav(const std::string& path, int ticks,
               const std::function<void(std::span<std::int16_t>)>& mix) {
    if (ticks > most_ticks) {
        throw std::runtime_error("cannot write '" + path + "': a WAV file holds at most six hours");
    }
    OutputFile file(path);
    file.write(header(static_cast<std::uint32_t>(ticks) * tick_bytes));
    constexpr int count = 2 * frames_per_tick;
    std::array<std::int16_t, count> samples{};
    std::string bytes;
    for (int tick = 1; tick <= ticks; ++tick) {
        mix(samples);
        bytes.clear();
        int share = count;
        for (const int sample : samples) {
            share -= tick == ticks ? 1 : 0;
            put(bytes, static_cast<std::uint32_t>(sample * share / count), 2);
        }
        file.write(bytes);
    }
    file.close();
}

} // namespace halfspace
