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

/// All that `list` gives, as one array with a row for each solution: the column of each row's
/// piece. The problem must have one piece in each row, and N up to 127, or up to 20 on an open flat
/// board.
NQUEENS_API std::vector<std::int8_t> list_as_array(const Problem& problem,
                                                   const ListOptions& options = {});

/// Up to this size a sample is exactly uniform. Wider boards, up to kMaxSampledSize, get a Markov
/// chain.
inline constexpr int kMaxUniformSize = 20;
inline constexpr int kMaxSampledSize = 1000;

/// The most queens that the solutions of one sample may have in all.
inline constexpr std::uint64_t kMaxSampledQueens = 100'000'000;

struct SampleOptions {
  RunOptions run{};
  std::uint64_t size = 1;
  std::uint64_t seed =
      0;  ///< The same seed and size give the same sample, on any number of threads.
};

struct SampleResult {
  std::vector<Board>
      solutions{};       ///< Independent, so they may repeat. Empty if the problem has none.
  bool is_exact = true;  ///< Otherwise they are only approximately uniform.
};

/// Random solutions of N queens on a flat board, each as likely as any other.
NQUEENS_API SampleResult sample(const Problem& problem, const SampleOptions& options = {});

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

  /// The same seed gives the same solution, on any number of threads. Some solutions are likelier
  /// than others: `sample` is fair. One other than 0 is refused where nothing is random: by
  /// kConstruct, and without one piece in each row and column.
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
