#include "libretro/core.hpp"

#include "common/file_storage.hpp"
#include "common/mod_folder.hpp"
#include "common/system.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "games/games.hpp"
#include "libretro/frontend.hpp"
#include "records/mods/zip.hpp"

#include <random>
#include <utility>

namespace halfspace::libretro {
namespace {

// The bits of RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE. Run-ahead clears them for its trial frames.
constexpr int video_wanted = 1;
constexpr int audio_wanted = 2;

// Six frames of sound in hand leave time to catch up by skipping.
constexpr unsigned skipping_latency = 6 * 1000 / 60;

std::unique_ptr<Storage> open_save_folder(const Frontend& frontend) {
    const auto* const folder =
        frontend.ask<const char*>(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, nullptr);
    if (folder == nullptr || *folder == 0) {
        frontend.log(RETRO_LOG_WARN, "the front end has no save folder, so nothing is saved");
        return std::make_unique<MemoryStorage>();
    }
    return std::make_unique<FileStorage>(std::filesystem::path(folder) / brand().name);
}

// Some front ends cannot start a core without content, so a file that is no mod is no fault.
std::optional<ModSource> mod_in(const retro_game_info* content, const Frontend& frontend) {
    if (content == nullptr) {
        return std::nullopt;
    }
    const std::string path = content->path != nullptr ? content->path : "content";
    const std::size_t leaf = path.find_last_of("/\\") + 1;
    const std::string_view bytes(static_cast<const char*>(content->data),
                                 content->data != nullptr ? content->size : 0);
    std::optional<ModSource> mod;
    try {
        if (is_zip(bytes)) {
            mod = open_zipped_mod(std::string(bytes.substr(0, max_mod_zip_bytes + 1)),
                                  path.substr(leaf));
        } else if (same_letters(path.substr(leaf), mod_manifest)) {
            mod = open_mod(path.substr(0, leaf) + ".");
        } else if (bytes.empty() && lower_case(path).ends_with(".zip")) {
            mod = open_mod(path);
        }
    } catch (const ContentError& error) {
        frontend.log(RETRO_LOG_WARN, std::string("the content is ignored: ") + error.what());
    }
    return mod && mod->is_mod() ? mod : std::nullopt;
}

StateUse state_use(const Frontend& frontend) {
    switch (
        frontend.ask(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, RETRO_SAVESTATE_CONTEXT_UNKNOWN)) {
    case RETRO_SAVESTATE_CONTEXT_NORMAL:
        return StateUse::player;
    case RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY:
        return StateUse::netplay;
    default:
        return StateUse::unknown;
    }
}

} // namespace

Core::Core(const Frontend& frontend, const retro_game_info* content)
    : frontend_(frontend), mod_(mod_in(content, frontend)),
      assets_(mod_ ? load_mod(*mod_, all_games()).assets : Assets()),
      options_(read_options(frontend)), video_(frontend, assets_, options_),
      storage_(open_save_folder(frontend)),
      motors_(frontend.ask(RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE, retro_rumble_interface{})),
      app_(make_app()) {
    describe_pads(frontend);
}

std::unique_ptr<App> Core::make_app() {
    Host host{.today = local_date, .has_window = false, .has_keyboard = false};
    host.new_seed = [] { return std::uint64_t{std::random_device{}()}; };
    host.rumble = [this](float strength) { shake_ = clamp(strength, shake_, 1); };
    host.log = [this](const std::string& message) { frontend_.log(RETRO_LOG_WARN, message); };
    host.save_replay = [this](const std::string& name, std::string_view bytes) {
        storage_->write("saved/" + name, bytes);
        return "saved/" + name;
    };
    if (!mod_ && dynamic_cast<FileStorage*>(storage_.get()) != nullptr) {
        host.mods = installed_mods(storage_->describe(""));
    }
    return std::make_unique<App>(all_games(), assets_, *storage_, std::move(host));
}

void Core::run(bool late) {
    const Clock::time_point began = Clock::now();
    const int wanted =
        frontend_.ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, video_wanted | audio_wanted);
    follow_options();
    shake_ = 0;
    app_->tick(read_pads(frontend_, app_->devices(), options_.mouse));
    if (app_->done()) {
        // A front end may refuse, and go on asking for frames.
        reset();
        frontend_.environment(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
    }
    if ((wanted & video_wanted) != 0 || !may_run_ahead_ || !video_.has_frame()) {
        show(began, late);
    } else {
        video_.repeat();
    }
    sound((wanted & audio_wanted) != 0);
}

bool Core::save(std::span<std::uint8_t> state) {
    may_run_ahead_ = true;
    return app_->save(state, state_use(frontend_));
}

bool Core::load(std::span<const std::uint8_t> state) {
    may_run_ahead_ = true;
    return app_->load(state, state_use(frontend_));
}

void Core::reset() {
    close();
    app_ = make_app();
}

void Core::close() {
    app_->close();
    rumble(0);
}

void Core::follow_options() {
    if (frontend_.ask(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE, false)) {
        options_ = read_options(frontend_);
        video_.apply(options_);
    }
    const unsigned latency = options_.skip_when_late ? skipping_latency : 0;
    if (std::exchange(latency_, latency) != latency) {
        frontend_.tell(RETRO_ENVIRONMENT_SET_MINIMUM_AUDIO_LATENCY, latency);
    }
}

void Core::show(Clock::time_point began, bool late) {
    const auto draw = [&](Screen& screen, Size size) -> const Image& {
        using Seconds = std::chrono::duration<float>;
        const Image& picture = app_->render(screen, size);
        app_->time_frame(Seconds(Clock::now() - began).count(),
                         Seconds(began - std::exchange(last_frame_, began)).count());
        return picture;
    };
    video_.show(draw, late);
}

// The pads shake along with what is heard, and so not for a frame that run-ahead will take back.
void Core::sound(bool heard) {
    std::array<std::int16_t, 2 * frames_per_tick> samples{};
    // Even unheard, since the mixer is a part of the state.
    app_->mix(samples);
    if (!heard) {
        return;
    }
    for (std::size_t sent = 0, taken = 1; sent < frames_per_tick && taken > 0; sent += taken) {
        taken = frontend_.audio(&samples[2 * sent], frames_per_tick - sent);
    }
    if (shake_ > 0) {
        rumble(shake_);
    } else if (shake_ticks_ == 1) {
        rumble(0);
    } else if (shake_ticks_ > 1) {
        --shake_ticks_;
    }
}

void Core::rumble(float strength) {
    shake_ticks_ = strength > 0 ? 4 + round_to_int(12 * strength) : 0;
    const auto power = static_cast<std::uint16_t>(round_to_int(strength * 65535));
    for (unsigned port = 0; port < ports && motors_.set_rumble_state != nullptr; ++port) {
        motors_.set_rumble_state(port, RETRO_RUMBLE_STRONG, power);
        motors_.set_rumble_state(port, RETRO_RUMBLE_WEAK, power);
    }
}

} // namespace halfspace::libretro
