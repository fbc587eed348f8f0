#include "engine/planner/answer.hpp"

#include <algorithm>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/planner/frozen/square_table.hpp"

namespace nqueens {

std::string_view to_string(By by) {
  constexpr std::array<std::string_view, 4> kNames{"nothing", "column", "square", "pieces"};
  return kNames.at(static_cast<std::size_t>(by));
}

Answer answer_of(const Job& job, const std::vector<Count>& entries) {
  if (job.question.by == By::kNothing) return {entries.front()};
  CountTable table =
      job.question.by == By::kPieces
          ? CountTable{entries}
          : SquareTable(job.puzzle, job.question.by, job.question.symmetry).filled(entries);
  const Count total = std::accumulate(table[0].begin(), table[0].end(), Count{0}, exact_sum);
  return {total, std::move(table)};
}

void check_agreement(std::string_view what, const Testimony& first, const Testimony& second) {
  if (first.entries == second.entries) return;
  const auto [own, others] = std::ranges::mismatch(first.entries, second.entries);
  const auto text = [](auto place, const Testimony& of) {
    return place == of.entries.end() ? "nothing" : to_string(*place);
  };
  fail(Failure::kCheckFailed, "{} failed: {} gave {}, but {} gave {}", what, first.source,
       text(own, first), second.source, text(others, second));
}

}  // namespace nqueens
