// `info`, `bench` and `stress`: the commands about this machine.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::cli {
namespace {

std::string cores_text(const Machine& machine) {
  return fmt::format(
      "{} physical, {} logical, {}", machine.physical_cores, machine.logical_cores,
      machine.cpu_quota ? fmt::format("a quota of {:g}", *machine.cpu_quota) : "no quota");
}

std::vector<int> thread_counts(const Arguments& arguments) {
  if (!arguments.sweep) return arguments.thread_counts;
  const Machine machine = this_machine();
  std::vector<int> counts;
  for (int threads = 1; threads < machine.threads; threads *= 2) counts.push_back(threads);
  counts.insert(counts.end(),
                {std::clamp(machine.physical_cores, 1, machine.threads), machine.threads});
  return counts;
}

void print_report(Console& out, const BenchReport& report) {
  out.line("workload  {}, signature {}", report.workload, report.signature);
  out.line("cpu       {} ({})", report.machine.cpu, cores_text(report.machine));
  out.line("program   nqueens {}, {}, vector kernel on {}{}", report.version,
           report.machine.compiler, report.isa, report.is_pinned ? ", pinned" : "");
  out.line("\nkernel  threads  million nodes/s   spread  speed-up  efficiency");
  for (const BenchRun& run : report.runs) {
    const BenchRun& first = *std::ranges::find(report.runs, run.kernel, &BenchRun::kernel);
    const double speed_up = run.nodes_per_second / first.nodes_per_second;
    out.line("{:6}  {:7}  {:15.1f}  {:6.1f}%  {:8.2f}  {:9.0f}%", run.kernel, run.threads,
             run.nodes_per_second / 1e6, 100 * run.spread, speed_up,
             100 * speed_up * first.threads / run.threads);
  }
}

void print_ratios(Console& out, const BenchReport& saved, const std::vector<BenchRatio>& ratios) {
  out.line("\nCompared with {} (vector kernel on {}, {}, nqueens {})", saved.machine.cpu, saved.isa,
           saved.machine.compiler, saved.version);
  out.line("kernel  threads  saved threads  ratio");
  for (const BenchRatio& ratio : ratios) {
    out.line("{:6}  {:7}  {:13}  {:.3f} +- {:.3f}", ratio.kernel, ratio.threads,
             ratio.saved_threads, ratio.ratio, ratio.uncertainty);
  }
}

}  // namespace

ExitCode run_info(Invocation& call) {
  const Machine machine = this_machine();
  const RunOptions run = call.run_options();
  const int threads = run.threads == 0 ? machine.threads : run.threads;
  const std::string isa = chosen_isa(run.isa);
  if (call.wants_json()) {
    call.print({{"version", version()},
                {"compiler", machine.compiler},
                {"cpu", machine.cpu},
                {"physical_cores", machine.physical_cores},
                {"logical_cores", machine.logical_cores},
                {"cpu_quota", machine.cpu_quota ? Json(*machine.cpu_quota) : Json()},
                {"threads", threads},
                {"memory_bytes", machine.memory_bytes},
                {"isa", isa},
                {"isas", machine.isas},
                {"plans", plan_names()}});
    return kDone;
  }
  Console& out = call.console;
  out.line("version  {} ({})", version(), machine.compiler);
  out.line("cpu      {}", machine.cpu);
  out.line("cores    {}", cores_text(machine));
  out.line("threads  {}", threads);
  out.line("memory   {} MiB", machine.memory_bytes >> 20);
  out.line("isa      {}", isa);
  out.line("isas     {}", fmt::join(machine.isas, " "));
  out.line("plans    {}", fmt::join(plan_names(), " "));
  return kDone;
}

ExitCode run_bench(Invocation& call) {
  const std::vector<int> threads = thread_counts(call.arguments);
  std::optional<BenchReport> saved;
  if (const auto& path = call.arguments.compare) {
    call.read_file(*path, [&](std::string_view text) { saved = read_bench_report(text); });
  }
  const BenchReport report =
      bench({call.run_options(threads.empty() ? 1 : std::ranges::max(threads)), threads,
             call.arguments.quick, call.arguments.pin});
  const std::vector<BenchRatio> ratios =
      saved ? compare(report, *saved) : std::vector<BenchRatio>();
  if (call.wants_json()) {
    Json object = Json::parse(to_json(report));
    for (const BenchRatio& ratio : ratios) {
      object["comparison"].push_back({{"kernel", ratio.kernel},
                                      {"threads", ratio.threads},
                                      {"saved_threads", ratio.saved_threads},
                                      {"ratio", ratio.ratio},
                                      {"uncertainty", ratio.uncertainty}});
    }
    call.print(object);
  } else {
    print_report(call.console, report);
    if (saved) print_ratios(call.console, *saved, ratios);
  }
  call.console.flush();
  if (std::ranges::any_of(report.runs, is_noisy)) {
    call.console.note(fmt::format(
        "warning: the machine was too noisy for a reliable score; samples spread by up to {:.0f}%",
        100 * std::ranges::max(report.runs, {}, &BenchRun::spread).spread));
  }
  return kDone;
}

ExitCode run_stress(Invocation& call) {
  if (!call.arguments.timeout) {
    reject("`stress` needs --timeout, to say how long it runs: 30s, 10m, 2h");
  }
  call.console.set_bar(Console::Bar::kNever);
  double best = 0;
  const auto print = [&](const StressInterval& interval) {
    best = std::max(best, interval.nodes_per_second);
    if (call.wants_json()) {
      call.print({{"seconds", interval.seconds}, {"nodes_per_second", interval.nodes_per_second}});
    } else {
      call.console.line("{:9.1f} s  {:10.1f} million nodes/s  {:3.0f}% of the best so far",
                        interval.seconds, interval.nodes_per_second / 1e6,
                        best > 0 ? 100 * interval.nodes_per_second / best : 0);
    }
    call.console.flush();
  };
  const StressReport report =
      lasting_the_timeout([&] { return stress({call.run_options(), print}); });
  if (call.wants_json()) {
    call.print({{"passed", true},
                {"seconds", report.seconds},
                {"threads", report.threads},
                {"tasks", report.tasks},
                {"nodes_per_second", report.nodes_per_second}});
  } else {
    call.console.line("passed: {} tasks on {} threads in {}, all correct", report.tasks,
                      report.threads, duration_text(report.seconds));
  }
  return kDone;
}

}  // namespace nqueens::cli
