// Saved benchmark results, format 1, and comparisons with them.
#include "engine/core/json.hpp"
#include "engine/extras/measure/samples.hpp"
#include "engine/extras/measure/workload.hpp"
#include "engine/extras/notation/value.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {
namespace {

constexpr int kReportFormat = 1;

BenchRun run_from(const Json& json) {
  BenchRun run{.kernel = json.at("kernel"),
               .threads = json.at("threads"),
               .nodes_per_second = json.at("nodes_per_second")};
  run.samples = json.value("samples", std::vector{run.nodes_per_second});
  if (run.kernel != to_string(Workload::kScalar) && run.kernel != to_string(Workload::kVector)) {
    refuse("a run's kernel must be scalar or vector, not {}", notation::excerpt(run.kernel));
  }
  const auto is_speed = [](double value) { return value > 0 && std::isfinite(value); };
  if (run.threads < 1 || run.samples.empty() || !is_speed(run.nodes_per_second) ||
      !std::ranges::all_of(run.samples, is_speed)) {
    refuse("a run's threads and speeds must be above 0");
  }
  run.spread = spread(run.samples);
  return run;
}

BenchReport report_from(const Json& json) {
  if (json.value("format", kReportFormat) > kReportFormat) {
    refuse("this result's format needs a newer version of nqueens");
  }
  BenchReport report{.workload = json.at("workload")};
  if (report.workload != Workload::kName) {
    refuse("this result is of workload {}, which cannot be compared with {}",
           notation::excerpt(report.workload), Workload::kName);
  }
  const Json& signature = json.at("signature");
  report.signature = signature.is_string()
                         ? notation::whole_number(signature.get<std::string>()).value_or(0)
                         : signature.get<u64>();
  report.version = json.value("version", "");
  report.machine.cpu = json.value("cpu", "");
  report.machine.physical_cores = json.value("physical_cores", 0);
  report.machine.logical_cores = json.value("logical_cores", 0);
  if (json.value("cpu_quota", Json()).is_number()) {
    report.machine.cpu_quota = json["cpu_quota"].get<double>();
  }
  report.machine.compiler = json.value("compiler", "");
  report.isa = json.value("isa", "");
  report.is_pinned = json.value("pinned", false);
  report.is_quick = json.value("quick", false);
  for (const Json& run : json.at("runs")) report.runs.push_back(run_from(run));
  if (report.runs.empty()) refuse("this result has no runs");
  return report;
}

int most_threads(const BenchReport& report) {
  return std::ranges::max(report.runs, {}, &BenchRun::threads).threads;
}

}  // namespace

bool is_noisy(const BenchRun& run) {
  constexpr double kQuietSpread = 0.03;
  return run.spread > kQuietSpread;
}

std::string to_json(const BenchReport& report) {
  const Machine& machine = report.machine;
  Json runs = Json::array();
  for (const BenchRun& run : report.runs) {
    runs.push_back({{"kernel", run.kernel},
                    {"threads", run.threads},
                    {"nodes_per_second", run.nodes_per_second},
                    {"spread", run.spread},
                    {"noisy", is_noisy(run)},
                    {"samples", run.samples}});
  }
  return Json{{"format", kReportFormat},
              {"workload", report.workload},
              {"signature", std::to_string(report.signature)},
              {"version", report.version},
              {"compiler", machine.compiler},
              {"cpu", machine.cpu},
              {"physical_cores", machine.physical_cores},
              {"logical_cores", machine.logical_cores},
              {"cpu_quota", machine.cpu_quota ? Json(*machine.cpu_quota) : Json()},
              {"isa", report.isa},
              {"pinned", report.is_pinned},
              {"quick", report.is_quick},
              {"runs", runs}}
      .dump(-1, ' ', true, Json::error_handler_t::replace);
}

BenchReport read_bench_report(std::string_view text) {
  constexpr std::size_t kLargest = std::size_t{16} << 20;
  if (text.size() > kLargest) {
    refuse("this is not a benchmark result: it is over the limit of 16 MiB");
  }
  std::string storage;
  text = notation::plain_text(text, storage);
  const std::size_t start = text.find('{');
  if (start == std::string_view::npos) {
    refuse("this is not a benchmark result: it holds no JSON object");
  }
  text.remove_prefix(start);
  std::string_view rest = text;
  notation::take_item(rest);
  if (rest.find('{') != std::string_view::npos) {
    refuse("there is more than one result, where one is wanted");
  }
  try {
    return report_from(Json::parse(text.begin(), rest.begin()));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    refuse("this is not a benchmark result: {}", cause.substr(cause.find("] ") + 2));
  }
}

std::vector<BenchRatio> compare(const BenchReport& now, const BenchReport& saved) {
  if (now.workload != saved.workload || now.signature != saved.signature) {
    refuse("the saved result is of another workload: its signature is {}, not {}", saved.signature,
           now.signature);
  }
  std::vector<BenchRatio> ratios;
  for (const BenchRun& run : now.runs) {
    for (const BenchRun& old : saved.runs) {
      const bool are_both_widest =
          run.threads == most_threads(now) && old.threads == most_threads(saved);
      if (run.kernel != old.kernel || (run.threads != old.threads && !are_both_widest)) continue;
      const double ratio = run.nodes_per_second / old.nodes_per_second;
      ratios.push_back({run.kernel, run.threads, old.threads, ratio,
                        ratio * std::hypot(median_error(run.samples), median_error(old.samples))});
    }
  }
  return ratios;
}

}  // namespace nqueens
