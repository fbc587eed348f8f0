#include "engine/cli/console.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/cli/invocation.hpp"
#include "engine/cli/values.hpp"
#include "engine/system/streams.hpp"
#include "engine/system/watchdog.hpp"

namespace nqueens::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr std::string_view kSignature = "nqueens: ";

// This is global because a signal handler must be able to read it.
std::atomic<bool> has_drawn_bar = false;

void write_error_stream(std::string_view text) {
  const watchdog::Deadline enforced(watchdog::Deadline::kEnforced);
  streams::write_errors(text);
}

/// As many whole lines as a pipe takes in one piece, or all the text if its first line is longer.
std::string_view first_lines(std::string_view text, std::size_t piece_bytes) {
  const std::size_t last = text.substr(0, piece_bytes).rfind('\n');
  return last == std::string_view::npos ? text : text.substr(0, last + 1);
}

std::string progress_text(const Progress& progress) {
  if (progress.fraction == 0) return fmt::format("working, {}", duration_text(progress.seconds));
  std::string text =
      fmt::format("{:5.1f}%  {}", 100 * progress.fraction, duration_text(progress.seconds));
  if (progress.seconds_left) {
    text += fmt::format(", {} left", duration_text(*progress.seconds_left));
  }
  return text;
}

/// The figures come first: the bar takes what room they leave, if that is enough for one.
std::string bar_line(const Progress& progress, int width) {
  constexpr int kWidestBar = 24;
  constexpr int kNarrowestBar = 5;
  constexpr int kUsualFigures = 33;  // With the bar's brackets, so that its width stays the same.
  std::string text = progress_text(progress);
  const int room = width - std::max(kUsualFigures, static_cast<int>(text.size()) + 3);
  if (const int bar = std::min(room, kWidestBar); bar >= kNarrowestBar && progress.fraction > 0) {
    const std::string filled(static_cast<std::size_t>(progress.fraction * bar), '#');
    text = fmt::format("[{:-<{}}] {}", filled, bar, text);
  }
  return text.substr(0, width);
}

std::string log_line(const Progress& progress, bool as_json) {
  const std::string now = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  if (!as_json) return fmt::format("{} {}\n", now, progress_text(progress));
  const Json object{{"time", now},
                    {"fraction", progress.fraction},
                    {"seconds", progress.seconds},
                    {"seconds_left", or_null(progress.seconds_left)}};
  return object.dump() + "\n";
}

std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t kColumns = 80;
  std::string lines;
  for (std::size_t room = kColumns; text.size() > room; room = kColumns - indent) {
    const std::size_t last_gap = text.rfind(' ', room);
    const std::size_t gap = last_gap == std::string_view::npos ? text.find(' ') : last_gap;
    if (gap == std::string_view::npos) break;
    lines += fmt::format("{}\n{:{}}", text.substr(0, gap), "", indent);
    text.remove_prefix(gap + 1);
  }
  return fmt::format("{}{}\n", lines, text);
}

}  // namespace

void note_from_handler(const char* text) {
  std::array<char, 128> line{};
  char* end = line.data();
  for (const std::string_view part : {has_drawn_bar ? kEraseLine : "", kSignature,
                                      std::string_view(text), std::string_view("\n")}) {
    end += part.copy(end, line.data() + line.size() - end);
  }
  streams::write_errors({line.data(), end});
}

std::string read_input(const std::string& path, const std::function<void()>& check_in) {
  std::optional<std::string> text = streams::read_all(path, kMaxTextBytes, check_in);
  if (!text) refuse("{} is over the limit of 1 GiB", path == "-" ? "the input" : path);
  return std::move(*text);
}

void Console::keep_lines_whole() { piece_bytes_ = streams::pipe_piece(); }

bool Console::has_colour() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return streams::is_terminal(streams::kOut) && setting("NO_COLOR").empty() &&
         setting("TERM") != "dumb";
}

double Console::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Console::write(std::string_view text) {
  constexpr std::size_t kFlushBytes = 1 << 16;
  pending_ += text;
  if (pending_.size() >= kFlushBytes) flush();
}

void Console::flush() {
  if (pending_.empty()) return;
  erase_bar();
  const watchdog::Deadline enforced(watchdog::Deadline::kEnforced);
  std::string text = std::exchange(pending_, "");  // A write that fails is not tried again.
  for (std::string_view left = text; !left.empty();) {
    const std::string_view part = piece_bytes_ ? first_lines(left, *piece_bytes_) : left;
    if (!streams::write_out(part)) throw PipeClosed();
    left.remove_prefix(part.size());
  }
  text.clear();
  pending_ = std::move(text);  // Its memory serves the next lines.
}

void Console::paragraph(std::string_view text, std::size_t indent) { write(wrapped(text, indent)); }

void Console::note(std::string_view text) {
  erase_bar();
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; }, '?');
  line.insert(0, kSignature);
  write_error_stream(streams::is_terminal(streams::kErrors) ? wrapped(line, 2) : line + "\n");
}

void Console::show(const Progress& progress) {
  flush();
  if (streams::has_lost_reader()) throw PipeClosed();
  const bool is_terminal = streams::is_terminal(streams::kErrors);
  if (bar_ == Bar::kNever || (bar_ == Bar::kOnTerminal && (!is_terminal || seconds() < 1))) return;
  if (is_terminal) {
    write_error_stream("\r" + bar_line(progress, streams::terminal_columns().value_or(80) - 1) +
                       "\x1b[K");
    shows_bar_ = true;
    has_drawn_bar = true;
  } else if (seconds() >= next_line_) {
    // A log gets its lines ever more rarely.
    next_line_ = seconds() + std::clamp(seconds() / 5, 1.0, 300.0);
    write_error_stream(log_line(progress, logs_json_));
  }
}

void Console::erase_bar() {
  if (shows_bar_) write_error_stream(kEraseLine);
  shows_bar_ = false;
}

std::string duration_text(double seconds) {
  constexpr double kHour = 3600;
  constexpr double kDay = 24 * kHour;
  constexpr double kYear = 365.25 * kDay;
  if (seconds < 1) return fmt::format("{:.3f} s", seconds);
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  if (seconds < 2 * kHour) return fmt::format("{:.1f} min", seconds / 60);
  if (seconds < 2 * kDay) return fmt::format("{:.1f} h", seconds / kHour);
  if (seconds < 2 * kYear) return fmt::format("{:.1f} days", seconds / kDay);
  return fmt::format("{:.3g} years", seconds / kYear);
}

std::string core_hours_text(double hours) {
  const bool is_plain = hours >= 100 && hours < 1e9;
  return (is_plain ? fmt::format("{:.0f}", hours) : fmt::format("{:.3g}", hours)) + " core-hours";
}

}  // namespace nqueens::cli
