// The tasks and weights of plan `split/1`.
//
// A task is one set of dark rows: a lead, which is the even ones, and a set of odd ones. Only an
// open board uses its symmetries. Its sets are keyed by their most central lines, and a cell is
// counted only if the lead has the least key of the sets that could take its place.
//
// A layer's sets of odd rows are cut into bands. The tasks go band by band, then lead by lead, and
// then through the sets of the band that the lead admits. No task is ever stored.
#pragma once

#include <vector>

#include "engine/methods/split/frozen/batch.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens::split {

class FirstRule {
 public:
  explicit FirstRule(const RowBoard& board);

  /// The tasks of one lead in one band, which have consecutive numbers.
  struct Group {
    std::size_t layer = 0;
    std::size_t band = 0;  ///< Among those of all layers.
    std::size_t lead = 0;
    u64 first_task = 0;
    u64 tasks = 0;
  };

  struct LayerRows {
    Layer layer;
    std::vector<KeyedSet> leads;     ///< By falling key, so that each admits more than the last.
    std::vector<KeyedSet> odd_rows;  ///< By falling key.
    std::vector<u32> admitted;       ///< By lead: how many of `odd_rows` it admits.
    std::vector<u64> admitted_before{0};  ///< By lead: the sum of that for the earlier ones.
  };

  struct Band {
    std::size_t layer;
    u32 first_set;
    u32 size;
    u32 first_partial;  ///< The leads from here admit some of its sets,
    u32 first_whole;    ///< and those from here admit them all.
    u64 first_task;
  };

  [[nodiscard]] Plan::Facts facts() const;
  [[nodiscard]] const std::vector<LayerRows>& layers() const { return layers_; }
  [[nodiscard]] const std::vector<Band>& bands() const { return bands_; }

  [[nodiscard]] Group group_of(u64 task) const;

  /// Some consecutive tasks of a group, as a batch with a member for each.
  [[nodiscard]] Batch batch(const Group& group, u64 first_task, u64 tasks) const;

 private:
  void add_bands(LayerRows& rows);
  [[nodiscard]] u64 tasks_before(const Band& band, std::size_t lead) const;

  int n_;
  bool is_symmetric_;
  std::vector<LayerRows> layers_;
  std::vector<Band> bands_;
  u64 tasks_ = 0;
};

}  // namespace nqueens::split
