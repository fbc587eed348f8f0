// Exact counts, and estimates of what they will cost.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/export.h"
#include "nqueens/problem.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// Q(19) passes 32 bits and Q(29) passes 64.
__extension__ using Count = unsigned __int128;

NQUEENS_API std::string to_string(Count count);

/// The widest board of the `tree` and `split` methods.
inline constexpr int kMaxCountSize = 32;

enum class CountMethod : std::uint8_t {
  kAuto,    ///< Whichever is fastest for the problem.
  kTree,    ///< Visits each solution, up to symmetry.
  kSplit,   ///< Counts dark and light squares apart, and multiplies.
  kSearch,  ///< General searches: wide or tightly blocked boards, and most variants.
};

NQUEENS_API std::string_view to_string(CountMethod method);

/// A plan is one version of a method, such as "split/1". It fixes how the work is cut into units.
NQUEENS_API std::vector<std::string> plan_names();

/// What a table tells the solutions apart by. docs/tables.md has examples.
enum class By : std::uint8_t {
  kNothing,
  kColumn,  ///< One row of N counts, by the column of the piece in the top row.
  kSquare,  ///< N rows of N counts: the solutions that have a piece on each square.

  /// One row, by the number of pieces, from CountOptions::fewest_pieces to Problem::pieces. There
  /// kMostPieces means N for pieces that take a row each, even if fewer fit.
  kPieces,
};

NQUEENS_API std::string_view to_string(By by);

/// Rows of counts, from the top.
using CountTable = std::vector<std::vector<Count>>;

/// The most squares, or numbers of pieces, that one table counts.
inline constexpr int kMaxTableCounts = 1025;

struct CountOptions {
  RunOptions run{};
  CountMethod method = CountMethod::kAuto;
  bool unique = false;        ///< Count classes under the problem's rotations and reflections.
  bool double_check = false;  ///< Count by two methods, and fail if they differ.
  std::optional<std::uint64_t> memory_bytes{};  ///< Refuse a run that would need more.
  std::filesystem::path journal{};              ///< Record the work here, and resume from it.

  /// One of plan_names(). Empty: the journal's plan, or else the method's best for the problem.
  std::string plan{};

  Turn symmetry = Turn::kNone;  ///< Count only the solutions that this turn leaves unchanged.
  By by = By::kNothing;         ///< Also give a table, in CountResult::counts.
  int fewest_pieces = 0;        ///< Where a table by pieces starts.

  /// Count under two plans that suit the board, count a sample again with the plain version, and
  /// compare the total with a Monte Carlo estimate. Any difference fails the check.
  bool cross_check = false;
  std::uint64_t seed = 0;  ///< For the random choices of a cross-check or an estimate.
  std::optional<std::uint64_t> sample{};  ///< The units that a cross-check counts again plainly.
};

/// What a cross-check did. It passed, or there would be no result.
struct CrossCheck {
  std::vector<std::string> plans{};  ///< Two, or one that had nothing to count.
  std::uint64_t plain_units = 0;

  /// The estimate of the number of all solutions, as in Approximation. There is none where the
  /// solutions are too rare for one.
  std::optional<double> log10{};
  double log10_error = 0;
};

struct CountResult {
  Count count = 0;  ///< Of all the solutions, also where there is a table.
  int pieces = 0;   ///< How many each placement has, or the last number of a table by pieces.
  int pawns = 0;
  CountMethod method = CountMethod::kAuto;  ///< The one used.
  std::string isa{};
  int threads = 0;
  std::uint64_t tasks = 0;
  double seconds = 0;
  std::string plan{};   ///< The one used, of plan_names().
  CountTable counts{};  ///< The table that CountOptions::by asks for.
  std::optional<CrossCheck> cross_check{};
};

NQUEENS_API CountResult count(const Problem& problem, const CountOptions& options = {});

/// Figures from a random sample of the work. The error is the half-width of a likely range.
struct Estimate {
  double seconds = 0;  ///< On `threads` threads like this machine's, if they scale perfectly.
  double count = 0;    ///< Only if `has_count`.
  double count_error = 0;
  std::uint64_t memory_bytes = 0;
  CountMethod method = CountMethod::kAuto;
  std::string isa{};
  int threads = 0;
  std::uint64_t tasks = 0;
  std::uint64_t samples = 0;
  std::string plan{};

  double least_seconds = 0;  ///< The likely range, which reaches further up than down.
  double most_seconds = 0;
  double core_hours = 0;
  bool has_count = false;  ///< There is none where the samples met too few solutions.
};

/// Samples for `options.run.timeout_seconds`, or for three seconds of CPU time on each thread, and
/// is unfinished if that gives too little evidence. The threads and the memory limit describe the
/// machine that is to count.
NQUEENS_API Estimate estimate(const Problem& problem, const CountOptions& options = {});

}  // namespace nqueens
