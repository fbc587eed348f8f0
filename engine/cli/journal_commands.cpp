// `status`, `merge` and `audit`: the commands that read journals.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/base/path.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/tables.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {
namespace {

std::vector<std::filesystem::path> paths_of(const Invocation& call) {
  std::vector<std::filesystem::path> paths(call.arguments.operands.size());
  std::ranges::transform(call.arguments.operands, paths.begin(), path_named);
  return paths;
}

std::vector<std::string> names_of(const std::vector<Shard>& shards) {
  std::vector<std::string> names;
  names.reserve(shards.size());
  for (const Shard shard : shards) names.push_back(to_string(shard));
  return names;
}

/// The shards as a line for people can hold them. JSON has them all.
std::string shards_text(const std::vector<Shard>& shards) {
  constexpr std::size_t kMostNames = 50;
  std::vector<std::string> names = names_of(shards);
  if (names.size() > kMostNames) {
    names.resize(kMostNames);
    names.push_back(fmt::format("and {} more", shards.size() - kMostNames));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// The shards' numbers as Slurm's --array takes them, such as "1,4-7".
std::string array_of(const std::vector<Shard>& shards) {
  std::vector<std::string> ranges;
  for (auto first = shards.begin(), last = first; first != shards.end(); first = ++last) {
    while (last + 1 != shards.end() && last[1].index == last->index + 1) ++last;
    ranges.push_back(first == last ? fmt::to_string(first->index)
                                   : fmt::format("{}-{}", first->index, last->index));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

Json json_of(const CountStatus& status) {
  return {{"n", status.problem.n},
          {"description", status.description},
          {"method", to_string(status.method)},
          {"plan", status.plan},
          {"files", status.files},
          {"finished", status.is_finished},
          {"fraction", status.has_fraction ? Json(status.fraction) : Json()},
          {"units", status.units},
          {"total_units", status.total_units},
          {"core_hours_spent", or_null(status.core_hours_spent)},
          {"core_hours_left", or_null(status.core_hours_left)},
          {"shards", or_null(status.shards)},
          {"unfinished_shards", names_of(status.unfinished_shards)},
          {"array", array_of(status.unfinished_shards)},
          {"written_by", status.versions}};
}

void print_status(Console& out, const CountStatus& status) {
  out.line("problem  {}", status.description);
  out.line("plan     {}, in {} written by nqueens {}", status.plan,
           counted(status.files.size(), "journal"), fmt::join(status.versions, " and "));
  const std::string units = fmt::format("{} of {} units", status.units, status.total_units);
  if (status.has_fraction) {
    out.line("done     {:.1f}% of the work ({})", std::floor(1000 * status.fraction) / 10, units);
  } else {
    out.line("done     {}, which are too uneven to tell the share of the work", units);
  }
  const std::string spent = status.core_hours_spent
                                ? core_hours_text(*status.core_hours_spent) + " spent"
                                : "not recorded, since the journal is of format 1";
  const bool has_forecast = status.core_hours_left && !status.is_finished;
  out.line("time     {}{}", spent,
           has_forecast ? ", about " + core_hours_text(*status.core_hours_left) + " left" : "");
  if (status.is_finished) {
    out.line("next     finished; `nqueens merge` gives the total");
  } else if (status.shards) {
    out.line("next     unfinished shards, to submit again unless they are running: {}",
             shards_text(status.unfinished_shards));
    out.line("sbatch   --array={}", array_of(status.unfinished_shards));
  } else {
    out.line("next     unfinished; the same count with the same journal goes on with it");
  }
}

}  // namespace

ExitCode run_status(Invocation& call) {
  bool is_first = true;
  for (const CountStatus& each : status(paths_of(call), call.run_options())) {
    if (call.wants_json()) {
      call.print(json_of(each), each.problem);
      continue;
    }
    if (!std::exchange(is_first, false)) call.console.line("");
    print_status(call.console, each);
  }
  return kDone;
}

ExitCode run_merge(Invocation& call) {
  const MergeResult result = merge(paths_of(call), call.run_options());
  check_table_format(call, result.by);
  const Table table{result.by, result.fewest_pieces, result.counts};
  if (call.wants_json()) {
    Json object{{"n", result.problem.n},
                {"method", to_string(result.method)},
                {"units", result.units},
                {"total_units", result.total_units}};
    if (result.count) object["count"] = to_string(*result.count);
    if (!result.count) object["missing"] = result.missing;
    object["plan"] = result.plan;
    if (!result.count) object["unfinished_shards"] = names_of(result.unfinished_shards);
    if (!result.agreeing_plans.empty()) object["agreeing_plans"] = result.agreeing_plans;
    if (result.symmetry != Turn::kNone) object["symmetry"] = to_string(result.symmetry);
    if (result.unique) object["unique"] = true;
    add_table(object, table);
    call.print(object, result.problem);
  } else if (result.count && result.by != By::kNothing) {
    print_table(call, table);
  } else if (result.count) {
    call.console.line("{}", to_string(*result.count));
  }
  if (!result.agreeing_plans.empty()) {
    call.console.flush();
    call.console.note(fmt::format("plans {} agree", fmt::join(result.agreeing_plans, " and ")));
  }
  if (result.count) return kDone;
  const std::string shards = shards_text(result.unfinished_shards);
  call.console.note(fmt::format("unfinished: {} of {} units are recorded for N={}; missing: {}{}",
                                result.units, result.total_units, result.problem.n, result.missing,
                                shards.empty() ? "" : "; unfinished shards: " + shards));
  return kUnfinished;
}

ExitCode run_audit(Invocation& call) {
  AuditOptions options{
      .run = call.run_options(), .seed = call.arguments.seed, .plain = call.arguments.plain};
  options.sample = call.arguments.sample.value_or(options.sample);
  const AuditResult result = audit(paths_of(call), options);
  for (const std::string& fault : result.faults) call.console.note(fault);
  if (call.wants_json()) {
    call.print({{"agree", result.faults.empty()},
                {"checked", result.checked},
                {"recorded", result.recorded},
                {"isas", result.isas},
                {"faults", result.faults}},
               result.problem);
  } else if (!result.faults.empty()) {
    call.console.line("failed: {}, in a sample of {} of {} recorded units",
                      counted(result.faults.size(), "fault"), result.checked, result.recorded);
  } else if (result.checked == 0 && result.is_finished) {
    call.console.line("ok: the count is finished, and it needed no unit");
  } else if (result.checked != 0) {
    call.console.line("ok: {} of {} recorded units were counted again ({}), and all agree",
                      result.checked, result.recorded, fmt::join(result.isas, ", "));
  }
  if (!result.faults.empty()) return kFailed;
  if (result.checked != 0 || result.is_finished) return kDone;
  call.console.note("no unit is recorded, so there is nothing to check");
  return kUnfinished;
}

}  // namespace nqueens::cli
