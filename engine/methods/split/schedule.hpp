// The numbering of the split method's tasks. A task is one choice of dark rows, (Re, Ro).
//
// What a task prepares for Re serves every Ro, and the other way round. So a layer's Ro are cut
// into *bands*, and the tasks run band by band, then Re by Re, then Ro by Ro: a thread keeps one Re
// and one band prepared. A number is decoded by arithmetic, so no task is ever stored.
#pragma once

#include <vector>

#include "engine/methods/split/line_sets.hpp"
#include "engine/methods/split/tuning.hpp"

namespace nqueens::split {

/// A band has at most this many Ro: about as many as a thread can keep. It decides the tasks'
/// numbers, which journals rely on, so it must stay as it is.
constexpr u32 widest_band(int n) {
  if (n <= 22) return 128;
  return n <= 24 ? 32 : 8;
}

struct Task {
  const Layer* layer = nullptr;
  std::array<u32, 2> rows{};  ///< For each parity, an index into the layer's row sets.
  u32 band = 0;               ///< The first Ro of its band.

  [[nodiscard]] const LineSet& row_set(int parity) const {
    return layer->axes[parity].rows[rows[parity]];
  }
};

class Schedule {
 public:
  Schedule(const Layers& layers, int n);

  [[nodiscard]] u64 tasks() const { return tasks_; }
  /// Where the last layer starts, if moving to its tasks costs less set-up than to the others'.
  [[nodiscard]] std::optional<u64> first_light_task() const;

  [[nodiscard]] Task task(u64 number) const { return locate(number).task; }
  [[nodiscard]] double work_before(u64 number) const {
    return number == tasks_ ? work_ : locate(number).work_before;
  }

 private:
  /// For each Re of a layer, and one past the last. Later ones have lower keys, so they admit more.
  struct Lead {
    u32 odd_row_sets;
    double work;  ///< Of each of its tasks, but for the factor of the task's Ro.

    // Sums over the earlier Re: of their Ro, of one task's work each, and of all their tasks' work.
    u64 sets_before;
    double one_before;
    double all_before;
  };

  /// Its Re from `first_partial` admit some of its Ro, and from `first_whole` all of them.
  struct Band {
    std::size_t layer;
    u32 first_set;
    u32 size;
    u32 first_partial;
    u32 first_whole;
    u64 first_task;
    double work_before;
  };

  struct LayerWork {
    LayerCost cost;
    std::vector<Lead> leads{};
    std::vector<double> factors_before{0};  ///< By Ro: the sum of the earlier ones' factors.
  };

  /// A band's tasks before some Re, and their work apart from set-up.
  struct Progress {
    u64 tasks;
    double work;
  };

  struct Location {
    Task task;
    double work_before = 0;
  };

  void add_layer(const Layer& layer, int n);
  [[nodiscard]] Progress before(const Band& band, u32 lead) const;
  void add_band(std::size_t layer, u32 first_set, u32 size);
  [[nodiscard]] Location locate(u64 number) const;

  const Layers& layers_;
  std::vector<LayerWork> works_;  ///< By layer.
  std::vector<Band> bands_;
  u64 tasks_ = 0;
  double work_ = 0;
};

}  // namespace nqueens::split
