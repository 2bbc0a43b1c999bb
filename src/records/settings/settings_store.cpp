#include "records/settings/settings_store.hpp"

#include "content/text/text.hpp"
#include "records/settings/settings_file.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

// `theirs`, with each line that differs between `before` and `ours` taken from ours.
std::string merge(const std::string& before, const std::string& ours, const std::string& theirs) {
    const std::vector<std::string_view> old_lines = split_lines(before);
    const std::vector<std::string_view> our_lines = split_lines(ours);
    const std::vector<std::string_view> their_lines = split_lines(theirs);
    std::string merged;
    for (std::size_t line = 0; line < our_lines.size(); ++line) {
        merged += our_lines[line] == old_lines.at(line) ? their_lines.at(line) : our_lines[line];
        merged += '\n';
    }
    return merged;
}

} // namespace

SettingsStore::SettingsStore(Storage& storage, Notify notify, Settings defaults)
    : storage_(&storage), notify_(without_repeats(std::move(notify))),
      settings_(std::move(defaults)) {
    try {
        load_saved_file(storage, settings_format(settings_), notify_);
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    saved_ = settings_;
}

void SettingsStore::set(const Settings& settings) {
    if (settings == settings_) {
        return;
    }
    settings_ = settings;
    try {
        storage_->exclusively([this] { save(); });
    } catch (const std::runtime_error& error) {
        notify_(std::string("settings are not saved: ") + error.what());
    }
}

void SettingsStore::save() {
    Settings in_file = saved_;
    load_saved_file(*storage_, settings_format(in_file), notify_);
    storage_->write("settings.toml", merge(to_text(saved_), to_text(settings_), to_text(in_file)));
    saved_ = settings_;
}

} // namespace halfspace
