// The object list, which most games keep their ships, shots and enemies in. An object is a Body and
// one of the game's own structs, in a fixed slot. Objects::tick() runs a tick in passes, calling
// the `behave` and `touch` functions that the game has written for each kind, and render() calls
// its `draw` functions. One of those with the wrong parameters is a compile error.
#pragma once

#include "world/body.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>
#include <variant>

namespace halfspace {

/// Up to `capacity` objects, each a Body and one of `Kinds`. It holds no pointers, so a copy is
/// complete, and objects never move, so references last until the end of the tick.
template <std::size_t capacity, class... Kinds>
struct Objects {
    static_assert(capacity <= std::numeric_limits<std::uint16_t>::max());

    /// Where a slot is in its life. A removed object keeps its slot until the tick ends.
    enum class Phase : std::uint8_t { free, born, acting, removed, count };

    /// One place in the list. Public so that snapshots can walk it: use the functions below.
    struct Slot {
        Phase phase = Phase::free;
        Body body{};
        std::variant<std::monostate, Kinds...> kind{};

        [[nodiscard]] bool alive() const { return phase == Phase::born || phase == Phase::acting; }
    };
    std::array<Slot, capacity> slots{};
    /// How many of the slots may be used. A full list changes a run, so a game's rules may say.
    std::uint16_t limit = capacity;

    /// Adds an object, which first acts in the next tick. Gives a null handle if the list is full
    /// or the body's parent is gone.
    template <class Kind>
    Handle add(const Kind& kind, Body body) {
        if (body.parent && !ride(body)) {
            return {};
        }
        for (std::size_t i = 0; i < std::min<std::size_t>(limit, capacity); ++i) {
            if (Slot& slot = slots[i]; slot.phase == Phase::free) {
                body.self = {static_cast<std::uint16_t>(i), slot.body.self.generation + 1};
                body.previous = body.position;
                slot = {Phase::born, body, kind};
                return body.self;
            }
        }
        return {};
    }

    /// Removes an object and all that rides on it. Harmless on one that is gone.
    void remove(Handle handle) {
        if (body(handle) == nullptr) {
            return;
        }
        slots[handle.slot].phase = Phase::removed;
        for (const Slot& slot : slots) {
            if (slot.body.parent == handle) {
                remove(slot.body.self);
            }
        }
    }

    /// Removes every object of one kind.
    template <class Kind>
    void remove_all() {
        each([&](const Kind&, const Body& its_body) { remove(its_body.self); });
    }

    /// An object's body, or null if it is gone.
    [[nodiscard]] const Body* body(Handle handle) const {
        const bool found = handle.slot < capacity && slots[handle.slot].alive() &&
                           slots[handle.slot].body.self == handle;
        return found ? &slots[handle.slot].body : nullptr;
    }
    [[nodiscard]] Body* body(Handle handle) {
        return const_cast<Body*>(std::as_const(*this).body(handle));
    }

    /// An object's own part, or null if it is gone or of another kind.
    template <class Kind>
    [[nodiscard]] const Kind* get(Handle handle) const {
        return body(handle) != nullptr ? std::get_if<Kind>(&slots[handle.slot].kind) : nullptr;
    }
    template <class Kind>
    [[nodiscard]] Kind* get(Handle handle) {
        return const_cast<Kind*>(std::as_const(*this).template get<Kind>(handle));
    }

    /// Calls `visit(kind, body)` for every object that it accepts, in slot order.
    template <class Visit>
    void each(Visit&& visit) const {
        for (const Slot& slot : slots) {
            if (slot.alive()) {
                std::visit(
                    [&](const auto& kind) {
                        if constexpr (requires { visit(kind, slot.body); }) {
                            visit(kind, slot.body);
                        }
                    },
                    slot.kind);
            }
        }
    }

    /// How many objects there are of one kind.
    template <class Kind>
    [[nodiscard]] int count() const {
        int total = 0;
        each([&](const Kind&, const Body&) { ++total; });
        return total;
    }

    /// One tick. `logic` may have, for any kinds A and B:
    ///   behave(A&, Body&)                     once a tick, before anything moves
    ///   touch(A&, Body&, B&, Body&, Vec3 at)  when the two meet, with A's centre at that moment
    /// Only pairs with a `touch` are tested. Each A meets things in the order of its path.
    template <class Logic>
    void tick(Logic& logic) {
        static_assert(!(misdeclared_behave<Logic, Kinds>() || ...),
                      "declare it as behave(Kind&, Body&)");
        static_assert(!(misdeclared_touches<Logic, Kinds>() || ...),
                      "declare it as touch(A&, Body&, B&, Body&, Vec3)");
        for (Slot& slot : slots) {
            slot.phase = slot.phase == Phase::born ? Phase::acting : slot.phase;
        }
        pass([&](Slot& slot) { behave(logic, slot); });
        pass([&](Slot& slot) { advance(slot.body); });
        pass([&](Slot& slot) { ride(slot.body); });
        pass([&](Slot& slot) {
            std::visit([&](auto& kind) { meet(logic, kind, slot); }, slot.kind);
        });
        pass([&](Slot& slot) { grow_older(slot.body); });
        for (Slot& slot : slots) {
            if (slot.phase == Phase::removed) {
                slot = {.body = {.self = slot.body.self}};
            }
        }
    }

    /// The render pass: calls `painter.draw(kind, body)` for every object that has one.
    template <class Painter>
    void render(Painter& painter) const {
        static_assert(!(misdeclared_draw<Painter, Kinds>() || ...),
                      "declare it as draw(const Kind&, const Body&)");
        each([&](const auto& kind, const Body& its_body) {
            if constexpr (requires { painter.draw(kind, its_body); }) {
                painter.draw(kind, its_body);
            }
        });
    }

private:
    template <class Logic, class A, class B>
    static constexpr bool can_touch =
        requires(Logic& logic, A& a, B& b, Body& any) { logic.touch(a, any, b, any, Vec3{}); };

