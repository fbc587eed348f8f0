#include "engine/methods/split/counter/prefix.hpp"

#include <algorithm>

namespace nqueens::split {

void for_each_chunk_of_prefixes(
    std::span<const QuarterRow> rows, std::size_t most,
    const std::function<void(std::span<const Prefix>, bool is_whole)>& use) {
  std::vector<Prefix> chunk;
  bool is_whole = true;
  const auto add = [&](Prefix prefix) {
    if (!chunk.empty() && chunk.size() >= most) {
      is_whole = false;
      use(chunk, is_whole);
      chunk.clear();
    }
    if (!chunk.empty()) {
      const u8* const differing =
          std::ranges::mismatch(prefix.column_of, chunk.back().column_of).in1;
      prefix.shared = static_cast<u8>(differing - prefix.column_of.data());
    }
    chunk.push_back(prefix);
  };
  const auto place = [&](const auto& self, std::size_t row, const Prefix& prefix) -> void {
    if (row == rows.size()) {
      add(prefix);
      return;
    }
    for (u32 open = prefix.leaves(rows[row]).open; open != 0; open &= open - 1) {
      const int column = std::countr_zero(open);
      Prefix longer = prefix;
      longer.mask |= rows[row].mask(column);
      longer.columns |= bit_at(column);
      longer.column_of[row] = static_cast<u8>(column);
      self(self, row + 1, longer);
    }
  };
  place(place, 0, {});
  if (!chunk.empty()) use(chunk, is_whole);
}

kernels::Granules Narrower::fitting(const kernels::Granules& targets,
                                    std::span<const QuarterRow> rows, const Prefix& prefix) {
  for (std::size_t row = prefix.shared; row < rows.size(); ++row) {
    const kernels::Granules& from = row == 0 ? targets : after_row_[row - 1].granules;
    Left& to = after_row_[row];
    grow(to.masks, (from.count + 2) * kernels::kGranule);
    grow(to.slots, from.count + 2);
    to.granules = {to.masks.data(), to.slots.data()};
    joins_.narrow(from, rows[row].mask(prefix.column_of[row]), to.granules);
  }
  return rows.empty() ? targets : after_row_[rows.size() - 1].granules;
}

}  // namespace nqueens::split
