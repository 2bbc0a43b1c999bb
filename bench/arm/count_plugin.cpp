// A qemu plugin that counts the instructions of a single-threaded program, and prints the count on
// the standard error when the program exits.
#include <cinttypes>
#include <cstddef>
#include <cstdio>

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

void on_end(PluginId /*id*/, void* /*data*/) {
    std::fprintf(stderr, "instructions %" PRIu64 "\n", instructions());
}

} // namespace

/// qemu's entry point.
extern "C" int qemu_plugin_install(PluginId id, const void* /*info*/, int /*argc*/,
                                   char** /*argv*/) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_atexit_cb(id, on_end, nullptr);
    return 0;
}
