// What a tick with its frame and its sound costs, at moments spread over a whole campaign. Playing
// that far under an emulator is slow, so this runs twice:
//
//     tick_cost sample GAME COUNT FILE   on the build machine: saves moments of the expert's run
//     tick_cost play GAME FILE           under qemu: plays one tick from each
//
// The second calls getppid() before and after each part, where count_plugin.cpp prints its count.
#include "arcade/video/screen.hpp"
#include "audio/mixer.hpp"
#include "games/games.hpp"
#include "records/replay/replay_state.hpp"
#include "world/body.hpp"

#include <cstdio>
#include <fstream>
#include <unistd.h>

using namespace halfspace;

namespace {

constexpr Size handheld{320, 240};
constexpr int longest_campaign = 30 * 3600;

class Cabinet {
public:
    explicit Cabinet(const GameInfo& info) : info_(info), game_(info.create(assets_)) {}

    void sample(int count, std::ostream& file) {
        std::vector<Input> inputs;
        while (!game_->status().over && game_->status().level <= levels_of(info_, *game_) &&
               inputs.size() < longest_campaign) {
            game_->tick(inputs.emplace_back(game_->autopilot({.for_score = true})));
        }
        game_->start({});
        const std::size_t step =
            std::max<std::size_t>(inputs.size() / static_cast<std::size_t>(count), 1);
        for (std::size_t tick = 0; tick < inputs.size(); ++tick) {
            input_ = inputs[tick];
            const std::size_t wait = step - 1 - tick % step;
            if (wait == 0) {
                game_->save(snapshot_);
                serialize(Archive::writing(moment_));
                file.write(reinterpret_cast<const char*>(moment_.data()), moment_size);
            }
            game_->tick(input_);
            // A second of sound is enough for the voices to be as busy as they would be.
            if (wait < ticks_per_second) {
                make_sound();
            }
        }
    }

    void play(std::istream& file) {
        Screen screen(assets_, {});
        while (file.read(reinterpret_cast<char*>(moment_.data()), moment_size)) {
            serialize(Archive::reading(moment_));
            if (!game_->load(snapshot_)) {
                throw std::runtime_error("the moments are of another build");
            }
            // What a game works out once for a place was there already, a frame before.
            game_->render(screen.begin(handheld), {});
            getppid();
            game_->tick(input_);
            getppid();
            game_->render(screen.begin(handheld), {});
            getppid();
            screen.finish();
            getppid();
            make_sound();
            getppid();
        }
    }

private:
    static constexpr std::streamsize moment_size = 1 << 18;

    void serialize(Archive archive) {
        archive.bytes(snapshot_);
        std::uint32_t word = to_word(input_);
        archive.bits(word);
        input_ = to_input(word);
        mixer_.serialize(archive);
        if (archive.overflowed()) {
            throw std::runtime_error("a moment is too large");
        }
    }

    void make_sound() {
        mixer_.follow(info_.name, *game_);
        mixer_.mix(samples_);
    }

    const GameInfo& info_;
    Assets assets_;
    std::unique_ptr<Game> game_;
    Mixer mixer_{assets_};
    Input input_;
    std::vector<std::uint8_t> snapshot_;
    std::vector<std::uint8_t> moment_ = std::vector<std::uint8_t>(moment_size);
    std::array<std::int16_t, 2 * sample_rate / ticks_per_second> samples_{};
};

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const GameInfo* const info = words.size() > 2 ? find_game(words[1]) : nullptr;
    if (info != nullptr && words[0] == "sample" && words.size() == 4) {
        std::ofstream file(words[3], std::ios::binary);
        Cabinet(*info).sample(std::max(std::stoi(words[2]), 1), file);
        return file.flush() ? 0 : 1;
    }
    if (info != nullptr && words[0] == "play" && words.size() == 3) {
        std::ifstream file(words[2], std::ios::binary);
        Cabinet(*info).play(file);
        return file.eof() ? 0 : 1;
    }
    std::fputs("usage: tick_cost sample GAME COUNT FILE, or tick_cost play GAME FILE\n", stderr);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "tick_cost: %s\n", error.what());
    return 1;
}
