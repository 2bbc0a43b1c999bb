// The program's manifest sets its code page to UTF-8. That makes the arguments, the C library's
// paths and the functions ending in A agree with the rest of the program.
#include "common/system.hpp"

#include "content/brand.hpp"

#include <cerrno>
#include <cstdio>

#include <io.h>
#include <windows.h>

namespace halfspace {
namespace {

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

HANDLE as_handle(std::intptr_t file) {
    return reinterpret_cast<HANDLE>(file); // NOLINT(performance-no-int-to-ptr): it was one
}

// Whether stderr leads nowhere, or to a console that was opened for this process alone, as on a
// double click, and would close with it.
bool nobody_reads_errors() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD unused = 0;
    return GetFileType(errors) == FILE_TYPE_UNKNOWN ||
           (GetConsoleMode(errors, &unused) != 0 && GetConsoleProcessList(&unused, 1) == 1);
}

// Of the hidden window that hears of the session's end. The console's thread finds it by this.
std::string guard_title() {
    return std::string(brand().title) + " " + std::to_string(GetCurrentProcessId());
}

HWND guard_window() {
    return FindWindowA("STATIC", guard_title().c_str());
}

// The process may be ended as soon as this message has been answered.
LRESULT CALLBACK on_guard_message(HWND window, UINT message, WPARAM ending, LPARAM more) {
    if (message == WM_ENDSESSION && ending != 0) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it was one
        (*reinterpret_cast<std::function<void()>*>(GetWindowLongPtrA(window, GWLP_USERDATA)))();
    }
    return DefWindowProcA(window, message, ending, more);
}

// It runs on a thread of its own, and waits for the program's to take the message.
BOOL WINAPI on_console_event(DWORD /*event*/) {
    SendMessageA(guard_window(), WM_ENDSESSION, TRUE, 0);
    return FALSE;
}

} // namespace

Terminal::Terminal() : code_page_(GetConsoleOutputCP()), unseen_(nobody_reads_errors()) {
    if (unseen_) {
        FreeConsole();
    } else {
        SetConsoleOutputCP(CP_UTF8);
    }
}

Terminal::~Terminal() {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page_);
}

void Terminal::report(const std::string& failure) const {
    if (unseen_) {
        MessageBoxA(nullptr, failure.c_str(), brand().title, MB_ICONERROR);
    } else {
        std::fputs((std::string(brand().name) + ": " + failure + "\n").c_str(), stderr);
    }
}

ShutdownGuard::ShutdownGuard(std::function<void()> save) : save_(std::move(save)) {
    HWND window = CreateWindowExA(0, "STATIC", guard_title().c_str(), 0, 0, 0, 0, 0, nullptr,
                                  nullptr, nullptr, nullptr);
    SetWindowLongPtrA(window, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(&save_));
    SetWindowLongPtrA(window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(on_guard_message));
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

ShutdownGuard::~ShutdownGuard() {
    SetConsoleCtrlHandler(on_console_event, FALSE);
    DestroyWindow(guard_window());
}

Date local_date() {
    SYSTEMTIME now{};
    GetLocalTime(&now);
    return {now.wYear, now.wMonth, now.wDay};
}

std::filesystem::path user_data_folder() {
    const wchar_t* const folder = _wgetenv(L"APPDATA");
    return folder != nullptr ? folder : L"";
}

std::error_code write_new_file(const std::filesystem::path& path, std::string_view bytes) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    DWORD count = 0;
    const bool written =
        WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
        FlushFileBuffers(file) != 0;
    const std::error_code error = written ? std::error_code() : last_error();
    CloseHandle(file);
    return error;
}

void keep_heap_small() {}

std::error_code sync_file(std::FILE* file) {
    const bool synced = std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
    return synced ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code move_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    // It fails while another copy or a virus scanner is reading either file, which soon passes.
    constexpr int max_tries = 50;
    constexpr DWORD milliseconds_between = 10;
    constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), how) == 0; ++tries) {
        const DWORD error = GetLastError();
        if (tries == max_tries ||
            (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
            return last_error();
        }
        Sleep(milliseconds_between);
    }
    return {};
}

// MOVEFILE_WRITE_THROUGH has seen to it.
void sync_folder(const std::filesystem::path& /*folder*/) {}

FileLock::FileLock(const std::filesystem::path& path, std::error_code& error)
    : file_(reinterpret_cast<std::intptr_t>(
          CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                      FILE_ATTRIBUTE_NORMAL, nullptr))) {
    error = file_ == -1 ? last_error() : std::error_code();
}

FileLock::~FileLock() {
    if (file_ != -1) {
        // Closing alone frees a lock only when the system gets round to it.
        UnlockFile(as_handle(file_), 0, 0, 1, 0);
        CloseHandle(as_handle(file_));
    }
}

bool FileLock::try_hold() const {
    return LockFile(as_handle(file_), 0, 0, 1, 0) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

} // namespace halfspace
