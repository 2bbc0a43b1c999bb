// The loudspeakers, through SDL's driver that writes to a file.
#include "sdl/audio_device.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>

using namespace halfspace;
using namespace halfspace::test;

namespace {

std::string stderr_of(const std::function<void()>& action) {
    const Folder folder;
    const int saved = dup(STDERR_FILENO);
    const int file = creat((folder / "err").c_str(), 0600);
    dup2(file, STDERR_FILENO);
    action();
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    return read_file(folder / "err");
}

// A busy machine may let the queue run dry, which adds silence and loses nothing.
std::vector<std::int16_t> all_but_silence(const std::string& bytes) {
    std::vector<std::int16_t> samples(bytes.size() / 2 + 1);
    std::memcpy(samples.data(), bytes.data(), bytes.size() / 2 * 2);
    std::erase(samples, 0);
    return samples;
}

} // namespace

TEST_CASE("the device plays every sample, in order, from a short queue") {
    const Folder folder;
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", (folder / "sound").c_str(), 1);
    std::vector<std::int16_t> expected(20'000);
    std::iota(expected.begin(), expected.end(), std::int16_t{1});

    AudioDevice device;
    std::vector<std::size_t> sizes;
    std::size_t next = 0;
    const auto count = [&](std::span<std::int16_t> samples) {
        sizes.push_back(samples.size());
        for (std::int16_t& sample : samples) {
            sample = next < expected.size() ? expected[next++] : std::int16_t{0};
        }
    };
    CHECK(eventually([&] {
        device.feed(count);
        return all_but_silence(read_file(folder / "sound")) == expected;
    }));
    CHECK(sizes.at(0) == 2 * 48 * 32);
    CHECK(*std::max_element(sizes.begin(), sizes.end()) <= 2 * 48 * 128);
}

TEST_CASE("with no device it says so once, and plays silently") {
    const Folder folder;
    // No driver at all, or a driver whose device will not open.
    setenv("SDL_AUDIODRIVER", GENERATE(as<const char*>{}, "absent", "disk"), 1);
    setenv("SDL_DISKAUDIOFILE", (folder / "none/sound").c_str(), 1);
    int calls = 0;
    const std::string said = stderr_of([&] {
        AudioDevice device;
        for (int frame = 0; frame < 100; ++frame) {
            device.feed([&](std::span<std::int16_t>) { ++calls; });
        }
    });
    CHECK(said.starts_with("halfspace: playing without sound: "));
    CHECK(std::count(said.begin(), said.end(), '\n') == 1);
    CHECK(calls == 0);
}

TEST_CASE("when the device goes, sound returns on the next one") {
    const Folder folder;
    // SDL takes a failed write for a device that has been unplugged.
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
    AudioDevice device;
    setenv("SDL_DISKAUDIOFILE", (folder / "headset/sound").c_str(), 1);
    const auto feed = [&] {
        bool asked = false;
        device.feed([&](std::span<std::int16_t> samples) {
            asked = true;
            std::fill(samples.begin(), samples.end(), std::int16_t{7});
        });
        return asked;
    };
    // For a while there is no other, so the first tries fail.
    int idle = 0;
    REQUIRE(eventually([&] {
        idle = feed() ? 0 : idle + 1;
        return idle > 60;
    }));
    std::filesystem::create_directory(folder / "headset");
    CHECK(eventually([&] {
        feed();
        return !all_but_silence(read_file(folder / "headset/sound")).empty();
    }));
}
