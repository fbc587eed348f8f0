#include "engine/run/memory.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/system/limits.hpp"

namespace nqueens {
namespace {

constexpr u64 kMebibyte = u64{1} << 20;
constexpr u64 kProgramBytes = 5 * kMebibyte;

std::string in_mebibytes(u64 bytes) {
  return bytes < kMebibyte ? fmt::format("{} bytes", bytes)
                           : fmt::format("{} MiB", divide_up(bytes, kMebibyte));
}

void check_fits(u64 needed, u64 each, std::string_view what, u64 bytes) {
  if (needed <= bytes) return;
  refuse("this run needs about {} of memory ({} a thread), but {} {}", in_mebibytes(needed),
         in_mebibytes(each), what, in_mebibytes(bytes));
}

}  // namespace

u64 MemoryBudget::table_bytes() const {
  constexpr u64 kLeast = kMebibyte / 8;
  const u64 least_in_all = kProgramBytes + threads_ * kLeast;
  check(least_in_all, kLeast);
  // The machine's limit also has to hold stacks and libraries, and often other programs.
  const u64 bytes = std::min(limit_.value_or(~u64{0}), usable_memory_bytes() / 2);
  return (std::max(bytes, least_in_all) - kProgramBytes) / threads_;
}

u64 MemoryBudget::needed_by(const Plan& plan) const {
  return kProgramBytes + plan.facts().bytes_per_thread * std::min<u64>(threads_, plan.units());
}

bool MemoryBudget::allows(const Plan& plan) const {
  return needed_by(plan) <= std::min(limit_.value_or(~u64{0}), usable_memory_bytes());
}

void MemoryBudget::check(const Plan& plan) const {
  check(needed_by(plan), plan.facts().bytes_per_thread);
}

void MemoryBudget::check_limit(const Plan& plan) const {
  if (limit_) check_fits(needed_by(plan), plan.facts().bytes_per_thread, "its limit is", *limit_);
}

void MemoryBudget::check(u64 needed, u64 each) const {
  constexpr u64 kNotWorthAsking = 16 * kMebibyte;
  if (limit_) check_fits(needed, each, "its limit is", *limit_);
  if (needed > kNotWorthAsking) {
    check_fits(needed, each, "this process can have only", usable_memory_bytes());
  }
}

}  // namespace nqueens
