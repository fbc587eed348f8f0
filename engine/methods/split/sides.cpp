#include "engine/methods/split/sides.hpp"

#include <algorithm>

namespace nqueens::split {

Source::Source(const Workshop& shop, Colour colour, const Task& task, int row_parity) {
  const int column_parity = colour == kDark ? row_parity : 1 - row_parity;
  const auto flip = [&](int parity) {
    return colour == kDark ? 0 : low_bits(half_width(shop.board.n(), parity));
  };
  const u32 rows = task.row_set(row_parity).lines ^ flip(row_parity);
  quarter_ = Quarter(shop.board, row_parity, rows, column_parity);
  sets_ = &task.layer->axes[column_parity].columns;
  from_dark_ = flip(column_parity);
}

void Source::list_columns(std::size_t count, std::vector<u32>& columns) const {
  columns.resize(count);
  for (std::size_t set = 0; set < count; ++set) columns[set] = this->columns(set);
}

TargetSide::TargetSide(const Workshop& shop, Colour colour)
    : shop_(shop),
      colour_(colour),
      listing_(shop.joins, shop.poll, shop.limits.chunk, false),
      indexes_{TargetIndex(shop.joins, mask_bits(shop.board.n()), shop.limits.index_bytes / 4),
               TargetIndex(shop.joins, mask_bits(shop.board.n()), shop.limits.index_bytes)} {}

void TargetSide::prepare(const Task& task) {
  const LineSet& lead = task.row_set(0);
  source_ = Source(shop_, colour_, task, 0);
  source_.list_columns(admitted(source_.sets(), lead.key), wanted_);
  std::vector<bool> has_targets(wanted_.size());
  is_whole_ = false;
  listing_.for_each_chunk(source_.quarter(), wanted_, [&](bool is_whole) {
    is_whole_ = is_whole;
    for (std::size_t set = 0; const Listing::Range range : listing_.ranges()) {
      if (range.begin != range.end) has_targets[set] = true;
      ++set;
    }
  });
  assign_slots(lead, has_targets);
  if (is_whole_) take_listing();
}

void TargetSide::assign_slots(const LineSet& lead, const std::vector<bool>& has_targets) {
  sets_.clear();
  ties_.clear();
  stretches_.clear();
  slot_of_.assign(source_.sets().size(), static_cast<u16>(std::ranges::count(has_targets, true)));
  for (std::size_t set = 0; set < has_targets.size(); ++set) {
    if (!has_targets[set]) continue;
    const auto ties = static_cast<u8>(shop_.layers.ties(source_.sets()[set], lead));
    slot_of_[set] = static_cast<u16>(sets_.size());
    sets_.push_back(static_cast<u16>(set));
    ties_.push_back(ties);
    if (stretches_.empty() || stretches_.back().ties != ties) stretches_.push_back({0, ties});
    stretches_.back().end = static_cast<u16>(set + 1);
  }
}

void TargetSide::take_listing() {
  granule_slots_.resize(listing_.size() / kernels::kGranule);
  u16* const slots = granule_slots_.data();
  for (std::size_t set = 0; const Listing::Range range : listing_.ranges()) {
    std::fill(slots + range.begin / kernels::kGranule, slots + range.end / kernels::kGranule,
              slot_of_[set++]);
  }
  targets_ = {{listing_.placements().masks, slots, granule_slots_.size()}, ties_};
  for (TargetIndex& index : indexes_) index.forget();
}

std::shared_ptr<SharedProbes::Entry> SharedProbes::entry(Colour colour, u32 dark_rows,
                                                         std::size_t vector_bytes) {
  const std::scoped_lock lock(mutex_);
  std::weak_ptr<Entry>& known = entries_[{colour, dark_rows, vector_bytes}];
  std::shared_ptr<Entry> entry = known.lock();
  if (!entry) known = entry = std::make_shared<Entry>();
  return entry;
}

ProbeSide::ProbeSide(const Workshop& shop, SharedProbes& shared)
    : shop_(shop),
      shared_(shared),
      listing_(shop.joins, shop.poll, shop.limits.chunk, true),
      encoder_(shop.joins) {}

void ProbeSide::leave_band() {
  for (auto& entries : held_) entries.assign(widest_band(shop_.board.n()), nullptr);
  held_bytes_ = 0;
}

int ProbeSide::prefix_rows_of(Colour colour, Turn turn, const Task& task,
                              const Quarter& quarter) const {
  if (const auto rows = shop_.limits.prefix_rows[turn]) return std::min(*rows, quarter.size());
  return prefix_rows(shop_.board.n(), colour, turn, task.layer->dark_queens, quarter);
}

void ProbeSide::encode(Colour colour, Turn turn, const Task& task,
                       const std::function<void(const ProbeChunk&)>& use) {
  const auto entry = shared_.entry(colour, task.row_set(1).lines, shop_.joins.bytes);
  std::unique_lock building(entry->mutex);
  if (!entry->probes) {
    const Source source(shop_, colour, task, 1);
    const int rows = prefix_rows_of(colour, turn, task, source.quarter());
    source.list_columns(source.sets().size(), wanted_);
    listing_.for_each_chunk(source.quarter(), wanted_, [&](bool is_whole) {
      if (!is_whole && building) building.unlock();  // Too long to share.
      ProbeChunk probes = encoder_.encode(source.quarter(), listing_, rows, turn == kFirst);
      if (is_whole) {
        entry->probes = std::move(probes);
      } else {
        use(probes);
      }
    });
    if (!building || !entry->probes) return;  // It came in chunks, or they were all empty.
  }
  building.unlock();
  if (const std::size_t bytes = entry->probes->bytes();
      held_bytes_ + bytes <= shop_.limits.band_bytes) {
    held_bytes_ += bytes;
    held(colour, task) = entry;
  }
  use(*entry->probes);
}

}  // namespace nqueens::split
