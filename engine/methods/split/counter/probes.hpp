// The probes of the dense join, in the form that its kernels read: for each prefix, the suffixes
// that go with it, in runs on the same columns.
//
// Given a prefix and a set of columns, the suffix has at most four columns left, and at most 24
// ways to put its rows on them. So the ways are the bits of a word, and a few table look-ups clear
// those in which a queen is attacked. Nothing is searched or sorted.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/counter/join.hpp"
#include "engine/methods/split/counter/prefix.hpp"

namespace nqueens::split {

inline constexpr int kLongestSuffix = kernels::kRowsOfWays;

/// A suffix is two parts. The first has this many of its rows, and the second has the others.
constexpr int first_part_rows(int suffix_rows) { return (suffix_rows + 1) / 2; }

struct Probes {
  std::vector<u16> words;
  std::vector<u32> starts;  ///< In `words`, by prefix and length of run. The last is their end.
  std::size_t longest_run = 0;

  [[nodiscard]] kernels::Runs runs_after(std::size_t prefix) const {
    return {words.data(), &starts[prefix * longest_run]};
  }

  [[nodiscard]] std::span<const u16> words_after(std::size_t prefix) const {
    const u32 first = starts[prefix * longest_run];
    return std::span(words).subspan(first, starts[(prefix + 1) * longest_run] - first);
  }

  [[nodiscard]] std::size_t bytes() const {
    return std::span(words).size_bytes() + std::span(starts).size_bytes();
  }
};

class ProbeEncoder {
 public:
  /// For suffixes of this many rows, on a quarter of this width.
  ProbeEncoder(int suffix_rows, int width);

  /// The probes on the quarter that start with these prefixes, on these columns by rank.
  Probes encode(Pass pass, const Quarter& quarter, std::span<const Prefix> prefixes,
                std::span<const u16> columns);

 private:
  static constexpr std::size_t kMostWays = kernels::kWays.size();

  /// A set of columns for a suffix. Way w puts row `ways_[w][i]` on its column i.
  struct SuffixSet {
    std::array<u8, kLongestSuffix> columns{};
    std::array<u16, kMostWays + 1> words{};  ///< By way, and a dummy.
    u32 peaceful_ways = 0;                   ///< On the rows of the quarter in hand.
  };

  void add_set(u32 columns, int width);
  void find_peaceful_ways(std::span<const QuarterRow> suffix);
  void find_ranks(const Prefix& prefix, std::size_t rows, std::span<const u16> columns);
  template <std::size_t kLongestRun>
  void add_runs(const Prefix& prefix, std::span<const QuarterRow> suffix,
                std::span<const u16> ranks, std::span<const u16> columns, Probes& probes);

  int suffix_rows_;
  std::span<const std::array<u8, kLongestSuffix>> ways_;

  /// By a suffix's column and a set of rows: the ways that put one of those rows on that column.
  std::array<std::array<u32, 1 << kLongestSuffix>, kLongestSuffix> ways_within_{};

  std::vector<SuffixSet> sets_;
  std::vector<u16> index_of_set_;

  /// The ranks whose sets hold the first 0, 1, ... columns of the latest prefix.
  std::array<std::vector<u16>, kMaxHalfWidth> ranks_;
  std::array<Scratch<u16>, kernels::kLongestTalliedRun> runs_;  ///< Of one prefix, by length.
  std::vector<u16> words_;
};

}  // namespace nqueens::split
