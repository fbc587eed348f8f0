#include "engine/split/sides.hpp"

#include <algorithm>

namespace nqueens::split {

Source::Source(const Workshop& shop, Colour colour, int row_parity, u32 dark_rows)
    : column_parity_(colour == kDark ? row_parity : 1 - row_parity) {
  const auto flip = [&](int parity) {
    return colour == kDark ? 0 : low_bits(half_width(shop.board.n(), parity));
  };
  quarter_ = Quarter(shop.board, row_parity, dark_rows ^ flip(row_parity), column_parity_);
  to_dark_ = flip(column_parity_);
}

void TargetSide::prepare(const Layer& layer, const LineSet& lead) {
  source_ = Source(shop_, colour_, 0, lead.lines);
  const LineSets& sets = layer.axes[source_.column_parity()].columns;
  std::vector<u32> sizes(admitted(sets, lead.key));
  list_.clear();
  is_whole_ = true;
  source_.quarter().for_each(shop_.poll, [&](const Queens& queens) {
    const u16 cell = source_.cell(shop_.layers, queens);
    if (cell >= sizes.size()) return;
    ++sizes[cell];
    if (list_.size() < shop_.limits.chunk) {
      list_.push(queens, cell);
    } else {
      is_whole_ = false;
    }
  });
  assign_slots(sets, sizes);
  for (u32& tag : list_.tags()) tag = slots_[tag];
  tag_step_ = 1;
  has_strips_ = false;
  index_.forget();
}

void TargetSide::assign_slots(const LineSets& sets, const std::vector<u32>& sizes) {
  std::vector<u64> by_size;
  for (u32 cell = 0; cell < sizes.size(); ++cell) {
    if (sizes[cell] != 0) by_size.push_back(u64{sizes[cell]} << 32 | cell);
  }
  std::ranges::sort(by_size, std::greater());
  admitted_cells_ = static_cast<u32>(sizes.size());
  slots_.assign(sets.size(), static_cast<u32>(by_size.size()));
  columns_.clear();
  for (const u64 sized : by_size) {
    const auto cell = static_cast<u32>(sized);
    slots_[cell] = static_cast<u32>(columns_.size());
    columns_.push_back(sets[cell]);
  }
}

std::size_t TargetSide::padded_slots() const {
  return round_up(columns_.size() + 1, std::max<std::size_t>(8, 2 * shop_.kernels.lanes));
}

void TargetSide::for_each_chunk(u32 tag_step, const std::function<void()>& use) {
  if (is_whole_) {
    if (tag_step != tag_step_) {
      for (u32& tag : list_.tags()) tag = (tag_step_ == 1 ? tag : tag / tag_step_) * tag_step;
      tag_step_ = tag_step;
    }
    use();
    return;
  }
  const auto use_chunk = [&] {
    has_strips_ = false;
    index_.forget();
    use();
    list_.clear();
  };
  list_.clear();
  source_.quarter().for_each(shop_.poll, [&](const Queens& queens) {
    const u16 cell = source_.cell(shop_.layers, queens);
    if (cell >= admitted_cells_) return;
    list_.push(queens, slots_[cell] * tag_step);
    if (list_.size() == shop_.limits.chunk) use_chunk();
  });
  if (list_.size() != 0) use_chunk();
}

void TargetSide::for_each_strips(const std::function<void(const Strips&)>& use) {
  if (is_whole_ && has_strips_) {
    use(strips_);
    return;
  }
  for_each_chunk(1, [&] {
    strips_.build(list_, padded_slots(), shop_.kernels);
    has_strips_ = true;
    use(strips_);
  });
}

void TargetSide::for_each_index(u32 row_length,
                                const std::function<void(SieveIndex&, TargetList&)>& use) {
  for_each_chunk(row_length, [&] { use(index_, list_); });
}

std::shared_ptr<SharedProbes::Entry> SharedProbes::entry(Colour colour, u32 dark_rows,
                                                         std::size_t lanes) {
  const std::scoped_lock lock(mutex_);
  std::weak_ptr<Entry>& known = entries_[{colour, dark_rows, lanes}];
  std::shared_ptr<Entry> entry = known.lock();
  if (!entry) known = entry = std::make_shared<Entry>();
  return entry;
}

void ProbeSide::leave_band() {
  held_.clear();
  held_bytes_ = 0;
}

void ProbeSide::for_each(Colour colour, u32 dark_rows, const Source& source, int sieve_rows,
                         const std::function<void(const ProbeSet&)>& use) {
  if (const auto held = held_.find({colour, dark_rows}); held != held_.end()) {
    use(*held->second->probes);
    return;
  }
  const auto encode = [&] {
    return encode_probes(source.quarter(), probes_, sieve_rows, shop_.kernels.lanes);
  };
  const auto entry = shared_.entry(colour, dark_rows, shop_.kernels.lanes);
  std::unique_lock building(entry->mutex);
  if (!entry->probes) {
    probes_.clear();
    source.quarter().for_each(shop_.poll, [&](const Queens& queens) {
      const u16 cell = source.cell(shop_.layers, queens);
      if (cell == Layers::kNoCell) return;
      if (probes_.size() == shop_.limits.chunk) {
        if (building) building.unlock();  // Too long to share.
        use(encode());
        probes_.clear();
      }
      probes_.push_back({queens.path, cell});
    });
    if (!building) {
      use(encode());
      return;
    }
    entry->probes = encode();
  }
  building.unlock();
  if (const std::size_t bytes = entry->probes->bytes();
      held_bytes_ + bytes <= shop_.limits.band_bytes) {
    held_bytes_ += bytes;
    held_[{colour, dark_rows}] = entry;
  }
  use(*entry->probes);
}

}  // namespace nqueens::split
