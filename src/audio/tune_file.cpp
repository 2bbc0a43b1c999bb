#include "audio/notation.hpp"
#include "audio/score_file.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace::audio {
namespace {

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
    for (const Mark& mark : phrase.marks) {
        const Score* const sound = mark.sound != nullptr ? mark.sound : instrument;
        if (sound == nullptr) {
            track.fail("it has notes, so it needs a 'sound' to play them on");
        }
        if (score.notes.size() + sound->notes.size() > most_notes) {
            track.fail("a tune has at most " + std::to_string(most_notes) + " notes");
        }
        const int start = tempo.time_of(mark.start);
        const int length = tempo.time_of(mark.start + mark.steps) - start;
        for (Note note : sound->notes) {
            note.start += start;
            note.length = note.stretches ? length : note.length;
            note.pitch += (mark.key + transpose) * semitone - middle_c;
            note.volume = scale(scale(note.volume, volume), mark.volume);
            note.pan += pan;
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
