// A libretro front end for tests. It knows the core only by the functions of libretro.h.
#pragma once

#include "support/process.hpp"

#include <libretro.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

namespace halfspace::test {

/// Set its fields, and then call load(). There can be one at a time.
class TestFrontend {
public:
    using Bytes = std::vector<std::uint8_t>;

    // What it offers.
    unsigned options_version = 2;
    std::set<retro_pixel_format> formats{RETRO_PIXEL_FORMAT_XRGB8888, RETRO_PIXEL_FORMAT_RGB565};
    bool can_dupe = true;
    bool can_grow = true;
    bool has_save_folder = true;
    /// What it says that a save state is for, if it says.
    std::optional<retro_savestate_context> state_context;
    /// As RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE gives it.
    int wanted = 3;
    /// For each port: a bit for each button, and the left stick's axes.
    std::array<unsigned, 2> buttons{};
    std::array<std::array<std::int16_t, 2>, 2> sticks{};
    Folder folder;

    // What the core has told it.
    /// Each option's values, with the default first.
    std::map<std::string, std::vector<std::string>> declared;
    retro_pixel_format format = RETRO_PIXEL_FORMAT_0RGB1555;
    retro_system_av_info info{};
    retro_audio_buffer_status_callback_t tell_buffer = nullptr;
    bool needs_content = true;
    bool shut_down = false;
    std::set<unsigned> described_ports;
    std::string message;
    /// The last picture, without padding.
    Bytes frame;
    unsigned width = 0;
    unsigned height = 0;
    int frames_drawn = 0;
    int frames_repeated = 0;
    std::vector<std::int16_t> sound;

    TestFrontend() { current() = this; }
    ~TestFrontend() { retro_deinit(); }
    TestFrontend(const TestFrontend&) = delete;
    TestFrontend& operator=(const TestFrontend&) = delete;

    /// Starts the core with this content, or none.
    bool load(const retro_game_info* content = nullptr) {
        retro_set_environment([](unsigned id, void* data) { return current()->answer(id, data); });
        retro_set_video_refresh([](const void* pixels, unsigned w, unsigned h, size_t pitch) {
            current()->see(static_cast<const std::uint8_t*>(pixels), w, h, pitch);
        });
        // It takes less than a frame's sound at a time, as a front end may.
        retro_set_audio_sample_batch([](const std::int16_t* samples, size_t frames) {
            frames = std::min<size_t>(frames, 300);
            current()->sound.insert(current()->sound.end(), samples, samples + 2 * frames);
            return frames;
        });
        retro_set_input_poll([] {});
        retro_set_input_state([](unsigned port, unsigned device, unsigned /*index*/, unsigned id) {
            return device == RETRO_DEVICE_ANALOG
                       ? current()->sticks.at(port).at(id)
                       : static_cast<std::int16_t>(current()->buttons.at(port) >> id & 1);
        });
        retro_init();
        const bool loaded = retro_load_game(content);
        retro_get_system_av_info(&info);
        return loaded;
    }

    /// Sets a core option.
    void choose(const std::string& key, const std::string& value) {
        chosen_["halfspace_" + key] = value;
        changed_ = true;
    }

    /// Runs frames of which only the last is drawn.
    void run(int frames = 1) {
        const int asked = wanted;
        for (; frames > 0; --frames) {
            wanted = frames == 1 ? asked : asked & ~1;
            retro_run();
        }
    }

    /// Presses a button for a frame, and lets it go for another. Neither is drawn.
    void tap(unsigned button, unsigned port = 0) {
        const int asked = std::exchange(wanted, 2);
        buttons.at(port) = 1U << button;
        run();
        buttons.at(port) = 0;
        run();
        wanted = asked;
    }

    /// A save state; empty if the core refuses.
    [[nodiscard]] static Bytes save() {
        Bytes state(retro_serialize_size());
        return retro_serialize(state.data(), state.size()) ? state : Bytes{};
    }

    [[nodiscard]] static bool restore(const Bytes& state) {
        return retro_unserialize(state.data(), state.size());
    }

private:
    static TestFrontend*& current() {
        static TestFrontend* only = nullptr;
        return only;
    }

