// `count --estimate`: what a count will cost.
#include <algorithm>
#include <cmath>

#include "engine/cli/commands.hpp"

namespace nqueens::cli {
namespace {

Json json_of(int n, const Estimate& estimate) {
  const auto whole = [&](double count) {
    return estimate.has_count ? Json(fmt::format("{:.0f}", count)) : Json();
  };
  return {{"n", n},
          {"estimated_seconds", estimate.seconds},
          {"estimated_seconds_range", {estimate.least_seconds, estimate.most_seconds}},
          {"estimated_memory_bytes", estimate.memory_bytes},
          {"estimated_count", whole(estimate.count)},
          {"estimated_count_error", whole(std::ceil(estimate.count_error))},
          {"method", to_string(estimate.method)},
          {"isa", estimate.isa},
          {"threads", estimate.threads},
          {"tasks", estimate.tasks},
          {"samples", estimate.samples},
          {"plan", estimate.plan},
          {"core_hours", estimate.core_hours}};
}

/// The error is rounded up, and the count has the digits that its error calls for.
std::string count_text(const Estimate& estimate) {
  if (!estimate.has_count) return "unknown, since the samples met too few solutions";
  if (estimate.count_error <= 1e-6 * estimate.count) {
    return fmt::format("about {:.0f} +- 0 (an estimate, not the exact count)", estimate.count);
  }
  const double step = std::pow(10, std::floor(std::log10(estimate.count_error)));
  const int digits = std::clamp(static_cast<int>(std::log10(estimate.count / step)) + 2, 3, 15);
  return fmt::format("about {:.{}g} +- {:.1g} (an estimate, not the exact count)", estimate.count,
                     digits, std::ceil(estimate.count_error / step) * step);
}

void print_estimate(Console& out, std::string_view subject, const Estimate& estimate) {
  out.line("Estimate for {}, from {} of {} (method {}, {}, {})", subject,
           counted(estimate.samples, "sample"), counted(estimate.tasks, "task"),
           to_string(estimate.method), estimate.isa, counted(estimate.threads, "thread"));
  out.line("time    {} (likely {} to {})", duration_text(estimate.seconds),
           duration_text(estimate.least_seconds), duration_text(estimate.most_seconds));
  out.line("memory  about {} MiB", 1 + (estimate.memory_bytes >> 20));
  out.line("count   {}", count_text(estimate));
  out.line("work    {}", core_hours_text(estimate.core_hours));
}

}  // namespace

void estimate_and_print(Invocation& call, const Problem& problem, CountOptions options) {
  options.run.timeout_seconds = call.arguments.timeout;
  const std::optional<Shard> shard = call.arguments.shard;
  const Estimate found = lasting_the_timeout([&] {
    return shard ? estimate_shard(problem, *shard, options) : estimate(problem, options);
  });
  if (constexpr double kWidestUsualRange = 100;
      found.most_seconds > kWidestUsualRange * found.least_seconds && found.seconds > 1) {
    call.console.note("the samples say little about this count, so go by the range alone");
  }
  if (call.wants_json()) {
    Json object = json_of(problem.n, found);
    if (shard) object["shard"] = to_string(*shard);
    call.print(object, problem);
    return;
  }
  const std::string part = shard ? fmt::format("shard {} of ", to_string(*shard)) : "";
  const std::string board =
      call.names_rectangle() ? call.arguments.operands[0] : fmt::format("N={}", problem.n);
  print_estimate(call.console, part + board, found);
}

}  // namespace nqueens::cli
