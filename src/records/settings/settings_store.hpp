// The settings as a file, settings.toml, which docs/develop/formats.md describes. Make one
// SettingsStore, read the settings with get(), and change them with set(), which also saves them.
#pragma once

#include "records/saved_file.hpp"
#include "records/settings/settings.hpp"

namespace halfspace {

/// The text of settings.toml. Each setting is always on the same line, and within its range.
[[nodiscard]] std::string to_text(const Settings& settings);

/// Reads settings.toml into `settings`, which outlasts the result.
[[nodiscard]] SavedFormat settings_format(Settings& settings);

/// Saves each change at once. Trouble with storage goes to `notify` and never throws: the settings
/// then hold until the program ends, and saving is tried again with the next change.
class SettingsStore {
public:
    /// Reads the settings, or takes `defaults`. `storage` outlasts the store.
    SettingsStore(Storage& storage, Notify notify, Settings defaults = {});

    /// The settings in force.
    [[nodiscard]] const Settings& get() const { return settings_; }

    /// Puts settings in force, and saves those that differ. The others stay as the file has them,
    /// so nothing that an editor or another copy of the program has changed there is undone.
    void set(const Settings& settings);

    /// Puts settings in force and saves nothing, as when they come from a save state.
    void adopt(const Settings& settings) { settings_ = saved_ = settings; }

private:
    void save();

    Storage* storage_;
    Notify notify_;
    Settings settings_;
    /// What was in force when the file was last read or written.
    Settings saved_;
};

} // namespace halfspace
