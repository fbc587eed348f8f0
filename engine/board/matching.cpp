#include "engine/board/matching.hpp"

#include "engine/base/words.hpp"
#include "engine/board/frozen/open_squares.hpp"

namespace nqueens {
namespace {

/// Kuhn's method of augmenting paths. Rows and columns are numbered by their places in OpenSquares.
class RowMatching {
 public:
  explicit RowMatching(std::size_t columns) : owners_(columns) {}

  /// Adds a row that may take any of these columns. Returns whether every row still has one.
  bool add(std::vector<std::size_t> columns) {
    choices_.push_back(std::move(columns));
    is_tried_.assign(owners_.size(), false);
    return find_column(choices_.size() - 1);
  }

  /// After a failure, the last row and the owners of these columns have no others to choose from.
  [[nodiscard]] auto columns_tried() const { return std::ranges::count(is_tried_, true); }

 private:
  bool find_column(std::size_t row) {
    const auto is_free = [&](std::size_t column) { return !owners_[column]; };
    const auto can_be_freed = [&](std::size_t column) {
      if (is_tried_[column]) return false;
      is_tried_[column] = true;
      return find_column(*owners_[column]);
    };
    auto column = std::ranges::find_if(choices_[row], is_free);
    if (column == choices_[row].end()) column = std::ranges::find_if(choices_[row], can_be_freed);
    if (column == choices_[row].end()) return false;
    owners_[*column] = row;
    return true;
  }

  std::vector<std::vector<std::size_t>> choices_;
  std::vector<std::optional<std::size_t>> owners_;
  std::vector<bool> is_tried_;
};

}  // namespace

std::optional<std::string> why_unmatched(const Puzzle& puzzle) {
  if (puzzle.family() != Family::kRows || !puzzle.has_conditions() ||
      puzzle.n() - std::ssize(puzzle.problem().placed) > kMostMissingPieces || puzzle.obstacle()) {
    return std::nullopt;
  }
  const OpenSquares open(puzzle);
  RowMatching matching(open.columns.size());
  for (const int row : open.rows) {
    std::vector<std::size_t> columns;
    for (std::size_t place = 0; place < open.columns.size(); ++place) {
      if (open.has({row, open.columns[place]})) columns.push_back(place);
    }
    if (matching.add(std::move(columns))) continue;
    const auto shared = matching.columns_tried();
    if (shared == 0) return "a row has no open square";
    return fmt::format("{} rows have all their open squares in only {}", shared + 1,
                       counted(shared, "column"));
  }
  return std::nullopt;
}

std::optional<std::string> why_unsolvable(const Puzzle& puzzle) {
  const std::optional<std::string> obstacle = puzzle.obstacle();
  return obstacle ? obstacle : why_unmatched(puzzle);
}

}  // namespace nqueens
