#include "engine/system/streams.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <memory>

#include "engine/base/fail.hpp"

namespace nqueens::streams {
namespace {

bool write_all(Stream stream, std::string_view text) {
  while (!text.empty()) {
    if (const ssize_t size = write(stream, text.data(), text.size()); size >= 0) {
      text.remove_prefix(size);
    } else if (pollfd out{stream, POLLOUT, 0}; errno == EAGAIN) {
      poll(&out, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<std::string> start(std::span<char*> words) { return {words.begin(), words.end()}; }

bool is_terminal(Stream stream) { return isatty(stream) != 0; }

std::optional<int> terminal_columns() {
  winsize window{};
  if (ioctl(kErrors, TIOCGWINSZ, &window) != 0 || window.ws_col <= 1) return std::nullopt;
  return window.ws_col;
}

std::optional<std::size_t> pipe_piece() {
  struct stat status{};
  if (fstat(kOut, &status) != 0 || !S_ISFIFO(status.st_mode)) return std::nullopt;
  return PIPE_BUF;
}

bool write_out(std::string_view text) {
  if (write_all(kOut, text)) return true;
  if (errno == EPIPE) return false;
  fail(Failure::kSystem, "cannot write to stdout: {}", std::strerror(errno));
}

bool has_lost_reader() {
  pollfd out{kOut, 0, 0};
  return poll(&out, 1, 0) == 1 && (out.revents & POLLERR) != 0;
}

void write_errors(std::string_view text) { write_all(kErrors, text); }

std::optional<std::string> read_all(const std::string& path, std::size_t most,
                                    const std::function<void()>& check_in) {
  const auto close_file = [](FILE* file) { std::fclose(file); };
  const bool is_stdin = path == "-";
  const std::unique_ptr<FILE, decltype(close_file)> opened(
      is_stdin ? nullptr : std::fopen(path.c_str(), "rb"));
  if (!is_stdin && !opened) refuse("cannot open {}: {}", path, std::strerror(errno));
  pollfd input{is_stdin ? STDIN_FILENO : fileno(opened.get()), POLLIN, 0};
  struct stat status{};
  if (fstat(input.fd, &status) == 0 && S_ISDIR(status.st_mode)) refuse("{} is a directory", path);
  std::string text;
  std::array<char, 1 << 16> buffer{};
  auto size = static_cast<std::size_t>(status.st_size);
  if (size <= most) text.reserve(size);
  for (; size <= most; size = text.size()) {
    constexpr int kPatienceMilliseconds = 100;
    check_in();
    if (poll(&input, 1, kPatienceMilliseconds) <= 0) continue;
    const ssize_t more = read(input.fd, buffer.data(), buffer.size());
    if (more < 0 && errno != EINTR && errno != EAGAIN) {
      fail(Failure::kSystem, "cannot read {}: {}", path, std::strerror(errno));
    }
    text.append(buffer.data(), std::max<ssize_t>(more, 0));
    if (more == 0) return text;
  }
  return std::nullopt;
}

}  // namespace nqueens::streams
