// The table of commands. Parsing, help, the man page and completions all come from it.
#pragma once

#include <string_view>
#include <vector>

#include "engine/cli/invocation.hpp"

namespace nqueens::cli {

struct Operands {
  std::string_view usage{};
  std::size_t fewest = 0;
  std::size_t most = 0;
};

struct Command {
  std::string_view name;
  ExitCode (*run)(Invocation&);
  Operands operands;
  std::string_view summary;
  Options options;
  std::vector<std::string_view> examples;
};

/// Commands that the help lists under one heading.
struct Group {
  std::string_view heading;
  std::vector<Command> commands;
};

const std::vector<Group>& groups();

/// Those of all the groups.
const std::vector<Command>& commands();

/// What `--help` prints with no command, for `nqueens` or for `nqueens-mpi`.
std::string overview(bool is_for_mpi);

inline constexpr std::string_view kDescription =
    "Count N-Queens solutions exactly; list, find, check and draw them.";

ExitCode run_count(Invocation& call);
ExitCode run_list(Invocation& call);
ExitCode run_sample(Invocation& call);
ExitCode run_solve(Invocation& call);
ExitCode run_dominate(Invocation& call);
ExitCode run_verify(Invocation& call);
ExitCode run_show(Invocation& call);
ExitCode run_stats(Invocation& call);
ExitCode run_trace(Invocation& call);
ExitCode run_square(Invocation& call);
ExitCode run_status(Invocation& call);
ExitCode run_merge(Invocation& call);
ExitCode run_audit(Invocation& call);
ExitCode run_bench(Invocation& call);
ExitCode run_compare(Invocation& call);
ExitCode run_stress(Invocation& call);
ExitCode run_info(Invocation& call);
ExitCode run_manual(Invocation& call);

/// Counts `problem` with the counting options that were typed, and prints the result.
ExitCode count_and_print(Invocation& call, const Problem& problem, bool is_one_of_many = false);

/// Prints what a count of `problem` with these options would cost.
void estimate_and_print(Invocation& call, const Problem& problem, CountOptions options);

/// Prints a Monte Carlo estimate of the count.
void approximate_and_print(Invocation& call, const Problem& problem, bool is_one_of_many);

/// Such as "(2.392 +- 0.014)e+117", or "724.0 +- 1.3". The error has two digits, or is 0 in the
/// sixth digit of the value.
std::string value_with_error(double log10, double log10_error);

/// Notes the number of pieces or of pawns that a solution has, where `problem` left it to be found.
void note_sought(Console& console, const Problem& problem, std::size_t pieces, std::size_t pawns,
                 std::string_view prefix = "");

}  // namespace nqueens::cli
