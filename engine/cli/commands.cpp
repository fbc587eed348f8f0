#include "engine/cli/commands.hpp"

namespace nqueens::cli {
namespace {

using namespace option;

constexpr std::size_t kAnyNumber = ~std::size_t{0};

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Options running() { return {kThreads, kIsa, kTimeout, kTime, kJson, kProgress, kQuiet}; }

Options problem(const Option& pieces = kPieces) {
  return {kBoard, kPlace, kBlock, kPiece, pieces, kPawns, kTorus, kCube, kBase};
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> table{
      {"count",
       "[N | A..B]",
       0,
       1,
       "Count the solutions; `nqueens N` does the same",
       Options{kCountMethod, kPlan, kUnique, kSymmetry, kBy, kTableFormat, kDoubleCheck, kEstimate,
               kMemory, kJournal, kShard} +
           problem(kPieceRange) + running(),
       {"nqueens 16", "nqueens count 4..12 --unique", "nqueens count 8 --place b4,d5",
        "nqueens count 8 --by square", "nqueens count 8 --pieces all",
        "nqueens count 20 --estimate", "nqueens count 17 --journal q17.journal"},
       run_count},
      {"list",
       "[N]",
       0,
       1,
       "Print the solutions in lexicographic order",
       Options{kUnique, kSymmetry, kLimit, kFormat} + problem() + running(),
       {"nqueens list 8 --unique --format board"},
       run_list},
      {"solve",
       "[N]",
       0,
       1,
       "Print one solution, or exit 1 if there is none",
       Options{kSolveMethod, kSeed, kFormat} + problem() + running(),
       {"nqueens solve 1000 --method repair --seed 7", "nqueens solve 8 --piece king --pieces max"},
       run_solve},
      {"verify",
       "[FILE]",
       0,
       1,
       "Say whether each placement is a solution; exit 1 if any is not",
       Options{kSize, kDominating, kIndependent} + problem() + running(),
       {"echo 2 4 1 3 | nqueens verify"},
       run_verify},
      {"show",
       "[FILE]",
       0,
       1,
       "Print each placement in another notation",
       {kFormat, kImages, kSize, kBase, kPiece, kCube, kTimeout, kTime, kJson, kQuiet},
       {"echo 15863724 | nqueens show --format svg > queens.svg"},
       run_show},
      {"stats",
       "N",
       1,
       1,
       "Show symmetry classes, nodes by depth and sizes of search spaces",
       running(),
       {"nqueens stats 8"},
       run_stats},
      {"trace",
       "N",
       1,
       1,
       "Draw backtracking step by step, up to the first solution",
       {kTraceFormat, kStepLimit, kBase, kTimeout, kTime, kQuiet},
       {"nqueens trace 4"},
       run_trace},
      {"dominate",
       "N",
       1,
       1,
       "Print the fewest queens that cover the board, and one such placement",
       Options{kIndependent, kCountOnly, kUnique, kJournal, kShard, kFormat, kBase} + running(),
       {"nqueens dominate 8 --count"},
       run_dominate},
      {"square",
       "magic N | latin N | queens [FILE]",
       1,
       2,
       "Print a pandiagonal square, or the solutions that a square holds",
       {kTorusSolution, kFormat, kBase, kTime, kJson, kQuiet},
       {"nqueens square magic 5 | nqueens square queens"},
       run_square},
      {"merge",
       "FILE...",
       1,
       kAnyNumber,
       "Add up journals; exit 3 if parts are missing",
       Options{kTableFormat} + running(),
       {"nqueens merge q17.journal"},
       run_merge},
      {"audit",
       "FILE...",
       1,
       kAnyNumber,
       "Count a sample of the journals' units again; exit 4 if any differs",
       Options{kSample, kSeed} + running(),
       {"nqueens audit q17.journal --sample 100"},
       run_audit},
      {"bench",
       "",
       0,
       0,
       "Score this CPU on a frozen workload",
       {kQuick, kThreadCounts, kSweep, kPin, kCompare, kIsa, kTimeout, kTime, kJson, kProgress,
        kQuiet},
       {"nqueens bench --quick"},
       run_bench},
      {"stress",
       "",
       0,
       0,
       "Load every core for --timeout, and check every result",
       running(),
       {"nqueens stress --timeout 1s"},
       run_stress},
      {"info",
       "",
       0,
       0,
       "Show the CPU, the threads and the kernels found",
       {kThreads, kIsa, kJson},
       {"nqueens info"},
       run_info},
      {"manual",
       "man | bash | zsh",
       1,
       1,
       "Print the man page, or a shell's completions",
       {},
       {"nqueens manual bash"},
       run_manual},
  };
  return table;
}

}  // namespace nqueens::cli
