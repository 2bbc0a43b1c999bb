// `halfspace replay FILE --verify`, for scripts.
#include "arcade/session/cup.hpp"
#include "arcade/video/fit.hpp"
#include "arcade/video/screen.hpp"
#include "content/error.hpp"
#include "games/games.hpp"
#include "math/hash.hpp"
#include "records/replay/replay_file.hpp"

#include <emscripten/bind.h>

namespace halfspace {
namespace {

emscripten::val verify_replay(const std::string& bytes, const std::string& file) {
    auto report = emscripten::val::object();
    try {
        const Replay replay = decode_replay(bytes, file);
        const Cup cup(all_games());
        const GameInfo* const info = cup.find(replay.game);
        if (info == nullptr) {
            throw ContentError(file, 0, "unknown game " + in_quotes(replay.game));
        }
        const Assets assets;
        const std::unique_ptr<Game> game = start_replay(*info, replay, assets);
        if (const std::optional<Mismatch> mismatch = verify(*game, replay)) {
            throw ContentError(file, 0,
                               "first bad tick " + std::to_string(mismatch->tick) + ": " +
                                   mismatch->cause);
        }
        Screen screen(assets, {});
        game->render(screen.begin(standard_size), {});
        report.set("state_hash", to_hex(game->state_hash()));
        report.set("frame_hash", to_hex(screen.finish().hash()));
        report.set("simd", std::string(raster::name(screen.options().backend)));
    } catch (const std::exception& error) {
        report.set("error", std::string(error.what()));
    }
    return report;
}

} // namespace

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): how embind registers
EMSCRIPTEN_BINDINGS(verify) {
    emscripten::function("verify", verify_replay);
}

} // namespace halfspace
