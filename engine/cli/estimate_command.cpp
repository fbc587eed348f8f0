// `count --estimate`: what a count will cost.
#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"

namespace nqueens::cli {
namespace {

void print_estimate(const Invocation& call, int n, const Estimate& estimate) {
  if (constexpr std::uint64_t kEnoughSamples = 20;
      estimate.tasks > 0 && estimate.samples < kEnoughSamples) {
    call.console.note(
        "so few samples can miss by more than the range given; take more with a longer --timeout");
  }
  const double least = std::max(0.0, estimate.seconds - estimate.seconds_error);
  const double most = estimate.seconds + estimate.seconds_error;
  if (call.wants_json()) {
    call.print({{"n", n},
                {"estimated_seconds", estimate.seconds},
                {"estimated_seconds_range", {least, most}},
                {"estimated_memory_bytes", estimate.memory_bytes},
                {"estimated_count", fmt::format("{:.0f}", estimate.count)},
                {"estimated_count_error", fmt::format("{:.0f}", estimate.count_error)},
                {"method", to_string(estimate.method)},
                {"isa", estimate.isa},
                {"threads", estimate.threads},
                {"tasks", estimate.tasks},
                {"samples", estimate.samples},
                {"plan", estimate.plan}});
    return;
  }
  Console& out = call.console;
  out.line("Estimate for N={}, from {} sample{} of {} tasks (method {}, {}, {} thread{})", n,
           estimate.samples, estimate.samples == 1 ? "" : "s", estimate.tasks,
           to_string(estimate.method), estimate.isa, estimate.threads,
           estimate.threads == 1 ? "" : "s");
  out.line("time    {} (likely {} to {})", duration_text(estimate.seconds), duration_text(least),
           duration_text(most));
  out.line("memory  about {} MiB", 1 + (estimate.memory_bytes >> 20));
  out.line("count   about {:.3g} +- {:.1g} (an estimate, not the exact count)", estimate.count,
           estimate.count_error);
}

}  // namespace

void estimate_and_print(Invocation& call, const Problem& problem, CountOptions options) {
  options.run.timeout_seconds = call.arguments.timeout;
  print_estimate(call, problem.n, lasting_the_timeout([&] { return estimate(problem, options); }));
}

}  // namespace nqueens::cli
