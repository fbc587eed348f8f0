#include "engine/cli/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nqueens::cli {
namespace {

constexpr std::size_t kAnyNumber = ~std::size_t{0};

constexpr Option kThreads{"--threads", "T", "Threads to use (default: every usable core)", "",
                          "-t"};
constexpr Option kIsa{"--isa", "NAME", "Instruction set, one of those that `info` lists",
                      "avx512icl avx512 avx2 sse4 sve neon scalar"};
constexpr Option kTimeout{"--timeout", "D", "Stop after this long: 0.5, 30s, 10m, 2h"};
constexpr Option kTime{"--time", "", "Print the time taken on stderr"};
constexpr Option kJson{"--json", "", "Print one JSON object a line"};
constexpr Option kProgress{"--progress", "", "Show progress even when stderr is no terminal"};
constexpr Option kQuiet{"--quiet", "", "Show no progress", "", "-q"};
constexpr Option kFormat{"--format", "F", "perm, board, squares, fen, json or svg",
                         "perm board squares fen json svg"};
constexpr Option kBase{"--base", "0|1", "The number of the first row and column", "0 1"};
constexpr Option kSize{"--size", "N", "The board's size, for notations that do not show it"};
constexpr Option kSeed{"--seed", "S", "Seed of the random choices (default 0)"};
constexpr Option kBoard{"--board", "FILE", "A board with given pieces and blocked squares"};
constexpr Option kCube{"--cube", "", "Queens in a cube, N*N of them by default"};
constexpr Option kUnique{"--unique", "", "Only one of each class under rotation and reflection"};
constexpr Option kJournal{"--journal", "FILE", "Record the work in FILE, and resume from it"};
constexpr Option kShard{"--shard", "I/K", "Do only share I of K, into the journal"};
constexpr Option kIndependent{"--independent", "",
                              "The dominating queens may not attack each other"};

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Option piece() {
  static const std::string names = fmt::format("{}", fmt::join(piece_names(), " "));
  return {"--piece", "NAME",
          "king, rook, bishop, knight, amazon, empress, ... or a sum such as queen+leaper:1,3",
          names};
}

Options running() { return {kThreads, kIsa, kTimeout, kTime, kJson, kProgress, kQuiet}; }

Options problem() {
  return {kBoard,
          {"--place", "SQUARES", "Squares that must hold a piece: b4,d5"},
          {"--block", "SQUARES", "Squares that must stay empty"},
          piece(),
          {"--pieces", "K|max", "How many pieces to place (default N, plus the pawns)", "max"},
          {"--pawns", "K|min", "Pawns to place, which stop attacks", "min"},
          {"--torus", "", "The board wraps round at its edges"},
          kCube,
          kBase};
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> table{
      {"count",
       "[N | A..B]",
       0,
       1,
       "Count the solutions; `nqueens N` does the same",
       Options{{"--method", "M", "auto, tree, split or search", "auto tree split search"},
               kUnique,
               {"--double-check", "", "Count by two methods, and exit 4 if they differ"},
               {"--estimate", "", "Only estimate the time, memory and count, from a sample"},
               {"--memory", "SIZE", "Refuse a run that needs more memory: 500M, 2G"},
               kJournal,
               kShard} +
           problem() + running(),
       {"nqueens 16", "nqueens count 4..12 --unique", "nqueens count 8 --place b4,d5",
        "nqueens count 20 --estimate", "nqueens count 17 --journal q17.journal"},
       run_count},
      {"list",
       "[N]",
       0,
       1,
       "Print the solutions in lexicographic order",
       Options{kUnique, {"--limit", "K", "Stop after K solutions"}, kFormat} + problem() +
           running(),
       {"nqueens list 8 --unique --format board"},
       run_list},
      {"solve",
       "[N]",
       0,
       1,
       "Print one solution, or exit 1 if there is none",
       Options{
           {"--method", "M", "auto, construct, repair or search", "auto construct repair search"},
           kSeed,
           kFormat} +
           problem() + running(),
       {"nqueens solve 1000 --method repair --seed 7", "nqueens solve 8 --piece king --pieces max"},
       run_solve},
      {"verify",
       "[FILE]",
       0,
       1,
       "Say whether each placement is a solution; exit 1 if any is not",
       Options{kSize,
               {"--dominating", "", "Check instead that the queens cover every square"},
               kIndependent} +
           problem() + running(),
       {"echo 2 4 1 3 | nqueens verify"},
       run_verify},
      {"show",
       "[FILE]",
       0,
       1,
       "Print each placement in another notation",
       {kFormat,
        {"--images", "", "Give its distinct rotations and reflections"},
        kSize,
        kBase,
        piece(),
        kCube,
        kTimeout,
        kTime,
        kJson,
        kQuiet},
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
       {{"--format", "F", "board or svg", "board svg"},
        {"--limit", "STEPS", "Stop after this many steps"},
        kBase,
        kTimeout,
        kTime,
        kQuiet},
       {"nqueens trace 4"},
       run_trace},
      {"dominate",
       "N",
       1,
       1,
       "Print the fewest queens that cover the board, and one such placement",
       Options{kIndependent,
               {"--count", "", "Print only the number of such placements"},
               kUnique,
               kJournal,
               kShard,
               kFormat,
               kBase} +
           running(),
       {"nqueens dominate 8 --count"},
       run_dominate},
      {"square",
       "magic N | latin N | queens [FILE]",
       1,
       2,
       "Print a pandiagonal square, or the solutions that a square holds",
       {{"--board", "FILE", "The solution of the torus to build on"},
        kFormat,
        kBase,
        kTime,
        kJson,
        kQuiet},
       {"nqueens square magic 5 | nqueens square queens"},
       run_square},
      {"merge",
       "FILE...",
       1,
       kAnyNumber,
       "Add up journals; exit 3 if parts are missing",
       running(),
       {"nqueens merge q17.journal"},
       run_merge},
      {"audit",
       "FILE...",
       1,
       kAnyNumber,
       "Count a sample of the journals' units again; exit 4 if any differs",
       Options{{"--sample", "K", "How many units (default 32)"}, kSeed} + running(),
       {"nqueens audit q17.journal --sample 100"},
       run_audit},
      {"bench",
       "",
       0,
       0,
       "Score this CPU on a frozen workload",
       {{"--quick", "", "Take fewer and shorter samples"},
        {"--threads", "LIST", "Thread counts to score: 1,2,4 (default: 1 and all)", "", "-t"},
        {"--sweep", "", "Score 1, 2, 4, ... threads, up to all"},
        {"--pin", "", "Bind each thread to a core"},
        {"--compare", "FILE", "Show the ratios to a result saved with --json"},
        kIsa,
        kTimeout,
        kTime,
        kJson,
        kProgress,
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
