#include "support/process.hpp"

#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace halfspace::test {
namespace {

// env(1) looks the program up and applies the NAME=VALUE words.
Words through_env(const Words& command, const std::string& home) {
    Words words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR"};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (const std::string variable = *entry; variable.starts_with("SDL_")) {
            words.insert(words.end(), {"-u", variable.substr(0, variable.find('='))});
        }
    }
    words.insert(words.end(), {"-u", "XDG_DATA_HOME", "HOME=" + home});
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

} // namespace

Folder::Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "halfspace-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make " + pattern);
    }
    path_ = pattern;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

void write_file(const std::string& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) {
            files[entry.path().lexically_relative(folder)] = read_file(entry.path());
        }
    }
    return files;
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto give_up = std::chrono::steady_clock::now() + 2min;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > give_up) {
            return false;
        }
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

Process::Process(const Words& command) {
    Words words = through_env(command, folder_ / "");
    std::vector<char*> arguments;
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    const std::string out_path = folder_ / "out";
    const std::string err_path = folder_ / "err";
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, out_path.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, 2, err_path.c_str(), O_WRONLY | O_CREAT, 0600);
    const int error = posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start a program");
    }
}

Process::~Process() {
    if (!ended()) {
        kill(id_, SIGTERM);
        kill(id_, SIGCONT);
        if (!eventually([this] { return ended(); })) {
            kill(id_, SIGKILL);
        }
    }
}

void Process::signal(int number) {
    // Until it has been waited for, its id cannot pass to another.
    if (!status_) {
        kill(id_, number);
    }
}

double Process::processor_seconds() const {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        throw std::runtime_error("cannot tell the program's processor time");
    }
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

Ending Process::wait() {
    if (!eventually([this] { return ended(); })) {
        throw std::runtime_error("the program did not end");
    }
    const int status = *status_;
    return {.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = out(),
            .err = err()};
}

bool Process::ended() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = status;
    }
    return status_.has_value();
}

} // namespace halfspace::test
