// A link that invites a friend to beat a score: it carries a game, its seed, difficulty and
// choices, and the score. docs/play/web.md lists its keys. A host that has links parses and writes
// the URL, and the arcade sees only keys and values.
#pragma once

#include "arcade/session/session.hpp"

namespace halfspace {

/// What a link to beat this run holds, unless a friend could not play it alike: it had help, was
/// under other rules than the built-in ones, or has nothing to beat.
[[nodiscard]] std::optional<LinkFields> link_to(const Session& session, const Replay& replay);

/// Gives that link to Host::share_link.
void share_link(Session& session, const Replay& replay);

/// The page that a link opens. Throws a std::runtime_error that names what is wrong with it.
[[nodiscard]] PageData read_link(const Session& session, const LinkFields& fields);

} // namespace halfspace
