#include "engine/methods/split/targets.hpp"

#include <algorithm>
#include <cstring>

namespace nqueens::split {

using kernels::kGranule;

TargetIndex::TargetIndex(const kernels::Joins& joins, std::size_t planes, std::size_t budget_bytes)
    : joins_(joins),
      planes_(planes),
      block_words_(kernels::block_words(planes, joins.words())),
      budget_words_(budget_bytes / sizeof(u64)) {}

void TargetIndex::use_rows(std::span<const Quarter::Row> rows) {
  if (!entries_.empty() && std::ranges::equal(rows, rows_)) return;
  rows_.assign(rows.begin(), rows.end());
  entries_.assign(bit_at(4 * static_cast<int>(rows.size())), {});
  used_words_ = 0;
  narrowed_rows_ = 0;
}

/// Writes the blocks after the words in use.
TargetIndex::Entry TargetIndex::build(const Targets& targets, u32 prefix) {
  const Targets fit{narrow(targets.granules, prefix), targets.ties};
  Entry entry{static_cast<u32>(used_words_), 0, true};
  std::size_t end = used_words_;
  for (std::size_t granule = 0; granule < fit.granules.count; end += block_words_, ++entry.blocks) {
    grow(words_, end + block_words_);
    granule = fill_block(fit, granule, &words_[end]);
  }
  if (end <= budget_words_ || rows_.empty()) {
    entries_[prefix] = entry;
    used_words_ = end;
  }
  return entry;
}

kernels::Granules TargetIndex::narrow(const kernels::Granules& granules, u32 prefix) {
  while (path_columns(prefix ^ last_prefix_, 0, narrowed_rows_) != 0) --narrowed_rows_;
  last_prefix_ = prefix;
  for (; narrowed_rows_ < std::ssize(rows_); ++narrowed_rows_) {
    const int row = narrowed_rows_;
    const kernels::Granules& from = row == 0 ? granules : narrowed_[row - 1].view;
    List& to = narrowed_[row];
    grow(to.masks, (from.count + 2) * kGranule);
    grow(to.slots, from.count + 2);
    to.view = {to.masks.data(), to.slots.data()};
    joins_.narrow(from, rows_[row].mask(static_cast<int>(path_columns(prefix, row, 1))), to.view);
  }
  return rows_.empty() ? granules : narrowed_[rows_.size() - 1].view;
}

/// Makes a block of the granules from `first` that fit one, and returns the next. A byte stays
/// empty where its window cannot reach the next granule's slot, or its neighbour has other ties.
std::size_t TargetIndex::fill_block(const Targets& targets, std::size_t first, u64* block) const {
  static constexpr auto kEmptyGranule = [] {
    std::array<u64, kGranule> fillers{};
    fillers.fill(kernels::kFiller);
    return fillers;
  }();
  const auto [masks, slots, count] = targets.granules;
  const u8* const slot_ties = targets.ties.data();
  const std::size_t window = joins_.window;
  const std::size_t bytes = joins_.bytes;
  std::fill_n(block, kernels::kFirstPlane * joins_.words(), 0);
  u8* const starts = reinterpret_cast<u8*>(block) + kernels::kWindowStarts * bytes;
  u8* const picks = reinterpret_cast<u8*>(block) + kernels::kPicks * bytes;
  u8* const ties = reinterpret_cast<u8*>(block) + kernels::kTies * bytes;

  std::array<const u64*, kernels::kMaxVectorBytes> order;  // NOLINT(*-member-init)
  order.fill(kEmptyGranule.data());
  std::size_t granule = first;
  for (std::size_t begin = 0; begin < bytes && granule < count; begin += window) {
    const u16 start = slots[granule];
    std::memcpy(starts + begin / window * sizeof start, &start, sizeof start);
    u8 last_ties = 0;
    for (std::size_t byte = begin; byte < begin + window && granule < count; ++byte) {
      const u16 slot = slots[granule];
      if (slot >= start + window) break;
      if (slot_ties[slot] != last_ties) [[unlikely]] {
        last_ties = slot_ties[slot];
        if (byte % 2 == 1) continue;
      }
      order[byte] = masks + granule++ * kGranule;
      picks[byte] = static_cast<u8>(slot - start);
      ties[byte] = last_ties;
    }
  }
  joins_.slice(order.data(), planes_, block);
  return granule;
}

}  // namespace nqueens::split
