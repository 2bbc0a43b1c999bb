#include "fuzz/moments.hpp"

#include "flight/sim/world.hpp"
#include "fortress/sim/world.hpp"
#include "games/games.hpp"
#include "invaders/invaders.hpp"
#include "loop/sim/world.hpp"
#include "pipe/sim/world.hpp"

#include <bit>
#include <limits>
#include <map>
#include <set>

namespace halfspace::fuzz {
namespace {

// Follows detail::write, and notes where each number goes.
struct FieldLister {
    std::vector<Field> fields;
    // The tag comes first.
    std::size_t offset = 8;

    template <class T>
    void list(const T& value, const std::string& path, const std::string& kind) {
        if constexpr (std::is_scalar_v<T>) {
            add(sizeof value, std::is_same_v<T, float>, path, kind);
        } else if constexpr (detail::is_array<T>) {
            list_elements(value, path, kind);
        } else if constexpr (detail::is_variant<T>) {
            const std::size_t end = offset + detail::stored_size(value);
            add(1, false, path, kind);
            std::visit([&](const auto& held) { list(held, path, kind); }, value);
            offset = end;
        } else {
            int position = 0;
            for_each_field(value, [&](const auto& member) {
                const std::string step = "." + std::to_string(position++);
                list(member, path + step, kind + step);
            });
        }
    }

    template <class Array>
    void list_elements(const Array& array, const std::string& path, const std::string& kind) {
        std::set<std::size_t> seen;
        for (std::size_t index = 0; index < array.size(); ++index) {
            std::size_t sort = array.size() <= 6 ? index : std::size_t{index + 1 == array.size()};
            if constexpr (requires { array[index].kind.index(); }) {
                // The player is in the first slot, and may be of the same kind as its enemies.
                sort = index == 0 ? 99 : array[index].kind.index();
            }
            if (seen.insert(sort).second) {
                list(array[index], path + "[" + std::to_string(index) + "]",
                     kind + "[" + std::to_string(sort) + "]");
            } else {
                offset += detail::stored_size(array[index]);
            }
        }
    }

