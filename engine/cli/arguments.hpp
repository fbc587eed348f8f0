// What was typed after a command's name, with a field for each option. options.hpp binds them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/journal.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {

struct Option;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields go by topic.
struct Arguments {
  std::vector<std::string> operands;
  std::vector<const Option*> given;  ///< The options that were typed.

  // How to run.
  std::optional<int> threads;
  std::string isa;
  std::optional<double> timeout;
  bool time = false;
  bool json = false;
  bool progress = false;
  bool quiet = false;

  // The problem.
  std::optional<std::string> board;
  std::optional<std::string> place;
  std::optional<std::string> block;
  std::optional<std::string> piece;
  std::optional<int> pieces;
  std::optional<int> fewest_pieces;  ///< Where `pieces` is the end of a range.
  std::optional<int> pawns;
  bool torus = false;
  bool cube = false;
  bool dominating = false;
  bool independent = false;

  // Reading and writing boards.
  std::optional<Format> format;
  Notation from = Notation::kAuto;
  std::optional<int> base;
  std::optional<int> size;
  bool images = false;

  // Counting.
  CountMethod count_method = CountMethod::kAuto;
  std::string plan;
  bool count_only = false;
  bool unique = false;
  Turn symmetry = Turn::kNone;
  By by = By::kNothing;
  bool double_check = false;
  bool cross_check = false;
  bool plain = false;
  bool estimate = false;
  bool approx = false;
  std::optional<std::uint64_t> memory;
  std::optional<std::string> journal;
  std::optional<Shard> shard;
  std::optional<std::uint64_t> sample;

  // Finding solutions.
  SolveMethod solve_method = SolveMethod::kAuto;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> limit;

  // The benchmark.
  std::vector<int> thread_counts;
  bool quick = false;
  bool sweep = false;
  bool pin = false;
  std::optional<std::string> compare;
  std::optional<double> duration;
  std::string label;
  std::optional<int> work;
  std::optional<int> count_size;
  std::string kernel;
  bool kernels = false;
  std::optional<double> fail_below;
  bool csv = false;
  bool per_core = false;
};

}  // namespace nqueens::cli
