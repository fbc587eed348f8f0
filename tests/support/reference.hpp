// Counters that are plain enough to trust on sight. They share no code with the product.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

namespace reference {

/// Bit c of element r says that row r may have its queen in column c.
using Masks = std::vector<std::uint32_t>;
using Columns = std::vector<int>;

inline void extend(const Masks& masks, Columns& queens, std::vector<Columns>& found) {
  const int n = static_cast<int>(masks.size());
  const int row = static_cast<int>(queens.size());
  if (row == n) found.push_back(queens);
  for (int column = 0; row < n && column < n; ++column) {
    bool is_safe = (masks[row] >> column & 1) != 0;
    for (int above = 0; is_safe && above < row; ++above) {
      is_safe = queens[above] != column && std::abs(queens[above] - column) != row - above;
    }
    if (!is_safe) continue;
    queens.push_back(column);
    extend(masks, queens, found);
    queens.pop_back();
  }
}

/// In lexicographic order.
inline std::vector<Columns> solutions(const Masks& masks) {
  Columns queens;
  std::vector<Columns> found;
  extend(masks, queens, found);
  return found;
}

inline Masks open_masks(int n) {
  Masks masks(n, static_cast<std::uint32_t>((1ULL << n) - 1));
  return masks;
}

/// Any one solution, by swapping columns at random. `n` is at least 8.
inline Columns random_solution(int n, std::mt19937& random) {
  const auto conflicts = [n](const Columns& queens) {
    int pairs = 0;
    for (int a = 0; a < n; ++a) {
      for (int b = 0; b < a; ++b) pairs += std::abs(queens[a] - queens[b]) == a - b ? 1 : 0;
    }
    return pairs;
  };
  Columns queens(n);
  std::iota(queens.begin(), queens.end(), 0);
  for (int now = conflicts(queens); now > 0;) {
    Columns next = queens;
    const auto row = random() % n;
    std::swap(next[row], next[random() % n]);
    if (const int then = conflicts(next); then <= now || random() % 1000 == 0) {
      queens = next;
      now = then;
    }
  }
  return queens;
}

/// Narrow boards get dense masks. Wide ones get few squares, among them those of a few solutions,
/// so that the count is neither 0 nor slow.
inline Masks random_masks(int n, std::mt19937& random) {
  Masks masks(n);
  const int few = n <= 20 ? 2 : 0;
  const int extra = n <= 12 ? 2 * n : few;
  for (std::uint32_t& mask : masks) {
    for (int i = 0; i < extra; ++i) mask |= 1U << random() % n;
  }
  for (int planted = 0; n > 12 && planted < (n <= 24 ? 3 : 2); ++planted) {
    for (int row = 0; const int column : random_solution(n, random)) masks[row++] |= 1U << column;
  }
  return masks;
}

/// The ways to choose `needed` of the squares from `first` to `squares` - 1, with no two in
/// conflict.
inline void choose(int first, int squares, int needed,
                   const std::function<bool(int, int)>& conflict, std::vector<int>& chosen,
                   std::vector<std::vector<int>>& found) {
  if (needed == 0) found.push_back(chosen);
  for (int square = first; needed > 0 && square < squares; ++square) {
    if (std::ranges::any_of(chosen, [&](int other) { return conflict(other, square); })) continue;
    chosen.push_back(square);
    choose(square + 1, squares, needed - 1, conflict, chosen, found);
    chosen.pop_back();
  }
}

inline std::vector<std::vector<int>> peaceful_sets(int squares, int size,
                                                   const std::function<bool(int, int)>& conflict) {
  std::vector<int> chosen;
  std::vector<std::vector<int>> found;
  choose(0, squares, size, conflict, chosen, found);
  return found;
}

}  // namespace reference
