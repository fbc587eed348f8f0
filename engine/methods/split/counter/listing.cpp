#include "engine/methods/split/counter/listing.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {

using kernels::kGranule;

void Listing::aim_at(std::span<const u16> sets, int size, int width) {
  if (by_set_.size() < bit_at(width)) {
    by_set_.resize(bit_at(width));
    is_found_.resize(bit_at(width));
  }
  sets_[size].assign(sets.begin(), sets.end());
  u8* const is_found = is_found_.data();
  for (; size > 1; --size) {
    std::vector<u16>& subsets = sets_[size - 1];
    subsets.resize(std::min(sets_[size].size() * size, is_found_.size()) + 1);
    u16* found = subsets.data();
    for (const u32 set : sets_[size]) {
      for (u32 columns = set; columns != 0; columns &= columns - 1) {
        *found = static_cast<u16>(set ^ lowest_bit(columns));
        found += 1 - std::exchange(is_found[*found], 1);
      }
    }
    subsets.resize(found - subsets.data());
    for (const u16 subset : subsets) is_found[subset] = 0;
  }
}

void Listing::start(std::span<const u64> masks) {
  sizes_[0] = round_up(masks.size(), kGranule);
  grow(masks_[0], sizes_[0]);
  const auto end = std::ranges::copy(masks, masks_[0].begin()).out;
  std::fill_n(end, sizes_[0] - masks.size(), kernels::kFiller);
  by_set_[0] = {0, static_cast<u32>(masks.size())};
}

bool Listing::add_row(int size, const QuarterRow& row, std::size_t most) {
  constexpr std::size_t kListedPerPoll = 200'000;
  Scratch<u64>& masks = masks_[size];
  kernels::Lists lists{masks.data(), 0, masks.size()};
  for (std::span<const u16> sets = sets_[size];;) {
    sets = sets.subspan(joins_.add_row(masks_[size - 1].data(), row, sets, by_set_.data(), lists));
    if (sets.empty() || masks.size() > most) {
      if (!sets.empty() || lists.size > most) return false;
      break;
    }
    masks.resize(masks.size() + masks.size() / 2 + 2048);
    lists = {masks.data(), lists.size, masks.size()};
  }
  sizes_[size] = lists.size;
  listed_since_poll_ += sizes_[size - 1] + sets_[size].size();
  if (listed_since_poll_ >= kListedPerPoll) {
    listed_since_poll_ = 0;
    poll_();
  }
  return true;
}

}  // namespace nqueens::split
