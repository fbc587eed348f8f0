// Statistics of a few timings, of kinds that one disturbed sample does not move.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace nqueens {

inline double quantile(std::vector<double> samples, double fraction) {
  std::ranges::sort(samples);
  const double place = fraction * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                   place - std::floor(place));
}

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

/// Half the interquartile range, over the median.
inline double spread(const std::vector<double>& samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
}

/// About two standard errors of the median, over the median: the notch of a box plot.
inline double median_error(const std::vector<double>& samples) {
  return 1.58 * 2 * spread(samples) / std::sqrt(static_cast<double>(samples.size()));
}

}  // namespace nqueens
