// `count`: one size or a range, whole or as a shard, exactly or as an estimate.
#include <fmt/ranges.h>

#include "engine/base/path.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/tables.hpp"
#include "nqueens/approx.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {
namespace {

By table_asked(const Arguments& arguments) {
  return arguments.fewest_pieces ? By::kPieces : arguments.by;
}

void check_table_options(const Invocation& call) {
  if (call.arguments.fewest_pieces) {
    call.exclude("a range of --pieces", {option::kBy, option::kEstimate, option::kDoubleCheck});
  }
  check_table_format(call, call.arguments.by);
  if (call.arguments.shard) call.exclude("--shard; give it to `merge`", {option::kTableFormat});
}

/// Each size of a range has a journal of its own.
CountOptions count_options(Invocation& call, std::optional<int> size_in_range = {}) {
  const Arguments& arguments = call.arguments;
  std::string journal = arguments.journal.value_or("");
  if (arguments.journal && size_in_range) journal += fmt::format(".{}", *size_in_range);
  return {.run = call.run_options(),
          .method = arguments.count_method,
          .unique = arguments.unique,
          .double_check = arguments.double_check,
          .memory_bytes = arguments.memory,
          .journal = path_named(journal),
          .plan = arguments.plan,
          .symmetry = arguments.symmetry,
          .by = table_asked(arguments),
          .fewest_pieces = arguments.fewest_pieces.value_or(0),
          .cross_check = arguments.cross_check,
          .seed = arguments.seed,
          .sample = arguments.sample};
}

Json json_of(const CrossCheck& check) {
  return {{"plans", check.plans},
          {"plain_units", check.plain_units},
          {"log10", or_null(check.log10)},
          {"log10_error", check.log10 ? Json(check.log10_error) : Json()}};
}

/// Only those that really ran.
std::vector<std::string> names_of(const CrossCheck& check) {
  std::vector<std::string> names{check.plans.size() > 1 ? "two_plans" : "no_matching"};
  if (check.plain_units > 0) names.emplace_back("plain_sample");
  if (check.log10) names.emplace_back("monte_carlo");
  return names;
}

std::string text_of(const CrossCheck& check) {
  const std::string plain =
      check.plain_units == 0
          ? ""
          : fmt::format(", {} units agree with the plain version", check.plain_units);
  return fmt::format("cross-check passed: {} {}{}, and {}", fmt::join(check.plans, " and "),
                     check.plans.size() == 1 ? "has nothing to count" : "agree", plain,
                     check.log10 ? "all solutions are estimated at " +
                                       value_with_error(*check.log10, check.log10_error)
                                 : "a random search met too few solutions for an estimate");
}

void print_result(const Invocation& call, const Problem& problem, const CountResult& result,
                  bool is_one_of_many) {
  const Table table{table_asked(call.arguments), call.arguments.fewest_pieces.value_or(0),
                    result.counts};
  const std::string prefix = is_one_of_many ? fmt::format("{}\t", problem.n) : "";
  if (call.wants_json()) {
    Json object{{"n", problem.n},
                {"count", to_string(result.count)},
                {"method", to_string(result.method)},
                {"isa", result.isa},
                {"threads", result.threads},
                {"tasks", result.tasks},
                {"seconds", result.seconds}};
    if (problem.pieces || problem.pawns != 0 || problem.goal != Goal::kPeace) {
      object["pieces"] = result.pieces;
    }
    if (problem.pawns != 0) object["pawns"] = result.pawns;
    if (call.arguments.double_check) object["double_checked"] = true;
    object["plan"] = result.plan;
    if (result.cross_check) {
      object["cross_checked"] = true;
      object["cross_check"] = json_of(*result.cross_check);
      object["checks"] = names_of(*result.cross_check);
    }
    add_table(object, table);
    call.print(object, problem);
  } else if (table.by != By::kNothing) {
    print_table(call, table, prefix);
  } else {
    call.console.line("{}{}", prefix, to_string(result.count));
  }
  call.console.flush();
  if (result.cross_check && !call.wants_json() && !call.arguments.quiet) {
    call.console.note(text_of(*result.cross_check));
  }
  if (result.count == 0 || table.by == By::kPieces) return;
  note_sought(call.console, problem, result.pieces, result.pawns,
              is_one_of_many ? fmt::format("N={}: ", problem.n) : "");
}

void run_shard(Invocation& call, const Problem& problem, Shard shard) {
  if (!call.arguments.journal) {
    refuse("--shard needs --journal FILE, to record its part in");
  }
  const ShardResult result = count_shard(problem, shard, count_options(call));
  if (call.wants_json()) {
    Json object{{"n", problem.n},
                {"shard", to_string(shard)},
                {"units", result.units},
                {"total_units", result.total_units},
                {"plan", result.plan},
                {"isa", result.isa},
                {"threads", result.threads},
                {"seconds", result.seconds},
                {"journal", *call.arguments.journal}};
    add_table(object, {table_asked(call.arguments), call.arguments.fewest_pieces.value_or(0), {}});
    call.print(object, problem);
  }
  call.console.note(fmt::format(
      "shard {}/{} is done: {} of {} units, in {}; `nqueens merge` adds up the shards", shard.index,
      shard.count, result.units, result.total_units, duration_text(result.seconds)));
}

}  // namespace

