#include "engine/core/job/job.hpp"

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/run/limits.hpp"
#include "engine/extras/solve/find.hpp"
#include "engine/methods/method.hpp"

namespace nqueens {
namespace {

constexpr u64 kMebibyte = u64{1} << 20;

std::string in_mebibytes(u64 bytes) {
  return bytes < kMebibyte ? fmt::format("{} bytes", bytes)
                           : fmt::format("{} MiB", divide_up(bytes, kMebibyte));
}

}  // namespace

Job make_job(const Puzzle& asked, CountMethod method, bool unique, Session& session) {
  if (asked.is_settled()) check_countable(asked, method);
  group_for(asked, unique);  // For its refusal, before any search.
  Puzzle puzzle = settled(asked, session);
  if (method == CountMethod::kAuto) method = fastest_method(puzzle);
  auto plan = make_plan(puzzle, method, unique, session.poll());
  warn_of_obstacle(puzzle, session);
  return {asked, std::move(puzzle), method, unique, std::move(plan)};
}

u64 memory_needed(const Plan& plan, int threads) {
  constexpr u64 kProgramBytes = 5 * kMebibyte;
  return kProgramBytes + plan.facts().bytes_per_thread * std::min<u64>(threads, plan.units());
}

void check_memory(const Plan& plan, int threads, std::optional<u64> limit) {
  constexpr u64 kNotWorthAsking = 16 * kMebibyte;
  const u64 needed = memory_needed(plan, threads);
  const auto check = [&](u64 bytes, std::string_view what) {
    if (needed <= bytes) return;
    refuse("this count needs about {} of memory ({} a thread), but {} {}", in_mebibytes(needed),
           in_mebibytes(plan.facts().bytes_per_thread), what, in_mebibytes(bytes));
  };
  if (limit) check(*limit, "its limit is");
  if (needed > kNotWorthAsking) check(usable_memory_bytes(), "this process can have only");
}

}  // namespace nqueens
