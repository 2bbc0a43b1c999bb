// The arcade's screens, and the stack that they lie in.
#pragma once

#include "content/text/label.hpp"
#include "draw/draw_list.hpp"
#include "records/replay/replay.hpp"
#include "world/archive.hpp"

#include <memory>
#include <vector>

namespace halfspace {

class Cabinet;
class Run;
struct GameInfo;

/// The kinds of page. Save states hold these numbers. Those before `options` belong to a game.
enum class PageKind : std::uint8_t {
    title,
    ready,
    help,
    play,
    pause,
    game_over,
    scores,
    replay,
    replay_menu,
    options,
    bindings,
    capture
};

/// Enough to make a page again, for a save state.
struct PageId {
    PageKind kind = PageKind::title;
    const GameInfo* game = nullptr;
    /// Tells pages of one kind apart.
    int variant = 0;
    bool operator==(const PageId&) const = default;
};

/// One screen. Only the top page is ticked and drawn, over the nearest scene at or below it.
class Page {
public:
    Page(Cabinet& cabinet, const PageId& id) : cabinet_(cabinet), id_(id) {}
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    virtual ~Page() = default;

    /// Acts on the control panel.
    virtual void tick() = 0;

    /// Adds its text and menus.
    virtual void draw(DrawList& list) const = 0;

    /// Where the player is, such as "options: sound", for a window's title.
    [[nodiscard]] virtual Label place() const = 0;

    /// The player has gone, or has lost the controls.
    virtual void interrupt() {}

    /// Whether it wants every key for itself, shortcuts included.
    [[nodiscard]] virtual bool takes_all_keys() const { return false; }

    /// Whether a run's score and gauges show under it.
    [[nodiscard]] virtual bool shows_hud() const { return false; }

    /// Whether it has a 3D scene. Only then are the next two called.
    [[nodiscard]] virtual bool has_scene() const { return false; }

    /// Lets a tick pass while another page is on top.
    virtual void tick_covered() {}

    /// Adds the scene.
    virtual void draw_scene(DrawList& /*list*/) const {}

    /// The page is being taken away, perhaps because the program ends: it saves what it must.
    virtual void leave() {}

    /// Another page's scene has taken the place of its own.
    virtual void hide() {}

    /// The cabinet has new content.
    virtual void reload() {}

    /// What it was made from.
    [[nodiscard]] const PageId& id() const { return id_; }

    /// Saves or loads all else that decides what it shows and does.
    virtual void keep(Archive& archive) = 0;

    /// The replay that it shows or offers, or else that of the page below it.
    [[nodiscard]] virtual std::optional<Replay> replay() const { return std::nullopt; }

    /// The run that it plays, if it does.
    [[nodiscard]] virtual Run* run() { return nullptr; }

protected:
    Cabinet& cabinet_;

private:
    PageId id_;
};

/// The open pages. One that is closed lasts until sweep(), so a page may close itself.
class Pages {
public:
    /// From the bottom up. They are shared so that a load that fails can put them back.
    using Stack = std::vector<std::shared_ptr<Page>>;

    /// Puts a page on top.
    void open(std::unique_ptr<Page> page) {
        if (page->has_scene() && !empty()) {
            scene().hide();
        }
        stack_.push_back(std::move(page));
    }

    /// The open pages.
    [[nodiscard]] const Stack& stack() const { return stack_; }

    /// Puts others in their place. None is told that it is left.
    void replace(Stack stack) { stack_ = std::move(stack); }

    /// Takes the top page away.
    void close() {
        stack_.back()->leave();
        closed_.push_back(std::move(stack_.back()));
        stack_.pop_back();
    }

    /// Takes them all away, which ends the arcade.
    void close_all() {
        while (!empty()) {
            close();
        }
    }

    /// Frees the closed pages, and returns whether there were any.
    bool sweep() {
        const bool any = !closed_.empty();
        closed_.clear();
        return any;
    }

    /// Whether none is open. The functions below need one.
    [[nodiscard]] bool empty() const { return stack_.empty(); }

    /// The page that the player sees.
    [[nodiscard]] Page& top() const { return *stack_.back(); }

    /// The page whose scene shows. The bottom one must have a scene.
    [[nodiscard]] Page& scene() const {
        auto page = stack_.rbegin();
        while (!(*page)->has_scene()) {
            ++page;
        }
        return **page;
    }

private:
    Stack stack_;
    Stack closed_;
};

} // namespace halfspace
