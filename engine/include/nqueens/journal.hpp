// Counts in parts, and checks on the journals that they leave. docs/long-counts.md shows their use.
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

/// Such as "2/3".
NQUEENS_API std::string to_string(Shard shard);

/// It has no count, so that no part can be taken for a total.
struct ShardResult {
  std::uint64_t units = 0;
  std::uint64_t total_units = 0;
  double seconds = 0;
  std::string plan{};  ///< As in CountResult.
  std::string isa{};
  int threads = 0;
};

/// Records one share of the work in `options.journal`.
NQUEENS_API ShardResult count_shard(const Problem& problem, Shard shard,
                                    const CountOptions& options);

/// As `estimate`, with the time of one share. The count is still that of the whole.
NQUEENS_API Estimate estimate_shard(const Problem& problem, Shard shard,
                                    const CountOptions& options = {});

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

  std::vector<Shard> unfinished_shards{};  ///< As in CountStatus.

  /// Where the journals hold the whole count under several plans, all of those, from `plan` on.
  std::vector<std::string> agreeing_plans{};
};

/// Only reads the journals. Records that conflict are a failed check, and so are plans whose totals
/// differ. Journals under several plans are refused unless every set is complete.
NQUEENS_API MergeResult merge(const std::vector<std::filesystem::path>& journals,
                              const RunOptions& run = {});

/// How far the journals of one count, under one plan, have come.
struct CountStatus {
  Problem problem{};
  std::string description{};  ///< The problem and what is asked of it, in a few words.
  CountMethod method = CountMethod::kAuto;
  std::string plan{};
  std::vector<std::string> files{};
  std::uint64_t units = 0;
  std::uint64_t total_units = 0;
  double fraction = 0;  ///< Of the expected work, if `has_fraction`. It is 1 only at the end.

  /// What the recorded units took, and a forecast for the rest at the same speed. Journals of
  /// format 1 record no times: their units are taken to be as fast as the others, if there are any.
  std::optional<double> core_hours_spent{};
  std::optional<double> core_hours_left{};

  /// How many shards the count is cut into, if a journal says so. Format 1 does not.
  std::optional<int> shards{};
  std::vector<Shard> unfinished_shards{};  ///< Those that lack a unit, or have no journal here.

  bool is_finished = false;
  bool has_fraction = false;            ///< Not for a plan that cannot foresee its work.
  std::vector<std::string> versions{};  ///< Those of nqueens that have written to the journals.
};

/// One for each count and plan. It only reads the journals, and they may be in use.
NQUEENS_API std::vector<CountStatus> status(const std::vector<std::filesystem::path>& journals,
                                            const RunOptions& run = {});

struct AuditOptions {
  RunOptions run{};  ///< With no `isa`, each unit gets one other than that which counted it.
  std::uint64_t sample = 32;  ///< For each plan that the journals have.
  std::uint64_t seed = 0;
  bool plain = false;  ///< Count again with the plain version, which is slow and uses no kernel.
};

struct AuditResult {
  std::uint64_t checked = 0;
  std::uint64_t recorded = 0;
  std::vector<std::string> isas{};    ///< Those used to count again.
  std::vector<std::string> faults{};  ///< Units that differ, and damage that was never made good.
  Problem problem{};
  bool is_finished = false;  ///< Whether the journals lack no unit.
};

NQUEENS_API AuditResult audit(const std::vector<std::filesystem::path>& journals,
                              const AuditOptions& options = {});

}  // namespace nqueens
