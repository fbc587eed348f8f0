// Every option: its name, the field that it fills, and what the help says of it. The table in
// commands.cpp says which commands take it.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "engine/cli/arguments.hpp"
#include "engine/cli/values.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::cli {

struct Option {
  std::string_view name;
  std::string_view value;  ///< What it takes, or empty for a flag.
  void (*store)(Arguments& arguments, std::string_view text, std::string_view name);
  std::string_view help;
  std::string_view choices{};  ///< Words to complete, separated by spaces.
  std::string_view short_name{};
  std::vector<std::string> (*library_choices)() = nullptr;  ///< For words that the library knows.

  [[nodiscard]] bool is_flag() const { return value.empty(); }

  /// Whether it may be typed several times with different values, which are then joined.
  [[nodiscard]] bool is_list() const { return value == "SQUARES"; }
};

using Options = std::vector<std::reference_wrapper<const Option>>;

template <bool Arguments::* kField>
void flag(Arguments& arguments, std::string_view /*text*/, std::string_view /*name*/) {
  arguments.*kField = true;
}

template <auto kField>
void text_into(Arguments& arguments, std::string_view text, std::string_view /*name*/) {
  arguments.*kField = std::string(text);
}

template <auto kField, auto kParse>
void into(Arguments& arguments, std::string_view text, std::string_view name) {
  arguments.*kField = kParse(text, name);
}

inline void store_piece_range(Arguments& arguments, std::string_view text, std::string_view name) {
  const PieceRange range = parse_piece_range(text, name);
  arguments.fewest_pieces = range.fewest;
  arguments.pieces = range.most;
}

