// Raising the library's one exception, and arithmetic that raises it rather than wrap.
#pragma once

#include <fmt/format.h>

#include <new>

#include "nqueens/count.hpp"
#include "nqueens/error.hpp"

namespace nqueens {

template <class... Args>
[[noreturn]] void fail(Failure failure, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(failure, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  fail(Failure::kBadInput, format, std::forward<Args>(args)...);
}

/// Made in advance, since there may be no memory for its message. A copy shares the text.
inline const Error kOutOfMemory(Failure::kSystem, "out of memory");

/// Every public call that allocates does its work inside this, so that it throws only an Error.
template <class Work>
auto public_call(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error(kOutOfMemory);
  }
}

[[noreturn]] inline void refuse_overflow() { refuse("the count would pass the limit of 128 bits"); }

inline Count exact_sum(Count a, Count b) {
  Count sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) refuse_overflow();
  return sum;
}

inline Count exact_product(Count a, Count b) {
  Count product = 0;
  if (__builtin_mul_overflow(a, b, &product)) refuse_overflow();
  return product;
}

}  // namespace nqueens
