#include "engine/methods/split/counter/listing.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {

using kernels::kRowsOfWays;

bool Listing::list(const Quarter& quarter, std::span<const u16> sets, std::size_t most) {
  if (by_set_.size() < bit_at(quarter.width())) {
    by_set_.resize(bit_at(quarter.width()));
    is_found_.resize(by_set_.size());
  }
  const int fewest_rows = quarter.size() < kRowsOfWays ? 1 : kRowsOfWays;
  find_subsets(sets, quarter.size(), fewest_rows);

  // With no rows there is one placement, on no columns.
  size_ = kernels::kGranule;
  grow(masks_, size_);
  std::fill_n(masks_.begin(), size_, kernels::kFiller);
  masks_[0] = 0;
  by_set_[0] = {0, 1};
  for (int rows = fewest_rows; rows <= quarter.size(); ++rows) {
    if (!list_up_to(quarter, rows, most)) return false;
  }
  return true;
}

void Listing::find_subsets(std::span<const u16> sets, int size, int least_size) {
  subsets_[size].assign(sets.begin(), sets.end());
  u8* const is_found = is_found_.data();
  for (; size > least_size; --size) {
    std::vector<u16>& smaller = subsets_[size - 1];
    smaller.resize(std::min(subsets_[size].size() * size, is_found_.size()) + 1);
    u16* found = smaller.data();
    for (const u32 set : subsets_[size]) {
      for (u32 columns = set; columns != 0; columns &= columns - 1) {
        *found = static_cast<u16>(set ^ lowest_bit(columns));
        found += 1 - std::exchange(is_found[*found], 1);
      }
    }
    smaller.resize(found - smaller.data());
    for (const u16 subset : smaller) is_found[subset] = 0;
  }
}

/// Makes the lists of the quarter's first `rows` rows.
bool Listing::list_up_to(const Quarter& quarter, int rows, std::size_t most) {
  constexpr std::size_t kListedPerPoll = 200'000;
  constexpr std::size_t kSpareRoom = 2048;  // The kernel wants some beyond what it writes.
  std::span<const u16> sets = subsets_[rows];
  listed_since_poll_ += size_ + sets.size();
  if (listed_since_poll_ >= kListedPerPoll) {
    listed_since_poll_ = 0;
    poll_();
  }
  std::swap(masks_, shorter_);
  kernels::Lists lists{masks_.data(), 0, masks_.size()};
  for (;;) {
    const QuarterRow* const first = quarter.rows().data();
    const std::size_t done =
        rows == kRowsOfWays
            ? joins_.add_ways(first, quarter.width(), sets, by_set_.data(), lists)
            : joins_.add_row(shorter_.data(), first[rows - 1], sets, by_set_.data(), lists);
    sets = sets.subspan(done);
    if (sets.empty() || lists.room > most + kSpareRoom) break;
    masks_.resize(lists.room + lists.room / 2 + kSpareRoom);
    lists = {masks_.data(), lists.size, masks_.size()};
  }
  size_ = lists.size;
  return sets.empty() && size_ <= most;
}

}  // namespace nqueens::split
