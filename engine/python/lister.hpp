// A listing that can be stopped, and then goes on after its last solution without searching again
// for the earlier ones.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "engine/board/puzzle.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::python {

class Lister {
 public:
  Lister(Problem problem, bool unique) : problem_(std::move(problem)), unique_(unique) {}

  /// Offers each solution in turn, until `take` declines one. The next run starts with that one.
  void run(const RunOptions& options, const std::function<bool(const Board&)>& take) {
    bool is_wanted = true;
    const auto offer = [&](const Board& board) {
      is_wanted = take(board);
      if (is_wanted) last_ = board;
      return is_wanted;
    };
    if (!last_) {
      list(problem_, offer, {.run = options, .unique = unique_});
      return;
    }
    // Conditions change a problem's symmetries, so the classes are judged here.
    const std::vector<Symmetry> group = group_for(Puzzle(problem_), unique_);
    const auto offer_least = [&](const Board& board) {
      return !is_least(group, problem_.n, pieces(board), {}) || offer(board);
    };
    RunOptions quiet = options;
    quiet.on_warning = nullptr;
    const std::vector<Square> last = pieces(*last_);
    for (std::size_t kept = last.size(); kept-- > 0 && is_wanted;) {
      list(parting_from(last, kept), offer_least, {.run = quiet});
    }
  }

 private:
  /// Its solutions start with the first `kept` pieces of `last`, and have a later piece next.
  [[nodiscard]] Problem parting_from(const std::vector<Square>& last, std::size_t kept) const {
    Problem part = problem_;
    part.pieces = static_cast<int>(last.size());
    part.placed.insert(part.placed.end(), last.begin(), last.begin() + kept);
    // Where each row has one piece, the kept pieces close their rows by themselves.
    const int first_row = Puzzle(part).family() == Family::kRows ? last[kept].row : 0;
    for (Square square{first_row, 0}; square <= last[kept];) {
      if (!std::binary_search(last.begin(), last.begin() + kept, square)) {
        part.blocked.push_back(square);
      }
      if (++square.column == problem_.n) square = {square.row + 1, 0};
    }
    return part;
  }

  Problem problem_;
  bool unique_;
  std::optional<Board> last_;
};

}  // namespace nqueens::python
