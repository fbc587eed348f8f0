#include "engine/system/streams.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

// This needs the header above.
#include <shellapi.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "engine/base/fail.hpp"
#include "engine/base/path.hpp"

namespace nqueens::streams {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == kOut ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool write_all(Stream stream, std::string_view text) {
  for (DWORD size = 0; !text.empty(); text.remove_prefix(size)) {
    if (WriteFile(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &size,
                  nullptr) == 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

// The words of `main` are in a code page that may lack some of their letters.
std::vector<std::string> start(std::span<char*> /*words*/) {
  _setmode(0, O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  for (const Stream stream : {kOut, kErrors}) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, count)) {
    words.push_back(std::filesystem::path(word).string());
  }
  LocalFree(static_cast<void*>(wide));
  return words;
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::optional<int> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(kErrors), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::optional<std::size_t> pipe_piece() {
  constexpr std::size_t kUsualBuffer = 4096;
  return GetFileType(handle_of(kOut)) == FILE_TYPE_PIPE ? std::optional(kUsualBuffer)
                                                        : std::nullopt;
}

bool write_out(std::string_view text) {
  if (write_all(kOut, text)) return true;
  const DWORD cause = GetLastError();
  if (cause == ERROR_BROKEN_PIPE || cause == ERROR_NO_DATA || cause == ERROR_PIPE_NOT_CONNECTED) {
    return false;
  }
  fail(Failure::kSystem, "cannot write to stdout: {}",
       std::system_category().message(static_cast<int>(cause)));
}

// Only a write can tell.
bool has_lost_reader() { return false; }

void write_errors(std::string_view text) { write_all(kErrors, text); }

// A read may wait for ever, and then the watchdog ends the program.
std::optional<std::string> read_all(const std::string& path, std::size_t most,
                                    const std::function<void()>& check_in) {
  const auto close_file = [](FILE* file) { std::fclose(file); };
  const std::filesystem::path name = path_named(path);
  if (std::error_code unreachable; std::filesystem::is_directory(name, unreachable)) {
    refuse("{} is a directory", path);
  }
  const std::unique_ptr<FILE, decltype(close_file)> opened(
      path == "-" ? nullptr : _wfopen(name.c_str(), L"rb"));
  if (path != "-" && !opened) refuse("cannot open {}: {}", path, std::strerror(errno));
  FILE* const file = opened ? opened.get() : stdin;
  std::string text;
  for (std::array<char, 1 << 16> buffer{}; std::feof(file) == 0;) {
    check_in();
    text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
    if (std::ferror(file) != 0) {
      fail(Failure::kSystem, "cannot read {}: {}", path, std::strerror(errno));
    }
    if (text.size() > most) return std::nullopt;
  }
  return text;
}

}  // namespace nqueens::streams