    template <class Value>
    static bool give(void* data, Value value) {
        *static_cast<Value*>(data) = value;
        return true;
    }

    template <class Definition>
    bool declare(const Definition* each, unsigned version) {
        for (; version == options_version && each->key != nullptr; ++each) {
            std::vector<std::string>& values = declared[each->key] = {};
            for (const auto* value = each->values; value->value != nullptr; ++value) {
                const bool usual = std::string(value->value) == each->default_value;
                values.insert(usual ? values.begin() : values.end(), value->value);
            }
        }
        return true;
    }

    bool declare_lines(const retro_variable* each) {
        for (; options_version == 0 && each->key != nullptr; ++each) {
            const std::string line = each->value;
            std::istringstream values(line.substr(line.find("; ") + 2));
            for (std::string value; std::getline(values, value, '|');) {
                declared[each->key].push_back(value);
            }
        }
        return true;
    }

    bool answer(unsigned id, void* data) {
        switch (id) {
        case RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME:
            needs_content = !*static_cast<bool*>(data);
            return true;
        case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
            return options_version > 0 && give(data, options_version);
        case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2:
            return declare(static_cast<retro_core_options_v2*>(data)->definitions, 2);
        case RETRO_ENVIRONMENT_SET_CORE_OPTIONS:
            return declare(static_cast<retro_core_option_definition*>(data), 1);
        case RETRO_ENVIRONMENT_SET_VARIABLES:
            return declare_lines(static_cast<retro_variable*>(data));
        case RETRO_ENVIRONMENT_GET_VARIABLE: {
            auto* const variable = static_cast<retro_variable*>(data);
            const auto found = chosen_.find(variable->key);
            variable->value = found != chosen_.end() ? found->second.c_str() : nullptr;
            return variable->value != nullptr;
        }
        case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
            return give(data, std::exchange(changed_, false));
        case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
            return formats.count(*static_cast<retro_pixel_format*>(data)) != 0 &&
                   give(&format, *static_cast<retro_pixel_format*>(data));
        case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
            return can_grow && give(&info, *static_cast<retro_system_av_info*>(data));
        case RETRO_ENVIRONMENT_SET_GEOMETRY:
            return give(&info.geometry, *static_cast<retro_game_geometry*>(data));
        case RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT:
            return state_context && give(data, *state_context);
        case RETRO_ENVIRONMENT_GET_CAN_DUPE:
            return give(data, can_dupe);
        case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
            return give(data, wanted);
        case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
            return give(data, has_save_folder ? saves_.c_str() : nullptr);
        case RETRO_ENVIRONMENT_SET_AUDIO_BUFFER_STATUS_CALLBACK:
            tell_buffer = static_cast<retro_audio_buffer_status_callback*>(data)->callback;
            return true;
        case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
            for (auto* each = static_cast<retro_input_descriptor*>(data);
                 each->description != nullptr; ++each) {
                described_ports.insert(each->port);
            }
            return true;
        case RETRO_ENVIRONMENT_SET_MESSAGE:
            message = static_cast<retro_message*>(data)->msg;
            return true;
        case RETRO_ENVIRONMENT_SHUTDOWN:
            shut_down = true;
            return true;
        default:
            return false;
        }
    }

    void see(const std::uint8_t* pixels, unsigned across, unsigned down, std::size_t pitch) {
        ++(pixels == nullptr ? frames_repeated : frames_drawn);
        if (pixels == nullptr) {
            return;
        }
        width = across;
        height = down;
        frame.clear();
        const std::size_t row = std::size_t{across} * (format == RETRO_PIXEL_FORMAT_RGB565 ? 2 : 4);
        for (unsigned y = 0; y < down; ++y) {
            frame.insert(frame.end(), pixels + y * pitch, pixels + y * pitch + row);
        }
    }

    std::string saves_ = folder / "saves";
    std::map<std::string, std::string> chosen_{{"halfspace_lines", "240"},
                                               {"halfspace_shape", "4:3"},
                                               {"halfspace_threads", "1"},
                                               {"halfspace_frameskip", "disabled"}};
    bool changed_ = false;
};

} // namespace halfspace::test
