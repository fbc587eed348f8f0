// The queens always form a permutation, so only diagonals can conflict. A greedy start leaves about
// twenty conflicts at any size, and each step is a swap of two columns that removes at least one.
#include "engine/tools/solve/repair.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/base/pacer.hpp"

namespace nqueens {
namespace {

class Repairer {
 public:
  Repairer(int n, u64 seed, const Poll& poll) : n_(n), random_(seed), pacer_(poll) {
    columns_.reserve(n);
    queens_on_.reserve(kCountersPerRow * n);
  }

  Repaired run() {
    while (!mend(start_greedily())) {
    }
    return {std::move(columns_), steps_};
  }

 private:
  static constexpr std::size_t kCountersPerRow = 4;

  /// The largest board has over a gigabyte to write, so even this polls.
  void clear_board() {
    constexpr int kRowsAtOnce = 256;
    columns_.clear();
    queens_on_.clear();
    for (int first = 0; first < n_; first += kRowsAtOnce) {
      pacer_.step();
      columns_.resize(std::min(n_, first + kRowsAtOnce));
      std::iota(columns_.begin() + first, columns_.end(), first);
      queens_on_.resize(kCountersPerRow * columns_.size());
    }
  }

  /// By multiplication, since the standard distributions differ between libraries.
  int random_below(int size) { return static_cast<int>((random_() >> 32) * size >> 32); }

  u16& diagonal(int row, int column) { return queens_on_[row + column]; }
  u16& antidiagonal(int row, int column) { return queens_on_[3 * n_ - 1 + column - row]; }
  int attackers(int row, int column) { return diagonal(row, column) + antidiagonal(row, column); }

  /// Each returns how many attacking pairs it makes, or ends.
  int put(int row) { return diagonal(row, columns_[row])++ + antidiagonal(row, columns_[row])++; }
  int lift(int row) { return --diagonal(row, columns_[row]) + --antidiagonal(row, columns_[row]); }

  bool is_attacked(int row) { return attackers(row, columns_[row]) > 2; }

  /// Gives each row an unused column that nothing attacks, if a few random tries find one. Returns
  /// the other rows: every attacking pair includes one of them.
  std::vector<int> start_greedily() {
    constexpr int kTries = 256;
    clear_board();
    std::vector<int> troubled;
    for (int row = 0; row < n_; ++row) {
      pacer_.step();
      int pick = row;
      for (int tries = std::min(kTries, 4 * (n_ - row)); tries > 0; --tries) {
        pick = row + random_below(n_ - row);
        if (attackers(row, columns_[pick]) == 0) break;
      }
      std::swap(columns_[row], columns_[pick]);
      if (put(row) > 0) troubled.push_back(row);
    }
    return troubled;
  }

  /// Returns how many more attacking pairs there are after it.
  int swap_columns(int a, int b) {
    int change = -lift(a);
    change -= lift(b);
    std::swap(columns_[a], columns_[b]);
    change += put(a);
    return change + put(b);
  }

  /// Returns false in a local minimum.
  bool mend(std::vector<int> troubled) {
    while (!troubled.empty()) {
      const int row = troubled.back();
      if (!is_attacked(row)) {
        troubled.pop_back();
        continue;
      }
      const int partner = improve(row);
      if (partner < 0) return false;
      troubled.push_back(partner);
      ++steps_;
    }
    return true;
  }

  /// Makes the first swap that lowers the conflicts, from a random row on. Returns that row, or -1.
  int improve(int row) {
    const int first = random_below(n_);
    for (int offset = 0; offset < n_; ++offset) {
      pacer_.step();
      const int partner = (first + offset) % n_;
      if (partner == row) continue;
      if (swap_columns(row, partner) < 0) return partner;
      swap_columns(row, partner);
    }
    return -1;
  }

  int n_;
  std::mt19937_64 random_;
  Pacer pacer_;
  std::vector<int> columns_;
  std::vector<u16> queens_on_;  ///< Each diagonal, then each antidiagonal.
  u64 steps_ = 0;
};

}  // namespace

Repaired repair(int n, u64 seed, const Poll& poll) { return Repairer(n, seed, poll).run(); }

}  // namespace nqueens