    // A function that is nearly right would otherwise never be called, in silence.
    template <class Logic, class A>
    static constexpr bool misdeclared_behave() {
        return requires(Logic& logic, A& a) { logic.behave(a); } ||
               requires(Logic& logic, A& a, Body& any) { logic.behave(any, a); };
    }

    template <class Logic, class... Arguments>
    static constexpr bool has_touch =
        requires(Logic& logic, Arguments&... arguments) { logic.touch(arguments...); };

    // With its Vec3 or without.
    template <class Logic, class... Arguments>
    static constexpr bool has_touch_like =
        has_touch<Logic, Arguments...> || has_touch<Logic, Arguments..., Vec3>;

    template <class Logic, class A>
    static constexpr bool misdeclared_touches() {
        return ((has_touch<Logic, A, Body, Kinds, Body> || has_touch_like<Logic, A, Kinds> ||
                 has_touch_like<Logic, A, Body, Kinds> || has_touch_like<Logic, A, Kinds, Body> ||
                 has_touch_like<Logic, A, Kinds, Body, Body> ||
                 has_touch_like<Logic, Body, A, Body, Kinds>) ||
                ...);
    }

    template <class Painter, class A>
    static constexpr bool misdeclared_draw() {
        const bool right =
            requires(Painter& painter, const A& a, const Body& any) { painter.draw(a, any); };
        return !right && (requires(Painter& painter, A& a) { painter.draw(a); } ||
                          requires(Painter& painter, A& a, Body& any) { painter.draw(a, any); });
    }

    template <class Step>
    void pass(Step step) {
        for (Slot& slot : slots) {
            if (slot.phase == Phase::acting) {
                step(slot);
            }
        }
    }

    template <class Logic>
    static void behave(Logic& logic, Slot& slot) {
        std::visit(
            [&](auto& kind) {
                if constexpr (requires { logic.behave(kind, slot.body); }) {
                    logic.behave(kind, slot.body);
                }
            },
            slot.kind);
    }

    // Puts a body on its mount, if it has a parent. Walking up to the root makes the order of
    // slots irrelevant, and the limit ends a loop of parents.
    bool ride(Body& rider) const {
        const Body* link = &rider;
        Vec3 offset{};
        for (std::size_t depth = 0; depth < capacity && body(link->parent) != nullptr; ++depth) {
            const Body* parent = body(link->parent);
            offset += rotation(parent->attitude) * link->mount;
            link = parent;
        }
        if (link == &rider) {
            return false;
        }
        rider.position = link->position + offset;
        return true;
    }

    template <class Logic, class A>
    void meet(Logic& logic, A& a, Slot& slot) {
        if constexpr ((can_touch<Logic, A, Kinds> || ...)) {
            constexpr std::array wanted{false, can_touch<Logic, A, Kinds>...};
            const Sweep path = slot.body.sweep();
            std::array<bool, capacity> met{};
            while (slot.alive()) {
                std::size_t first = capacity;
                float earliest = 2;
                for (std::size_t i = 0; i < capacity; ++i) {
                    const Slot& other = slots[i];
                    if (other.phase == Phase::acting && wanted[other.kind.index()] && !met[i] &&
                        &other != &slot && may_touch(slot.body, other.body)) {
                        const float time = first_touch(path, other.body.sweep()).value_or(2.F);
                        first = time < earliest ? i : first;
                        earliest = time < earliest ? time : earliest;
                    }
                }
                if (first == capacity) {
                    return;
                }
                met[first] = true;
                std::visit(
                    [&]<class B>(B& b) {
                        if constexpr (can_touch<Logic, A, B>) {
                            logic.touch(a, slot.body, b, slots[first].body,
                                        mix(path.from, path.to, earliest));
                        }
                    },
                    slots[first].kind);
            }
        }
    }

    void grow_older(Body& aging) {
        aging.age += aging.age < std::numeric_limits<int>::max() ? 1 : 0;
        if (aging.lifetime > 0 && aging.age >= aging.lifetime) {
            remove(aging.self);
        }
    }
};

/// Lets one `behave`, `touch` or `draw` serve several kinds: `OneOf<Rock, Mine> auto& hazard`.
template <class Kind, class... Kinds>
concept OneOf = (std::is_same_v<std::remove_cv_t<Kind>, Kinds> || ...);

/// The cost of an object that least() must pass over.
inline constexpr float never = std::numeric_limits<float>::max();

/// The body of the object for which `cost(kind, body)` is least, such as the nearest, or null if
/// there is none. Only the kinds that `cost` accepts are tried, and the first of equals wins.
template <class List, class Cost>
[[nodiscard]] const Body* least(const List& objects, Cost cost) {
    const Body* best = nullptr;
    float lowest = never;
    objects.each([&](const auto& kind, const Body& body) {
        if constexpr (std::is_invocable_v<Cost, decltype(kind), const Body&>) {
            if (const float value = to_float(cost(kind, body)); value < lowest) {
                lowest = value;
                best = &body;
            }
        }
    });
    return best;
}

/// Whether `holds(kind, body)` is true of every object that it accepts.
template <class List, class Holds>
[[nodiscard]] bool all_of(const List& objects, Holds holds) {
    bool all = true;
    objects.each([&](const auto& kind, const Body& body) {
        if constexpr (std::is_invocable_v<Holds, decltype(kind), const Body&>) {
            all = all && holds(kind, body);
        }
    });
    return all;
}

} // namespace halfspace
