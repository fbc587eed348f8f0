#include "engine/methods/variant.hpp"

#include "engine/plan/frozen/simple_plan.hpp"

namespace nqueens {

std::unique_ptr<Plan> visiting_plan(std::string name, Listing listing, std::vector<Symmetry> group,
                                    int n) {
  const Plan::Facts facts{
      .name = std::move(name), .tasks = listing.tasks, .brief_tasks = 16, .divisor = group.size()};
  return simple_plan(
      facts, [n, listing = std::move(listing), group = std::move(group)](const Poll& poll) {
        return [&group, n, lister = listing.make_lister(poll)](u64 task) {
          Count sum = 0;
          lister(task, [&](const std::vector<Square>& pieces, const std::vector<Square>& pawns) {
            sum += fixing_symmetries(group, n, pieces, pawns);
            return true;
          });
          return sum;
        };
      });
}

}  // namespace nqueens
