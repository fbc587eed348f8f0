// Reads a saved benchmark result. Only what was measured is read: the scores, intervals and
// timeline are worked out afresh.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "engine/base/fail.hpp"
#include "engine/tools/measure/report.hpp"
#include "engine/tools/measure/samples.hpp"
#include "engine/tools/measure/workload.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {
namespace {

/// Not the kind that keeps its keys in order, which takes quadratic time to read them.
using SavedJson = nlohmann::json;

/// The library's message, without its number or its quotation of bytes that may not be text.
std::string_view cause_of(const SavedJson::exception& error) {
  std::string_view message = error.what();
  message.remove_prefix(message.find("] ") + 2);
  return message.substr(0, std::min<std::size_t>(message.find("; last read"), 200));
}

/// Nothing for a field that is missing or null.
template <class Value>
std::optional<Value> field_of(const SavedJson& json, const char* key) {
  if (!json.contains(key) || json[key].is_null()) return std::nullopt;
  try {
    return json[key].get<Value>();
  } catch (const SavedJson::type_error& error) {
    refuse("the field {} is wrong: its {}", key, cause_of(error));
  }
}

template <class Value>
Value needed_field(const SavedJson& json, const char* key) {
  if (const std::optional<Value> value = field_of<Value>(json, key)) return *value;
  refuse("this is not a benchmark result: it has no {}", key);
}

std::string text_field(const SavedJson& json, const char* key) {
  return field_of<std::string>(json, key).value_or("");
}

/// 0 for a field that is missing.
int whole_field(const SavedJson& json, const char* key) {
  constexpr int kLargest = 1'000'000'000;
  const double value = field_of<double>(json, key).value_or(0);
  if (value < 0 || value > kLargest || value != std::floor(value)) {
    refuse("the field {} must be a whole number from 0 to {}, not {}", key, kLargest, value);
  }
  return static_cast<int>(value);
}

std::optional<int> known_field(const SavedJson& json, const char* key) {
  return field_of<double>(json, key) ? std::optional(whole_field(json, key)) : std::nullopt;
}

/// Large numbers are saved as text, since many readers of JSON would round them.
u64 digits_field(const SavedJson& json, const char* key) {
  return std::strtoull(needed_field<std::string>(json, key).c_str(), nullptr, 10);
}

/// A count is saved in seconds, and held as a speed like any other run.
BenchRun run_from(const SavedJson& json, bool is_count) {
  BenchRun run{
      .kernel = is_count ? std::string(kCountName) : needed_field<std::string>(json, "kernel"),
      .threads = whole_field(json, "threads"),
      .nodes_per_second = needed_field<double>(json, is_count ? "seconds" : "nodes_per_second"),
      .waiting = field_of<double>(json, "waiting").value_or(0),
      .gigahertz = field_of<double>(json, "ghz")};
  run.samples =
      field_of<std::vector<double>>(json, "samples").value_or(std::vector{run.nodes_per_second});
  if (is_count) {
    run.nodes_per_second = 1 / run.nodes_per_second;
    for (double& sample : run.samples) sample = 1 / sample;
  } else if (run.kernel != to_string(Workload::kScalar) &&
             run.kernel != to_string(Workload::kVector)) {
    refuse("a run's kernel must be scalar or vector, not '{:.30}'", run.kernel);
  }
  const auto is_speed = [](double value) { return value > 0 && std::isfinite(value); };
  if (run.threads < 1 || run.samples.empty() || !is_speed(run.nodes_per_second) ||
      !std::ranges::all_of(run.samples, is_speed)) {
    refuse("a run's threads and speeds must be above 0");
  }
  if (run.waiting < 0 || run.waiting >= 1) refuse("a run's waiting must be from 0 to under 1");
  run.spread = spread(run.samples);
  return run;
}

BenchReport report_from(const SavedJson& json) {
  if (whole_field(json, "format") > kReportFormat) {
    refuse("this result's format needs a newer version of nqueens");
  }
  const auto workload = needed_field<std::string>(json, "workload");
  const bool is_count = workload == kCountName;
  if (workload != Workload::kName && !is_count) {
    refuse("this result is of workload '{:.30}', which cannot be compared with {}", workload,
           Workload::kName);
  }
  if (json.contains("work")) refuse("this is a time from `bench --work`, which holds no scores");
  if (!json.contains("runs") || json["runs"].empty()) refuse("this result has no runs");
  BenchReport report{
      .workload = workload,
      .signature = is_count ? 0 : digits_field(json, "signature"),
      .version = text_field(json, "version"),
      .machine = {.cpu = text_field(json, "cpu"),
                  .physical_cores = whole_field(json, "physical_cores"),
                  .logical_cores = whole_field(json, "logical_cores"),
                  .cpu_quota = field_of<double>(json, "cpu_quota"),
                  .isas = {},
                  .compiler = text_field(json, "compiler"),
                  .family = known_field(json, "cpu_family"),
                  .model = known_field(json, "cpu_model"),
                  .cache_bytes =
                      field_of<std::vector<u64>>(json, "cache_bytes").value_or(std::vector<u64>())},
      .isa = text_field(json, "isa"),
      .is_pinned = field_of<bool>(json, "pinned").value_or(false),
      .is_quick = field_of<bool>(json, "quick").value_or(false),
      .label = text_field(json, "label"),
      .setting = {.date = text_field(json, "date"),
                  .os = text_field(json, "os"),
                  .governor = text_field(json, "governor"),
                  .has_smt = field_of<bool>(json, "smt"),
                  .has_boost = field_of<bool>(json, "boost"),
                  .is_virtual = field_of<bool>(json, "virtual"),
                  .stolen_seconds = field_of<double>(json, "stolen_seconds")},
      .round_ends =
          field_of<std::vector<double>>(json, "round_ends").value_or(std::vector<double>())};
  for (const SavedJson& run : json["runs"]) report.runs.push_back(run_from(run, is_count));
  if (is_count) {
    report.timed = {whole_field(json, "n"), digits_field(json, "count"), text_field(json, "plan")};
  }
  return report;
}

}  // namespace

BenchReport read_bench_report(std::string_view text) {
  constexpr std::size_t kLargest = std::size_t{16} << 20;
  constexpr int kMostBrackets = 20'000;  // Each takes a hundred times its size in memory.
  if (text.size() > kLargest ||
      std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMostBrackets) {
    refuse("this is not a benchmark result: it is over the limit of 16 MiB, or of {} brackets",
           kMostBrackets);
  }
  try {
    return public_call([&] { return report_from(SavedJson::parse(text)); });
  } catch (const SavedJson::exception& error) {
    refuse(
        "this is not a benchmark result: {}. A file must hold one result and nothing else; save it "
        "as UTF-8",
        cause_of(error));
  }
}

}  // namespace nqueens
