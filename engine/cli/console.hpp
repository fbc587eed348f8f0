// The program's streams. Results go to stdout, with every write checked; all else goes
// to stderr.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <string>

#include "nqueens/notation.hpp"
#include "nqueens/run.hpp"

namespace nqueens::cli {

/// Thrown when nothing reads stdout any more. The run then ends quietly.
struct PipeClosed {};

inline constexpr const char* kTimedOut = "timed out before the end";
inline constexpr const char* kStopped = "stopped before the end";

/// Like `Console::note`, but safe in a signal handler.
void note_from_handler(const char* text);

/// A whole file, or stdin for "-". It calls `check_in` while it waits.
std::string read_input(const std::string& path, const std::function<void()>& check_in);

class Console {
 public:
  enum class Bar : std::uint8_t { kNever, kOnTerminal, kAlways };

  void set_bar(Bar bar) { bar_ = bar; }

  /// Makes each line of progress an object, where stderr is no terminal.
  void log_as_json() { logs_json_ = true; }

  /// Makes every write to a pipe end at the end of a line, and be short enough to arrive whole or
  /// not at all. A run that is ended while it waits for its reader then leaves no half of a line.
  void keep_lines_whole();

  /// Whether stdout is a terminal that wants colour.
  [[nodiscard]] static bool has_colour();
  [[nodiscard]] double seconds() const;

  void write(std::string_view text);
  [[nodiscard]] TextSink sink() {
    return [this](std::string_view text) { write(text); };
  }

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...) + "\n");
  }

  /// A line that is broken between words where it would not fit 80 columns.
  void paragraph(std::string_view text, std::size_t indent = 2);

  void flush();

  /// One line on stderr, whatever the text holds. On a terminal it is broken like a paragraph.
  void note(std::string_view text);

  /// Also flushes, and notices a closed pipe, so that neither waits for the next result.
  void show(const Progress& progress);
  void erase_bar();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string pending_;
  Bar bar_ = Bar::kOnTerminal;
  bool logs_json_ = false;
  bool shows_bar_ = false;
  std::optional<std::size_t> piece_bytes_;  ///< If lines are to be kept whole.
  double next_line_ = 0;
};

/// Such as "0.25 s", "3.5 min" or "1.5 years".
std::string duration_text(double seconds);

/// Such as "0.0125 core-hours", to three digits.
std::string core_hours_text(double hours);

}  // namespace nqueens::cli
