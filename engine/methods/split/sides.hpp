// The two sides of a colour's join, and what a thread keeps of them between tasks.
//
// A colour's quarter on the even rows gives the targets, so they depend on Re alone. Its quarter on
// the odd rows gives the probes, which depend on Ro alone. A join is a sum over pairs, so a side
// that is too long to hold is simply taken in chunks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/methods/split/probes.hpp"
#include "engine/methods/split/schedule.hpp"
#include "engine/methods/split/targets.hpp"

namespace nqueens::split {

/// What both sides work with.
struct Workshop {
  const RowBoard& board;
  const Layers& layers;
  const Limits& limits;
  const kernels::Joins& joins;
  const Poll& poll;
};

/// A colour's quarter on a task's rows of one parity, and the sets of columns that it may use. A
/// table cell is a set of the targets and a set of the probes.
class Source {
 public:
  Source() = default;
  Source(const Workshop& shop, Colour colour, const Task& task, int row_parity);

  [[nodiscard]] const Quarter& quarter() const { return quarter_; }
  [[nodiscard]] const LineSets& sets() const { return *sets_; }

  /// The columns that this colour's queens take in a set.
  [[nodiscard]] u32 columns(std::size_t set) const { return sets()[set].lines ^ from_dark_; }

  /// Those of the first `count` sets.
  void list_columns(std::size_t count, std::vector<u32>& columns) const;

 private:
  Quarter quarter_;
  const LineSets* sets_ = nullptr;
  u32 from_dark_ = 0;
};

/// A colour's targets for one Re. They also fix one axis of the table: each admitted set that has
/// a target gets a *slot*, in order.
class TargetSide {
 public:
  TargetSide(const Workshop& shop, Colour colour);

  void prepare(const Task& task);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::size_t slots() const { return sets_.size(); }
  [[nodiscard]] const u16* set_of() const { return sets_.data(); }
  [[nodiscard]] int ties(std::size_t slot) const { return ties_[slot]; }

  /// By set. A set without a slot has the spare one after the last.
  [[nodiscard]] const u16* slot_of() const { return slot_of_.data(); }

  /// One past the last set that has a slot. There must be one.
  [[nodiscard]] std::size_t end_of_sets() const { return sets_.back() + std::size_t{1}; }

  /// The sets before that, by their ties.
  [[nodiscard]] std::span<const kernels::Stretch> stretches() const { return stretches_; }

  /// Calls `use` with each chunk, and the index to narrow it by, which is the turn's own.
  template <class Use>
  void for_each_chunk(Turn turn, const Use& use) {
    if (is_whole_) {
      use(targets_, indexes_[turn]);
      return;
    }
    listing_.for_each_chunk(source_.quarter(), wanted_, [&](bool /*is_whole*/) {
      take_listing();
      use(targets_, indexes_[turn]);
    });
  }

 private:
  void assign_slots(const LineSet& lead, const std::vector<bool>& has_targets);
  void take_listing();

  Workshop shop_;
  Colour colour_;
  Source source_;
  std::vector<u32> wanted_;
  Listing listing_;
  bool is_whole_ = false;  ///< Whether the listing holds every target, and so stays as it is.
  std::vector<u16> sets_;
  std::vector<u8> ties_;
  std::vector<u16> slot_of_;
  std::vector<kernels::Stretch> stretches_;
  Scratch<u16> granule_slots_;
  Targets targets_;
  std::array<TargetIndex, 2> indexes_;
};

/// Probes that some thread holds, so that threads in one band encode each quarter only once.
class SharedProbes {
 public:
  struct Entry {
    std::mutex mutex;
    std::optional<ProbeChunk> probes;
  };

  std::shared_ptr<Entry> entry(Colour colour, u32 dark_rows, std::size_t vector_bytes);

 private:
  std::mutex mutex_;
  std::map<std::tuple<Colour, u32, std::size_t>, std::weak_ptr<Entry>> entries_;
};

/// One thread's probes, for the Ro of its current band.
class ProbeSide {
 public:
  ProbeSide(const Workshop& shop, SharedProbes& shared);

  void leave_band();

  /// Calls `use` with each chunk. A colour and its Ro always come in the same turn.
  template <class Use>
  void for_each_chunk(Colour colour, Turn turn, const Task& task, const Use& use) {
    if (const auto& entry = held(colour, task)) {
      use(*entry->probes);
    } else {
      encode(colour, turn, task, std::cref(use));
    }
  }

 private:
  std::shared_ptr<SharedProbes::Entry>& held(Colour colour, const Task& task) {
    return held_[colour][task.rows[1] - task.band];
  }
  [[nodiscard]] int prefix_rows_of(Colour colour, Turn turn, const Task& task,
                                   const Quarter& quarter) const;
  void encode(Colour colour, Turn turn, const Task& task,
              const std::function<void(const ProbeChunk&)>& use);

  Workshop shop_;
  SharedProbes& shared_;
  std::array<std::vector<std::shared_ptr<SharedProbes::Entry>>, 2> held_;
  std::size_t held_bytes_ = 0;
  std::vector<u32> wanted_;
  Listing listing_;
  ProbeEncoder encoder_;
};

}  // namespace nqueens::split
