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

#include "engine/split/line_sets.hpp"
#include "engine/split/probes.hpp"
#include "engine/split/targets.hpp"

namespace nqueens::split {

/// What both sides work with.
struct Workshop {
  const RowBoard& board;
  const Layers& layers;
  const Limits& limits;
  const kernels::Kernels& kernels;
  const Poll& poll;
};

/// A colour's quarter on the rows of one parity, and the table cell of each of its placements.
class Source {
 public:
  Source() = default;
  Source(const Workshop& shop, Colour colour, int row_parity, u32 dark_rows);

  [[nodiscard]] const Quarter& quarter() const { return quarter_; }
  [[nodiscard]] int column_parity() const { return column_parity_; }
  [[nodiscard]] u16 cell(const Layers& layers, const Queens& queens) const {
    return layers.cell(column_parity_, queens.columns ^ to_dark_);
  }

  /// The quarter on just the columns of one cell.
  [[nodiscard]] Quarter within(const LineSet& dark_columns) const {
    return quarter_.on_columns(dark_columns.lines ^ to_dark_);
  }

 private:
  Quarter quarter_;
  int column_parity_ = 0;
  u32 to_dark_ = 0;
};

/// A colour's targets for one Re. They also fix one axis of both tables: each admitted cell that
/// has a target gets a *slot*, the fullest first, so that the cells of a strip are equally full.
class TargetSide {
 public:
  TargetSide(const Workshop& shop, Colour colour)
      : shop_(shop), colour_(colour), index_(shop.kernels, shop.limits.index_bytes) {}

  void prepare(const Layer& layer, const LineSet& lead);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] u32 admitted_cells() const { return admitted_cells_; }

  /// By cell. Cells without a slot of their own get the spare one, where every table holds 0.
  [[nodiscard]] const u32* slots() const { return slots_.data(); }
  [[nodiscard]] u32 spare_slot() const { return static_cast<u32>(columns_.size()); }

  /// The dark columns of each slot.
  [[nodiscard]] const std::vector<LineSet>& columns() const { return columns_; }

  /// The slots rounded up to whole strips and tiles, with at least one spare.
  [[nodiscard]] std::size_t padded_slots() const;

  /// Each calls `use` for every chunk. The index's tags are slots times `row_length`.
  void for_each_strips(const std::function<void(const Strips&)>& use);
  void for_each_index(u32 row_length, const std::function<void(SieveIndex&, TargetList&)>& use);

 private:
  void assign_slots(const LineSets& sets, const std::vector<u32>& sizes);
  void for_each_chunk(u32 tag_step, const std::function<void()>& use);

  Workshop shop_;
  Colour colour_;
  Source source_;
  u32 admitted_cells_ = 0;
  std::vector<u32> slots_;
  std::vector<LineSet> columns_;
  TargetList list_;
  bool is_whole_ = false;  ///< Whether `list_` holds every target, and so stays as it is.
  u32 tag_step_ = 1;
  bool has_strips_ = false;
  Strips strips_;
  SieveIndex index_;
};

/// Probes that some thread holds, so that threads in one band encode each quarter only once.
class SharedProbes {
 public:
  struct Entry {
    std::mutex mutex;
    std::optional<ProbeSet> probes;
  };

  std::shared_ptr<Entry> entry(Colour colour, u32 dark_rows, std::size_t lanes);

 private:
  std::mutex mutex_;
  std::map<std::tuple<Colour, u32, std::size_t>, std::weak_ptr<Entry>> entries_;
};

/// One thread's probes, for the Ro of its current band.
class ProbeSide {
 public:
  ProbeSide(const Workshop& shop, SharedProbes& shared) : shop_(shop), shared_(shared) {}

  void leave_band();

  /// Calls `use` for every chunk. A colour and its rows always come with the same `sieve_rows`.
  void for_each(Colour colour, u32 dark_rows, const Source& source, int sieve_rows,
                const std::function<void(const ProbeSet&)>& use);

 private:
  Workshop shop_;
  SharedProbes& shared_;
  std::map<std::pair<Colour, u32>, std::shared_ptr<SharedProbes::Entry>> held_;
  std::size_t held_bytes_ = 0;
  std::vector<Probe> probes_;
};

}  // namespace nqueens::split