void note_sought(Console& console, const Problem& problem, std::size_t pieces, std::size_t pawns,
                 std::string_view prefix) {
  if (problem.pieces == kMostPieces) {
    console.note(fmt::format("{}the most pieces that fit: {}", prefix, pieces));
  }
  if (problem.pawns == kFewestPawns) {
    console.note(fmt::format("{}the fewest pawns: {}", prefix, pawns));
  }
}

ExitCode count_and_print(Invocation& call, const Problem& problem, bool is_one_of_many) {
  const Arguments& arguments = call.arguments;
  const auto size_in_range = is_one_of_many ? std::optional(problem.n) : std::nullopt;
  if (Cluster* cluster = call.cluster()) {
    call.exclude("nqueens-mpi", {option::kShard, option::kEstimate, option::kApprox,
                                 option::kDoubleCheck, option::kCrossCheck});
    if (const auto result = count_on(*cluster, problem, count_options(call, size_in_range))) {
      print_result(call, problem, *result, is_one_of_many);
    }
  } else if (arguments.approx) {
    approximate_and_print(call, problem, is_one_of_many);
  } else if (arguments.estimate) {
    estimate_and_print(call, problem, count_options(call));
  } else if (arguments.shard) {
    run_shard(call, problem, *arguments.shard);
  } else {
    print_result(call, problem, count(problem, count_options(call, size_in_range)), is_one_of_many);
  }
  return kDone;
}

ExitCode run_count(Invocation& call) {
  const Arguments& arguments = call.arguments;
  check_table_options(call);
  if (const auto rectangle = call.rectangle()) return count_and_print(call, *rectangle);
  const std::string operand = arguments.operands.empty() ? "" : arguments.operands[0];
  const int widest = arguments.approx ? kMaxApproxSize : kMaxCountSize;
  const std::size_t dots = operand.find("..");
  if (dots == std::string::npos) {
    if (operand.find('-', 1) != std::string::npos) {
      refuse("N must be a whole number, or a range such as 4..8, not '{}'", operand);
    }
    // Only conditions, or the theorem on the torus, make a wider board countable.
    const bool may_be_wide =
        arguments.board || arguments.place || arguments.block || arguments.torus;
    if (!may_be_wide) static_cast<void>(call.size(widest));
    return count_and_print(call, call.problem());
  }
  call.exclude("a range of sizes",
               {option::kShard, option::kBoard, option::kPlace, option::kTableFormat});
  if (arguments.block != kDiagonals) {
    call.exclude("a range of sizes, except as `diagonals`", {option::kBlock});
  }
  const int first = parse_int(operand.substr(0, dots), "the start of a range", 0, widest);
  const int last = parse_int(operand.substr(dots + 2), "the end of a range", 0, widest);
  if (first > last) refuse("the range {} is empty: it must go upwards", operand);
  for (int n = first; n <= last; ++n) {
    count_and_print(call, call.problem(n, std::nullopt), true);
    call.console.flush();
  }
  return kDone;
}

}  // namespace nqueens::cli
