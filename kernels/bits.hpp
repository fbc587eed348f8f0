// The integer types of the kernels, and small functions on masks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <span>
#include <vector>

namespace nqueens {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The most 32-bit lanes of any vector.
inline constexpr std::size_t kMaxLanes = 16;

/// Called often by every long loop. It stops the loop by throwing, so no partial sum ever returns.
using Poll = std::function<void()>;

/// The mask of the `count` lowest bits, for a count of 0 to 32.
constexpr u32 low_bits(int count) { return static_cast<u32>((u64{1} << count) - 1); }

constexpr u32 bit_at(int index) { return u32{1} << index; }
constexpr bool has_bit(u32 mask, int index) { return (mask & bit_at(index)) != 0; }
constexpr u32 lowest_bit(u32 mask) { return mask & (0 - mask); }

/// The `width` lowest bits of `mask` in the opposite order.
constexpr u32 reversed(u32 mask, int width) {
  u32 result = 0;
  for (; mask != 0; mask &= mask - 1) result |= bit_at(width - 1 - std::countr_zero(mask));
  return result;
}

constexpr u64 divide_up(u64 value, u64 by) { return (value + by - 1) / by; }
constexpr u64 round_up(u64 value, u64 step) { return divide_up(value, step) * step; }

/// Without a branch. `step` is a power of two.
constexpr u64 round_up_if(bool wanted, u64 value, u64 step) {
  const u64 spare = wanted ? step - 1 : 0;
  return (value + spare) & ~spare;
}

/// Asks for these values in the second level of the cache, as the first is too small to keep them.
template <class Value>
void prefetch(std::span<const Value> values) {
  constexpr std::size_t kLineBytes = 64;
  for (std::size_t i = 0; i < values.size(); i += kLineBytes / sizeof(Value)) {
    __builtin_prefetch(&values[i], 0, 2);
  }
  asm volatile("");  // GCC drops the calls of a function that only prefetches.
}

/// Allocates on cache lines, so that no whole-vector load straddles two, and leaves new elements
/// uninitialised, since scratch arrays are written before they are read.
template <class T>
struct ScratchAllocator {
  using value_type = T;
  static constexpr std::align_val_t kCacheLine{64};

  ScratchAllocator() = default;
  template <class Other>
  explicit ScratchAllocator(const ScratchAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kCacheLine));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, kCacheLine); }
  void construct(T* /*place*/) {}
  void construct(T* place, const T& value) { *place = value; }
  bool operator==(const ScratchAllocator&) const = default;
};

template <class T>
using Scratch = std::vector<T, ScratchAllocator<T>>;

/// Makes sure of at least `size` elements, and keeps those that are there.
template <class T>
void grow(Scratch<T>& scratch, std::size_t size) {
  if (scratch.size() < size) [[unlikely]] {
    scratch.resize(size + size / 8);
  }
}

}  // namespace nqueens
