// All the solutions in one array, for callers to whom a board at a time is too slow.
#include <limits>

#include "engine/base/fail.hpp"
#include "engine/board/puzzle.hpp"
#include "engine/run/session.hpp"
#include "engine/system/limits.hpp"
#include "nqueens/count.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {

// Counting first is cheap beside listing, and lets the array be made once, at its exact size.
std::vector<std::int8_t> list_as_array(const Problem& problem, const ListOptions& options) {
  return public_call([&] {
    const Puzzle puzzle(problem);
    if (puzzle.family() != Family::kRows) refuse("an array needs one piece in each row and column");
    check_width(puzzle, std::numeric_limits<std::int8_t>::max(), "an array");
    if (!puzzle.has_conditions() && problem.shape == Shape::kFlat) {
      constexpr int kWidestOpen = 20;
      check_width(puzzle, kWidestOpen, "an array of an open board");
    }
    const Stopwatch clock;
    const Count size =
        count(problem, {.run = options.run, .unique = options.unique, .symmetry = options.symmetry})
            .count;
    if (size > usable_memory_bytes() / std::max(problem.n, 1)) {
      refuse("the {} solutions would not fit this machine's memory", to_string(size));
    }
    std::vector<std::int8_t> array;
    array.reserve(static_cast<std::size_t>(size) * problem.n);
    ListOptions rest = options;
    if (auto& timeout = rest.run.timeout_seconds) {
      timeout = std::max(*timeout - clock.seconds(), 0.0);
    }
    const auto add = [&](const Board& board) {
      array.insert(array.end(), board.columns.begin(), board.columns.end());
      return true;
    };
    if (size > 0) list(problem, add, rest);
    return array;
  });
}

}  // namespace nqueens
