// play_core CORE FOLDER: loads a libretro core as a front end does, with FOLDER for its saves, and
// taps A for two seconds. It prints the core's name, its first option and its frames.
#include <dlfcn.h>
#include <libretro.h>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

struct Seen {
    const char* folder = nullptr;
    std::string first_option;
    int tick = 0;
    int frames = 0;
};

// The interface passes no context.
Seen& seen() {
    static Seen only;
    return only;
}

bool environment(unsigned request, void* data) {
    if (request == RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY) {
        *static_cast<const char**>(data) = seen().folder;
    } else if (request == RETRO_ENVIRONMENT_SET_VARIABLES) {
        seen().first_option = static_cast<const retro_variable*>(data)->key;
    } else {
        return request == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
    }
    return true;
}

template <class Function>
Function* find(void* core, const char* name) {
    void* const address = core != nullptr ? dlsym(core, name) : nullptr;
    if (address == nullptr) {
        throw std::runtime_error(std::string("the core does not load, or lacks ") + name);
    }
    return reinterpret_cast<Function*>(address);
}

} // namespace

#define CORE(name) find<decltype(name)>(core, #name)

int main(int argc, char** argv) try {
    if (argc != 3) {
        throw std::runtime_error("usage: play_core CORE FOLDER");
    }
    void* const core = dlopen(argv[1], RTLD_NOW);
    seen().folder = argv[2];
    CORE(retro_set_environment)(environment);
    CORE(retro_set_video_refresh)([](const void* pixels, unsigned, unsigned, std::size_t) {
        seen().frames += int{pixels != nullptr};
    });
    CORE(retro_set_audio_sample_batch)(
        [](const std::int16_t*, std::size_t count) { return count; });
    CORE(retro_set_input_poll)([] {});
    CORE(retro_set_input_state)([](unsigned port, unsigned device, unsigned, unsigned id) {
        return std::int16_t{port == 0 && device == RETRO_DEVICE_JOYPAD &&
                            id == RETRO_DEVICE_ID_JOYPAD_A && seen().tick % 20 == 10};
    });
    CORE(retro_init)();
    if (!CORE(retro_load_game)(nullptr)) {
        throw std::runtime_error("the core does not start");
    }
    for (; seen().tick < 120; ++seen().tick) {
        CORE(retro_run)();
    }
    CORE(retro_unload_game)();
    retro_system_info info{};
    CORE(retro_get_system_info)(&info);
    std::printf("%s, %s, %s\n", info.library_name, seen().first_option.c_str(),
                seen().frames > 60 ? "frames" : "too few frames");
    CORE(retro_deinit)();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
