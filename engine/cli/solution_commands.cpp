// `list`, `solve` and `dominate`: the commands that print solutions.
#include <fmt/ranges.h>

#include <utility>

#include "engine/cli/commands.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

/// The board's own JSON, which may be huge, with more keys in front.
void print_with(const Invocation& call, Json more, const Problem& problem, const Board& board) {
  more.update({{"problem", Json::parse(to_json(problem))}, {"version", version()}});
  std::string front = more.dump();
  front.back() = ',';
  BoardWriter writer(
      [&](std::string_view text) {
        if (!front.empty()) text.remove_prefix(1);
        call.console.write(std::exchange(front, ""));
        call.console.write(text);
      },
      call.write_options());
  writer.write(board);
}

void print_board(const Invocation& call, const Board& board) {
  const auto write = [&](std::string_view text) {
    call.check_in();
    call.console.write(text);
  };
  BoardWriter writer(write, call.write_options());
  writer.write(board);
  writer.finish();
}

/// For a rectangle, whose board has blocked rows below its pieces.
void print_columns(Console& out, const Board& board, int base) {
  std::vector<int> columns;
  columns.reserve(board.scattered.size());
  for (const Square piece : board.scattered) columns.push_back(piece.column + base);
  out.line("{}", fmt::join(columns, " "));
}

}  // namespace

ExitCode run_list(Invocation& call) {
  const std::optional<Problem> rectangle = call.rectangle();
  const Problem problem = rectangle ? *rectangle : call.problem();
  const WriteOptions write = call.write_options();
  const bool is_perm = write.format == Format::kAuto || write.format == Format::kPerm;
  const std::optional<std::uint64_t> limit = call.arguments.limit;
  BoardWriter writer(call.console.sink(), write);
  const ListOptions options{call.run_options(), call.arguments.unique, call.arguments.symmetry};
  std::uint64_t listed = 0;
  const auto print = [&](const Board& board) {
    if (rectangle && is_perm && !board.is_one_per_row()) {
      print_columns(call.console, board, write.base);
    } else {
      writer.write(board);
    }
    if (++listed == 1) call.console.flush();
    return listed != limit;
  };
  if (limit != 0) list(problem, print, options);
  writer.finish();
  return kDone;
}

ExitCode run_solve(Invocation& call) {
  const Problem problem = call.problem();
  // A format that is too small for the board is refused before the search.
  const WriteOptions write = call.write_options();
  const bool is_drawn = write.format == Format::kBoard || write.format == Format::kFen ||
                        write.format == Format::kSvg;
  if (is_drawn && problem.n > kMaxGridSize) to_text({problem.n}, write);
  const SolveResult result = solve(problem, {.run = call.run_options(),
                                             .method = call.arguments.solve_method,
                                             .seed = call.arguments.seed});
  Json facts{{"method", to_string(result.method)}, {"seconds", result.seconds}};
  if (result.method == SolveMethod::kRepair) facts["steps"] = result.steps;
  if (!result.solution) {
    facts.update({{"n", problem.n}, {"solution", nullptr}});
    if (call.wants_json()) call.print(facts, problem);
    call.console.note("there is no solution");
    return kNo;
  }
  if (call.wants_json()) {
    print_with(call, facts, problem, *result.solution);
  } else {
    print_board(call, *result.solution);
  }
  call.console.flush();
  note_sought(call.console, problem, result.solution->piece_count(), result.solution->pawns.size());
  return kDone;
}

ExitCode run_sample(Invocation& call) {
  const Problem problem = call.problem();
  BoardWriter writer(call.console.sink(), call.write_options());
  const std::uint64_t size = call.arguments.limit.value_or(1);
  const SampleResult result = sample(problem, {call.run_options(), size, call.arguments.seed});
  for (const Board& board : result.solutions) {
    call.check_in();
    if (call.wants_json()) print_with(call, {{"approximate", !result.is_exact}}, problem, board);
    if (!call.wants_json()) writer.write(board);
  }
  writer.finish();
  call.console.flush();
  if (result.solutions.size() < size) {
    call.console.note("there is no solution");
    return kNo;
  }
  if (!result.is_exact) {
    call.console.note(fmt::format(
        "this sample is approximate: above N={} it comes from a Markov chain", kMaxUniformSize));
  }
  return kDone;
}

ExitCode run_dominate(Invocation& call) {
  const Arguments& arguments = call.arguments;
  const Problem problem{
      .n = call.size().value_or(0),
      .goal = arguments.independent ? Goal::kIndependentDomination : Goal::kDomination};
  if (arguments.count_only) return count_and_print(call, problem);
  if (call.cluster() != nullptr) refuse("nqueens-mpi only counts, so `dominate` needs --count");
  const Format format = call.write_options().format;
  const SolveResult result = solve(problem, {.run = call.run_options()});
  if (!result.solution) return kNo;
  const Board& board = *result.solution;
  if (call.wants_json()) {
    print_with(call, {{"queens", board.piece_count()}, {"seconds", result.seconds}}, problem,
               board);
    return kDone;
  }
  const std::string placement = to_text(board, call.write_options());
  if (format == Format::kSvg || format == Format::kJson) {
    // A number in front would spoil the file.
    call.console.note(fmt::format("the fewest queens: {}", board.piece_count()));
  } else {
    call.console.line("{}", board.piece_count());
  }
  call.console.write(placement);
  return kDone;
}

}  // namespace nqueens::cli
