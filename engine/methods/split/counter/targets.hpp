// The targets of a join: the placements of one quarter, in granules, in the order of their slots.
//
// A join is a sum over its targets, so those that are too many to hold are simply taken in chunks.
// A chunk is a range of whole slots where it can be, since short lists waste their granules.
#pragma once

#include <functional>

#include "engine/methods/split/counter/join.hpp"
#include "engine/methods/split/counter/listing.hpp"

namespace nqueens::split {

class Targets {
 public:
  using Use = std::function<void(const kernels::Granules&)>;

  Targets(const kernels::Joins& joins, const Poll& poll) : listing_(joins, poll) {}

  /// Forgets the targets of the join before. `join` must outlive their use.
  void move_to(const Join& join);

  /// Calls `use` with every target, in pieces that each lie within one tile of the tables. It lists
  /// them first, unless they are one chunk and were listed before.
  void for_each_tile(const Use& use);

 private:
  void hand_out(const Use& use) const;
  bool list(const Quarter& quarter, std::size_t first_slot, std::size_t slots);
  void list_one_slot(const Quarter& quarter, int fixed_rows, std::size_t slot, const Use& use);

  const Join* join_ = nullptr;
  Listing listing_;
  Scratch<Slot> slots_;
  kernels::Granules granules_;
  bool is_whole_ = false;          ///< Whether `granules_` has every target.
  std::size_t slots_at_once_ = 0;  ///< Falls until that many slots fit a chunk.
};

}  // namespace nqueens::split
