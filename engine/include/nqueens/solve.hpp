// Solutions themselves: all of them, one of them, and whether a given board is one.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

struct ListOptions {
  RunOptions run{};
  bool unique = false;          ///< Only the least of each class under the problem's symmetries.
  Turn symmetry = Turn::kNone;  ///< Only the solutions that this turn leaves unchanged.
};

/// Calls `visit` with each solution, in lexicographic order, until it returns false. The calls come
/// one at a time, from any of the threads. Memory is bounded.
NQUEENS_API void list(const Problem& problem, const std::function<bool(const Board&)>& visit,
                      const ListOptions& options = {});

enum class SolveMethod : std::uint8_t {
  kAuto,       ///< kConstruct where there is a formula, else kSearch. A seed prefers kRepair.
  kConstruct,  ///< A formula, in linear time.
  kRepair,     ///< Min-conflicts local search. Plain boards only.
  kSearch,     ///< Complete: it finds a solution or proves that there is none.
};

NQUEENS_API std::string_view to_string(SolveMethod method);

struct SolveOptions {
  RunOptions run{};
  SolveMethod method = SolveMethod::kAuto;

  /// The same seed gives the same solution, on any number of threads. One other than 0 is refused
  /// where nothing is random: by kConstruct, and without one piece in each row and column.
  std::uint64_t seed = 0;
};

struct SolveResult {
  std::optional<Board> solution{};  ///< Verified. Empty if there is none.
  SolveMethod method = SolveMethod::kAuto;
  std::uint64_t steps = 0;  ///< Swaps made by kRepair.
  double seconds = 0;
};

NQUEENS_API SolveResult solve(const Problem& problem, const SolveOptions& options = {});

/// Checks many boards against one problem.
class NQUEENS_EXPORT Verifier {
 public:
  /// Works out kMostPieces and its like, which is a search.
  NQUEENS_API explicit Verifier(const Problem& problem, const RunOptions& run = {});

  /// Why the board is no solution, or nothing if it is one.
  [[nodiscard]] std::optional<std::string> fault(const Board& board) const { return fault_(board); }

 private:
  std::function<std::optional<std::string>(const Board&)> fault_;
};

/// Why the board is no solution of the classic problem of its size, or nothing if it is one.
NQUEENS_API std::optional<std::string> verify(const Board& board);

}  // namespace nqueens
