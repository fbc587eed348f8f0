// The program's streams and signals. Results go to stdout, with every write checked; all else goes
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

/// Makes SIGINT and SIGTERM cancel the calls that have this. A run that does not answer within half
/// a second, because it waits on input or output, is ended anyway.
const Cancellation& cancel_on_signals();

/// 128 plus the signal that came, or 0.
int signal_status();

/// A whole file, or stdin for "-". It calls `check_in` while it waits.
std::string read_input(const std::string& path, const std::function<void()>& check_in);

class Console {
 public:
  enum class Bar : std::uint8_t { kNever, kOnTerminal, kAlways };

  void set_bar(Bar bar) { bar_ = bar; }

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

  void flush();

  /// One line on stderr, whatever the text holds.
  void note(std::string_view text);

  /// Also flushes, and notices a closed pipe, so that neither waits for the next result.
  void show(const Progress& progress);
  void erase_bar();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string pending_;
  Bar bar_ = Bar::kOnTerminal;
  bool shows_bar_ = false;
  double next_line_ = 0;
};

/// Such as "0.25 s", "3.5 min" or "1.5 years".
std::string duration_text(double seconds);

}  // namespace nqueens::cli
