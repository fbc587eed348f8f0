#include "engine/methods/split/counter/probes.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace nqueens::split {

using kernels::kLongestTalliedRun;
using kernels::kLongestWeighedRun;
using kernels::run_size;

ProbeEncoder::ProbeEncoder(int suffix_rows, int width)
    : suffix_rows_(suffix_rows), index_of_set_(bit_at(width)) {
  assert(suffix_rows >= 2 && suffix_rows <= kLongestSuffix);
  constexpr std::array<std::size_t, kLongestSuffix + 1> kWaysByRows{1, 1, 2, 6, 24};
  ways_ = std::span(kernels::kWays).first(kWaysByRows[suffix_rows]);
  for (int way = 0; const auto& row_on : ways_) {
    for (int column = 0; column < kLongestSuffix; ++column) {
      for (u32 rows = 0; rows < ways_within_[column].size(); ++rows) {
        if (column >= suffix_rows || has_bit(rows, row_on[column])) {
          ways_within_[column][rows] |= bit_at(way);
        }
      }
    }
    ++way;
  }
  for (u32 columns = 0; columns < index_of_set_.size(); ++columns) {
    if (std::popcount(columns) == suffix_rows) add_set(columns, width);
  }
}

void ProbeEncoder::add_set(u32 columns, int width) {
  index_of_set_[columns] = static_cast<u16>(sets_.size());
  SuffixSet& set = sets_.emplace_back();
  for (int i = 0; columns != 0; columns &= columns - 1) {
    set.columns[i++] = static_cast<u8>(std::countr_zero(columns));
  }
  for (std::size_t way = 0; way < ways_.size(); ++way) {
    std::array<std::size_t, kLongestSuffix> column_of{};
    for (int i = 0; i < suffix_rows_; ++i) column_of[ways_[way][i]] = set.columns[i];
    const auto choice = [&](int first_row, int last_row) {
      const std::size_t first = first_row == last_row ? 0 : column_of[first_row];
      return kernels::choice_of(first, column_of[last_row], width);
    };
    const int cut = first_part_rows(suffix_rows_);
    set.words[way] = kernels::probe_word(choice(0, cut - 1), choice(cut, suffix_rows_ - 1));
  }
}

Probes ProbeEncoder::encode(Pass pass, const Quarter& quarter, std::span<const Prefix> prefixes,
                            std::span<const u16> columns) {
  const std::span<const QuarterRow> suffix = quarter.rows().last(suffix_rows_);
  const std::size_t prefix_rows = quarter.size() - suffix_rows_;
  find_peaceful_ways(suffix);
  ranks_[0].resize(columns.size());
  std::iota(ranks_[0].begin(), ranks_[0].end(), 0);
  words_.clear();
  Probes probes;
  probes.longest_run = pass == kTally ? kLongestTalliedRun : kLongestWeighedRun;
  probes.starts.reserve(prefixes.size() * probes.longest_run + 1);
  const auto add = pass == kTally ? &ProbeEncoder::add_runs<kLongestTalliedRun>
                                  : &ProbeEncoder::add_runs<kLongestWeighedRun>;
  for (const Prefix& prefix : prefixes) {
    find_ranks(prefix, prefix_rows, columns);
    (this->*add)(prefix, suffix, ranks_[prefix_rows], columns, probes);
  }
  probes.starts.push_back(static_cast<u32>(words_.size()));
  probes.words = words_;
  return probes;
}

/// Two queens attack each other if their rows are as far apart as their columns.
void ProbeEncoder::find_peaceful_ways(std::span<const QuarterRow> suffix) {
  for (SuffixSet& set : sets_) set.peaceful_ways = low_bits(static_cast<int>(ways_.size()));
  for (int left = 0; left < suffix_rows_; ++left) {
    for (int right = left + 1; right < suffix_rows_; ++right) {
      std::array<u32, kMaxHalfWidth> ways_by_distance{};
      for (int way = 0; const auto& row_on : ways_) {
        const int distance = suffix[row_on[left]].diagonal - suffix[row_on[right]].diagonal;
        ways_by_distance[std::abs(distance)] |= bit_at(way++);
      }
      for (SuffixSet& set : sets_) {
        set.peaceful_ways &= ~ways_by_distance[set.columns[right] - set.columns[left]];
      }
    }
  }
}

void ProbeEncoder::find_ranks(const Prefix& prefix, std::size_t rows,
                              std::span<const u16> columns) {
  for (std::size_t row = prefix.shared; row < rows; ++row) {
    std::vector<u16>& kept = ranks_[row + 1];
    kept.resize(ranks_[row].size());
    const int column = prefix.column_of[row];
    u16* end = kept.data();
    for (const u16 rank : ranks_[row]) {
      *end = rank;
      end += columns[rank] >> column & 1;
    }
    kept.resize(end - kept.data());
  }
}

template <std::size_t kLongestRun>
void ProbeEncoder::add_runs(const Prefix& prefix, std::span<const QuarterRow> suffix,
                            std::span<const u16> ranks, std::span<const u16> columns,
                            Probes& probes) {
  std::array<u8, kMaxHalfWidth> open_rows{};  // By column.
  for (int row = 0; row < suffix_rows_; ++row) {
    const u32 open = prefix.leaves(suffix[row]).open;
    for (int column = 0; column < kMaxHalfWidth; ++column) {
      open_rows[column] |= (open >> column & 1) << row;
    }
  }

  // Every run is written at full length, with the dummy way after its last probe, so that no branch
  // depends on its real length. A run of no probes goes to `nowhere`.
  std::array<u16, run_size(kLongestRun)> nowhere{};
  std::array<u16*, kLongestRun + 1> ends{};
  for (std::size_t length = 1; length <= kLongestRun; ++length) {
    grow(runs_[length - 1],
         (ranks.size() + 1) * divide_up(kMostWays, kLongestRun) * run_size(kLongestRun));
    ends[length] = runs_[length - 1].data();
  }
  for (const u16 rank : ranks) {
    const SuffixSet& set = sets_[index_of_set_[columns[rank] ^ prefix.columns]];
    u32 ways = set.peaceful_ways;
    for (int i = 0; i < kLongestSuffix; ++i) ways &= ways_within_[i][open_rows[set.columns[i]]];
    do {
      std::array<u16, run_size(kLongestRun)> run;
      std::size_t length = 0;
      run[0] = rank;
      for (std::size_t probe = 0; probe < kLongestRun; ++probe, ways &= ways - 1) {
        length += ways != 0 ? 1 : 0;
        run[run_size(probe)] = set.words[std::countr_zero(ways | bit_at(kMostWays))];
      }
      ends[0] = nowhere.data();
      std::memcpy(ends[length], &run, sizeof run);
      ends[length] += run_size(length);
    } while (ways != 0);
  }

  for (std::size_t length = 1; length <= kLongestRun; ++length) {
    probes.starts.push_back(static_cast<u32>(words_.size()));
    *ends[length] = static_cast<u16>(kernels::kNoRank);
    words_.insert(words_.end(), runs_[length - 1].data(), ends[length] + 1);
  }
}

}  // namespace nqueens::split
