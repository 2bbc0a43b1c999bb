// The settings as a file, settings.toml, which docs/develop/formats.md describes. Make one
// SettingsStore, read the settings with get(), and change them with set(), which also saves them.
#pragma once

#include "records/saved_file.hpp"
#include "records/settings/settings.hpp"

namespace halfspace {

/// The text of settings.toml. It has every setting, within its range.
[[nodiscard]] std::string to_text(const Settings& settings);

/// Reads settings.toml into `settings`, which outlasts the result.
[[nodiscard]] SavedFormat settings_format(Settings& settings);

/// Saves each change at once. Trouble with storage goes to `notify` and never throws: the settings
/// then hold until the program ends, and saving is tried again with the next change and
/// by flush().
class SettingsStore {
public:
    /// Reads the settings, or takes `defaults`. `storage` outlasts the store.
    SettingsStore(Storage& storage, Notify notify, Settings defaults = {});

    /// The settings in force.
    [[nodiscard]] const Settings& get() const { return settings_; }

    /// Puts settings in force, and saves those that differ by editing their values in the file. So
    /// its comments and layout stay, and so does what an editor or another copy has changed there.
    void set(const Settings& settings);

    /// Saves the changes that could not be saved before.
    void flush();

    /// Saves them, and reads the file again.
    void refresh();

    /// Puts settings in force and saves nothing, as when they come from a save state.
    void adopt(const Settings& settings) { settings_ = saved_ = settings; }

private:
    void save();

    Storage* storage_;
    Notify notify_;
    Settings defaults_;
    Settings settings_;
    /// What was in force when the file was last read or written.
    Settings saved_;
};

} // namespace halfspace
