// `stats`, `trace` and `square`: the commands that explain the problem.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "engine/cli/commands.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/study.hpp"

namespace nqueens::cli {
namespace {

std::string with_commas(Count number) {
  std::string digits = to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

/// Such as 2.08e-8.
std::string scientific(double value) {
  const std::string text = fmt::format("{:.2e}", value);
  const std::size_t mark = text.find('e');
  return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

struct Space {
  std::string_view key;
  std::string_view idea;
  std::string formula;
  Magnitude size;
};

std::vector<Space> spaces_of(const Stats& stats, int n) {
  const auto tried = static_cast<double>(stats.squares_tried);
  return {
      {"any_squares", "each queen on any square", fmt::format("{}^{}", n * n, n),
       stats.any_squares},
      {"distinct_squares", "no two on one square", fmt::format("{}!/{}!", n * n, n * n - n),
       stats.distinct_squares},
      {"square_sets", "queens are all alike", fmt::format("C({},{})", n * n, n), stats.square_sets},
      {"one_per_row", "one in each row", fmt::format("{0}^{0}", n), stats.one_per_row},
      {"permutations", "and in each column", fmt::format("{}!", n), stats.permutations},
      {"squares_tried", "squares that backtracking tries", "", {tried, stats.squares_tried}}};
}

/// As a fraction in lowest terms.
std::string chance_text(const Stats& stats) {
  if (stats.solutions == 0) return "0";
  const Count sets = stats.square_sets.exact.value_or(1);
  const auto solutions = static_cast<std::uint64_t>(stats.solutions);
  const std::uint64_t common = std::gcd(solutions, static_cast<std::uint64_t>(sets % solutions));
  return fmt::format("{} = {}/{}", scientific(stats.chance), solutions / common,
                     to_string(sets / common));
}

void print_stats(Console& out, const Stats& stats, int n) {
  out.line("Solutions  {}", with_commas(stats.solutions));
  out.line("Unique     {}", with_commas(stats.unique));
  out.line("\nClasses by symmetry");
  for (const Stats::Classes& classes : stats.classes) {
    out.line("  {} of size {}", with_commas(classes.count), classes.size);
  }
  if (stats.classes.empty()) out.line("  none");
  const std::size_t width = with_commas(stats.nodes).size();
  out.line("\nNodes of the backtracking tree");
  for (int depth = 0; depth <= n; ++depth) {
    out.line("  depth {:2}  {:>{}}", depth, with_commas(stats.nodes_by_depth[depth]), width);
  }
  out.line("  in all    {}", with_commas(stats.nodes));
  out.line("\nHow each idea shrinks the search");
  for (const Space& space : spaces_of(stats, n)) {
    out.line(
        "  {:32}{:11}{}", space.idea, space.formula,
        space.size.exact ? with_commas(*space.size.exact) : scientific(space.size.approximate));
  }
  out.line("\nChance that {} queens dropped at random solve the board: {}", n, chance_text(stats));
}

Json stats_json(const Stats& stats, int n) {
  Json object{{"n", n},
              {"solutions", to_string(stats.solutions)},
              {"unique", to_string(stats.unique)},
              {"classes", Json::array()}};
  for (const Stats::Classes& classes : stats.classes) {
    object["classes"].push_back({{"size", classes.size}, {"count", to_string(classes.count)}});
  }
  for (const std::uint64_t nodes : stats.nodes_by_depth) {
    object["nodes_by_depth"].push_back(std::to_string(nodes));
  }
  object["nodes"] = std::to_string(stats.nodes);
  for (const Space& space : spaces_of(stats, n)) {
    object[std::string(space.key)] =
        space.size.exact ? to_string(*space.size.exact) : scientific(space.size.approximate);
  }
  object["chance"] = stats.chance;
  return object;
}

ExitCode print_queens_in_square(Invocation& call) {
  call.exclude("`square queens`", {option::kTorusSolution});
  BoardWriter writer(call.console.sink(), call.write_options());
  std::vector<Board> found;
  call.read_operand(1,
                    [&](std::string_view text) { found = solutions_in(read_number_square(text)); });
  if (found.empty()) {
    call.console.note("this square holds no solution");
    return kNo;
  }
  for (const Board& board : found) writer.write(board);
  writer.finish();
  return kDone;
}

Board toroidal_solution(const Invocation& call) {
  const std::vector<std::string>& operands = call.arguments.operands;
  const auto n = operands.size() > 1 ? std::optional(parse_int(operands[1], "N", 1, kMaxGridSize))
                                     : std::nullopt;
  if (auto board = call.given_board(n)) return std::move(*board);
  if (!n) refuse("N is missing: give the square's size, or --board FILE");
  std::string reason;
  SolveOptions options;
  options.run.on_warning = [&](const std::string& text) { reason = text; };
  const SolveResult result = solve({.n = *n, .shape = Shape::kTorus}, options);
  if (!result.solution) refuse("this square is built from a solution of the torus, but {}", reason);
  return *result.solution;
}

}  // namespace

ExitCode run_stats(Invocation& call) {
  const int n = call.size(kMaxStatsSize).value_or(0);
  const Stats result = stats(n, call.run_options());
  if (call.wants_json()) {
    call.print(stats_json(result, n), {n});
  } else {
    print_stats(call.console, result, n);
  }
  return kDone;
}

ExitCode run_trace(Invocation& call) {
  TraceOptions options{call.run_options(), call.write_options(), call.arguments.limit};
  if (options.write.format == Format::kAuto) options.write.format = Format::kBoard;
  const TraceEnd end = trace(call.size(kMaxCountSize).value_or(0), call.console.sink(), options);
  return end == TraceEnd::kImpossible ? kNo : kDone;
}

ExitCode run_square(Invocation& call) {
  const std::string& kind = call.arguments.operands[0];
  if (kind == "queens") return print_queens_in_square(call);
  if (kind != "magic" && kind != "latin") {
    refuse("`square` takes magic, latin or queens, not '{}'", kind);
  }
  call.exclude(fmt::format("`square {}`", kind), {option::kFormat});
  const Board solution = toroidal_solution(call);
  const NumberSquare square = kind == "magic" ? magic_square(solution) : latin_square(solution);
  if (call.wants_json()) {
    call.print({{"n", solution.n}, {"square", square}});
    return kDone;
  }
  for (const auto& row : square) call.console.line("{}", fmt::join(row, " "));
  return kDone;
}

}  // namespace nqueens::cli
