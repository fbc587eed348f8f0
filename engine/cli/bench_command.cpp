// `bench`: scores this machine, or times a fixed amount of work.
#include <algorithm>
#include <nlohmann/json.hpp>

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
  out.line("{:12}  {:6.0f}  ({:.0f} to {:.0f}) on {} thread{}", name, score->value, score->low,
           score->high, score->threads, score->threads == 1 ? "" : "s");
}

/// Lists the run among the reference results, from the highest score on all threads down.
void print_standing(Console& out, const BenchReport& report) {
  std::vector<std::pair<double, std::string>> rows;
  const auto add_row = [&](const BenchReport& result, std::string_view name) {
    const BenchHeadline scores = headline(result);
    const BenchFigure multi = scores.multi.value_or(BenchFigure());
    const std::string single = scores.single ? fmt::format("{:.0f}", scores.single->value) : "-";
    rows.emplace_back(-multi.value, fmt::format("{:>6}  {:6.0f}  {:7}  {:9}  {}", single,
                                                multi.value, multi.threads, result.isa, name));
  };
  for (const BenchReport& reference : reference_results()) add_row(reference, title_of(reference));
  if (rows.empty()) return;
  add_row(report, "<- this run");
  std::ranges::sort(rows);
  out.line("\nsingle   multi  threads  isa        among the reference results");
  for (const auto& [rank, row] : rows) out.line("{}", row);
}

std::string setting_text(const BenchSetting& setting) {
  const auto state = [](std::optional<bool> is_on) {
    if (!is_on) return "unknown";
    return *is_on ? "on" : "off";
  };
  std::string text = fmt::format("governor {}, SMT {}, boost {}",
                                 setting.governor.empty() ? "unknown" : setting.governor,
                                 state(setting.has_smt), state(setting.has_boost));
  if (setting.is_virtual.value_or(false)) {
    text += ", a virtual machine";
    if (setting.stolen_seconds) {
      text += fmt::format(" with {:.2f} s stolen", *setting.stolen_seconds);
    }
  }
  return text;
}

void print_report(Console& out, const BenchReport& report) {
  const BenchHeadline scores = headline(report);
  print_score(out, "score_single", scores.single);
  print_score(out, "score_multi", scores.multi);
  print_standing(out, report);
  out.line("\nworkload  {}, signature {}", report.workload, report.signature);
  out.line("cpu       {} ({})", report.machine.cpu, cores_text(report.machine));
  out.line("program   nqueens {}, {}, vector kernel on {}{}", report.version,
           report.machine.compiler, report.isa, report.is_pinned ? ", pinned" : "");
  out.line("os        {}", printable(report.setting.os));
  out.line("setting   {}", setting_text(report.setting));
  out.line("date      {}", report.setting.date);
  if (!report.label.empty()) out.line("label     {}", printable(report.label));
  out.line("\nkernel  threads  million nodes/s   spread  speed-up  efficiency");
  for (const BenchRun& run : report.runs) {
    const BenchRun& first = *std::ranges::find(report.runs, run.kernel, &BenchRun::kernel);
    const double speed_up = run.nodes_per_second / first.nodes_per_second;
    out.line("{:6}  {:7}  {:15.1f}  {:6.1f}%  {:8.2f}  {:9.0f}%", run.kernel, run.threads,
             run.nodes_per_second / 1e6, 100 * run.spread, speed_up,
             100 * speed_up * first.threads / run.threads);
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
  const std::string shared = fmt::format(
      "{},{},{},{},{},{},{},{},{}", csv_text(report.label), report.setting.date,
      csv_text(report.machine.cpu), csv_text(report.setting.os), csv_text(report.machine.compiler),
      report.isa, report.is_pinned, cell(scores.single), cell(scores.multi));
  out.line(
      "label,date,cpu,os,compiler,isa,pinned,score_single,score_multi,kernel,threads,"
      "nodes_per_second,low,high");
  for (const BenchRun& run : report.runs) {
    const BenchFigure speed = speed_of(report, run);
    out.line("{},{},{},{:.0f},{:.0f},{:.0f}", shared, run.kernel, run.threads, speed.value,
             speed.low, speed.high);
  }
}

void warn_of_disturbance(const Invocation& call, const BenchReport& report) {
  if (std::ranges::any_of(report.runs, is_noisy)) {
    call.console.note(fmt::format(
        "warning: the machine was too noisy for a reliable score; samples spread by up to {:.0f}%",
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
  if (threads.size() > 1) reject("--work takes one number of threads, not a list");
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
                {"label", arguments.label.empty() ? Json() : Json(arguments.label)}});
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
    reject("--timeout must be longer than --duration, or the run could never end");
  }
  const std::vector<int> threads = thread_counts(arguments);
  std::optional<BenchReport> saved;
  if (const auto& path = arguments.compare) {
    call.read_file(*path, [&](std::string_view text) { saved = read_bench_report(text); });
  }
  const BenchReport report =
      bench({call.run_options(threads.empty() ? 1 : std::ranges::max(threads)), threads,
             arguments.quick, arguments.pin, arguments.duration, arguments.label});
  Console& out = call.console;
  if (call.wants_json()) {
    Json object = Json::parse(to_json(report));
    if (saved) object["comparison"] = json_of(compare(report, *saved));
    // In ASCII, a label survives whatever encoding a shell saves the result in.
    out.line("{}", object.dump(-1, ' ', true));
  } else if (arguments.csv) {
    print_report_csv(out, report);
  } else {
    const std::vector<BenchRatio> ratios =
        saved ? all_ratios(report, *saved) : std::vector<BenchRatio>();
    print_report(out, report);
    if (arguments.duration) print_timeline(out, timeline(report));
    if (saved) {
      out.line("\nCompared with {} (vector kernel on {}, {}, nqueens {})", title_of(*saved),
               printable(saved->isa), printable(saved->machine.compiler),
               printable(saved->version));
      print_ratios(out, ratios);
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
