// The tasks and weights of plan `split/2`.
//
// The rule uses whichever of the board's symmetries its conditions keep. Those permute a cell's
// four sets, so each set gets a key that no symmetry changes, and a cell is counted only if the
// lead has the least key of the sets that could take its place. The lead is the dark even rows.
//
// A task is an arc of leads with a box of sets of dark odd rows. An open even board has arcs of
// several leads, each the image of the one before in the mirror of all rows but an edge row. An
// even board with no symmetry has arcs of two if the bottom row's mirror still keeps the light
// counts, as it does when a queen is given on a dark square of that row.
#pragma once

#include <vector>

#include "engine/methods/split/frozen/batch.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens::split {

struct Arc {
  KeyedSet lead;  ///< At the step that moves no row.
  int steps_before = 0;
  int steps_after = 0;
  int next_edge_row = 0;  ///< That of the step after `lead`. The top and the bottom row alternate.
};

/// A layer's tasks go box by box, and within a box arc by arc.
struct LayerTasks {
  Layer layer;
  bool is_lopsided = false;  ///< These layers come last, as their tasks are the shortest.
  std::vector<Arc> arcs{};
  std::vector<Batch::Member> members{};  ///< Those with the same central rows are neighbours.
  std::size_t boxes = 0;
  u64 first_task = 0;

  [[nodiscard]] std::span<const Batch::Member> box(std::size_t index) const {
    const std::size_t first = members.size() * index / boxes;
    return std::span(members).subspan(first, members.size() * (index + 1) / boxes - first);
  }

  [[nodiscard]] u64 tasks() const { return u64{boxes} * arcs.size(); }
};

/// An unreduced rule uses no symmetry and no mirror, so that every cell stands only for itself.
enum class Reduction : u8 { kNone, kBySymmetry };

class SecondRule {
 public:
  SecondRule(const RowBoard& board, Reduction reduction);

  [[nodiscard]] Plan::Facts facts() const {
    return {.name = "split/2", .tasks = tasks_, .divisor = kWeightDivisor};
  }

  /// The board that the tasks are on: the first image of the given one that has arcs, if any has.
  [[nodiscard]] const RowBoard& board() const { return board_; }

  /// Those that have any task, in the order of the plan.
  [[nodiscard]] const std::vector<LayerTasks>& layers() const { return layers_; }
  [[nodiscard]] std::size_t layer_of(u64 task) const;
  [[nodiscard]] Batch batch_of(u64 task) const;

 private:
  RowBoard board_;
  std::vector<LayerTasks> layers_;
  u64 tasks_ = 0;
};

}  // namespace nqueens::split