namespace option {

// How to run.
inline constexpr Option kThreads{"--threads",
                                 "T",
                                 into<&Arguments::threads, int_within<1, kMaxThreads>>,
                                 "Threads to use (default: every usable core)",
                                 "",
                                 "-t"};
inline constexpr Option kIsa{"--isa", "NAME", into<&Arguments::isa, parse_name>,
                             "Instruction set, one of those that `info` lists",
                             "avx512icl avx512 avx2 sse4 sve neon scalar"};
inline constexpr Option kTimeout{"--timeout", "D", into<&Arguments::timeout, parse_duration>,
                                 "Stop after this long: 0.5, 30s, 10m, 2h"};
inline constexpr Option kStressTime{kTimeout.name, kTimeout.value, kTimeout.store,
                                    "Run for this long: 30s, 10m, 2h (default: until stopped)"};
inline constexpr Option kTime{"--time", "", flag<&Arguments::time>,
                              "Print the time taken on stderr"};
inline constexpr Option kJson{"--json", "", flag<&Arguments::json>, "Print one JSON object a line"};
inline constexpr Option kProgress{"--progress", "", flag<&Arguments::progress>,
                                  "Show progress even when stderr is no terminal"};
inline constexpr Option kQuiet{"--quiet",          "", flag<&Arguments::quiet>,
                               "Show no progress", "", "-q"};

// The problem.
inline constexpr Option kBoard{"--board", "FILE", text_into<&Arguments::board>,
                               "A board with given pieces and blocked squares"};
inline constexpr Option kTorusSolution{kBoard.name, kBoard.value, kBoard.store,
                                       "The solution of the torus to build on"};
inline constexpr Option kPlace{
    "--place", "SQUARES", text_into<&Arguments::place>,
    "Squares that must hold a piece: b4,d5, or as row and column: (5,2),(4,4)"};
inline constexpr Option kBlock{
    "--block", "SQUARES", text_into<&Arguments::block>,
    "Squares that must stay empty, or `diagonals` for the two long ones"};
inline constexpr Option kPiece{
    .name = "--piece",
    .value = "NAME",
    .store = text_into<&Arguments::piece>,
    .help = "king, rook, bishop, knight, amazon, empress, ... or a sum such as queen+leaper:1,3",
    .library_choices = piece_names};
inline constexpr Option kPieces{"--pieces", "K|max", into<&Arguments::pieces, parse_pieces>,
                                "How many pieces to place (default N, plus the pawns)", "max"};
inline constexpr Option kPieceRange{
    kPieces.name, "K|max|A..B|all", store_piece_range,
    "How many pieces to place (default N, plus the pawns); a range gives a line for each",
    "max all"};
inline constexpr Option kPawns{"--pawns", "K|min", into<&Arguments::pawns, parse_pawns>,
                               "Pawns to place, which stop attacks", "min"};
inline constexpr Option kTorus{"--torus", "", flag<&Arguments::torus>,
                               "The board wraps round at its edges"};
inline constexpr Option kCube{"--cube", "", flag<&Arguments::cube>,
                              "Queens in a cube, N*N of them by default"};
inline constexpr Option kDominating{"--dominating", "", flag<&Arguments::dominating>,
                                    "Check instead that the queens cover every square"};
inline constexpr Option kIndependent{"--independent", "", flag<&Arguments::independent>,
                                     "The dominating queens may not attack each other"};

// Reading and writing boards.
inline constexpr Option kFormat{
    "--format", "F",
    into<&Arguments::format, one_of<Format::kPerm, Format::kBoard, Format::kSquares, Format::kFen,
                                    Format::kJson, Format::kSvg>>,
    "perm, board, squares, fen, json or svg", "perm board squares fen json svg"};
inline constexpr Option kTraceFormat{kFormat.name, kFormat.value, kFormat.store, "board or svg",
                                     "board svg"};
inline constexpr Option kTableFormat{kFormat.name, "svg",
                                     into<&Arguments::format, one_of<Format::kSvg>>,
                                     "Draw the table by square as a heat map", "svg"};
inline constexpr Option kFrom{
    "--from", "NOTATION",
    into<&Arguments::from,
         one_of<Notation::kPerm, Notation::kColumn, Notation::kIndexed, Notation::kGrid,
                Notation::kFlat, Notation::kSquares, Notation::kFen, Notation::kJson,
                Notation::kTable, Notation::kCsplib>>,
    "Read boards in this notation, such as perm, table or squares",
    "perm column indexed grid flat squares fen json table csplib"};
inline constexpr Option kBase{"--base", "0|1", into<&Arguments::base, int_within<0, 1>>,
                              "The number of the first row and column", "0 1"};
inline constexpr Option kSize{"--size", "N", into<&Arguments::size, int_within<0, kMaxBoardSize>>,
                              "The board's size, for notations that do not show it"};
inline constexpr Option kImages{"--images", "", flag<&Arguments::images>,
                                "Give its distinct rotations and reflections"};

// Counting.
inline constexpr Option kCountMethod{
    "--method", "M",
    into<&Arguments::count_method,
         one_of<CountMethod::kAuto, CountMethod::kTree, CountMethod::kSplit, CountMethod::kSearch>>,
    "auto, tree, split or search", "auto tree split search"};
inline constexpr Option kPlan{.name = "--plan",
                              .value = "NAME",
                              .store = into<&Arguments::plan, parse_name>,
                              .help = "One version of a method, such as split/1",
                              .library_choices = plan_names};
inline constexpr Option kCountOnly{
    "--count", "", flag<&Arguments::count_only>,
    "Print only their number; --unique, --plan, --journal and --shard need this"};
inline constexpr Option kUnique{"--unique", "", flag<&Arguments::unique>,
                                "Only one of each class under rotation and reflection"};
inline constexpr Option kSymmetry{
    "--symmetry", "half|quarter", into<&Arguments::symmetry, one_of<Turn::kHalf, Turn::kQuarter>>,
    "Only the solutions that this turn leaves unchanged", "half quarter"};
inline constexpr Option kBy{
    "--by", "column|square", into<&Arguments::by, one_of<By::kColumn, By::kSquare>>,
    "A table: by the column of the top row's piece, or for every square", "column square"};
inline constexpr Option kDoubleCheck{"--double-check", "", flag<&Arguments::double_check>,
                                     "Count by two methods, and exit 4 if they differ"};
inline constexpr Option kCrossCheck{
    "--cross-check", "", flag<&Arguments::cross_check>,
    "Count under two plans, check by a sample and an estimate; exit 4 on any difference"};
inline constexpr Option kEstimate{"--estimate", "", flag<&Arguments::estimate>,
                                  "Only estimate the time, memory and count, from a sample"};
inline constexpr Option kApprox{"--approx", "", flag<&Arguments::approx>,
                                "Only estimate the count, by Monte Carlo, for N up to 1000"};
inline constexpr Option kMemory{"--memory", "SIZE", into<&Arguments::memory, parse_memory>,
                                "Refuse a run that needs more memory: 500M, 2G"};
inline constexpr Option kJournal{"--journal", "FILE", into<&Arguments::journal, parse_file_name>,
                                 "Record the work in FILE, and resume from it"};
inline constexpr Option kShard{"--shard", "I/K", into<&Arguments::shard, parse_shard>,
                               "Do only share I of K, into the journal"};
inline constexpr Option kSample{"--sample", "K", into<&Arguments::sample, number_from<1>>,
                                "How many units (default 32)"};
inline constexpr Option kPlainSample{kSample.name, kSample.value, kSample.store,
                                     "How many units a cross-check counts again (default 8 to 32)"};
inline constexpr Option kPlain{"--plain", "", flag<&Arguments::plain>,
                               "Count again with the plain version: slow, but it uses no kernel"};

// Finding solutions.
inline constexpr Option kSolveMethod{
    "--method", "M",
    into<&Arguments::solve_method, one_of<SolveMethod::kAuto, SolveMethod::kConstruct,
                                          SolveMethod::kRepair, SolveMethod::kSearch>>,
    "auto, construct, repair or search", "auto construct repair search"};
inline constexpr Option kSeed{"--seed", "S", into<&Arguments::seed, number_from<0>>,
                              "Seed of the random choices (default 0)"};
inline constexpr Option kLimit{"--limit", "K", into<&Arguments::limit, number_from<0>>,
                               "Stop after K solutions"};
inline constexpr Option kSampleSize{kLimit.name, kLimit.value, kLimit.store,
                                    "How many solutions (default 1)"};
inline constexpr Option kStepLimit{kLimit.name, "STEPS", kLimit.store,
                                   "Stop after this many steps"};

// The benchmark.
inline constexpr Option kThreadCounts{"--threads",
                                      "LIST",
                                      into<&Arguments::thread_counts, parse_thread_counts>,
                                      "Thread counts to score: 1,2,4 (default: 1 and all)",
                                      "",
                                      "-t"};
inline constexpr Option kQuick{"--quick", "", flag<&Arguments::quick>,
                               "Take fewer and shorter samples"};
inline constexpr Option kSweep{"--sweep", "", flag<&Arguments::sweep>,
                               "Score 1, 2, 4, ... threads, up to all"};
inline constexpr Option kPin{"--pin", "", flag<&Arguments::pin>, "Bind each thread to a core"};
inline constexpr Option kCompare{"--compare", "FILE", text_into<&Arguments::compare>,
                                 "Show the ratios to a result saved with --json"};
inline constexpr Option kDuration{"--duration", "D", into<&Arguments::duration, parse_duration>,
                                  "Measure for this long, and show the score over time: 30s, 10m"};
inline constexpr Option kLabel{"--label", "TEXT", text_into<&Arguments::label>,
                               "A name to save with the result"};
inline constexpr Option kWork{"--work", "K", into<&Arguments::work, int_within<1, kMaxWorkloads>>,
                              "Only time K workloads, and print the seconds"};
inline constexpr Option kCountSize{"--count", "N",
                                   into<&Arguments::count_size, int_within<0, kMaxTimedSize>>,
                                   "Time the real count of size N, and check its total"};
inline constexpr Option kKernels{"--kernels", "", flag<&Arguments::kernels>,
                                 "In a comparison, show every ratio, and not only the two scores'"};
inline constexpr Option kStressMemory{kMemory.name, kMemory.value, kMemory.store,
                                      "Use no more memory than this in all: 500M, 2G"};
inline constexpr Option kKernel{"--kernel", "NAME", text_into<&Arguments::kernel>,
                                "The kernel for --work: scalar or vector (default: both)",
                                "scalar vector"};
inline constexpr Option kFailBelow{"--fail-below", "R", into<&Arguments::fail_below, parse_ratio>,
                                   "Exit 1 if a ratio is under R, or 3 if it may be: 0.9"};
inline constexpr Option kCsv{"--csv", "", flag<&Arguments::csv>, "Print a table for a spreadsheet"};
inline constexpr Option kPerCore{"--per-core", "", flag<&Arguments::per_core>,
                                 "Report each CPU's speed and errors, and point out a slow one"};

/// A rule between two options. It holds in every command that takes both.
struct Rule {
  const Option& first;
  enum : std::uint8_t { kExcludes, kNeeds } kind;
  const Option& second;
};

inline constexpr std::array kRules{
    Rule{kTorus, Rule::kExcludes, kCube},
    Rule{kEstimate, Rule::kExcludes, kJournal},
    Rule{kEstimate, Rule::kExcludes, kDoubleCheck},
    Rule{kEstimate, Rule::kExcludes, kTableFormat},
    Rule{kDoubleCheck, Rule::kExcludes, kShard},
    Rule{kCrossCheck, Rule::kExcludes, kDoubleCheck},
    Rule{kCrossCheck, Rule::kExcludes, kEstimate},
    Rule{kCrossCheck, Rule::kExcludes, kPlan},
    Rule{kPlainSample, Rule::kNeeds, kCrossCheck},
    Rule{kPlain, Rule::kExcludes, kIsa},
    Rule{kCountOnly, Rule::kExcludes, kFormat},
    Rule{kCountOnly, Rule::kExcludes, kBase},
    Rule{kSweep, Rule::kExcludes, kThreadCounts},
    Rule{kUnique, Rule::kNeeds, kCountOnly},
    Rule{kPlan, Rule::kNeeds, kCountOnly},
    Rule{kJournal, Rule::kNeeds, kCountOnly},
    Rule{kShard, Rule::kNeeds, kCountOnly},
    Rule{kIndependent, Rule::kNeeds, kDominating},
    Rule{kBy, Rule::kExcludes, kUnique},
    Rule{kBy, Rule::kExcludes, kCube},
    Rule{kSymmetry, Rule::kExcludes, kUnique},
    Rule{kSymmetry, Rule::kExcludes, kDoubleCheck},
    Rule{kSymmetry, Rule::kExcludes, kCube},
    Rule{kCsv, Rule::kExcludes, kJson},
    Rule{kCsv, Rule::kExcludes, kCompare},
    Rule{kDuration, Rule::kExcludes, kQuick},
    Rule{kWork, Rule::kExcludes, kQuick},
    Rule{kWork, Rule::kExcludes, kDuration},
    Rule{kWork, Rule::kExcludes, kSweep},
    Rule{kWork, Rule::kExcludes, kCompare},
    Rule{kWork, Rule::kExcludes, kCountSize},
    Rule{kKernels, Rule::kNeeds, kCompare},
    Rule{kKernel, Rule::kNeeds, kWork},
};

}  // namespace option
}  // namespace nqueens::cli
