// The functions that libretro.h asks of a core.
#include "libretro/core.hpp"

#include "content/brand.hpp"

#include <exception>

namespace halfspace::libretro {
namespace {

struct Session {
    Frontend frontend;
    std::unique_ptr<Core> core;
    bool sound_is_late = false;
};

// The interface passes no context, so there is one of these to a process.
Session& session() {
    static Session only;
    return only;
}

// An exception must not reach the front end, which is C. It ends the core, with a message,
// and this returns false.
bool guarded(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        constexpr unsigned frames_shown = 5 * 60;
        session().core.reset();
        session().frontend.log(RETRO_LOG_ERROR, error.what());
        session().frontend.tell(RETRO_ENVIRONMENT_SET_MESSAGE,
                                retro_message{error.what(), frames_shown});
        return false;
    }
}

// False if there is no core, or if `action` throws.
bool with_core(const std::function<void(Core&)>& action) {
    return session().core && guarded([&] { action(*session().core); });
}

void note_sound_buffer(bool active, unsigned /*percent_full*/, bool running_dry) {
    session().sound_is_late = active && running_dry;
}

} // namespace
} // namespace halfspace::libretro

using halfspace::App;
using halfspace::libretro::Core;
using halfspace::libretro::guarded;
using halfspace::libretro::session;
using halfspace::libretro::with_core;

unsigned retro_api_version() {
    return RETRO_API_VERSION;
}

void retro_get_system_info(retro_system_info* info) {
    *info = {.library_name = halfspace::brand().title,
             .library_version = halfspace::brand().version,
             .valid_extensions = "zip|toml",
             .need_fullpath = false,
             .block_extract = true};
}

void retro_set_environment(retro_environment_t callback) {
    session().frontend.environment = callback;
    session().frontend.tell(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, true);
    guarded([] { declare_options(session().frontend); });
}

void retro_set_video_refresh(retro_video_refresh_t callback) {
    session().frontend.video = callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) {
    session().frontend.audio = callback;
}

void retro_set_input_poll(retro_input_poll_t callback) {
    session().frontend.poll = callback;
}

void retro_set_input_state(retro_input_state_t callback) {
    session().frontend.input = callback;
}

bool retro_load_game(const retro_game_info* game) {
    retro_unload_game();
    return guarded([game] {
        session().core = std::make_unique<Core>(session().frontend, game);
        session().frontend.tell(
            RETRO_ENVIRONMENT_SET_AUDIO_BUFFER_STATUS_CALLBACK,
            retro_audio_buffer_status_callback{halfspace::libretro::note_sound_buffer});
    });
}

void retro_unload_game() {
    with_core([](Core& core) { core.close(); });
    session().core.reset();
    session().sound_is_late = false;
}

void retro_deinit() {
    retro_unload_game();
}

void retro_get_system_av_info(retro_system_av_info* info) {
    *info = session().core ? session().core->describe() : retro_system_av_info{};
}

void retro_run() {
    const bool ran = with_core([](Core& core) { core.run(session().sound_is_late); });
    if (!ran) {
        session().frontend.environment(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
    }
}

void retro_reset() {
    with_core([](Core& core) { core.reset(); });
}

size_t retro_serialize_size() {
    return App::state_size;
}

bool retro_serialize(void* data, size_t size) {
    bool saved = false;
    with_core([&](Core& core) { saved = core.save({static_cast<std::uint8_t*>(data), size}); });
    return saved;
}

bool retro_unserialize(const void* data, size_t size) {
    bool loaded = false;
    with_core(
        [&](Core& core) { loaded = core.load({static_cast<const std::uint8_t*>(data), size}); });
    return loaded;
}

unsigned retro_get_region() {
    return RETRO_REGION_NTSC;
}

// The rest must exist, and have nothing to do here.
void retro_init() {}
void retro_set_audio_sample(retro_audio_sample_t /*callback*/) {}
void retro_set_controller_port_device(unsigned /*port*/, unsigned /*device*/) {}
void retro_cheat_reset() {}
void retro_cheat_set(unsigned /*index*/, bool /*enabled*/, const char* /*code*/) {}

bool retro_load_game_special(unsigned /*type*/, const retro_game_info* /*info*/, size_t /*count*/) {
    return false;
}

void* retro_get_memory_data(unsigned /*id*/) {
    return nullptr;
}

size_t retro_get_memory_size(unsigned /*id*/) {
    return 0;
}
