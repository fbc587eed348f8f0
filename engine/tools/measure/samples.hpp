// Statistics of a few timings, of kinds that one disturbed sample does not move.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace nqueens {

inline double quantile(std::span<const double> samples, double fraction) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const double place = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - std::floor(place));
}

inline double median(std::span<const double> samples) { return quantile(samples, 0.5); }

/// Half the interquartile range, over the median.
inline double spread(std::span<const double> samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
}

/// Cuts the samples into at most this many blocks of successive ones, of nearly equal sizes.
inline std::vector<std::span<const double>> blocks_of(std::span<const double> samples,
                                                      std::size_t most) {
  std::vector<std::span<const double>> blocks;
  for (std::size_t left = std::min(most, samples.size()); left > 0; --left) {
    blocks.push_back(samples.first(samples.size() / left));
    samples = samples.subspan(blocks.back().size());
  }
  return blocks;
}

}  // namespace nqueens
