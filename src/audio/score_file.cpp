#include "audio/score_file.hpp"

#include "audio/voice.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <utility>

namespace halfspace::audio {
namespace {

constexpr float longest = 30;
constexpr float open_filter = 20'000;

int to_share(float value) {
    return round_to_int(value * unity);
}

/// A number from `low` to 1, as a share.
int read_share(const Toml& value, float fallback, float low = 0) {
    return to_share(value.number_or(fallback, low, 1));
}

/// Notes that start together stay in their order.
void sort_notes(Score& score) {
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(score.notes.size());
    for (const Note& note : score.notes) {
        order.emplace_back(note.start, order.size());
    }
    std::sort(order.begin(), order.end());
    // The new vector has no room to spare, which over all the tunes is a megabyte.
    const std::vector<Note> unsorted = std::exchange(score.notes, std::vector<Note>(order.size()));
    for (std::size_t place = 0; place < order.size(); ++place) {
        score.notes[place] = unsorted[order[place].second];
    }
}

int read_blocks(const Toml& seconds, float fallback, int fewest = 0) {
    return std::max(fewest,
                    round_to_int(seconds.number_or(fallback, 0, longest) * blocks_per_second));
}

int read_interval(const Toml& semitones, float fallback = 0) {
    return round_to_int(semitones.number_or(fallback, -96, 96) * semitone);
}

// One pole's share for a corner frequency: 1 - e^-w, from the start of the series of e^w.
int filter_share(float hertz) {
    const float angle = 2 * pi * hertz / sample_rate;
    return hertz >= open_filter ? unity : to_share(1 - 1 / (1 + angle + angle * angle / 2));
}

// One number, or [from, to].
Sweep read_sweep(const Toml& value, float fallback, float low, float high, int (*convert)(float)) {
    if (value.is_list()) {
        const Vec2 ends = value.vec2(low, high);
        return {convert(ends.x), convert(ends.y)};
    }
    const int steady = convert(value.number_or(fallback, low, high));
    return {steady, steady};
}

void read_pitch_effects(const Toml& layer, Patch& patch) {
    patch.bend = read_interval(layer["bend"]);
    patch.slide =
        round_to_int(layer["slide"].number_or(0, -2000, 2000) * semitone / blocks_per_second);
    patch.rev = read_interval(layer["rev"]);
    if (const Toml vibrato = layer["vibrato"]; vibrato.present()) {
        patch.vibrato_depth = round_to_int(vibrato["depth"].number(0, 48) * semitone);
        const float turns = vibrato["rate"].number_or(6, 0.01F, 200) / blocks_per_second;
        patch.vibrato_rate = static_cast<std::uint32_t>(round_to_int(turns * (1 << 24))) << 8;
        patch.vibrato_onset = read_blocks(vibrato["onset"], 0);
    }
    for (const Toml& interval : layer["arpeggio"].items(0, 32)) {
        patch.arpeggio.push_back(read_interval(interval));
    }
}

Patch read_patch(const Toml& layer) {
    Patch patch;
    patch.wave = layer["wave"].choice<Wave>({"pulse", "saw", "triangle", "noise", "fm"});
    patch.attack = read_blocks(layer["attack"], 0, shortest_attack);
    patch.decay = read_blocks(layer["decay"], 0.2F, shortest_release);
    patch.sustain = read_share(layer["sustain"], 0);
    patch.release = read_blocks(layer["release"], 0.03F, shortest_release);
    patch.sweep = layer["sweep"].present() ? read_blocks(layer["sweep"], 0, 1) : patch.decay;
    patch.arpeggio_step = read_blocks(layer["step"], 0.06F, 1);
    read_pitch_effects(layer, patch);
    if (patch.wave == Wave::pulse) {
        patch.duty = read_sweep(layer["duty"], 0.5F, 0.05F, 0.95F, to_share);
    }
    if (patch.wave == Wave::fm) {
        patch.ratio = to_share(layer["ratio"].number_or(1, 0.01F, 16));
        patch.depth = read_sweep(layer["depth"], 0, 0, 20,
                                 [](float radians) { return to_share(radians / (2 * pi)); });
    }
    patch.lowpass = read_sweep(layer["lowpass"], open_filter, 20, open_filter, filter_share);
    patch.highpass = filter_share(layer["highpass"].number_or(0, 20, 16'000));
    patch.echo = read_share(layer["echo"], 0);
    return patch;
}

void add_layer(Score& score, const Toml& layer, const Patch& patch) {
    const Toml notes = layer["notes"];
    const Toml length = layer["length"];
    const Phrase phrase = notes.present() ? read_phrase(notes, {}) : Phrase{{Mark{}}, 1};
    const bool is_melody = phrase.steps > 1;
    const int step = patch.arpeggio_step;
    if (std::int64_t{phrase.steps} * step > 60 * blocks_per_second) {
        notes.fail("a sound lasts at most a minute; make this a tune");
    }
    const Note common{.patch = &patch,
                      .start = read_blocks(layer["delay"], 0),
                      .length =
                          length.present() ? read_blocks(length, 0, 1) : patch.attack + patch.decay,
                      .pitch = read_interval(layer["transpose"]),
                      .volume = read_share(layer["volume"], 0.25F),
                      .pan = read_share(layer["pan"], 0, -1),
                      .stretches = !is_melody && !length.present() && patch.sustain > 0};
    for (const Mark& mark : phrase.marks) {
        Note note = common;
        note.start += mark.start * step;
        note.pitch += mark.key * semitone;
        note.volume = scale(note.volume, mark.volume);
        if (is_melody && !length.present() && patch.sustain > 0) {
            note.length = mark.steps * step;
        }
        score.notes.push_back(note);
    }
}

// Turns steps into blocks. Each time is worked out from the start, so rounding never adds up.
struct Tempo {
    int steps_per_minute = 0;

    [[nodiscard]] int time_of(int step) const {
        return static_cast<int>(std::int64_t{step} * 60 * blocks_per_second / steps_per_minute);
    }
};

void add_track(Score& score, const Toml& track, const Phrase& phrase, const Score* instrument,
               Tempo tempo) {
    const int volume = read_share(track["volume"], 1);
    const int pan = read_share(track["pan"], 0, -1);
    const int transpose = track["transpose"].integer_or(0, -48, 48);
    const auto layer = static_cast<std::uint8_t>(track["layer"].integer_or(1, 1, max_intensity));
    for (const Mark& mark : phrase.marks) {
        const Score* const sound = mark.sound != nullptr ? mark.sound : instrument;
        if (sound == nullptr) {
            track.fail("it has notes, so it needs a 'sound' to play them on");
        }
        if (score.notes.size() + sound->notes.size() > max_notes) {
            track.fail("a tune has at most " + std::to_string(max_notes) + " notes");
        }
        const int start = tempo.time_of(mark.start);
        const int length = tempo.time_of(mark.start + mark.steps) - start;
        for (Note note : sound->notes) {
            note.start += start;
            note.length = note.stretches ? length : note.length;
            note.pitch += (mark.key + transpose) * semitone - middle_c;
            note.volume = scale(scale(note.volume, volume), mark.volume);
            note.pan += pan;
            note.layer = layer;
            score.notes.push_back(note);
        }
    }
}

const Score* read_instrument(const Toml& name, const SoundBank& bank, std::string_view set) {
    if (!name.present()) {
        return nullptr;
    }
    const Score* const sound = bank.sound(set, name.name());
    if (sound == nullptr) {
        name.fail("there is no sound " + in_quotes(name.text()) +
                  suggestion(name.text(), bank.sound_names(set)));
    }
    return sound;
}

} // namespace

Score read_sound(const Toml& sound, std::deque<Patch>& patches, NoteCount& count) {
    Score score;
    for (const Toml& layer : sound.is_list() ? sound.items(1, max_layers) : std::vector{sound}) {
        add_layer(score, layer, patches.emplace_back(read_patch(layer)));
    }
    count.add(score.notes.size(), sound);
    sort_notes(score);
    return score;
}

Score read_tune(const Toml& tune, const SoundBank& bank, std::string_view set, NoteCount& count) {
    const int steps_per_beat = tune["steps"].integer_or(4, 1, 24);
    const Tempo tempo{tune["tempo"].integer(20, 400) * steps_per_beat};
    Vocabulary vocabulary{{}, &bank, set, tune["beats"].integer_or(4, 1, 16) * steps_per_beat};
    for (const Toml& phrase : tune["phrases"].entries()) {
        const std::string name = lower_case(phrase.key());
        if (!is_name(name) || (is_note(name) && name != phrase.key())) {
            phrase.fail("a phrase's name starts with a letter, has only letters, digits and '_', "
                        "and is not a note such as A1");
        }
        Phrase read = read_phrase(phrase, vocabulary);
        count.add(read.marks.size(), phrase);
        if (!vocabulary.phrases.emplace(name, std::move(read)).second) {
            phrase.fail("only letter case tells it from an earlier phrase");
        }
    }

    Score score;
    int steps = 0;
    for (const Toml& track : tune["tracks"].entries()) {
        const Phrase phrase = read_phrase(track["notes"], vocabulary);
        if (steps != 0 && phrase.steps != steps) {
            track.fail("it lasts " + vocabulary.in_bars(phrase.steps) +
                       ", but the first track lasts " + vocabulary.in_bars(steps));
        }
        steps = phrase.steps;
        add_track(score, track, phrase, read_instrument(track["sound"], bank, set), tempo);
    }
    if (steps == 0) {
        tune.fail("a tune needs at least one entry in 'tracks'");
    }
    const int volume = read_share(tune["volume"], 0.5F);
    for (Note& note : score.notes) {
        note.volume = scale(note.volume, volume);
    }
    if (tune["loop"].flag_or(true)) {
        const int intro = tune["intro"].integer_or(0, 0, (steps - 1) / vocabulary.bar);
        score.loop_start = tempo.time_of(intro * vocabulary.bar);
        score.loop_end = tempo.time_of(steps);
    }
    count.add(score.notes.size(), tune);
    sort_notes(score);
    return score;
}

} // namespace halfspace::audio
