#include "cli/replay_io.hpp"

#include "cli/output_file.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"

namespace halfspace {

OpenedReplay open_replay(const std::string& path) {
    Replay replay = decode_replay(read_bytes(path, max_replay_bytes), path);
    const GameInfo* const game = find_game(replay.game);
    if (game == nullptr) {
        throw ContentError(path, 0,
                           "the replay is of " + in_quotes(replay.game) +
                               ", a game that this version of Halfspace lacks");
    }
    return {game, std::move(replay)};
}

void write_replay(const Replay& replay, const std::string& path) {
    const std::string bytes = encode_replay(replay);
    OutputFile file(path);
    file.write(bytes);
    file.close();
}

} // namespace halfspace
