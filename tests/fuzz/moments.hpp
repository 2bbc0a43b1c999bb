// Snapshots from the middle of real runs, and the means to tamper with them.
#pragma once

#include "fuzz/target.hpp"
#include "game/game.hpp"

namespace halfspace::fuzz {

/// One number in a snapshot.
struct Field {
    std::size_t offset = 0;
    std::size_t size = 0;
    bool is_float = false;
    /// Where it is, by the positions of members and elements, such as "0.1.2[5].1".
    std::string path{};
    /// The same without the elements' positions, so that like fields of a list share it.
    std::string kind{};
};

/// A game at one tick.
struct Moment {
    const GameInfo* info = nullptr;
    /// Shared by the moments of a game, and in whatever state it was left.
    std::shared_ptr<Game> game;
    Bytes snapshot;
    /// Of a long list, only the first of each kind of element and the last.
    std::vector<Field> fields;
};

/// Several of each game: early, late, and just after a life is lost.
[[nodiscard]] const std::vector<Moment>& moments();

/// The fields of a game's snapshot.
[[nodiscard]] std::vector<Field> fields_of(std::string_view game,
                                           std::span<const std::uint8_t> snapshot);

/// The bits of values that are likely to upset a field, which now holds those of `snapshot`.
[[nodiscard]] std::vector<std::uint64_t> extremes(const Field& field,
                                                  std::span<const std::uint8_t> snapshot);

/// Writes the low `size` bytes of `bits`, lowest first.
void poke(Bytes& bytes, std::size_t offset, std::size_t size, std::uint64_t bits);

/// Gives bytes that end with an FNV-1a checksum the one that they need.
void reseal(Bytes& bytes);

/// Does with a game all that the arcade does, for `ticks`. `style` picks the input and the camera.
void exercise(Game& game, const GameInfo& info, int ticks, std::uint32_t style);

/// Offers a snapshot to a moment's game, and exercises it if it is accepted.
bool try_snapshot(const Moment& moment, const Bytes& snapshot, int ticks, std::uint32_t style);

} // namespace halfspace::fuzz
