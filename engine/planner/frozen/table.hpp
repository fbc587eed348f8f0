// The table of plans: every way to count, by the name that journals record. Rows may be added, but
// none is ever removed, and what a row makes never changes.
#pragma once

#include <span>
#include <string_view>

#include "engine/planner/frozen/formulas.hpp"

namespace nqueens {

/// Its functions take settled puzzles, whose numbers of pieces and pawns are known.
struct PlanRow {
  std::string_view name;
  CountMethod method;

  /// Whether it can count the puzzle's solutions that the turn leaves unchanged.
  bool (*suits)(const Puzzle&, Turn);

  /// The puzzle suits it, and has no obstacle.
  std::unique_ptr<Plan> (*make)(const Request&);

  std::string_view sliced{};   ///< The row that a long count with a journal takes instead.
  std::string_view partner{};  ///< The row that a cross-check confirms it by, at about its cost.

  /// A plan for a table of squares that shares work among them, in place of a plan for each. There
  /// is at least one square.
  std::unique_ptr<Plan> (*make_shared)(const RowBoard&, std::span<const Square>) = nullptr;
};

/// The row of no units, for a board whose rows and columns cannot be matched.
inline constexpr std::string_view kUnmatched = "unmatched/1";

/// A method's first row that suits a puzzle is its default.
std::span<const PlanRow> plan_rows();

/// Refuses a name that is not in the table.
const PlanRow& row_named(std::string_view name);

std::unique_ptr<Plan> plan_for_total(const PlanRow& row, const Request& request);

/// Entry i counts the solutions with a piece on squares[i].
std::unique_ptr<Plan> plan_for_squares(const PlanRow& row, const Request& request,
                                       std::span<const Square> squares);

/// Entry i counts the solutions with `fewest` + i pieces, up to the puzzle's own number. The row is
/// one for any number of pieces.
std::unique_ptr<Plan> plan_for_pieces(const PlanRow& row, const Request& request, int fewest);

}  // namespace nqueens
