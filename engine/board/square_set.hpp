// A set of numbered squares in a fixed number of words, so that the searches can copy it freely.
#pragma once

#include <array>

#include "kernels/bits.hpp"

namespace nqueens {

template <std::size_t kWords>
class SquareSet {
 public:
  static constexpr int kCapacity = 64 * kWords;

  bool operator==(const SquareSet&) const = default;

  [[nodiscard]] bool has(int square) const { return (words_[square / 64] >> square % 64 & 1) != 0; }
  void add(int square) { words_[square / 64] |= u64{1} << square % 64; }
  void remove(int square) { words_[square / 64] &= ~(u64{1} << square % 64); }

  [[nodiscard]] bool empty() const {
    u64 any = 0;
    for (const u64 word : words_) any |= word;
    return any == 0;
  }

  [[nodiscard]] int size() const {
    int count = 0;
    for (const u64 word : words_) count += std::popcount(word);
    return count;
  }

  /// The set must not be empty.
  [[nodiscard]] int first() const {
    int word = 0;
    while (words_[word] == 0) ++word;
    return 64 * word + std::countr_zero(words_[word]);
  }

  int take_first() {
    const int square = first();
    remove(square);
    return square;
  }

  [[nodiscard]] u64 hash(u64 seed) const {
    for (const u64 word : words_) {
      seed = (seed ^ word) * 0x9e3779b97f4a7c15;
      seed ^= seed >> 29;
    }
    return seed;
  }

  friend SquareSet operator&(SquareSet a, const SquareSet& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend SquareSet operator|(SquareSet a, const SquareSet& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] |= b.words_[i];
    return a;
  }
  friend SquareSet operator-(SquareSet a, const SquareSet& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }

 private:
  std::array<u64, kWords> words_{};
};

}  // namespace nqueens
