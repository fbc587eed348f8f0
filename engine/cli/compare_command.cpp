// `compare`: sets saved benchmark results against the first of them, and runs nothing.
#include <algorithm>

#include "engine/cli/commands.hpp"
#include "engine/cli/measures.hpp"

namespace nqueens::cli {
namespace {

struct SavedResult {
  std::string file;
  BenchReport report{};
  std::vector<BenchRatio> ratios{};  ///< To the baseline.
};

/// Every file is read and compared before anything is printed, so that a bad one leaves no half of
/// a table.
std::vector<SavedResult> read_results(const Invocation& call) {
  std::vector<SavedResult> results;
  for (const std::string& file : call.arguments.operands) {
    SavedResult result{file};
    call.read_file(file, [&](std::string_view text) {
      result.report = read_bench_report(text);
      if (results.empty()) return;
      result.ratios = all_ratios(result.report, results[0].report);
      if (result.ratios.empty()) refuse("no run can be paired with one of {}", results[0].file);
    });
    results.push_back(std::move(result));
  }
  return results;
}

Json summary_of(const SavedResult& result) {
  const BenchReport& report = result.report;
  const BenchHeadline scores = headline(report);
  Json summary{{"file", result.file},
               {"label", or_null(report.label)},
               {"cpu", report.machine.cpu},
               {"score_single", scores.single ? Json(scores.single->value) : Json()},
               {"score_multi", scores.multi ? Json(scores.multi->value) : Json()}};
  if (report.timed) {
    summary.update(
        {{"n", report.timed->n}, {"seconds", seconds_of(report, report.runs.back()).value}});
  }
  return summary;
}

void print_heading(Console& out, std::string_view start, const SavedResult& result) {
  const BenchReport& report = result.report;
  out.paragraph(fmt::format("{}{}: {}", start, printable(result.file), title_of(report)));
  const BenchHeadline scores = headline(report);
  std::string text;
  if (scores.single) text += fmt::format("; score_single {:.0f}", scores.single->value);
  if (scores.multi) text += fmt::format("; score_multi {:.0f}", scores.multi->value);
  if (report.timed) {
    text += fmt::format("; Q({}) in {:.3g} s", report.timed->n,
                        seconds_of(report, report.runs.back()).value);
  }
  if (!text.empty()) out.line("  {}", text.substr(2));
}

void print_ratios_csv(Console& out, const SavedResult& result, const SavedResult& baseline) {
  for (const BenchRatio& ratio : result.ratios) {
    out.line("{},{},{},{},{},{},{},{},{:.4f},{:.4f},{:.4f},{}", csv_text(result.file),
             csv_text(result.report.label), csv_text(result.report.machine.cpu),
             csv_text(baseline.file), csv_text(baseline.report.label), ratio.kernel, ratio.threads,
             ratio.saved_threads, ratio.ratio, ratio.low, ratio.high, to_string(ratio.verdict));
  }
}

/// kDone if every interval is at or over the `least`, kNo if any is wholly under it, and otherwise
/// kUnfinished. Names each ratio that does not pass.
ExitCode judge(Console& out, std::span<const SavedResult> results, double least) {
  ExitCode code = kDone;
  for (const SavedResult& result : results) {
    for (const BenchRatio& ratio : result.ratios) {
      if (ratio.low >= least) continue;
      const bool fails = ratio.high < least;
      if (code != kNo) code = fails ? kNo : kUnfinished;
      out.note(fmt::format("{}: the {} ratio with {} is {:.3f} to {:.3f}, {} under {:g}",
                           printable(result.file), ratio.kernel, counted(ratio.threads, "thread"),
                           ratio.low, ratio.high,
                           fails ? "which is" : "so it cannot be told whether it is", least));
    }
  }
  return code;
}

void print_results(const Invocation& call, std::span<const SavedResult> results) {
  const Arguments& arguments = call.arguments;
  const SavedResult& baseline = results[0];
  Console& out = call.console;
  if (arguments.csv) {
    out.line(
        "file,label,cpu,baseline_file,baseline_label,kernel,threads,saved_threads,ratio,low,high,"
        "verdict");
  } else if (!call.wants_json()) {
    print_heading(out, "Compared with ", baseline);
  }
  for (const SavedResult& result : results.subspan(1)) {
    const std::vector<std::string> warnings = comparison_warnings(result.report, baseline.report);
    if (call.wants_json()) {
      Json object = summary_of(result);
      object["baseline"] = summary_of(baseline);
      object["ratios"] = json_of(result.ratios);
      object["warnings"] = warnings;
      call.print(object);
    } else if (arguments.csv) {
      print_ratios_csv(out, result, baseline);
    } else {
      out.write("\n");
      print_heading(out, "", result);
      print_ratios(out, result.ratios, arguments.kernels);
    }
    out.flush();
    for (const std::string& warning : warnings) {
      out.note(printable(fmt::format("warning: {}: {}", result.file, warning)));
    }
  }
}

}  // namespace

ExitCode run_compare(Invocation& call) {
  const std::vector<SavedResult> results = read_results(call);
  while_read([&] { print_results(call, results); });
  const std::optional<double> least = call.arguments.fail_below;
  return least ? judge(call.console, results, *least) : kDone;
}

}  // namespace nqueens::cli
