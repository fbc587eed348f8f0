#include "engine/split/targets.hpp"

#include <algorithm>

namespace nqueens::split {

void TargetList::make_room(std::size_t size) {
  if (size <= room_ && view_.tags != nullptr) return;
  room_ = size;
  for (Scratch<u32>& array : arrays_) {
    array.reserve(size + kernels::kMaxLanes * kernels::kTargetsPerLane);
    array.resize(array.capacity());
  }
  view_ = {arrays_[0].data(), arrays_[1].data(), arrays_[2].data(), view_.size};
}

void Strips::build(TargetList& targets, std::size_t columns, const kernels::Kernels& kernels) {
  constexpr std::size_t kTargetsPerByte = 8;
  const std::size_t strip_width = 2 * kernels.lanes;
  block_words_ = kernels::kBlockPlanes * kernels.lanes;
  const std::size_t half_block = block_words_ / 2;

  // The next place of each column, as its strip times 8 plus the targets already in that byte.
  std::vector<u32> next(columns);
  for (const u32 column : targets.tags()) ++next[column];
  first_columns_.clear();
  for (u32 first = 0; first < columns; first += strip_width) {
    const auto range = std::span(next).subspan(first, strip_width);
    const std::size_t strips = divide_up(std::ranges::max(range), kTargetsPerByte);
    std::ranges::fill(range, static_cast<u32>(first_columns_.size() * kTargetsPerByte));
    first_columns_.insert(first_columns_.end(), strips, first);
  }
  first_columns_.resize(round_up(first_columns_.size(), 2));

  // Each block is first filled with masks, diagonals then antidiagonals, and sliced in place.
  blocks_.assign(blocks() * block_words_, kernels::kFiller);
  const kernels::Targets from = targets.view();
  for (std::size_t i = 0; i < from.size; ++i) {
    const std::size_t place = next[from.tags[i]]++;
    const std::size_t strip = place / kTargetsPerByte;
    const std::size_t at =
        strip / 2 * block_words_ + place % kTargetsPerByte * kernels.lanes +
        kernels::tally_position(kernels.lanes, strip % 2, from.tags[i] & (strip_width - 1));
    blocks_[at] = from.diagonals[i];
    blocks_[at + half_block] = from.antidiagonals[i];
  }
  for (std::size_t at = 0; at < blocks_.size(); at += block_words_) {
    kernels.slice(&blocks_[at], &blocks_[at + half_block], &blocks_[at]);
  }
}

void SieveIndex::forget() { rows_.clear(); }

void SieveIndex::use_rows(std::span<const Quarter::Row> rows) {
  if (std::ranges::equal(rows, rows_)) return;
  rows_.assign(rows.begin(), rows.end());
  entries_.assign(bit_at(4 * static_cast<int>(rows.size())), {});
  used_words_ = 0;
  narrowed_rows_ = 0;
}

SieveIndex::Blocks SieveIndex::fitting(TargetList& targets, u32 prefix) {
  Entry entry = entries_[prefix];
  if (!entry.built) {
    entry = slice(narrow(targets, prefix));
    const std::size_t end = entry.start + entry.blocks *
                                              (kernels::kBlockPlanes + kernels::kTargetsPerLane) *
                                              kernels_.lanes;
    if (end <= budget_words_) {
      entries_[prefix] = entry;
      used_words_ = end;
    }
  }
  const u32* planes = words_.data() + entry.start;
  return {planes, planes + entry.blocks * kernels::kBlockPlanes * kernels_.lanes, entry.blocks};
}

TargetList& SieveIndex::narrow(TargetList& targets, u32 prefix) {
  while (path_columns(prefix ^ last_prefix_, 0, narrowed_rows_) != 0) --narrowed_rows_;
  last_prefix_ = prefix;
  const int rows = static_cast<int>(rows_.size());
  // The last list is always made anew, since slicing is what keeps it.
  for (int row = std::min(narrowed_rows_, rows - 1); row < rows; ++row) {
    TargetList& from = row == 0 ? targets : narrowed_[row - 1];
    const u32 queen = bit_at(static_cast<int>(path_columns(prefix, row, 1)));
    narrowed_[row].make_room(from.size());
    kernels_.filter(from.view(), queen << rows_[row].diagonal, queen << rows_[row].antidiagonal,
                    narrowed_[row].view());
  }
  narrowed_rows_ = rows;
  return narrowed_[rows - 1];
}

/// Writes the planes of all blocks, then their tags, after the words in use.
SieveIndex::Entry SieveIndex::slice(TargetList& targets) {
  const std::size_t block_size = kernels::kTargetsPerLane * kernels_.lanes;
  const std::size_t block_words = kernels::kBlockPlanes * kernels_.lanes;
  const kernels::Targets list = targets.view();
  const std::size_t blocks = divide_up(list.size, block_size);
  std::fill(list.diagonals + list.size, list.diagonals + blocks * block_size, kernels::kFiller);
  std::fill(list.antidiagonals + list.size, list.antidiagonals + blocks * block_size,
            kernels::kFiller);
  words_.resize(std::max(words_.size(), used_words_ + blocks * (block_words + block_size)));
  u32* out = words_.data() + used_words_;
  for (std::size_t first = 0; first < list.size; first += block_size, out += block_words) {
    kernels_.slice(list.diagonals + first, list.antidiagonals + first, out);
  }
  std::copy_n(list.tags, list.size, out);
  return {static_cast<u32>(used_words_), static_cast<u32>(blocks), true};
}

}  // namespace nqueens::split
