#include "engine/cli/commands.hpp"

#include <algorithm>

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
  return {kBoard, kFrom, kPlace, kBlock, kPiece, pieces, kPawns, kTorus, kCube, kBase};
}

std::vector<Command> for_counting() {
  return {
      {"count",
       run_count,
       {"[N | A..B | ROWSxCOLUMNS]", 0, 1},
       "Count the solutions; `nqueens N` does the same",
       Options{kCountMethod, kPlan, kUnique, kSymmetry, kBy, kTableFormat, kDoubleCheck,
               kCrossCheck, kPlainSample, kEstimate, kApprox, kSeed, kMemory, kJournal, kShard} +
           problem(kPieceRange) + running(),
       {"nqueens 16", "nqueens count 4..12 --unique", "nqueens count 8 --place b4,d5",
        "nqueens count 8 --by square", "nqueens count 8 --pieces all",
        "nqueens count 20 --estimate", "nqueens count 100 --approx --timeout 1",
        "nqueens count 15 --cross-check", "nqueens count 17 --journal q17.journal"}},
      {"dominate",
       run_dominate,
       {"N", 1, 1},
       "Print the fewest queens that cover the board, and one such placement",
       Options{kIndependent, kCountOnly, kUnique, kPlan, kJournal, kShard, kFormat, kBase} +
           running(),
       {"nqueens dominate 8 --count"}},
      {"stats",
       run_stats,
       {"N", 1, 1},
       "Show symmetry classes, nodes by depth and sizes of search spaces",
       running(),
       {"nqueens stats 8"}},
  };
}

std::vector<Command> for_benchmarking() {
  return {
      {"bench",
       run_bench,
       {},
       "Score this CPU on a frozen workload, or time a real count",
       {kCountSize, kQuick, kDuration, kThreadCounts, kSweep, kPin, kLabel, kCompare, kKernels,
        kWork, kKernel, kIsa, kTimeout, kTime, kJson, kCsv, kProgress, kQuiet},
       {"nqueens bench --quick", "nqueens bench --quick --label laptop --json > laptop.json",
        "nqueens bench --count 16 --quick"}},
      {"compare",
       run_compare,
       {"BASELINE RESULT...", 2, kAnyNumber},
       "Compare results saved by `bench --json` with the first of them",
       {kFailBelow, kKernels, kTimeout, kJson, kCsv},
       {"nqueens compare laptop.json laptop.json"}},
      {"stress",
       run_stress,
       {},
       "Load every core and the memory, and check every result",
       {kPin, kPerCore, kStressMemory, kThreads, kIsa, kStressTime, kTime, kJson, kProgress,
        kQuiet},
       {"nqueens stress --timeout 1s --per-core"}},
  };
}

std::vector<Command> for_long_counts() {
  return {
      {"status",
       run_status,
       {"FILE...", 1, kAnyNumber},
       "Show how far journals have come, and which shards are unfinished",
       {kTimeout, kTime, kJson, kQuiet},
       {"nqueens status q17.journal"}},
      {"merge",
       run_merge,
       {"FILE...", 1, kAnyNumber},
       "Add up journals; exit 3 if parts are missing, 4 if totals differ",
       Options{kTableFormat} + running(),
       {"nqueens merge q17.journal"}},
      {"audit",
       run_audit,
       {"FILE...", 1, kAnyNumber},
       "Count a sample of the journals' units again; exit 4 if any differs",
       Options{kSample, kSeed, kPlain} + running(),
       {"nqueens audit q17.journal --sample 100"}},
  };
}

std::vector<Command> for_solutions() {
  return {
      {"list",
       run_list,
       {"[N | ROWSxCOLUMNS]", 0, 1},
       "Print the solutions in lexicographic order",
       Options{kUnique, kSymmetry, kLimit, kFormat} + problem() + running(),
       {"nqueens list 8 --unique --format board"}},
      {"solve",
       run_solve,
       {"[N]", 0, 1},
       "Print one solution, or exit 1 if there is none",
       Options{kSolveMethod, kSeed, kFormat} + problem() + running(),
       {"nqueens solve 1000 --method repair --seed 7",
        "nqueens solve 8 --piece king --pieces max"}},
      {"sample",
       run_sample,
       {"[N]", 0, 1},
       "Print random solutions, each as likely as any other",
       Options{kSampleSize, kSeed, kFormat, kBoard, kFrom, kPlace, kBlock, kBase} + running(),
       {"nqueens sample 16 --limit 5 --seed 7"}},
      {"verify",
       run_verify,
       {"[FILE]", 0, 1},
       "Say whether each placement is a solution; exit 1 if any is not",
       Options{kSize, kDominating, kIndependent} + problem() + running(),
       {"echo 2 4 1 3 | nqueens verify"}},
      {"show",
       run_show,
       {"[FILE]", 0, 1},
       "Print each placement in another notation",
       {kFrom, kFormat, kImages, kSize, kBase, kPiece, kCube, kTimeout, kTime, kJson, kQuiet},
       {"echo 15863724 | nqueens show --format svg > queens.svg"}},
      {"trace",
       run_trace,
       {"N", 1, 1},
       "Draw backtracking step by step, up to the first solution",
       {kTraceFormat, kStepLimit, kBase, kTimeout, kTime, kQuiet},
       {"nqueens trace 4"}},
      {"square",
       run_square,
       {"magic N | latin N | queens [FILE]", 1, 2},
       "Print a pandiagonal square, or the solutions that a square holds",
       {kTorusSolution, kFrom, kFormat, kBase, kTime, kJson, kQuiet},
       {"nqueens square magic 5 | nqueens square queens"}},
  };
}

std::vector<Command> for_the_program() {
  return {
      {"info",
       run_info,
       {},
       "Show the CPU, the threads and the kernels found",
       {kThreads, kIsa, kJson},
       {"nqueens info"}},
      {"manual",
       run_manual,
       {"man | bash | zsh", 1, 1},
       "Print the man page, or a shell's completions",
       {},
       {"nqueens manual bash"}},
  };
}

}  // namespace

const std::vector<Group>& groups() {
  static const std::vector<Group> table{{"Counting", for_counting()},
                                        {"Benchmarking", for_benchmarking()},
                                        {"Long counts", for_long_counts()},
                                        {"Solutions", for_solutions()},
                                        {"This program", for_the_program()}};
  return table;
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> joined;
    for (const Group& group : groups()) {
      std::ranges::copy(group.commands, std::back_inserter(joined));
    }
    return joined;
  }();
  return all;
}

}  // namespace nqueens::cli
