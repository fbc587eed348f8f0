// `merge` and `audit`: the commands that read journals.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/tables.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {
namespace {

std::vector<std::filesystem::path> paths_of(const Invocation& call) {
  return {call.arguments.operands.begin(), call.arguments.operands.end()};
}

}  // namespace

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
    if (result.symmetry != Turn::kNone) object["symmetry"] = to_string(result.symmetry);
    add_table(object, table);
    call.print(object);
  } else if (result.count && result.by != By::kNothing) {
    print_table(call, table);
  } else if (result.count) {
    call.console.line("{}", to_string(*result.count));
  }
  if (result.count) return kDone;
  call.console.note(
      fmt::format("unfinished: {} of {} units ({}%) are recorded for N={}; missing: {}",
                  result.units, result.total_units, 100 * result.units / result.total_units,
                  result.problem.n, result.missing));
  return kUnfinished;
}

ExitCode run_audit(Invocation& call) {
  AuditOptions options{.run = call.run_options(), .seed = call.arguments.seed};
  options.sample = call.arguments.sample.value_or(options.sample);
  const AuditResult result = audit(paths_of(call), options);
  for (const std::string& fault : result.faults) call.console.note(fault);
  if (call.wants_json()) {
    call.print({{"agree", result.faults.empty()},
                {"checked", result.checked},
                {"recorded", result.recorded},
                {"isas", result.isas},
                {"faults", result.faults}});
  } else if (!result.faults.empty()) {
    call.console.line("failed: {} fault{}, in a sample of {} of {} recorded units",
                      result.faults.size(), result.faults.size() == 1 ? "" : "s", result.checked,
                      result.recorded);
  } else if (result.checked != 0) {
    call.console.line("ok: {} of {} recorded units were counted again ({}), and all agree",
                      result.checked, result.recorded, fmt::join(result.isas, ", "));
  }
  if (!result.faults.empty()) return kFailed;
  if (result.checked != 0) return kDone;
  call.console.note("no unit is recorded, so there is nothing to check");
  return kUnfinished;
}

}  // namespace nqueens::cli
