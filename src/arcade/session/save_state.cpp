// Save states: the whole arcade as bytes, for a front end's save slots, rewind, run-ahead and
// netplay. App::save and App::load come here; docs/develop/formats.md gives the layout.
//
// Each object with state has one `serialize(Archive&)`, which both saves and loads it. A change to
// what one holds is a new format, and needs a function like upgrade_state_1 for the last.
#include "arcade/session/session.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace halfspace {
namespace {

// "\x89HSS", low byte first.
constexpr std::uint32_t state_signature = 0x53534889;
constexpr std::uint32_t state_version = 2;
constexpr std::size_t header_size = 16;
constexpr int max_pages = 32;
constexpr std::size_t max_page_text = 255;

// A front end's rewind stores the bytes that differ from one frame to the next. So the parts whose
// size varies are given this much room, and what follows them stays where it is.
constexpr std::size_t boards_room = std::size_t{32} << 10;
constexpr std::size_t settings_room = std::size_t{8} << 10;

#define HALFSPACE_PAGE_NAME(name) std::string_view(#name),
constexpr std::array page_names{HALFSPACE_PAGES(HALFSPACE_PAGE_NAME)};

struct Header {
    std::uint32_t signature = state_signature;
    std::uint32_t version = state_version;
    std::uint32_t length = 0;
    std::uint32_t checksum = 0;

    void serialize(Archive archive) {
        for (std::uint32_t* word : {&signature, &version, &length, &checksum}) {
            archive.bits(*word);
        }
    }

    [[nodiscard]] bool fits(std::span<const std::uint8_t> rest) const {
        if (signature != state_signature || version < 1 || version > state_version ||
            length > rest.size() || checksum != Archive::checksum(rest.first(length))) {
            return false;
        }
        const std::span<const std::uint8_t> tail = rest.subspan(length);
        return tail.empty() || (tail.front() == 0 &&
                                std::memcmp(tail.data(), tail.data() + 1, tail.size() - 1) == 0);
    }
};

// Pages and games go by their names, as both lists may grow.
void serialize_page_data(Archive& archive, const Session& session, PageData& data) {
    std::string kind(page_names[static_cast<std::size_t>(data.kind)]);
    std::string game(data.game != nullptr ? data.game->name : "");
    archive.text(kind);
    archive.text(game);
    const auto* const known = std::find(page_names.begin(), page_names.end(), kind);
    data.game = session.find_game(game);
    archive.require(known != page_names.end() && data.game != nullptr);
    data.kind = static_cast<PageKind>(known - page_names.begin());
    for (int& field : data.fields) {
        archive.number(field, 0, INT32_MAX);
    }
    archive.text(data.text);
    archive.require(data.text.size() <= max_page_text);
    archive.number(data.row, 0, INT32_MAX);
}

void save_pages(Archive& archive, const Session& session) {
    std::size_t count = session.pages.stack().size();
    archive.number(count, 1, max_pages);
    for (const std::shared_ptr<Page>& page : session.pages.stack()) {
        PageData data = page->data();
        serialize_page_data(archive, session, data);
        page->serialize_scene(archive);
    }
}

// The pages that are open already are used again, so that no game is loaded twice.
void load_pages(Archive& archive, Session& session) {
    Pages::Stack open = session.pages.stack();
    Pages::Stack loaded;
    std::size_t count = 0;
    archive.number(count, 1, max_pages);
    for (std::size_t depth = 0; depth < count; ++depth) {
        session.pages.replace(loaded);
        PageData data;
        serialize_page_data(archive, session, data);
        const Page* const twin = session.pages.find(data.kind);
        // Each scene holds a game and its replay, so a stack of them would take any memory.
        archive.require(twin == nullptr || !twin->has_scene());
        if (depth < open.size() && open[depth]->data().kind == data.kind &&
            open[depth]->data().game == data.game) {
            open[depth]->restore(data);
            loaded.push_back(open[depth]);
        } else {
            open.clear();
            loaded.push_back(session.make_page(data));
        }
        archive.require(loaded.front()->has_scene());
        loaded.back()->serialize_scene(archive);
    }
    session.pages.replace(std::move(loaded));
}

void serialize_machine(Archive& archive, Session& session, bool skip) {
    archive.section(skip, [&](Archive& part) { session.mixer.serialize(part); });
    archive.section(skip, [&](Archive& part) { session.serialize(part); }, settings_room);
}

// The pages come last, as a run's replay grows with every tick.
void serialize_body(Archive& archive, Session& session, StateUse use) {
    archive.section(
        false, [&](Archive& part) { session.serialize_boards(part, use); }, boards_room);
    if (!archive.loading()) {
        serialize_machine(archive, session, false);
        save_pages(archive, session);
        return;
    }
    // But they are loaded first, as a run that is made plays a sound and takes a seed.
    Archive machine = archive;
    serialize_machine(archive, session, true);
    load_pages(archive, session);
    serialize_machine(machine, session, false);
}

// Returns the bytes that it needs, which may be more than there is room for.
std::size_t save_body(Session& session, std::span<std::uint8_t> room, ReplayRoom replays,
                      StateUse use) {
    session.replay_room = replays;
    Archive archive = Archive::writing(room);
    serialize_body(archive, session, use);
    return archive.used();
}

bool load_body(Session& session, std::span<const std::uint8_t> body, StateUse use) {
    try {
        Archive archive = Archive::reading(body);
        serialize_body(archive, session, use);
        return archive.used() == body.size();
    } catch (const std::runtime_error&) {
        return false;
    }
}

} // namespace

bool write_state(Session& session, std::span<std::uint8_t> state, StateUse use) {
    const std::span<std::uint8_t> room = state.subspan(header_size);
    std::size_t length = save_body(session, room, ReplayRoom::whole, use);
    if (length > room.size()) {
        length = save_body(session, room, ReplayRoom::last_minutes, use);
    }
    length = length > room.size() ? 0 : length;
    std::memset(room.data() + length, 0, room.size() - length);
    Header{.length = static_cast<std::uint32_t>(length),
           .checksum = Archive::checksum(room.first(length))}
        .serialize(Archive::writing(state));
    return length > 0;
}

bool read_state(Session& session, std::span<const std::uint8_t> state, StateUse use,
                std::vector<std::uint8_t>& scratch) {
    if (state.size() < header_size) {
        return false;
    }
    Header header;
    header.serialize(Archive::reading(state));
    if (!header.fits(state.subspan(header_size))) {
        return false;
    }
    std::span<const std::uint8_t> body = state.subspan(header_size, header.length);
    std::string upgraded;
    try {
        if (header.version == 1) {
            upgraded = upgrade_state_1(as_chars(body));
            body = {reinterpret_cast<const std::uint8_t*>(upgraded.data()), upgraded.size()};
        }
    } catch (const DamagedBytes&) {
        return false;
    }

    // Some faults show only half way through, so the way back is saved first, however long it is.
    std::size_t length = 0;
    while ((length = save_body(session, scratch, ReplayRoom::whole, StateUse::unknown)) >
           scratch.size()) {
        scratch.resize(length * 5 / 4);
    }
    const Pages::Stack before = session.pages.stack();
    if (load_body(session, body, use)) {
        return true;
    }
    session.pages.replace(before);
    if (!load_body(session, std::span(scratch).first(length), StateUse::unknown)) {
        // A run from a forged state can stray to where neither its snapshot nor its replay leads.
        session.pages.replace({session.make_page({PageKind::title, &session.last_game()})});
    }
    return false;
}

} // namespace halfspace
