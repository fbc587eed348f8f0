// Writes a benchmark result as one line of JSON.
#include "engine/tools/measure/report.hpp"

#include "engine/base/fail.hpp"
#include "engine/base/json.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

void add_score(Json& json, const std::string& name, const std::optional<BenchFigure>& score) {
  json[name] = score ? Json(score->value) : Json();
  json[name + "_low"] = score ? Json(score->low) : Json();
  json[name + "_high"] = score ? Json(score->high) : Json();
}

Json json_of(const BenchReport& report, const BenchRun& run) {
  const BenchFigure speed = speed_of(report, run);
  return {
      {"kernel", run.kernel}, {"threads", run.threads}, {"nodes_per_second", run.nodes_per_second},
      {"spread", run.spread}, {"noisy", is_noisy(run)}, {"samples", run.samples},
      {"low", speed.low},     {"high", speed.high},     {"waiting", run.waiting}};
}

Json json_of(const BenchReport& report) {
  const Machine& machine = report.machine;
  const BenchSetting& setting = report.setting;
  const BenchHeadline scores = headline(report);
  Json json{{"format", kReportFormat}};
  add_score(json, "score_single", scores.single);
  add_score(json, "score_multi", scores.multi);
  json.update({{"label", or_null(report.label)},
               {"workload", report.workload},
               {"signature", std::to_string(report.signature)},
               {"version", report.version},
               {"compiler", machine.compiler},
               {"cpu", machine.cpu},
               {"physical_cores", machine.physical_cores},
               {"logical_cores", machine.logical_cores},
               {"cpu_quota", or_null(machine.cpu_quota)},
               {"isa", report.isa},
               {"pinned", report.is_pinned},
               {"quick", report.is_quick},
               {"date", or_null(setting.date)},
               {"os", or_null(setting.os)},
               {"governor", or_null(setting.governor)},
               {"smt", or_null(setting.has_smt)},
               {"boost", or_null(setting.has_boost)},
               {"virtual", or_null(setting.is_virtual)},
               {"stolen_seconds", or_null(setting.stolen_seconds)},
               {"round_ends", report.round_ends},
               {"fall", fall_of(report)},
               {"timeline", Json::array()},
               {"runs", Json::array()}});
  for (const BenchPeriod& period : timeline(report)) {
    json["timeline"].push_back({{"seconds", period.seconds},
                                {"score_single", or_null(period.score_single)},
                                {"score_multi", period.score_multi}});
  }
  for (const BenchRun& run : report.runs) json["runs"].push_back(json_of(report, run));
  return json;
}

}  // namespace

std::string to_json(const BenchReport& report) {
  return public_call(
      [&] { return json_of(report).dump(-1, ' ', true, Json::error_handler_t::replace); });
}

}  // namespace nqueens
