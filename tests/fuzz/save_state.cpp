// Save states that have been tampered with, and given the checksums to hide it. A state is too long
// for a fuzzer to work on, so an input names a real one and lists changes to it.
#include "fuzz/booth.hpp"
#include "fuzz/state_parts.hpp"
#include "fuzz/tape.hpp"
#include "math/random.hpp"
#include "support/effort.hpp"

namespace halfspace::fuzz {
namespace {

struct Scenes {
    /// A whole state, for its header.
    Bytes model;
    std::vector<std::vector<Part>> all;
};

// Every game in play, and every kind of page.
Scenes tour() {
    Scenes scenes;
    Booth booth;
    const auto keep = [&] {
        booth.perceive();
        booth.save(scenes.model);
        scenes.all.push_back(split_state(scenes.model));
    };
    const auto visit = [&](std::initializer_list<std::string_view> rows) {
        for (const std::string_view row : rows) {
            booth.choose(row);
            keep();
        }
    };
    booth.hold("down", 20);
    keep();
    visit({"DAILY"});
    for (const GameInfo& info : spare_games()) {
        booth.app.play({&info});
        booth.hold("a", 130);
        keep();
    }
    // This game scores at once, and so asks for initials.
    booth.app.play({&spare_games()[2]});
    booth.hold("a", 70);
    booth.hold("start");
    visit({"HOW TO PLAY", "BACK", "END RUN", "YES"});
    booth.hold("b");
    visit({"WATCH REPLAY"});
    booth.hold("b");
    keep();
    visit({"STOP WATCHING", "HIGH SCORES"});
    booth.app.play({&spare_games().back()});
    booth.hold("start");
    visit({"OPTIONS", "CONTROLS", "PAD", ""});
    return scenes;
}

const Scenes& scenes() {
    static const Scenes made = tour();
    return made;
}

void change_field(Bytes& snapshot, const std::vector<Field>& fields, Tape& tape) {
    const Field& field = fields[tape.below(fields.size())];
    const std::vector<std::uint64_t> values = extremes(field, snapshot);
    const std::size_t choice = tape.below(2 * values.size());
    const auto any = static_cast<std::uint64_t>(static_cast<std::int32_t>(tape.take(4)));
    poke(snapshot, field.offset, field.size, choice < values.size() ? values[choice] : any);
}

void change_word(Bytes& words, Tape& tape) {
    // The middle of a long stretch is the echo's samples, which are all alike.
    const std::size_t count = words.size() / 4;
    const std::size_t along = tape.take(2) % std::min<std::size_t>(count, 2048);
    const std::size_t offset = 4 * (tape.flag() ? along : count - 1 - along);
    change_field(words, {{.offset = offset, .size = 4}}, tape);
}

void change_text(Bytes& text, Tape& tape) {
    const std::size_t at = tape.take(2) % (text.size() + 1);
    const auto place = text.begin() + static_cast<std::ptrdiff_t>(at);
    const auto cut = static_cast<std::ptrdiff_t>(std::min(tape.below(16), text.size() - at));
    const std::uint32_t count = tape.take();
    text.insert(text.erase(place, place + cut), count == 0xff ? 100'000 : count % 3,
                static_cast<std::uint8_t>(tape.take()));
}

void change_part(std::vector<Part>& parts, Tape& tape) {
    const std::size_t index = tape.below(parts.size());
    Part& part = parts[index];
    if (tape.below(16) == 15) {
        // Pages over pages that they were never meant for.
        const std::vector<Part>& other = scenes().all[tape.below(scenes().all.size())];
        parts.resize(index);
        parts.insert(parts.end(),
                     other.begin() + static_cast<std::ptrdiff_t>(tape.below(other.size())),
                     other.end());
    } else if (part.kind == Part::Kind::words) {
        change_word(part.bytes, tape);
    } else if (part.kind == Part::Kind::text) {
        change_text(part.bytes, tape);
    } else if (part.kind == Part::Kind::snapshot) {
        change_field(part.bytes, *part.fields, tape);
        reseal(part.bytes);
    }
}

// A game's snapshot alone, which is much quicker.
bool try_world(Tape& tape) {
    const Moment& moment = moments()[tape.below(moments().size())];
    const int ticks = static_cast<int>(tape.take());
    const std::uint32_t style = tape.take();
    Bytes snapshot = moment.snapshot;
    for (int changes = 0; changes < 16 && !tape.rest().empty(); ++changes) {
        change_field(snapshot, moment.fields, tape);
    }
    reseal(snapshot);
    return try_snapshot(moment, snapshot, ticks, style);
}

bool try_arcade(Tape& tape) {
    static std::unique_ptr<Booth> booth;
    static Bytes before;
    static Bytes after;
    // An arcade is slow to make, and a state replaces all of it but what it has written.
    if (!booth || booth->disk.files.size() > 1) {
        booth = std::make_unique<Booth>();
    }
    const auto& [model, all] = scenes();
    const Bytes earlier = join_state(all[tape.below(all.size())], model);
    expect(booth->app.load(earlier), "a real state is loaded");
    booth->save(before);

    std::vector<Part> parts = all[tape.below(all.size())];
    std::uint32_t presses = tape.take(3);
    const bool ends = tape.below(16) == 15;
    for (int changes = 0; changes < 8 && !tape.rest().empty(); ++changes) {
        change_part(parts, tape);
    }
    if (!booth->app.load(join_state(parts, model))) {
        booth->save(after);
        expect(text_of(after) == text_of(before), "a refused state changes nothing");
        return false;
    }
    expect(!booth->app.done(), "a state has something to show");
    booth->perceive();
    constexpr std::array buttons{"up", "down", "left", "right", "a", "b", "x", "start"};
    for (; presses != 0; presses /= std::uint32_t{buttons.size()}) {
        booth->hold(buttons[presses % buttons.size()]);
    }
    booth->perceive();
    expect(!booth->app.load(join_state(std::span(parts).first(1), model)),
           "a state that is cut short is refused");
    if (ends) {
        booth->app.close();
    }
    // A file that cannot be read again is set aside under another name.
    const ScoreBook book(booth->disk, [](const std::string&) {});
    for (const auto& [name, bytes] : booth->disk.files) {
        expect(name == "scores.toml" || name == "settings.toml" || name == "folder-id.txt" ||
                   name.ends_with(".hsr"),
               "what the arcade writes can be read");
    }
    return true;
}

} // namespace

Start start() {
    Start from{.rounds = test::effort(1000, 150)};
    const auto byte = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
    // Each ends with a change that is harmless, for the fuzzer to make something of.
    for (std::size_t moment = 0; moment < moments().size(); ++moment) {
        from.seeds.push_back({0, byte(moment), 20, 0, 0, 0, 0, 0, 0, 0, 0});
    }
    for (std::size_t scene = 0; scene < scenes().all.size(); ++scene) {
        from.seeds.push_back(
            {1, byte(scene), byte(scene), 4, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    }
    // libFuzzer keeps near the length of the longest seed, so this one has room for many changes.
    from.seeds.emplace_back(64);
    return from;
}

bool run(std::span<const std::uint8_t> input) {
    Tape tape(input);
    return tape.flag() ? try_arcade(tape) : try_world(tape);
}

} // namespace halfspace::fuzz
