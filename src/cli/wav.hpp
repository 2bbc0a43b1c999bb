// Sound as a file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace halfspace {

/// Writes `ticks` ticks of sound to `path` as a 16-bit stereo WAV, or throws with the cause. `mix`
/// is called once for each tick's samples. The last tick fades out, so that the end does not click.
void write_wav(const std::string& path, int ticks,
               const std::function<void(std::span<std::int16_t>)>& mix);

} // namespace halfspace
