// The real binary, for commands that need no window.
#pragma once

#include "support/catch.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace halfspace::test {

using Json = nlohmann::json;

/// Runs it. `line` is split at spaces; the words of `more` are taken as they are.
inline Ending program(const std::string& line, const Words& more = {}) {
    // SDL's own order on a machine with no display, less the drivers that could take over a
    // console.
    Words command{"SDL_VIDEODRIVER=x11,offscreen", HALFSPACE_PROGRAM};
    std::istringstream words(line);
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
    command.insert(command.end(), more.begin(), more.end());
    return Process(command).wait();
}

/// What a command that must succeed prints with --json.
inline Json json_of(const std::string& line, Words more = {}) {
    more.emplace_back("--json");
    const Ending outcome = program(line, more);
    CAPTURE(line, outcome.err);
    REQUIRE(outcome.code == 0);
    CHECK(outcome.err.empty());
    return Json::parse(outcome.out);
}

/// Requires an exit code, and the cause on stderr alone.
inline void check_refused(const Ending& outcome, int code, const std::string& cause) {
    CAPTURE(outcome.err, cause);
    CHECK(outcome.code == code);
    CHECK(outcome.out.empty());
    CHECK(outcome.err.find(cause) != std::string::npos);
}

} // namespace halfspace::test
