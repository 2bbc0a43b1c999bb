// The mods that the player has installed, and which of them are on. They are the folders and zip
// files in the data folder's "mods", and mods.toml lists those that are on, each over the last.
// Every change is loaded in full before it is made, so the content in force always loads.
#pragma once

#include "arcade/mods/mod.hpp"
#include "records/replay/replay.hpp"
#include "records/storage.hpp"

namespace halfspace {

/// The most that may be installed, and the most that may be on.
inline constexpr std::size_t max_installed_mods = 256;
inline constexpr std::size_t max_mods_on = 16;

/// A mod in the data folder.
struct InstalledMod {
    /// Of its folder or its zip file.
    std::string file;
    ModInfo info{};
    /// Why it cannot be read, or empty.
    std::string fault{};
};

class ModLibrary {
public:
    /// `games` and `storage` outlast it. `base` is what the mods lie over.
    ModLibrary(std::span<const GameInfo> games, Assets base, Storage& storage, ModFolder folder,
               Notify notify);

    /// Whether the host has a place for mods.
    [[nodiscard]] bool offered() const { return static_cast<bool>(folder_.list); }

    /// Reads mods.toml, and gives the content with those mods on. One that no longer loads is left
    /// off, with a message.
    [[nodiscard]] Assets start();

    /// Looks in the data folder. They are in the order of their names.
    [[nodiscard]] std::vector<InstalledMod> list() const;

    /// The files of those that are on, from the bottom up.
    [[nodiscard]] const std::vector<std::string>& on() const { return on_; }

    /// Whether the content in force is a replay's.
    [[nodiscard]] bool borrowed() const { return borrowed_; }

    /// Turns one on, over the others, or off, and gives the content. This and those below throw a
    /// std::runtime_error, and change nothing, if they cannot.
    [[nodiscard]] Assets turn(const std::string& file, bool on);

    /// Gives the content of those that are on, after borrow().
    [[nodiscard]] Assets restore();

    /// Gives the content of the mod that a replay carries, alone.
    [[nodiscard]] Assets borrow(const GameInfo& game, const Replay& replay);

    /// Checks a mod and stores it as a zip file, in place of any of the same name and author.
    InstalledMod install(const ModSource& source);

    /// Deletes a zip file that is off.
    void remove(const std::string& file);

private:
    [[nodiscard]] ModSource open(const std::string& file) const;
    [[nodiscard]] Assets load(const std::vector<std::string>& files) const;
    [[nodiscard]] std::vector<std::string> read_choice();
    void save_choice();

    std::span<const GameInfo> games_;
    Assets base_;
    Storage& storage_;
    ModFolder folder_;
    Notify notify_;
    std::vector<std::string> on_;
    bool borrowed_ = false;
};

/// A stranger's text as the font can show it: ASCII, without accents.
[[nodiscard]] std::string for_the_font(std::string_view text);

/// What to call a mod on the screen.
[[nodiscard]] std::string title_of(const InstalledMod& mod);

} // namespace halfspace
