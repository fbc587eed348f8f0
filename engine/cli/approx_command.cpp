// `count --approx`: a Monte Carlo estimate of the count.
#include <cmath>
#include <numbers>

#include "engine/cli/commands.hpp"
#include "nqueens/approx.hpp"

namespace nqueens::cli {

std::string value_with_error(double log10, double log10_error) {
  constexpr int kMostPlainDigits = 6;
  const int exponent = log10 < kMostPlainDigits ? 0 : static_cast<int>(log10);
  const double value = std::pow(10, log10 - exponent);
  const double error = value * log10_error * std::numbers::ln10;
  if (exponent == 0 && error < 1e-6 * value) return fmt::format("{:.0f} +- 0", value);
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error))), 0, 6);
  const std::string both = fmt::format("{0:.{2}f} +- {1:.{2}f}", value, error, decimals);
  return exponent == 0 ? both : fmt::format("({})e+{}", both, exponent);
}

void approximate_and_print(Invocation& call, const Problem& problem, bool is_one_of_many) {
  using namespace option;
  call.exclude("--approx", {kCountMethod, kPlan, kUnique, kSymmetry, kBy, kDoubleCheck, kCrossCheck,
                            kEstimate, kMemory, kJournal, kShard});
  if (call.arguments.fewest_pieces) refuse("a range of --pieces does not go with --approx");
  ApproxOptions options{.run = call.run_options(), .seed = call.arguments.seed};
  options.run.timeout_seconds = call.arguments.timeout;
  const Approximation found = lasting_the_timeout([&] { return approximate(problem, options); });
  const std::string runs = counted(found.runs, "run");
  if (!found.log10 && (found.met_solution || found.runs == 0)) {
    throw Error(Failure::kUnfinished,
                fmt::format("too little evidence for a figure after {}{}; give a longer --timeout",
                            runs, found.met_solution ? ", although there are solutions" : ""));
  }
  const std::string prefix = is_one_of_many ? fmt::format("{}\t", problem.n) : "";
  if (call.wants_json()) {
    call.print({{"n", problem.n},
                {"approximate", true},
                {"log10", or_null(found.log10)},
                {"log10_error", found.log10 ? Json(found.log10_error) : Json()},
                {"met_solution", found.met_solution},
                {"runs", found.runs},
                {"seed", options.seed},
                {"threads", found.threads},
                {"seconds", found.seconds}},
               problem);
  } else if (found.log10) {
    call.console.line("{}about {} (an estimate with one standard error, from {})", prefix,
                      value_with_error(*found.log10, found.log10_error), runs);
  } else {
    call.console.line("{}met no solution in {} (an estimate, not the exact count)", prefix, runs);
  }
}

}  // namespace nqueens::cli
