#include "engine/core/job/job.hpp"

#include <algorithm>

#include "engine/core/fail.hpp"
#include "engine/core/system/limits.hpp"
#include "engine/methods/method.hpp"

namespace nqueens {
namespace {

constexpr u64 kMebibyte = u64{1} << 20;

std::string in_mebibytes(u64 bytes) {
  return bytes < kMebibyte ? fmt::format("{} bytes", bytes)
                           : fmt::format("{} MiB", divide_up(bytes, kMebibyte));
}

}  // namespace

const Planner* planner_asked(const CountOptions& options) {
  if (options.plan.empty()) return nullptr;
  const Planner& planner = planner_named(options.plan);
  if (options.method != CountMethod::kAuto && options.method != planner.method) {
    refuse("plan {} belongs to method {}, not {}", planner.name, to_string(planner.method),
           to_string(options.method));
  }
  return &planner;
}

Job make_job(const Puzzle& asked, const CountOptions& options, Session& session) {
  // All that can be refused without the search is refused before it.
  const Planner* planner = planner_asked(options);
  if (asked.is_settled()) check_countable(asked, options.method);
  group_for(asked, options.unique);

  Puzzle puzzle = settled_for_planning(asked, session);
  if (planner == nullptr) {
    const bool is_auto = options.method == CountMethod::kAuto;
    planner = &default_planner(puzzle, is_auto ? fastest_method(puzzle) : options.method);
  }
  auto plan = make_plan(puzzle, *planner, options.unique, session);
  if (const auto obstacle = puzzle.obstacle()) session.warn(*obstacle);
  return {asked, std::move(puzzle), planner, options.unique, std::move(plan)};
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
