// Save states. docs/develop/formats.md gives the layout.
#include "arcade/app.hpp"
#include "arcade/pages/pages.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace halfspace {
namespace {

// "\x89HSS", low byte first.
constexpr std::uint32_t state_signature = 0x53534889;
constexpr std::uint32_t state_version = 1;
constexpr std::size_t state_header_size = 16;
constexpr int most_pages = 32;

struct StateHeader {
    std::uint32_t signature = state_signature;
    std::uint32_t version = state_version;
    std::uint32_t length = 0;
    std::uint32_t checksum = 0;

    void keep(Archive archive) {
        for (std::uint32_t* word : {&signature, &version, &length, &checksum}) {
            archive.bits(*word);
        }
    }
};

bool all_zero(std::span<const std::uint8_t> bytes) {
    return bytes.empty() || (bytes.front() == 0 &&
                             std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

// The body of a state, or nothing if the state is damaged or from a newer version.
std::span<const std::uint8_t> checked_body(std::span<const std::uint8_t> state) {
    if (state.size() < state_header_size) {
        return {};
    }
    StateHeader header;
    header.keep(Archive::reading(state));
    const std::span<const std::uint8_t> rest = state.subspan(state_header_size);
    const bool sound = header.signature == state_signature && header.version == state_version &&
                       header.length <= rest.size() &&
                       header.checksum == Archive::checksum(rest.first(header.length)) &&
                       all_zero(rest.subspan(header.length));
    return sound ? rest.first(header.length) : std::span<const std::uint8_t>();
}

// A game goes by its name, as the list of games may grow.
void keep_page_id(Archive& archive, PageId& id, std::span<const GameInfo> games) {
    archive.number(id.kind, PageKind::title, PageKind::capture);
    archive.number(id.variant, 0, UINT16_MAX);
    std::string name(id.game != nullptr ? id.game->name : "");
    archive.text(name);
    const auto game = std::find_if(games.begin(), games.end(),
                                   [&](const GameInfo& each) { return each.name == name; });
    id.game = game == games.end() ? nullptr : &*game;
    archive.require(id.game != nullptr || id.kind >= PageKind::options);
}

// Null if there is no such page, or it cannot lie over `below`.
std::unique_ptr<Page> remake_page(Cabinet& cabinet, const PageId& id, Page* below) {
    Run* const run = below != nullptr ? below->run() : nullptr;
    switch (id.kind) {
    case PageKind::title:
        return remake_title(cabinet, id);
    case PageKind::ready:
    case PageKind::help:
        return remake_ready(cabinet, id);
    case PageKind::play:
        return remake_play(cabinet, id);
    case PageKind::pause:
        return run != nullptr ? remake_pause(cabinet, *run) : nullptr;
    case PageKind::game_over:
        return run != nullptr ? remake_game_over(cabinet, *run) : nullptr;
    case PageKind::scores:
        return remake_scores(cabinet, id);
    case PageKind::replay:
    case PageKind::replay_menu:
        return remake_playback(cabinet, id, below);
    case PageKind::options:
        return remake_options(cabinet, id);
    case PageKind::bindings:
    case PageKind::capture:
        return remake_bindings(cabinet, id);
    }
    return nullptr;
}

// The pages that are open already are used again, so that no game is loaded twice.
void keep_pages(Archive& archive, Cabinet& cabinet) {
    Pages::Stack stack = cabinet.pages.stack();
    std::size_t count = stack.size();
    archive.number(count, 0, most_pages);
    for (std::size_t depth = 0; depth < count; ++depth) {
        PageId id = depth < stack.size() ? stack[depth]->id() : PageId{};
        keep_page_id(archive, id, cabinet.games);
        if (depth >= stack.size() || stack[depth]->id() != id) {
            stack.resize(depth);
            stack.push_back(remake_page(cabinet, id, depth > 0 ? stack.back().get() : nullptr));
            archive.require(stack.back() != nullptr && stack.front()->has_scene());
        }
        // Each scene holds a game and its replay, so a stack of them would take any memory.
        const auto same_scene = [&](const auto& page) {
            return page->has_scene() && page->id().kind == id.kind;
        };
        archive.require(std::none_of(stack.data(), &stack[depth], same_scene));
        stack[depth]->keep(archive);
    }
    stack.resize(count);
    cabinet.pages.replace(std::move(stack));
}

} // namespace

void App::keep(Archive& archive) {
    keep_pages(archive, cabinet_);
    // Last, as a page that is made may play a sound, take a seed or show a message.
    cabinet_.keep(archive);
}

std::size_t App::save_body(std::span<std::uint8_t> room) {
    for (const ReplayRoom replays : {ReplayRoom::whole, ReplayRoom::last_minute}) {
        cabinet_.replay_room = replays;
        Archive archive = Archive::writing(room);
        keep(archive);
        if (!archive.overflowed()) {
            return archive.used();
        }
    }
    return 0;
}

bool App::save(std::span<std::uint8_t> state) {
    if (state.size() < state_size) {
        return false;
    }
    const std::span<std::uint8_t> rest = state.subspan(state_header_size);
    const std::size_t length = save_body(rest.first(state_size - state_header_size));
    std::memset(rest.data() + length, 0, rest.size() - length);
    StateHeader{.length = static_cast<std::uint32_t>(length),
                .checksum = Archive::checksum(rest.first(length))}
        .keep(Archive::writing(state));
    return length > 0;
}

bool App::load(std::span<const std::uint8_t> state) {
    const std::span<const std::uint8_t> body = checked_body(state);
    if (body.empty()) {
        return false;
    }
    // Some faults show only half way through, so the way back is saved first, however long it is.
    cabinet_.replay_room = ReplayRoom::whole;
    for (bool fits = false; !fits;) {
        Archive archive = Archive::writing(undo_);
        keep(archive);
        fits = !archive.overflowed();
        undo_.resize(fits ? undo_.size() : archive.used() * 5 / 4);
    }
    undrawn_ = Motion::full;
    const Pages::Stack before = cabinet_.pages.stack();
    try {
        Archive archive = Archive::reading(body);
        keep(archive);
        archive.require(archive.used() == body.size() && !done());
    } catch (const std::runtime_error&) {
        cabinet_.pages.replace(before);
        undo_load();
        return false;
    }
    return true;
}

void App::undo_load() {
    try {
        Archive archive = Archive::reading(undo_);
        keep(archive);
    } catch (const std::runtime_error&) {
        // A run from a forged state can stray to where neither its snapshot nor its replay leads.
        cabinet_.pages.replace({});
        open_title(cabinet_, cabinet_.games.front());
    }
}

} // namespace halfspace
