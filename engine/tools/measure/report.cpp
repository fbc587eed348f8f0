// Writes a benchmark result as one line of JSON.
#include "engine/tools/measure/report.hpp"

#include "engine/base/fail.hpp"
#include "engine/base/json.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {
namespace {

void add_figure(Json& json, const std::string& name, const std::optional<BenchFigure>& score) {
  json[name] = score ? Json(score->value) : Json();
  json[name + "_low"] = score ? Json(score->low) : Json();
  json[name + "_high"] = score ? Json(score->high) : Json();
}

Json json_of(const BenchReport& report, const BenchRun& run) {
  const BenchFigure speed = speed_of(report, run);
  return {{"kernel", run.kernel},
          {"threads", run.threads},
          {"nodes_per_second", run.nodes_per_second},
          {"spread", run.spread},
          {"noisy", is_noisy(run)},
          {"samples", run.samples},
          {"low", speed.low},
          {"high", speed.high},
          {"waiting", run.waiting},
          {"ghz", or_null(run.gigahertz)}};
}

Json json_of_count(const BenchReport& report, const BenchRun& run) {
  const BenchFigure seconds = seconds_of(report, run);
  const double speed_up = run.nodes_per_second / report.runs[0].nodes_per_second;
  std::vector<double> samples = run.samples;
  for (double& sample : samples) sample = 1 / sample;
  return {{"threads", run.threads},
          {"seconds", seconds.value},
          {"low", seconds.low},
          {"high", seconds.high},
          {"speed_up", speed_up},
          {"efficiency", speed_up * report.runs[0].threads / run.threads},
          {"spread", run.spread},
          {"noisy", is_noisy(run)},
          {"samples", samples},
          {"waiting", run.waiting},
          {"ghz", or_null(run.gigahertz)}};
}

void add_count(Json& json, const BenchReport& report, const TimedCount& timed) {
  json.update({{"n", timed.n}, {"count", to_string(timed.count)}, {"plan", timed.plan}});
  add_figure(json, "seconds", seconds_of(report, report.runs.at(report.runs.size() - 1)));
  json["threads"] = report.runs.back().threads;
}

void add_scores(Json& json, const BenchReport& report) {
  const BenchHeadline scores = headline(report);
  add_figure(json, "score_single", scores.single);
  add_figure(json, "score_multi", scores.multi);
  json.update({{"signature", std::to_string(report.signature)},
               {"fall", fall_of(report)},
               {"timeline", Json::array()}});
  for (const BenchPeriod& period : timeline(report)) {
    json["timeline"].push_back({{"seconds", period.seconds},
                                {"score_single", or_null(period.score_single)},
                                {"score_multi", period.score_multi}});
  }
}

Json json_of(const BenchReport& report) {
  const Machine& machine = report.machine;
  const BenchSetting& setting = report.setting;
  Json json{{"format", kReportFormat}};
  if (report.timed) add_count(json, report, *report.timed);
  if (!report.timed) add_scores(json, report);
  json.update({{"label", or_null(report.label)},
               {"workload", report.workload},
               {"version", report.version},
               {"compiler", machine.compiler},
               {"cpu", machine.cpu},
               {"cpu_family", or_null(machine.family)},
               {"cpu_model", or_null(machine.model)},
               {"cache_bytes", machine.cache_bytes},
               {"ghz", report.runs.empty() ? Json() : or_null(report.runs.back().gigahertz)},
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
               {"runs", Json::array()}});
  for (const BenchRun& run : report.runs) {
    json["runs"].push_back(report.timed ? json_of_count(report, run) : json_of(report, run));
  }
  return json;
}

}  // namespace

std::string to_json(const BenchReport& report) {
  return public_call(
      [&] { return json_of(report).dump(-1, ' ', true, Json::error_handler_t::replace); });
}

}  // namespace nqueens