    void add(std::size_t size, bool is_float, const std::string& path, const std::string& kind) {
        fields.push_back({offset, size, is_float, path, kind});
        offset += size;
    }
};

// What WorldGame::save writes.
template <class World>
struct Saved {
    World world{};
    Effects effects{};
};

template <class World>
std::vector<Field> list_fields(std::span<const std::uint8_t> bytes) {
    Saved<World> snapshot;
    ByteReader in(as_chars(bytes.subspan(8)));
    detail::read(in, snapshot);
    FieldLister lister;
    lister.list(snapshot, "", "");
    expect(lister.offset + 8 == bytes.size(), "the fields fill the snapshot");
    return std::move(lister.fields);
}

void add_moments(std::vector<Moment>& all, const GameInfo& info) {
    const std::shared_ptr<Game> game = info.create({});
    const auto add = [&] {
        Moment& moment = all.emplace_back(Moment{&info, game, {}, {}});
        game->save(moment.snapshot);
        moment.fields = fields_of(info.name, moment.snapshot);
    };
    const int named = static_cast<int>(info.level_names({}).size());
    const int levels = named == 0 ? 4 : named;
    const int stages = std::max(static_cast<int>(info.stages.size()), 1);
    for (const Setup& setup : {Setup{}, Setup{2, levels / 2, Difficulty::easy, 2, {1, 1, 1}},
                               Setup{3, levels, Difficulty::hard, stages}}) {
        game->start(setup);
        Input input;
        for (int tick = 0; tick < 600 && !game->status().over; ++tick) {
            // Thinking takes most of the time. Both buttons at the end leave things in the air.
            input = tick % 3 == 0 ? game->autopilot() : input;
            game->tick(tick < 590 ? input : input.set(Button::fire).set(Button::action));
        }
        add();
    }
    for (int tick = 0; tick < 3000 && game->status().deaths == 0; ++tick) {
        game->tick(Input{}.set(Button::up).set(Button::left, tick % 200 < 100));
    }
    add();
}

} // namespace

const std::vector<Moment>& moments() {
    static const std::vector<Moment> all = [] {
        std::vector<Moment> made;
        for (const GameInfo& info : all_games()) {
            add_moments(made, info);
        }
        return made;
    }();
    return all;
}

std::vector<Field> fields_of(std::string_view game, std::span<const std::uint8_t> snapshot) {
    using Lister = std::vector<Field> (*)(std::span<const std::uint8_t>);
    static const std::map<std::string_view, Lister> listers{
        {"fortress", list_fields<fortress::World>},
        {"flight", list_fields<flight::World>},
        {"pipe", list_fields<pipe::World>},
        {"loop", list_fields<loop::World>},
        {"invaders", list_fields<invaders::World>}};
    if (const auto found = listers.find(game); found != listers.end()) {
        return found->second(snapshot);
    }
    // A game that is not listed here is taken four bytes at a time.
    std::vector<Field> fields;
    for (std::size_t offset = 8; offset + 12 <= snapshot.size(); offset += 4) {
        fields.push_back({offset, 4, false, std::to_string(offset), std::to_string(offset / 256)});
    }
    return fields;
}

std::vector<std::uint64_t> extremes(const Field& field, std::span<const std::uint8_t> snapshot) {
    const std::uint64_t now = ByteReader(as_chars(snapshot.subspan(field.offset))).get(field.size);
    const std::uint64_t sign = std::uint64_t{1} << (8 * field.size - 1);
    std::vector<std::uint64_t> values{0};
    if (field.is_float) {
        // Besides the largest: just inside the limits that a game is likely to set.
        for (const float size : {std::numeric_limits<float>::max(), 9.9e7F, 9.9e5F, 99.F}) {
            values.insert(values.end(), {std::bit_cast<std::uint32_t>(size),
                                         std::bit_cast<std::uint32_t>(-size)});
        }
        values.push_back(std::bit_cast<std::uint32_t>(1e-30F));
    } else {
        values.insert(values.end(), {now + 1, now - 1, sign - 1, sign, ~std::uint64_t{0}});
        if (field.size >= 4) {
            constexpr std::uint64_t modest_most = (1 << 27) - 1;
            values.insert(values.end(), {modest_most, 0 - modest_most, 999'999'999, 1000});
        }
    }
    std::erase(values, now);
    return values;
}

void poke(Bytes& bytes, std::size_t offset, std::size_t size, std::uint64_t bits) {
    for (std::size_t byte = 0; byte < size; ++byte) {
        bytes.at(offset + byte) = static_cast<std::uint8_t>(bits >> (8 * byte));
    }
}

void reseal(Bytes& bytes) {
    if (bytes.size() >= 8) {
        const std::size_t end = bytes.size() - 8;
        poke(bytes, end, 8, hash_text(as_chars(bytes).substr(0, end)));
    }
}

void exercise(Game& game, const GameInfo& info, int ticks, std::uint32_t style) {
    static DrawList list{Assets{}};
    Random random{style};
    Input input;
    const auto look = [&] {
        input = game.autopilot();
        // The rasterizer has a fuzzer of its own, so the list is enough.
        list.begin(320, 240);
        game.render(list, {.camera = style++ % info.cameras.size(), .ghost = game.player()});
        expect(!list.finish().empty(), "a game draws something");
        static_cast<void>(game.ambience());
        static_cast<void>(game.outcome().won);
    };
    look();
    for (int tick = 0; tick < ticks; ++tick) {
        input.buttons ^= static_cast<std::uint16_t>(1 << random.below(all_button_count));
        game.tick(input);
    }
    look();
}

bool try_snapshot(const Moment& moment, const Bytes& snapshot, int ticks, std::uint32_t style) {
    Game& game = *moment.game;
    if (!game.load(snapshot)) {
        return false;
    }
    exercise(game, *moment.info, ticks, style);
    return true;
}

} // namespace halfspace::fuzz
