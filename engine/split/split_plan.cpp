#include "engine/split/split_plan.hpp"

#include <algorithm>

#include "engine/split/task_counter.hpp"

namespace nqueens {
namespace split {
namespace {

/// Tasks on a wider board than this are too long to sample whole.
constexpr int kWidestSampledWhole = 26;

/// A whole band where tasks are short, and as many as there is time for where they are not.
u64 warm_up_tasks(int n) {
  if (n > kWidestSampledWhole) return 0;
  return n <= 21 ? widest_band(n) : std::max(2, 32 >> (n - 22));
}

class SplitPlan final : public Plan {
 public:
  SplitPlan(const RowBoard& board, const Limits& limits)
      : board_(board), limits_(limits), layers_(board), schedule_(layers_, board.n()) {
    const int n = board.n();
    u64 bytes = 0;
    for (const Layer& layer : layers_.all()) {
      const auto cells =
          static_cast<double>(layer.axes[0].columns.size() * layer.axes[1].columns.size());
      bytes = std::max(bytes, layer_bytes(n, layer.dark_queens, cells, limits));
    }
    // A task takes about 4 times as long on a board one wider.
    describe({.name = "split/1",
              .tasks = schedule_.tasks(),
              .brief_tasks = u64{1} << std::clamp(2 * (26 - n), 0, 8),
              .divisor = kWeightDivisor,
              .bytes_per_thread = bytes,
              .warm_up_tasks = warm_up_tasks(n),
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

    Count run(u64 task) override {
      if (task == last_number_ + 1 && last_.followers > 0) {
        ++last_.rows[1];
        --last_.followers;
      } else {
        last_ = plan_.schedule_.task(task);
      }
      last_number_ = task;
      return counter_.count(last_);
    }

    /// Gives some columns a random colour each. Every cell belongs to one such choice.
    Sample sample(u64 task, std::mt19937_64& random) override {
      const int n = shop_.board.n();
      if (n <= kWidestSampledWhole) return {run(task)};
      RowBoard piece = shop_.board;
      const int columns = 2 * (n - kWidestSampledWhole);
      for (int column = (n - columns) / 2; column < (n + columns) / 2; ++column) {
        for (auto row = static_cast<int>(random() % 2); row < n; row += 2) {
          piece.block({row, column});
        }
      }
      Task part = plan_.schedule_.task(task);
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
    Task last_;
    u64 last_number_ = 0;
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
