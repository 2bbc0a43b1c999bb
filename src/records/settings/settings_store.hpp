// The settings, kept in storage.
#pragma once

#include "records/settings/settings.hpp"
#include "records/storage.hpp"

namespace halfspace {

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
