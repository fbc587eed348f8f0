// Reads a saved benchmark result, also after an editor or PowerShell has saved it again. Only what
// was measured is read: the scores, intervals and timeline are worked out afresh.
#include <charconv>

#include "engine/base/fail.hpp"
#include "engine/base/json.hpp"
#include "engine/tools/measure/report.hpp"
#include "engine/tools/measure/samples.hpp"
#include "engine/tools/measure/workload.hpp"
#include "engine/tools/notation/text.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {
namespace {

/// The library's message, without its number.
std::string_view cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find("] ") + 2);
}

/// Nothing for a field that is missing or null.
template <class Value>
std::optional<Value> field_of(const Json& json, const char* key) {
  if (!json.contains(key) || json[key].is_null()) return std::nullopt;
  try {
    return json[key].get<Value>();
  } catch (const Json::type_error& error) {
    refuse("the field {} is wrong: its {}", key, cause_of(error));
  }
}

template <class Value>
Value needed_field(const Json& json, const char* key) {
  if (const std::optional<Value> value = field_of<Value>(json, key)) return *value;
  refuse("this is not a benchmark result: it has no {}", key);
}

std::string text_field(const Json& json, const char* key) {
  return field_of<std::string>(json, key).value_or("");
}

/// 0 for a field that is missing.
int whole_field(const Json& json, const char* key) {
  constexpr int kLargest = 1'000'000'000;
  const double value = field_of<double>(json, key).value_or(0);
  if (value < 0 || value > kLargest || value != std::floor(value)) {
    refuse("the field {} must be a whole number from 0 to {}, not {}", key, kLargest, value);
  }
  return static_cast<int>(value);
}

/// PowerShell's ConvertTo-Json joins a list that lies this deep into one string.
std::optional<std::vector<double>> samples_of(const Json& run) {
  if (!run.contains("samples") || !run["samples"].is_string()) {
    return field_of<std::vector<double>>(run, "samples");
  }
  std::vector<double> samples;
  for (std::string_view text = run["samples"].get_ref<const std::string&>(); !text.empty();) {
    const std::string_view word = take_until(text, ' ');
    if (std::from_chars(word.begin(), word.end(), samples.emplace_back()).ptr != word.end()) {
      refuse("the sample {} is not a number; PowerShell keeps them with ConvertTo-Json -Depth 5",
             notation::excerpt(word));
    }
  }
  return samples;
}

BenchRun run_from(const Json& json) {
  BenchRun run{.kernel = needed_field<std::string>(json, "kernel"),
               .threads = whole_field(json, "threads"),
               .nodes_per_second = needed_field<double>(json, "nodes_per_second"),
               .waiting = field_of<double>(json, "waiting").value_or(0)};
  run.samples = samples_of(json).value_or(std::vector{run.nodes_per_second});
  if (run.kernel != to_string(Workload::kScalar) && run.kernel != to_string(Workload::kVector)) {
    refuse("a run's kernel must be scalar or vector, not '{}'", run.kernel.substr(0, 30));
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

BenchSetting setting_from(const Json& json) {
  return {.date = text_field(json, "date"),
          .os = text_field(json, "os"),
          .governor = text_field(json, "governor"),
          .has_smt = field_of<bool>(json, "smt"),
          .has_boost = field_of<bool>(json, "boost"),
          .is_virtual = field_of<bool>(json, "virtual"),
          .stolen_seconds = field_of<double>(json, "stolen_seconds")};
}

Machine machine_from(const Json& json) {
  Machine machine;
  machine.cpu = text_field(json, "cpu");
  machine.physical_cores = whole_field(json, "physical_cores");
  machine.logical_cores = whole_field(json, "logical_cores");
  if (json.value("cpu_quota", Json()).is_number()) {
    machine.cpu_quota = json["cpu_quota"].get<double>();
  }
  machine.compiler = text_field(json, "compiler");
  return machine;
}

/// It is written as text, like every count, and some tools turn that into a number.
u64 signature_of(const Json& json) {
  if (json.value("signature", Json()).is_number()) return whole_field(json, "signature");
  return notation::whole_number(needed_field<std::string>(json, "signature")).value_or(0);
}

BenchReport report_from(const Json& json) {
  if (whole_field(json, "format") > kReportFormat) {
    refuse("this result's format needs a newer version of nqueens");
  }
  const auto workload = needed_field<std::string>(json, "workload");
  if (workload != Workload::kName) {
    refuse("this result is of workload {}, which cannot be compared with {}",
           notation::excerpt(workload), Workload::kName);
  }
  if (json.contains("work")) refuse("this is a time from `bench --work`, which holds no scores");
  BenchReport report{
      .workload = workload,
      .signature = signature_of(json),
      .version = text_field(json, "version"),
      .machine = machine_from(json),
      .isa = text_field(json, "isa"),
      .is_pinned = field_of<bool>(json, "pinned").value_or(false),
      .is_quick = field_of<bool>(json, "quick").value_or(false),
      .label = text_field(json, "label"),
      .setting = setting_from(json),
      .round_ends =
          field_of<std::vector<double>>(json, "round_ends").value_or(std::vector<double>())};
  for (const Json& run : json.value("runs", Json())) report.runs.push_back(run_from(run));
  if (report.runs.empty()) refuse("this result has no runs");
  return report;
}

/// Keeping the keys in order takes quadratic time, and copying a value takes stack for each level.
Json parse_within_limits(std::string_view text) {
  constexpr int kDeepest = 16;
  constexpr int kMostParts = 20'000;
  int parts = 0;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& /*value*/) {
    if (event != Json::parse_event_t::value) ++parts;
    if (depth > kDeepest || parts > kMostParts) {
      refuse("this is not a benchmark result: it is over {} levels deep, or has over {} parts",
             kDeepest, kMostParts);
    }
    return true;
  };
  return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

}  // namespace

BenchReport read_bench_report(std::string_view text) {
  return public_call([&] {
    constexpr std::size_t kLargest = std::size_t{16} << 20;
    if (text.size() > kLargest) {
      refuse("this is not a benchmark result: it is over the limit of 16 MiB");
    }
    std::string storage;
    text = notation::plain_text(text, storage, notation::Strings::kEscaped);
    // A prompt, a comment or a warning may stand before or after the object.
    const std::size_t start = text.find('{');
    if (start == std::string_view::npos) {
      refuse("this is not a benchmark result: it holds no JSON object");
    }
    text.remove_prefix(start);
    const std::size_t end = text.rfind('}');
    try {
      return report_from(
          parse_within_limits(end == std::string_view::npos ? text : text.substr(0, end + 1)));
    } catch (const Json::exception& error) {
      const std::string_view cause = cause_of(error);
      if (cause.ends_with("expected end of input")) {
        refuse("there is more than one result, where one is wanted");
      }
      if (cause.find("unexpected end of input") != std::string_view::npos) {
        refuse("this result is cut short: a bracket is never closed");
      }
      refuse("this is not a benchmark result: {}", cause.substr(0, 200));
    }
  });
}

}  // namespace nqueens
