// `bench`: scores this machine, or times a fixed amount of work.
#include <algorithm>

#include "engine/cli/commands.hpp"
#include "engine/cli/measures.hpp"

namespace nqueens::cli {
namespace {

std::vector<int> thread_counts(const Arguments& arguments) {
  if (!arguments.sweep) return arguments.thread_counts;
  const Machine machine = this_machine();
  std::vector<int> counts{std::clamp(machine.physical_cores, 1, machine.threads), machine.threads};
  for (int threads = 1; threads < machine.threads; threads *= 2) counts.push_back(threads);
  return counts;
}

void print_score(Console& out, std::string_view name, const std::optional<BenchFigure>& score) {
  if (!score) return;
  out.line("{:12}  {:6.0f}  ({:.0f} to {:.0f}) on {}", name, score->value, score->low, score->high,
           counted(score->threads, "thread"));
}

/// Lists the run among the reference results, from the highest score on all threads down.
void print_standing(Console& out, const BenchReport& report) {
  constexpr std::size_t kFewestToRank = 3;
  constexpr std::size_t kNameColumn = 36;
  std::vector<std::pair<double, std::string>> rows;
  const auto add_row = [&](const BenchReport& result, std::string_view name) {
    const BenchHeadline scores = headline(result);
    const BenchFigure multi = scores.multi.value_or(BenchFigure());
    const std::string single = scores.single ? fmt::format("{:.0f}", scores.single->value) : "-";
    rows.emplace_back(-multi.value, fmt::format("{:>6}  {:6.0f}  {:7}  {:9}  {}", single,
                                                multi.value, multi.threads, result.isa, name));
  };
  for (const BenchReport& reference : reference_results()) add_row(reference, title_of(reference));
  if (rows.size() < kFewestToRank) return;
  add_row(report, "<- this run");
  std::ranges::sort(rows);
  out.line("\nsingle   multi  threads  isa        among the reference results");
  for (const auto& [rank, row] : rows) out.paragraph(row, kNameColumn);
}

void print_report(Console& out, const BenchReport& report) {
  const BenchHeadline scores = headline(report);
  print_score(out, "score_single", scores.single);
  print_score(out, "score_multi", scores.multi);
  print_standing(out, report);
  out.line("\nworkload  {}, signature {}", report.workload, report.signature);
  print_conditions(out, report);
  out.line("\nkernel  threads  million nodes/s   spread  speed-up  efficiency   GHz");
  for (const BenchRun& run : report.runs) {
    const BenchRun& first = *std::ranges::find(report.runs, run.kernel, &BenchRun::kernel);
    const double speed_up = run.nodes_per_second / first.nodes_per_second;
    out.line("{:6}  {:7}  {:15.1f}  {:6.1f}%  {:8.2f}  {:9.0f}%  {}", run.kernel, run.threads,
             run.nodes_per_second / 1e6, 100 * run.spread, speed_up,
             100 * speed_up * first.threads / run.threads, gigahertz_text(run.gigahertz));
  }
}

void print_timeline(Console& out, const std::vector<BenchPeriod>& periods) {
  out.line("\n    until  single   multi  of the first");
  for (const BenchPeriod& period : periods) {
    out.line("{:>9}  {:>6}  {:6.0f}  {:11.0f}%", duration_text(period.seconds),
             period.score_single ? fmt::format("{:.0f}", *period.score_single) : "-",
             period.score_multi, 100 * period.score_multi / periods[0].score_multi);
  }
}

void print_report_csv(Console& out, const BenchReport& report) {
  const BenchHeadline scores = headline(report);
  const auto cell = [](const std::optional<BenchFigure>& score) {
    return score ? fmt::format("{:.1f}", score->value) : "";
  };
  out.line(
      "label,date,cpu,os,compiler,isa,pinned,score_single,score_multi,kernel,threads,"
      "nodes_per_second,low,high,{}",
      kMachineHeadings);
  for (const BenchRun& run : report.runs) {
    const BenchFigure speed = speed_of(report, run);
    out.line("{},{},{},{},{},{:.0f},{:.0f},{:.0f},{}", setting_cells(report), cell(scores.single),
             cell(scores.multi), run.kernel, run.threads, speed.value, speed.low, speed.high,
             machine_cells(report.machine, run));
  }
}

void warn_of_disturbance(const Invocation& call, const BenchReport& report) {
  if (std::ranges::any_of(report.runs, is_noisy)) {
    call.console.note(fmt::format(
        "warning: the machine was too noisy for a reliable result; samples spread by up to {:.0f}%",
        100 * std::ranges::max(report.runs, {}, &BenchRun::spread).spread));
  }
  if (std::ranges::any_of(report.runs, was_crowded)) {
    call.console.note(
        fmt::format("warning: other work kept the threads waiting for up to {:.0f}% of their time",
                    100 * std::ranges::max(report.runs, {}, &BenchRun::waiting).waiting));
  }
  if (const double fall = fall_of(report); call.arguments.duration && fall > 0) {
    call.console.note(
        fmt::format("warning: score_multi fell by {:.0f}% during the run, as it does if the CPU "
                    "gets too warm or other work starts",
                    100 * fall));
  }
}

ExitCode run_fixed_work(Invocation& call, int workloads) {
  const Arguments& arguments = call.arguments;
  const std::vector<int>& threads = arguments.thread_counts;
  if (threads.size() > 1) refuse("--work takes one number of threads, not a list");
  const RunOptions run = threads.empty() ? call.run_options() : call.run_options(threads[0]);
  const WorkReport report =
      time_work({run, static_cast<std::uint64_t>(workloads), arguments.kernel, arguments.pin});
  const std::string kernel = arguments.kernel.empty() ? "both" : arguments.kernel;
  if (call.wants_json()) {
    call.print({{"seconds", report.seconds},
                {"work", workloads},
                {"workload", report.workload},
                {"kernel", kernel},
                {"threads", report.threads},
                {"isa", report.isa},
                {"pinned", arguments.pin},
                {"label", or_null(arguments.label)}});
  } else if (arguments.csv) {
    call.console.line("label,work,kernel,threads,isa,pinned,seconds\n{},{},{},{},{},{},{:.6f}",
                      csv_text(arguments.label), workloads, kernel, report.threads, report.isa,
                      arguments.pin, report.seconds);
  } else {
    call.console.line("{:.6f}", report.seconds);
  }
  return kDone;
}

}  // namespace

ExitCode run_bench(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (arguments.work) return run_fixed_work(call, *arguments.work);
  if (arguments.duration && arguments.timeout && *arguments.timeout <= *arguments.duration) {
    refuse("--timeout must be longer than --duration, or the run could never end");
  }
  const std::vector<int> threads = thread_counts(arguments);
  std::optional<BenchReport> saved;
  if (const auto& path = arguments.compare) {
    call.read_file(*path, [&](std::string_view text) {
      saved = read_bench_report(text);
      // This is known before the run, which may be long.
      if (arguments.count_size != (saved->timed ? std::optional(saved->timed->n) : std::nullopt)) {
        refuse("this is {}, so it cannot be compared with this run",
               saved->timed ? fmt::format("a count of N={}", saved->timed->n) : "a score");
      }
    });
  }
  const BenchReport report = bench(
      {call.run_options(threads.empty() ? 1 : std::ranges::max(threads)), threads, arguments.quick,
       arguments.pin, arguments.duration, arguments.label, arguments.count_size});
  Console& out = call.console;
  if (call.wants_json()) {
    Json object = Json::parse(to_json(report));
    if (saved) object["comparison"] = json_of(compare(report, *saved));
    // In ASCII, a label survives whatever encoding a shell saves the result in.
    out.line("{}", object.dump(-1, ' ', true));
  } else if (arguments.csv && report.timed) {
    print_count_time_csv(out, report, *report.timed);
  } else if (arguments.csv) {
    print_report_csv(out, report);
  } else {
    const std::vector<BenchRatio> ratios =
        saved ? all_ratios(report, *saved) : std::vector<BenchRatio>();
    if (report.timed) print_count_time(out, report, *report.timed);
    if (!report.timed) print_report(out, report);
    if (!report.timed && arguments.duration) print_timeline(out, timeline(report));
    if (saved) {
      out.write("\n");
      out.paragraph(printable(fmt::format("Compared with {} (vectors of {}, {}, nqueens {})",
                                          title_of(*saved), saved->isa, saved->machine.compiler,
                                          saved->version)));
      print_ratios(out, ratios, arguments.kernels);
    }
  }
  out.flush();
  warn_of_disturbance(call, report);
  if (!saved) return kDone;
  for (const std::string& warning : comparison_warnings(report, *saved)) {
    out.note("warning: " + printable(warning));
  }
  return kDone;
}

}  // namespace nqueens::cli
