// Animated PNGs, read back a frame at a time by another decoder.
#include "cli/media.hpp"
#include "content/image/palette.hpp"
#include "support/picture.hpp"
#include "support/program.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// Makes a still PNG of each frame, and checks the numbers that order them.
std::vector<Picture> read_frames(const std::string& path) {
    const std::string file = read_file(path);
    const auto number_at = [&](std::size_t at) {
        std::uint32_t number = 0;
        for (const char byte : file.substr(at, 4)) {
            number = number << 8 | static_cast<unsigned char>(byte);
        }
        return number;
    };
    std::string head = file.substr(0, 8);
    std::vector<Picture> frames;
    std::uint32_t sequence = 0;
    std::uint32_t promised = 0;
    for (std::size_t at = 8; at < file.size(); at += number_at(at) + 12) {
        const std::string type = file.substr(at + 4, 4);
        const std::string data = file.substr(at + 8, number_at(at));
        if (type == "fcTL" || type == "fdAT") {
            CHECK(number_at(at + 8) == sequence++);
        }
        if (type == "IHDR" || type == "PLTE") {
            head += file.substr(at, data.size() + 12);
        } else if (type == "acTL") {
            promised = number_at(at + 8);
        } else if (type == "IDAT" || type == "fdAT") {
            write_file(path + ".still",
                       head + png_chunk("IDAT" + data.substr(type == "fdAT" ? 4 : 0)) +
                           png_chunk("IEND"));
            frames.push_back(read_png(path + ".still"));
        }
    }
    CHECK(frames.size() == promised);
    CHECK(file.ends_with("IEND\xae\x42\x60\x82"));
    return frames;
}

} // namespace

TEST_CASE("an animation of 256 colours is exact") {
    const Folder folder;
    std::vector<Picture> drawn;
    write_animation(
        [&](const auto& take) {
            drawn.clear();
            Image image({13, 7});
            for (std::uint32_t frame = 0; frame < 4; ++frame) {
                for (std::uint32_t pixel = 0; pixel < 13 * 7; ++pixel) {
                    static_cast<Color*>(image.target().pixels)[pixel] =
                        0xff000000 | (frame * 91 + pixel) % 256 * 0x10305;
                }
                drawn.push_back({image.size(), {image.pixels().begin(), image.pixels().end()}});
                take(image);
            }
        },
        folder / "film.png");
    CHECK(read_frames(folder / "film.png") == drawn);
}

TEST_CASE("--animation shows every third of the run's last ticks") {
    const Folder folder;
    (void)json_of(
        "run fortress --pilot idle --ticks 100 --size 160x90 --animation-ticks 30 --animation",
        {folder / "film.png"});
    const std::vector<Picture> frames = read_frames(folder / "film.png");
    REQUIRE(frames.size() == 10);
    Twin twin;
    twin.hold({}, 70);
    for (const Picture& frame : frames) {
        twin.hold({}, 3);
        const Picture truth = twin.draw({160, 90});
        REQUIRE(frame.size == truth.size);
        int worst = 0;
        for (std::size_t pixel = 0; pixel < truth.pixels.size(); ++pixel) {
            worst = std::max(worst, color_gap(frame.pixels[pixel], truth.pixels[pixel]));
        }
        CHECK(worst < 24 * 24);
    }
    (void)json_of("run pipe --ticks 0 --animation", {folder / "one.png"});
    CHECK(read_frames(folder / "one.png").size() == 1);
}
