// Every sound and tune under assets/audio/, parsed and found by name. The Mixer has one, and looks
// in it for each name that a game or the arcade asks for. check_sounds holds a mod to those names.
#pragma once

#include "audio/score.hpp"
#include "content/assets.hpp"
#include "content/error.hpp"

#include <deque>
#include <span>

namespace halfspace {

namespace audio {

/// The most layers that a sound can have.
inline constexpr std::size_t max_layers = 8;

/// Scores by name.
using Scores = std::map<std::string, Score, std::less<>>;

} // namespace audio

/// Sounds and tunes come in sets. The set of the game NAME is the file audio/NAME.toml and any
/// files in the folder audio/NAME. What a set lacks is looked for in the shared one.
class SoundBank {
public:
    /// The set that holds the arcade's own sounds and the instruments that any tune may use.
    static constexpr std::string_view shared_set = "arcade";

    /// Loads every set. Throws a ContentError if a file is wrong.
    explicit SoundBank(const Assets& assets);
    SoundBank(const SoundBank&) = delete;
    SoundBank& operator=(const SoundBank&) = delete;

    /// A sound, or null if there is none of that name.
    [[nodiscard]] const audio::Score* sound(std::string_view set, std::string_view name) const;

    /// A tune, or null if there is none of that name.
    [[nodiscard]] const audio::Score* tune(std::string_view set, std::string_view name) const;

    /// The names of all sounds that a set can use: its own, then the shared ones.
    [[nodiscard]] std::vector<std::string> sound_names(std::string_view set) const;

    /// Every patch and every score, in an order that only the files decide.
    [[nodiscard]] std::span<const audio::Patch* const> patches() const { return patch_list_; }
    [[nodiscard]] std::span<const audio::Score* const> scores() const { return score_list_; }

    /// A hash of the files.
    [[nodiscard]] std::uint32_t fingerprint() const { return fingerprint_; }

private:
    using Sets = std::map<std::string, audio::Scores, std::less<>>;

    /// Notes point into this.
    std::deque<audio::Patch> patches_;
    Sets sounds_;
    Sets tunes_;
    std::vector<const audio::Patch*> patch_list_;
    std::vector<const audio::Score*> score_list_;
    std::uint32_t fingerprint_ = 0;
};

/// Makes sure that a mod leaves nothing silent. The names that code asks for are those of the
/// built-in tunes, and of the built-in sounds that are no tune's instruments. Content asks for more
/// with keys called `sound` and `tune`. Throws a ContentError if one that code asks for is missing.
/// Returns one for each that content asks for in vain, and for each that the mod adds and nothing
/// asks for, as when one was renamed: a mod with those slips can still be played. The mod's
/// `unread` files do not count.
[[nodiscard]] std::vector<ContentError> check_sounds(const Assets& assets, const Assets& built_in,
                                                     const std::set<std::string>& unread);

} // namespace halfspace
