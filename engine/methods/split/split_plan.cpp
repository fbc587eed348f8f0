#include "engine/methods/split/split_plan.hpp"

#include <algorithm>
#include <cmath>

#include "engine/methods/split/task_counter.hpp"

namespace nqueens {
namespace split {
namespace {

/// Tasks on a wider board than this can be too long to sample whole.
constexpr int kWidestSampledWhole = 26;

/// How many columns to colour at random, so that a task's piece is no longer than a whole task of
/// that width. Each halves the cells, and a task takes about 4 times as long on a board one wider.
int columns_to_colour(const RowBoard& board, const Layer& layer) {
  const int if_open = 2 * (board.n() - kWidestSampledWhole);
  if (if_open <= 0) return 0;
  const double spared = std::log2(std::max(open_share(board, layer), 1e-9));
  return std::max(0, if_open + static_cast<int>(spared));
}

/// Enough to meet a change of index now and then, and few enough to leave time for many samples.
u64 warm_up_tasks(const RowBoard& board, const Layers& layers) {
  const int n = board.n();
  const auto is_long = [&](const Layer& layer) { return columns_to_colour(board, layer) > 0; };
  if (std::ranges::any_of(layers.all(), is_long)) return 0;
  return std::max(2, 32 >> std::max(0, n - 21));
}

/// Gives some of the central columns that have both colours a random one each. Returns how many.
int colour_columns(RowBoard& board, int most, std::mt19937_64& random) {
  int coloured = 0;
  for (const int column : central_first(board.n())) {
    std::array<bool, 2> has_parity{};
    for (int row = 0; row < board.n(); ++row) has_parity[row % 2] |= board.is_open({row, column});
    if (coloured == most || !has_parity[0] || !has_parity[1]) continue;
    for (auto row = static_cast<int>(random() % 2); row < board.n(); row += 2) {
      board.block({row, column});
    }
    ++coloured;
  }
  return coloured;
}

class SplitPlan final : public Plan {
 public:
  SplitPlan(const RowBoard& board, const Limits& limits)
      : board_(board), limits_(limits), layers_(board), schedule_(layers_, board.n()) {
    const int n = board.n();
    u64 bytes = 0;
    for (const Layer& layer : layers_.all()) {
      bytes = std::max(bytes, layer_bytes(board, layer, limits));
    }
    // `brief_tasks` sets the size of the units that journals record, so it must stay as it is.
    describe({.name = "split/1",
              .tasks = schedule_.tasks(),
              .brief_tasks = u64{1} << std::clamp(2 * (26 - n), 0, 8),
              .divisor = kWeightDivisor,
              .bytes_per_thread = bytes,
              .warm_up_tasks = warm_up_tasks(board, layers_),
              .first_light_task = schedule_.first_light_task()});
  }

  [[nodiscard]] double work_before(u64 task) const override { return schedule_.work_before(task); }

  [[nodiscard]] std::unique_ptr<Worker> worker(const kernels::Kernels& kernels,
                                               const Poll& poll) const override {
    return std::make_unique<SplitWorker>(*this,
                                         Workshop{board_, layers_, limits_, kernels.joins, poll});
  }

 private:
  class SplitWorker final : public Worker {
   public:
    SplitWorker(const SplitPlan& plan, const Workshop& shop)
        : plan_(plan), shop_(shop), counter_(shop, plan.shared_) {}

    Count run(u64 task) override { return counter_.count(plan_.schedule_.task(task)); }

    /// Every cell belongs to one colouring of the columns.
    Sample sample(u64 task, std::mt19937_64& random) override {
      Task part = plan_.schedule_.task(task);
      RowBoard piece = shop_.board;
      const int columns =
          colour_columns(piece, columns_to_colour(shop_.board, *part.layer), random);
      if (columns == 0) return {counter_.count(part)};
      const Layer layer = with_columns_of(*part.layer, piece);
      part.layer = &layer;
      SharedProbes own_probes;
      TaskCounter counter({piece, shop_.layers, shop_.limits, shop_.joins, shop_.poll}, own_probes);
      return {counter.count(part), static_cast<double>(bit_at(columns))};
    }

   private:
    const SplitPlan& plan_;
    Workshop shop_;
    TaskCounter counter_;
  };

  RowBoard board_;
  Limits limits_;
  Layers layers_;
  Schedule schedule_;
  mutable SharedProbes shared_;
};

}  // namespace
}  // namespace split

std::unique_ptr<Plan> split_plan(const RowBoard& board) {
  return split_plan(board, split::limits_for(board.n()));
}

std::unique_ptr<Plan> split_plan(const RowBoard& board, const split::Limits& limits) {
  return std::make_unique<split::SplitPlan>(board, limits);
}

}  // namespace nqueens
