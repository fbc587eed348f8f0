// One run of a command: what was typed, where the output goes, and the options that commands share.
#pragma once

#include <optional>

#include "engine/base/json.hpp"
#include "engine/cli/console.hpp"
#include "engine/cli/options.hpp"
#include "engine/cli/program.hpp"
#include "engine/system/watchdog.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::cli {

/// Runs `work` for which `--timeout` says how long to go on, so that reaching it is no failure. The
/// work ends by itself, and the watchdog then bounds only the output that it waits for.
template <class Work>
auto lasting_the_timeout(const Work& work) {
  const watchdog::Deadline lifted(watchdog::Deadline::kLifted);
  return work();
}

/// Prints for as long as the output has a reader, and returns whether that was to the end. It is
/// for a command whose exit code is a verdict, which a closed pipe must not turn into a pass.
template <class Print>
bool while_read(const Print& print) {
  try {
    print();
  } catch (const PipeClosed&) {
    return false;
  }
  return true;
}

/// The word of `--block` that closes both long diagonals, on a board of any size.
inline constexpr std::string_view kDiagonals = "diagonals";

class Invocation {
 public:
  Invocation(const Arguments& typed, Console& streams, const Ranks* ranks);

  const Arguments& arguments;
  Console& console;

  [[nodiscard]] Cluster* cluster() const { return ranks_ == nullptr ? nullptr : &ranks_->cluster; }
  [[nodiscard]] bool wants_json() const { return arguments.json; }

  /// Prints a result, with the program's version.
  void print(Json object) const;

  /// Likewise with its problem, and with what the options ask about that.
  void print(Json object, const Problem& problem) const;

  /// Refuses any of `options` that was typed, since it does not go with `what`. A conflict between
  /// two options belongs in `option::kRules` instead.
  void exclude(std::string_view what, const Options& options) const;

  /// `--threads`, or `threads` if given. The time-out is what is left of it.
  RunOptions run_options(std::optional<int> threads = {});

  /// Stops a loop of the program's own at a signal or the time-out.
  void check_in() const;

  [[nodiscard]] ReadOptions read_options() const;
  [[nodiscard]] WriteOptions write_options() const;

  /// The first operand as N.
  [[nodiscard]] std::optional<int> size(int most = kMaxBoardSize) const;

  /// Whether the first operand is one such as 6x8, and the problem of that.
  [[nodiscard]] bool names_rectangle() const;
  [[nodiscard]] std::optional<Problem> rectangle() const;

  /// The board of `--board`.
  [[nodiscard]] std::optional<Board> given_board(std::optional<int> size) const;

  /// From the problem's options, for a board of size `n` with what `given` holds. Without
  /// `--piece`, the piece is `usual_piece`.
  [[nodiscard]] Problem problem(int n, const std::optional<Board>& given,
                                const std::string& usual_piece = "queen") const;

  /// Likewise, with N from the first operand or from `--board`.
  [[nodiscard]] Problem problem() const;

  /// Reads a file, and names it in any refusal.
  void read_file(const std::string& path, const std::function<void(std::string_view)>& read) const;

  /// Likewise for the file of operand `index`, or stdin.
  void read_operand(std::size_t index, const std::function<void(std::string_view)>& read) const;

 private:
  [[nodiscard]] std::string text_of(const std::string& path) const;

  const Ranks* ranks_;
  std::optional<ThreadAllowance> allowance_;
};

}  // namespace nqueens::cli
