// Every page of the arcade. Each `open` function puts one on top of those that are open.
#pragma once

#include "arcade/session/run.hpp"

namespace halfspace {

/// The logo and the choice of game, over the autopilot's play.
void open_title(Cabinet& cabinet, const GameInfo& game);

/// The ways to begin a run.
enum class Mode : std::uint8_t { arcade, daily, practice };

/// What the menus call Mode::practice in a game.
[[nodiscard]] std::string practice_name(const GameInfo& game);

/// How to play, and the last choices before a run.
void open_ready(Cabinet& cabinet, const GameInfo& game, Mode mode);

/// How to play, and no more.
void open_help(Cabinet& cabinet, const GameInfo& game);

/// A run. Throws as start_game does.
void open_play(Cabinet& cabinet, const RunPlan& plan);

/// The menu of a run that stands still. It goes directly over the run's page.
void open_pause(Cabinet& cabinet, Run& run);

/// The end of a run, with initials if it has earned them. It goes directly over the run's page.
void open_game_over(Cabinet& cabinet, Run& run);

/// The top tens of a game, starting at `board` and at a place on it, from 1.
void open_scores(Cabinet& cabinet, const GameInfo& game, const Board& board, int place = 1);

/// One line of a top ten, across `area`. `score` is null for a place that nobody holds.
void draw_score(DrawList& list, const Style& style, const raster::Rect& area, int place,
                const Score* score, bool has_stages = true);

/// The replay viewer. Throws a ContentError if the replay's rules are wrong.
void open_playback(Cabinet& cabinet, const GameInfo& game, Replay replay, std::size_t camera = 0);

/// The options.
void open_options(Cabinet& cabinet);

/// The bindings of one device.
void open_bindings(Cabinet& cabinet, Device device);

/// Shows that a run is going backwards, and how much further it can.
void draw_rewinding(DrawList& list, const Style& style, const Run& run);

/// Each makes a page for a save state to be loaded into, or gives null if `id` names none.
[[nodiscard]] std::unique_ptr<Page> remake_title(Cabinet& cabinet, const PageId& id);
[[nodiscard]] std::unique_ptr<Page> remake_ready(Cabinet& cabinet, const PageId& id);
[[nodiscard]] std::unique_ptr<Page> remake_play(Cabinet& cabinet, const PageId& id);
[[nodiscard]] std::unique_ptr<Page> remake_pause(Cabinet& cabinet, Run& run);
[[nodiscard]] std::unique_ptr<Page> remake_game_over(Cabinet& cabinet, Run& run);
[[nodiscard]] std::unique_ptr<Page> remake_scores(Cabinet& cabinet, const PageId& id);
[[nodiscard]] std::unique_ptr<Page> remake_playback(Cabinet& cabinet, const PageId& id,
                                                    Page* below);
[[nodiscard]] std::unique_ptr<Page> remake_options(Cabinet& cabinet, const PageId& id);
[[nodiscard]] std::unique_ptr<Page> remake_bindings(Cabinet& cabinet, const PageId& id);

} // namespace halfspace
