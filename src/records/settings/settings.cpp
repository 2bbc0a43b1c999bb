#include "records/settings/settings.hpp"

#include "math/lists.hpp"

#include <algorithm>

namespace halfspace {
namespace {

using NameList = std::initializer_list<const char*>;

std::vector<std::string> numbered(const std::string& word, int count) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(count));
    for (int code = 0; code < count; ++code) {
        names.push_back(word + " " + std::to_string(code));
    }
    return names;
}

// Gives codes from `first` on the names in a list with commas.
void name_from(std::vector<std::string>& names, std::size_t first, std::string_view list) {
    while (!list.empty()) {
        const std::string_view name = list.substr(0, list.find(','));
        names.at(first++) = name;
        list.remove_prefix(std::min(name.size() + 1, list.size()));
    }
}

std::vector<std::string> make_key_names() {
    std::vector<std::string> names = numbered("key", 512);
    name_from(names, 4,
              "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z,1,2,3,4,5,6,7,8,9,0,"
              "enter,escape,backspace,tab,space,minus,equals,left bracket,right bracket,"
              "backslash,iso hash,semicolon,apostrophe,grave,comma,period,slash,caps lock,"
              "f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,f11,f12,print screen,scroll lock,pause,"
              "insert,home,page up,delete,end,page down,right,left,down,up,num lock,"
              "keypad divide,keypad multiply,keypad minus,keypad plus,keypad enter,"
              "keypad 1,keypad 2,keypad 3,keypad 4,keypad 5,keypad 6,keypad 7,keypad 8,keypad 9,"
              "keypad 0,keypad period,iso backslash,menu");
    name_from(names, 224,
              "left ctrl,left shift,left alt,left meta,"
              "right ctrl,right shift,right alt,right meta");
    return names;
}

std::vector<std::string> make_pad_names() {
    std::vector<std::string> names = numbered("button", pad_right_trigger + 1);
    name_from(names, 0,
              "a,b,x,y,back,guide,start,left stick,right stick,left shoulder,right shoulder,"
              "up,down,left,right,share,paddle 1,paddle 2,paddle 3,paddle 4,touchpad");
    name_from(names, pad_left_trigger, "left trigger,right trigger");
    return names;
}

// `lists` is in the order of Control.
Bindings named(const std::vector<std::string>& names, std::initializer_list<NameList> lists) {
    Bindings bindings;
    std::size_t control = 0;
    for (const NameList& list : lists) {
        for (const char* name : list) {
            bindings.codes.at(control).push_back(static_cast<int>(position_of(name, names)));
        }
        ++control;
    }
    return bindings;
}

} // namespace

const std::vector<std::string>& key_names() {
    static const std::vector<std::string> names = make_key_names();
    return names;
}

const std::vector<std::string>& pad_names() {
    static const std::vector<std::string> names = make_pad_names();
    return names;
}

bool Bindings::has(Control control, int code) const {
    return is_among(code, (*this)[control]);
}

bool Bindings::has(int code) const {
    return std::any_of(codes.begin(), codes.end(),
                       [code](const auto& own) { return is_among(code, own); });
}

void Bindings::rebind(Control control, int code) {
    std::vector<int>& own = (*this)[control];
    std::vector<int> replaced;
    if (std::erase(own, code) == 0 && !own.empty()) {
        replaced.push_back(own.front());
        own.erase(own.begin());
    }
    for (std::vector<int>& other : codes) {
        if (std::erase(other, code) > 0 && other.empty()) {
            other.swap(replaced);
        }
    }
    own.insert(own.begin(), code);
}

Bindings default_keys() {
    return named(key_names(), {{"up", "w"},
                               {"down", "s"},
                               {"left", "a"},
                               {"right", "d"},
                               {"space", "z", "enter"},
                               {"x", "left shift"},
                               {"r", "backspace"},
                               {"c"},
                               {"p", "pause"},
                               {"escape"},
                               {"f12"},
                               {"f3"},
                               {"f11"},
                               {"v"},
                               {"b"},
                               {"q"},
                               {"e"},
                               {"i"},
                               {"k"},
                               {"j"},
                               {"l"},
                               {"o"},
                               {"u"}});
}

Bindings default_pad() {
    return named(pad_names(), {{"up"},
                               {"down"},
                               {"left"},
                               {"right"},
                               {"a", "right shoulder", "right trigger"},
                               {"b", "left trigger"},
                               {"x", "left shoulder"},
                               {"y"},
                               {"start"},
                               {"back"},
                               {"share"},
                               {},
                               {},
                               {"left trigger"},
                               {"right trigger"},
                               {"left shoulder"},
                               {"right shoulder"}});
}

Difficulty Settings::difficulty_of(std::string_view game) const {
    const auto chosen = difficulties.find(std::string(game));
    const bool known = chosen != difficulties.end() && is_among(chosen->second, difficulty_names);
    return known ? static_cast<Difficulty>(position_of(chosen->second, difficulty_names))
                 : difficulty;
}

} // namespace halfspace
