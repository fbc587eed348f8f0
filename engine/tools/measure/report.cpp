// Writes a benchmark result as one line of JSON.
#include "engine/tools/measure/report.hpp"

#include "engine/base/fail.hpp"
#include "engine/base/json.hpp"
#include "engine/tools/measure/score.hpp"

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

void add_setting(Json& json, const BenchReport& report) {
  const BenchSetting& setting = report.setting;
  json["date"] = setting.date;
  json["os"] = setting.os;
  json["governor"] = or_null(setting.governor);
  json["smt"] = or_null(setting.has_smt);
  json["boost"] = or_null(setting.has_boost);
  json["virtual"] = or_null(setting.is_virtual);
  json["stolen_seconds"] = or_null(setting.stolen_seconds);
  json["round_ends"] = report.round_ends;
  json["fall"] = fall_of(report);
  for (const BenchPeriod& period : timeline(report)) {
    json["timeline"].push_back({{"seconds", period.seconds},
                                {"score_single", or_null(period.score_single)},
                                {"score_multi", period.score_multi}});
  }
}

Json json_of(const BenchReport& report, const BenchRun& run) {
  Json json{
      {"kernel", run.kernel}, {"threads", run.threads}, {"nodes_per_second", run.nodes_per_second},
      {"spread", run.spread}, {"noisy", is_noisy(run)}, {"samples", run.samples}};
  if (lacks_setting(report)) return json;
  const BenchFigure speed = speed_of(report, run);
  json["low"] = speed.low;
  json["high"] = speed.high;
  json["waiting"] = run.waiting;
  return json;
}

}  // namespace

// A result of version 1.0.0 is written as that version wrote it, so that it stays known as one.
std::string to_json(const BenchReport& report) {
  return public_call([&] {
    const Machine& machine = report.machine;
    Json json{{"format", kReportFormat}};
    if (!lacks_setting(report)) {
      const BenchHeadline scores = headline(report);
      add_score(json, "score_single", scores.single);
      add_score(json, "score_multi", scores.multi);
    }
    if (!lacks_setting(report) || !report.label.empty()) json["label"] = or_null(report.label);
    json.update({{"workload", report.workload},
                 {"signature", std::to_string(report.signature)},
                 {"version", report.version},
                 {"compiler", machine.compiler},
                 {"cpu", machine.cpu},
                 {"physical_cores", machine.physical_cores},
                 {"logical_cores", machine.logical_cores},
                 {"cpu_quota", or_null(machine.cpu_quota)},
                 {"isa", report.isa},
                 {"pinned", report.is_pinned},
                 {"quick", report.is_quick}});
    if (!lacks_setting(report)) add_setting(json, report);
    json["runs"] = Json::array();
    for (const BenchRun& run : report.runs) json["runs"].push_back(json_of(report, run));
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
  });
}

}  // namespace nqueens
