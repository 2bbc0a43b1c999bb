#include "audio/sound_bank.hpp"

#include "audio/score_file.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "math/float_mode.hpp"
#include "world/archive.hpp"

namespace halfspace {
namespace {

constexpr std::string_view folder = "audio/";
// All the files are held, parsed, at one time.
constexpr std::size_t max_audio_bytes = std::size_t{4} << 20;
constexpr int max_scores = 4096;

std::string set_of(const Toml& file) {
    const std::string path = file.file().substr(folder.size());
    return path.substr(0, path.find_first_of("/."));
}

void add(audio::Scores& scores, const Toml& entry, audio::Score score, int& count) {
    if (!scores.emplace(lower_case(entry.key()), std::move(score)).second) {
        entry.fail("another file of this set has that name too");
    }
    if (++count > max_scores) {
        entry.fail("there are at most " + std::to_string(max_scores) + " sounds and tunes in all");
    }
}

template <class Sets>
const audio::Score* find(const Sets& sets, std::string_view set, std::string_view name) {
    for (const std::string_view place : {set, SoundBank::shared_set}) {
        if (const auto scores = sets.find(place); scores != sets.end()) {
            if (const auto score = scores->second.find(name); score != scores->second.end()) {
                return &score->second;
            }
        }
    }
    return nullptr;
}

// A sound or a tune, where it is defined or asked for.
struct Mention {
    bool tune = false;
    std::string set;
    std::string name;
    Toml place;

    [[nodiscard]] const audio::Score* in(const SoundBank& bank) const {
        return tune ? bank.tune(set, name) : bank.sound(set, name);
    }

    [[nodiscard]] std::string described() const {
        return (tune ? "tune " : "sound ") + in_quotes(name);
    }
};

// All that is defined, but for the sounds that tunes are played on.
std::vector<Mention> all_but_instruments(const Assets& assets, const SoundBank& bank) {
    std::vector<Mention> defined;
    std::set<const audio::Patch*> instruments;
    for (const std::string& path : assets.paths(folder)) {
        if (!path.ends_with(".toml")) {
            continue;
        }
        const Toml file = Toml::open(assets, path);
        for (const bool tune : {false, true}) {
            for (const Toml& entry : file[tune ? "tunes" : "sounds"].entries()) {
                defined.push_back({tune, set_of(file), lower_case(entry.key()), entry});
                if (tune) {
                    for (const audio::Note& note : defined.back().in(bank)->notes) {
                        instruments.insert(note.patch);
                    }
                }
            }
        }
    }
    std::erase_if(defined, [&](const Mention& each) {
        const std::vector<audio::Note>& notes = each.in(bank)->notes;
        return !each.tune && !notes.empty() && instruments.contains(notes.front().patch);
    });
    return defined;
}

void find_requests(const Toml& value, const std::string& set, std::vector<Mention>& requests) {
    if (value.is_table() || value.is_list()) {
        for (const Toml& each : value.is_table() ? value.entries() : value.items()) {
            find_requests(each, set, requests);
        }
    } else if (const std::string key = lower_case(value.key());
               (key == "sound" || key == "tune") && value.is_text() && !value.name().empty()) {
        requests.push_back({key == "tune", set, value.name(), value});
    }
}

// The names that a slip in `mention` could be for.
std::vector<std::string> names_like(const Mention& mention, const std::vector<Mention>& all) {
    std::vector<std::string> names;
    for (const Mention& each : all) {
        if (each.tune == mention.tune && each.set == mention.set) {
            names.push_back(each.name);
        }
    }
    return names;
}

} // namespace

SoundBank::SoundBank(const Assets& assets) {
    const StandardFloatMode mode;
    std::vector<Toml> files;
    std::size_t size = 0;
    int score_count = 0;
    audio::NoteCount notes;
    for (const std::string& path : assets.paths(folder)) {
        if (path.ends_with(".toml")) {
            const std::string text = assets.text(path);
            size += text.size();
            if (size > max_audio_bytes) {
                throw ContentError(path, 0,
                                   "with this file, those of sounds and tunes are " +
                                       over_the_limit(max_audio_bytes, "bytes in all"));
            }
            const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
            fingerprint_ = Archive::mix_word(fingerprint_, Archive::checksum({bytes, text.size()}));
            files.push_back(Toml::open(assets, path));
        }
    }
    // All sounds first, because a tune may use those of another file.
    for (const Toml& file : files) {
        for (const Toml& entry : file["sounds"].entries()) {
            add(sounds_[set_of(file)], entry, audio::read_sound(entry, patches_, notes),
                score_count);
        }
    }
    for (const Toml& file : files) {
        const std::string set = set_of(file);
        for (const Toml& entry : file["tunes"].entries()) {
            add(tunes_[set], entry, audio::read_tune(entry, *this, set, notes), score_count);
        }
        file.reject_unknown_keys();
    }
    patch_list_ = list_of(patches_, [](const audio::Patch& patch) { return &patch; });
    for (const Sets* sets : {&sounds_, &tunes_}) {
        for (const auto& [set, scores] : *sets) {
            for (const auto& [name, score] : scores) {
                score_list_.push_back(&score);
            }
        }
    }
}

const audio::Score* SoundBank::sound(std::string_view set, std::string_view name) const {
    return find(sounds_, set, name);
}

const audio::Score* SoundBank::tune(std::string_view set, std::string_view name) const {
    return find(tunes_, set, name);
}

std::vector<std::string> SoundBank::sound_names(std::string_view set) const {
    std::vector<std::string> names;
    const auto gather = [&](std::string_view place) {
        if (const auto scores = sounds_.find(place); scores != sounds_.end()) {
            for (const auto& [name, score] : scores->second) {
                if (sound(set, name) == &score) {
                    names.push_back(name);
                }
            }
        }
    };
    gather(set);
    if (set != shared_set) {
        gather(shared_set);
    }
    return names;
}

std::vector<ContentError> check_sounds(const Assets& assets, const Assets& built_in,
                                       const std::set<std::string>& unread) {
    const SoundBank bank(assets);
    const std::vector<Mention> defined = all_but_instruments(assets, bank);
    const SoundBank built_in_bank(built_in);
    std::vector<Mention> requests = all_but_instruments(built_in, built_in_bank);
    for (const Mention& request : requests) {
        if (request.in(bank) == nullptr) {
            throw ContentError(request.place.file(), 0,
                               "the " + request.described() + " is missing, and would be silent");
        }
    }
    for (const std::string& path : assets.modded()) {
        if (path.ends_with(".toml") && !path.starts_with(folder) && !unread.contains(path)) {
            find_requests(Toml::open(assets, path), path.substr(0, path.find('/')), requests);
        }
    }
    // More would only bury the first.
    constexpr std::size_t max_told = 20;
    std::vector<ContentError> slips;
    std::set<const audio::Score*> played;
    for (const Mention& request : requests) {
        if (request.in(bank) == nullptr && slips.size() < max_told) {
            slips.emplace_back(request.place.file(), request.place.line(),
                               "there is no " + request.described() +
                                   suggestion(request.name, names_like(request, defined)));
        }
        played.insert(request.in(bank));
    }
    for (const Mention& each : defined) {
        if (!played.contains(each.in(bank)) && each.in(built_in_bank) == nullptr &&
            !unread.contains(each.place.file()) && slips.size() < max_told) {
            slips.emplace_back(each.place.file(), each.place.line(),
                               "nothing plays the " + each.described() +
                                   suggestion(each.name, names_like(each, requests)));
        }
    }
    return slips;
}

} // namespace halfspace
