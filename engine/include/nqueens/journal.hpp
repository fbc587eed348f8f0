// Counts in parts, and checks on the journals that they leave. docs/long-counts.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/cluster.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// Share `index` of `count`, from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

/// It has no count, so that no part can be taken for a total.
struct ShardResult {
  std::uint64_t units = 0;
  std::uint64_t total_units = 0;
  double seconds = 0;
};

/// Records one share of the work in `options.journal`.
NQUEENS_API ShardResult count_shard(const Problem& problem, Shard shard,
                                    const CountOptions& options);

/// Every rank makes this call with the same problem and options. Only rank 0 gets a result. If the
/// call throws on any rank, the caller must stop the others.
NQUEENS_API std::optional<CountResult> count_on(Cluster& cluster, const Problem& problem,
                                                const CountOptions& options);

struct MergeResult {
  Problem problem{};
  CountMethod method = CountMethod::kAuto;
  std::optional<Count> count{};  ///< Only if no unit is missing.
  std::uint64_t units = 0;
  std::uint64_t total_units = 0;
  std::string missing{};  ///< The first few missing units, as ranges.
  std::string plan{};     ///< As in CountResult.

  // What was asked, as in CountOptions.
  bool unique = false;
  Turn symmetry = Turn::kNone;
  By by = By::kNothing;
  int fewest_pieces = 0;

  CountTable counts{};  ///< The table, if one was asked for and no unit is missing.
};

/// Only reads the journals. Records that conflict are a failed check. Journals under different
/// plans are refused, with the plan that completes each set.
NQUEENS_API MergeResult merge(const std::vector<std::filesystem::path>& journals,
                              const RunOptions& run = {});

struct AuditOptions {
  RunOptions run{};  ///< With no `isa`, each unit gets one other than that which counted it.
  std::uint64_t sample = 32;
  std::uint64_t seed = 0;
};

struct AuditResult {
  std::uint64_t checked = 0;
  std::uint64_t recorded = 0;
  std::vector<std::string> isas{};    ///< Those used to count again.
  std::vector<std::string> faults{};  ///< Units that differ, and damage that was never made good.
};

NQUEENS_API AuditResult audit(const std::vector<std::filesystem::path>& journals,
                              const AuditOptions& options = {});

}  // namespace nqueens
