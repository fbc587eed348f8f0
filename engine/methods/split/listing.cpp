#include "engine/methods/split/listing.hpp"

#include <algorithm>

namespace nqueens::split {

using kernels::kGranule;

Listing::Listing(const kernels::Joins& joins, const Poll& poll, std::size_t chunk, bool with_paths)
    : joins_(joins), poll_(poll), chunk_(std::max(chunk, kGranule)), with_paths_(with_paths) {}

void Listing::for_each_chunk(const Quarter& quarter, std::span<const u32> wanted,
                             const std::function<void(bool)>& use) {
  by_set_.resize(bit_at(quarter.width()));
  is_found_.resize(by_set_.size());
  list_chunks(quarter, 0, wanted, use);
}

/// A chunk is the placements with the same first queens. With all fixed, it has at most one.
void Listing::list_chunks(const Quarter& quarter, int fixed_rows, std::span<const u32> wanted,
                          const std::function<void(bool)>& use) {
  if (list(quarter, wanted)) {
    if (fixed_rows == 0 || level_.size != 0) use(fixed_rows == 0);
    return;
  }
  for (u32 open = quarter.rows()[fixed_rows].open; open != 0; open &= open - 1) {
    list_chunks(quarter.with_queen(fixed_rows, std::countr_zero(open)), fixed_rows + 1, wanted,
                use);
  }
}

/// False if some level is too long.
bool Listing::list(const Quarter& quarter, std::span<const u32> wanted) {
  constexpr std::size_t kLongLevel = 50'000;
  constexpr std::array<u32, 1> kNoColumns{0};
  start(quarter.size() == 0 ? wanted : kNoColumns);
  for (int depth = 0; const Quarter::Row& row : quarter.rows()) {
    if (level_.size > kLongLevel || depth == quarter.size() - 6) poll_();
    if (depth + 1 == quarter.size()) {
      next_.sets.assign(wanted.begin(), wanted.end());
    } else {
      find_next_sets(row.open);
    }
    if (!add_row(row, depth++)) return false;
  }
  return true;
}

/// With no rows there is one placement, on no columns. `sets` has at most that set.
void Listing::start(std::span<const u32> sets) {
  make_room(level_, kGranule);
  std::fill_n(level_.masks.begin(), kGranule, kernels::kFiller);
  if (with_paths_) std::fill_n(level_.paths.begin(), kGranule, 0);
  level_.masks[0] = 0;
  level_.sets.assign(sets.begin(), sets.end());
  level_.ranges.assign(sets.size(), {0, kGranule});
  level_.size = sets.size() * kGranule;
}

void Listing::find_next_sets(u32 open) {
  next_.sets.resize(std::min(is_found_.size(), level_.sets.size() * kMaxHalfWidth) + 1);
  u32* found = next_.sets.data();
  u8* const is_found = is_found_.data();
  for (std::size_t i = 0; i < level_.sets.size(); ++i) {
    if (level_.ranges[i].begin == level_.ranges[i].end) continue;
    const u32 set = level_.sets[i];
    for (u32 columns = open & ~set; columns != 0; columns &= columns - 1) {
      const u32 larger = set | lowest_bit(columns);
      *found = larger;
      found += 1 - std::exchange(is_found[larger], 1);
    }
  }
  next_.sets.resize(found - next_.sets.data());
  for (const u32 set : next_.sets) is_found[set] = 0;
}

/// Lists `next_.sets`, and makes them the current level.
bool Listing::add_row(const Quarter::Row& row, int depth) {
  for (std::size_t i = 0; i < level_.sets.size(); ++i) by_set_[level_.sets[i]] = level_.ranges[i];
  next_.size = 0;
  next_.ranges.clear();
  for (const u32 set : next_.sets) {
    std::array<kernels::Extension, kMaxHalfWidth> extensions;  // NOLINT(*-member-init)
    std::size_t count = 0;
    std::size_t most = next_.size + kGranule;
    for (u32 columns = set & row.open; columns != 0; columns &= columns - 1) {
      const int column = std::countr_zero(columns);
      const Range from = by_set_[set ^ bit_at(column)];
      extensions[count++] = {from.begin, from.end, row.mask(column),
                             static_cast<u64>(column) << 4 * depth};
      most += from.end - from.begin;
    }
    make_room(next_, most);
    const std::size_t end =
        joins_.extend(level_.view(), std::span(extensions).first(count), next_.view(), next_.size);
    next_.ranges.push_back({static_cast<u32>(next_.size), static_cast<u32>(end)});
    next_.size = end;
    if (end > chunk_) break;
  }
  for (const u32 set : level_.sets) by_set_[set] = {};
  std::swap(level_, next_);
  return level_.size <= chunk_;
}

void Listing::make_room(Level& level, std::size_t size) const {
  grow(level.masks, size);
  if (with_paths_) grow(level.paths, size);
}

}  // namespace nqueens::split
