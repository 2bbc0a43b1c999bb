// A qemu plugin that counts the instructions of a single-threaded program, and prints the count on
// the standard error when the program exits. With `mark=N` it also prints the count so far at each
// system call of that number.
#include <cinttypes>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// Distributions do not ship qemu-plugin.h. This is the part of it that is needed.
extern "C" {
struct TranslationBlock;
using PluginId = std::uint64_t;
void qemu_plugin_register_vcpu_tb_trans_cb(PluginId id,
                                           void (*callback)(PluginId, TranslationBlock*));
void qemu_plugin_register_vcpu_tb_exec_cb(TranslationBlock* block,
                                          void (*callback)(unsigned cpu, void* data), int flags,
                                          void* data);
void qemu_plugin_register_atexit_cb(PluginId id, void (*callback)(PluginId, void*), void* data);
using Word = std::uint64_t;
void qemu_plugin_register_vcpu_syscall_cb(PluginId id,
                                          void (*callback)(PluginId, unsigned cpu,
                                                           std::int64_t number, Word, Word, Word,
                                                           Word, Word, Word, Word, Word));
std::size_t qemu_plugin_tb_n_insns(const TranslationBlock* block);

extern const int qemu_plugin_version = PLUGIN_API_VERSION;
}

namespace {

std::uint64_t& instructions() {
    static std::uint64_t count = 0;
    return count;
}

void on_execute(unsigned /*cpu*/, void* length) {
    instructions() += reinterpret_cast<std::uintptr_t>(length);
}

// A block is straight-line code, so entering it runs all of it.
void on_translate(PluginId /*id*/, TranslationBlock* block) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the pointer only carries the number
    void* length = reinterpret_cast<void*>(qemu_plugin_tb_n_insns(block));
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_execute, 0, length);
}

std::int64_t& marked_call() {
    static std::int64_t number = -1;
    return number;
}

template <class... Arguments>
void on_system_call(PluginId /*id*/, unsigned /*cpu*/, std::int64_t number, Arguments... /*all*/) {
    if (number == marked_call()) {
        std::fprintf(stderr, "mark %" PRIu64 "\n", instructions());
    }
}

void on_end(PluginId /*id*/, void* /*data*/) {
    std::fprintf(stderr, "instructions %" PRIu64 "\n", instructions());
}

} // namespace

/// qemu's entry point.
extern "C" int qemu_plugin_install(PluginId id, const void* /*info*/, int argc, char** argv) {
    if (constexpr std::string_view key = "mark=";
        argc > 0 && std::string_view(argv[0]).substr(0, key.size()) == key) {
        marked_call() = std::strtol(argv[0] + key.size(), nullptr, 10);
        qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_atexit_cb(id, on_end, nullptr);
    return 0;
}
