// The text that sounds and tunes are written in.
#include "listen.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

#include <fstream>
#include <sstream>

using namespace halfspace;
using namespace halfspace::test;

namespace {

const char* const header = R"(sounds.tone = { wave = 'fm', volume = 1, sustain = 1 }
[tunes.it]
tempo = 150
volume = 1
phrases.riff = 'C4 E4:2'
)";

std::string track(const std::string& notes) {
    return header + ("tracks.a = { sound = 'tone', notes = '''" + notes + "''' }\n");
}

// Each note as KEY@STEP:STEPS, with a ? if it is soft.
std::string notes_of(const std::string& text) {
    constexpr int step = audio::blocks_per_second / 10;
    const SoundBank bank(with_set(track(text)));
    std::ostringstream out;
    for (const audio::Note& note : bank.tune("test", "it")->notes) {
        out << note.pitch / audio::semitone << (note.volume < audio::unity ? "?@" : "@")
            << note.start / step << ':' << note.length / step << ' ';
    }
    return out.str();
}

} // namespace

TEST_CASE("a phrase may be named like a note, in small letters") {
    const SoundBank bank(with_set(track("a4 A4") + "phrases.a4 = 'C4'"));
    const auto& notes = bank.tune("test", "it")->notes;
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].pitch == 60 * audio::semitone);
    CHECK(notes[1].pitch == 69 * audio::semitone);
}

TEST_CASE("notation means what the manual says") {
    CHECK(notes_of("C4 F#3:2 . Bb5? Cb4") == "60@0:1 54@1:2 82?@4:1 59@5:1 ");
    CHECK(notes_of("C4+G4:2 - -:13 |\n\tD4*2") == "60@0:16 67@0:16 62@16:1 62@17:1 ");
    CHECK(notes_of("C4 . - D4") == "60@0:1 62@3:1 ");
    CHECK(notes_of("riff riff-2?:2*2") == "60@0:1 64@1:2 58?@3:2 62?@5:4 58?@9:2 62?@11:4 ");
    CHECK(notes_of("c4 f#3:2 . BB5? cb4") == notes_of("C4 F#3:2 . Bb5? Cb4"));
    CHECK(notes_of("RIFF\tTone+7 .*3 b4") == "60@0:1 64@1:2 67@3:1 71@7:1 ");
    CHECK(notes_of("tone+7:3") == "67@0:3 ");
}

TEST_CASE("a fault names its file, line and cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {track("\nC4:16 |\nC4:15 |\n"), ":8: '|': this bar line comes after 1 bar and 15 steps"},
        {track("C4\nH4"), ":7: 'H4': expected a note"},
        {track("C#"), "expected a number from 0 to 8"},
        {track("rif"), "did you mean 'riff'?"},
        {track("C"), "expected a note such as C4"},
        {track("C4+"), "expected a note"},
        {track("C4:0"), "expected a number from 1 to 1000"},
        {track("C4*99999999999"), "expected a number from 1 to 1000"},
        {track("C4*2:3"), "':3' is out of place"},
        {track("- C4"), "no note before it"},
        {track(" "), "it has no notes"},
        {track("riff:1000*1000"), "more than 100000 notes or steps"},
        {track("C4:32") + "tracks.b.notes = 'kick:16'",
         ":7: tunes.it.tracks.b: it lasts 1 bar, but the first track lasts 2 bars"},
        {track("C4") + "tracks.b.notes = 'C4'", "needs a 'sound'"},
        {track("C4") + "tracks.b = { sound = 'tonne', notes = 'C4' }", "did you mean 'tone'?"},
        {track("C4") + "phrases.self = 'self'", ":7: 'self': no sound or earlier phrase"},
        {track("C4") + "phrases.A1 = 'C4'", "is not a note such as A1"},
        {track("C4:16") + "intro = 1", ":7: tunes.it.intro"},
        {header, "at least one entry in 'tracks'"},
        {"\nsounds.a = { wave = 'fm', volumne = 1 }", ":2: unknown key 'volumne'"},
        {"sounds.a = { wave = 'noise', duty = 0.3 }", "unknown key 'duty'"},
        {"sounds.a = { wave = 'pulse', volume = 2 }", ":1: sounds.a.volume"},
    }));
    const Assets assets = with_set(text);
    const std::string fault = fault_of([&] { return Mixer(assets); });
    CAPTURE(fault, message);
    CHECK(fault.starts_with("audio/test.toml:"));
    CHECK(fault.find(message) != std::string::npos);
}

TEST_CASE("a game's names are its own, over the shared ones") {
    Assets assets = with_set("sounds.move = { wave = 'fm' }");
    assets.set("audio/test/more.toml", "sounds.extra = { wave = 'fm' }");
    const SoundBank bank(assets);
    CHECK(bank.sound("test", "move") != bank.sound("other", "move"));
    CHECK(bank.sound("test", "back") == bank.sound("other", "back"));
    CHECK(bank.sound("test", "back") != nullptr);
    CHECK(bank.sound("test", "extra") != nullptr);
    CHECK(bank.sound("other", "extra") == nullptr);

    assets.set("audio/test/twice.toml", "sounds.extra = { wave = 'fm' }");
    CHECK(fault_of([&] { return Mixer(assets); }).starts_with("audio/test/twice.toml:1:"));
}

TEST_CASE("the manual's example plays") {
    std::ostringstream manual;
    manual << std::ifstream(HALFSPACE_SOUND_MANUAL).rdbuf();
    const std::string text = manual.str();
    const std::size_t start = text.find('\n', text.find("```toml"));
    Mixer mixer(with_set(text.substr(start, text.find("```", start) - start)));
    mixer.follow("test", Tick{.lasting = {.tune = "march"}});
    CHECK(rms(Recording{}.add(mixer, 1).left()) > 0.02);
}
