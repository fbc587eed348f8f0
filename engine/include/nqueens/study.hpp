// The problem explained: its statistics, backtracking step by step, and its Latin and magic
// squares.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "nqueens/count.hpp"
#include "nqueens/notation.hpp"

namespace nqueens {

inline constexpr int kMaxStatsSize = 18;

/// A number that may pass 128 bits.
struct Magnitude {
  double approximate = 1;
  std::optional<Count> exact = 1;
};

struct Stats {
  Count solutions = 0;
  Count unique = 0;

  struct Classes {
    int size = 0;  ///< Solutions in each.
    Count count = 0;
  };
  std::vector<Classes> classes{};  ///< Of each size that occurs, largest first.

  std::vector<std::uint64_t> nodes_by_depth{};  ///< Legal fillings of the first 0 to n rows.
  std::uint64_t nodes = 0;

  // Ever smaller spaces to search, for n queens.
  Magnitude any_squares{};       ///< Each queen anywhere.
  Magnitude distinct_squares{};  ///< No two on one square.
  Magnitude square_sets{};       ///< The queens are alike.
  Magnitude one_per_row{};
  Magnitude permutations{};
  std::uint64_t squares_tried = 0;  ///< By backtracking.

  double chance = 0;  ///< That a random set of n squares is a solution.
};

NQUEENS_API Stats stats(int n, const RunOptions& run = {});

struct TraceOptions {
  RunOptions run{};
  WriteOptions write{.format = Format::kBoard};  ///< kBoard or kSvg.
  std::optional<std::uint64_t> limit{};          ///< The most steps to show.
};

enum class TraceEnd : std::uint8_t { kSolved, kImpossible, kLimit };

/// Draws each placement and each retreat of plain backtracking, up to the first solution. N is at
/// most 32.
NQUEENS_API TraceEnd trace(int n, const TextSink& sink, const TraceOptions& options = {});

using NumberSquare = std::vector<std::vector<std::int64_t>>;

/// Each takes a solution of the torus, as `solve` gives for Shape::kTorus, of size up to
/// kMaxGridSize. Both squares are pandiagonal. The Latin one has the symbols 0 to n - 1.
NQUEENS_API NumberSquare latin_square(const Board& toroidal);
NQUEENS_API NumberSquare magic_square(const Board& toroidal);

/// A row a line, in UTF-8.
NQUEENS_API NumberSquare read_number_square(std::string_view text);

/// The distinct solutions among a square's classes of symbols, its classes of base-n digits, and
/// its rows taken mod n. Sorted.
NQUEENS_API std::vector<Board> solutions_in(const NumberSquare& square);

}  // namespace nqueens
