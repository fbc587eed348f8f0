#include "engine/board/fault.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/board/attacks.hpp"
#include "engine/board/names.hpp"

namespace nqueens {
namespace {

using Fault = std::optional<std::string>;

class Inspection {
 public:
  Inspection(const Puzzle& puzzle, const Board& board, const Poll& poll)
      : puzzle_(puzzle), board_(board), poll_(poll), scattered_(board.scattered) {
    std::ranges::sort(scattered_);
  }

  [[nodiscard]] Fault find() const {
    for (const auto check :
         {&Inspection::shared_square, &Inspection::attack, &Inspection::conditions,
          &Inspection::numbers, &Inspection::uncovered_square}) {
      if (Fault fault = (this->*check)()) return fault;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string name(Square square) const {
    return describe(square, board_.n, board_.is_cube);
  }

  [[nodiscard]] bool has_piece(Square square) const {
    return board_.columns.empty() ? std::ranges::binary_search(scattered_, square)
                                  : board_.columns[square.row] == square.column;
  }

  [[nodiscard]] Fault shared_square() const {
    std::vector<Square> all = board_.pawns.empty() ? scattered_ : pieces(board_);
    all.insert(all.end(), board_.pawns.begin(), board_.pawns.end());
    std::ranges::sort(all);
    const auto twice = std::ranges::adjacent_find(all);
    if (twice == all.end()) return std::nullopt;
    return fmt::format("two pieces stand on {}", name(*twice));
  }

  [[nodiscard]] Fault attack() const {
    if (puzzle_.problem().goal == Goal::kDomination) return std::nullopt;
    const auto pair = board_.is_one_per_row() && board_.pawns.empty()
                          ? find_attack(puzzle_.rules(), board_.columns, poll_)
                          : find_attack(puzzle_.rules(), pieces(board_), board_.pawns);
    if (!pair) return std::nullopt;
    return fmt::format("the {} on {} and {} attack each other", puzzle_.plural(), name(pair->first),
                       name(pair->second));
  }

  [[nodiscard]] Fault conditions() const {
    std::vector<Square> pawns = board_.pawns;
    std::ranges::sort(pawns);
    for (const auto* blocked : {&puzzle_.problem().blocked, &board_.blocked}) {
      for (const Square square : *blocked) {
        if (has_piece(square) || std::ranges::binary_search(pawns, square)) {
          return fmt::format("{} is blocked, yet holds a piece", name(square));
        }
      }
    }
    for (const Square square : puzzle_.problem().placed) {
      if (!has_piece(square)) return fmt::format("the given piece on {} is missing", name(square));
    }
    return std::nullopt;
  }

  [[nodiscard]] Fault numbers() const {
    if (std::cmp_not_equal(board_.pawns.size(), puzzle_.problem().pawns)) {
      return fmt::format("the number of pawns is {}, not {}", board_.pawns.size(),
                         puzzle_.problem().pawns);
    }
    if (puzzle_.pieces() < 0 || std::cmp_equal(board_.piece_count(), puzzle_.pieces())) {
      return std::nullopt;
    }
    std::string fault = fmt::format("the number of {} is {}, not {}", puzzle_.plural(),
                                    board_.piece_count(), puzzle_.pieces());
    if (puzzle_.family() == Family::kRows) {
      int row = 0;
      while (std::cmp_less(row, scattered_.size()) && scattered_[row].row == row) ++row;
      fault += fmt::format(": one is missing from row {}", row + 1);
    }
    return fault;
  }

  /// Only squares in rows without a queen can be uncovered.
  [[nodiscard]] Fault uncovered_square() const {
    if (puzzle_.problem().goal == Goal::kPeace) return std::nullopt;
    const TakenLines taken(puzzle_.rules(), pieces(board_));
    for (Square square; square.row < board_.n; ++square.row) {
      if (taken.has_row(square.row)) continue;
      for (square.column = 0; square.column < board_.n; ++square.column) {
        if (!taken.has_column(square.column) && !taken.has_slant(square)) {
          return fmt::format("no queen covers {}", name(square));
        }
      }
    }
    return std::nullopt;
  }

  const Puzzle& puzzle_;
  const Board& board_;
  const Poll& poll_;
  std::vector<Square> scattered_;
};

}  // namespace

std::optional<std::string> find_fault(const Puzzle& puzzle, const Board& board, const Poll& poll) {
  check_board(board);
  if (board.is_cube != puzzle.is_cube()) {
    refuse("{}", board.is_cube ? "the board is a cube, but the problem is flat"
                               : "the board is flat, but the problem is a cube");
  }
  if (board.n != puzzle.n()) {
    return fmt::format("the board's size is {}, not {}", board.n, puzzle.n());
  }
  return Inspection(puzzle, board, poll).find();
}

}  // namespace nqueens
