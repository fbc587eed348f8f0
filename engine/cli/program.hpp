// From the words on the command line to an exit code.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "nqueens/cluster.hpp"

namespace nqueens::cli {

enum ExitCode : std::uint8_t { kDone, kNo, kBadUsage, kUnfinished, kFailed };

/// What `nqueens-mpi` adds.
struct Ranks {
  Cluster& cluster;
  int default_threads;
  void (*broadcast)(std::string& text);  ///< Every rank calls it, and gets the text of rank 0.
};

/// The whole program. After SIGINT or SIGTERM it does not return, but ends by that signal.
int run_program(std::span<char*> words, const Ranks* ranks = nullptr);

}  // namespace nqueens::cli
