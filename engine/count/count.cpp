// The public calls that count: alone, as a shard, or as one rank of a cluster.
#include "nqueens/count.hpp"

#include <fmt/format.h>

#include "engine/base/fail.hpp"
#include "engine/count/checks.hpp"
#include "engine/count/counting.hpp"
#include "engine/run/frozen/shard.hpp"
#include "engine/run/ranks.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {

std::string_view to_string(CountMethod method) {
  constexpr std::array<std::string_view, 4> kNames{"auto", "tree", "split", "search"};
  return kNames.at(static_cast<std::size_t>(method));
}

CountResult count(const Problem& problem, const CountOptions& options) {
  return public_call([&]() -> CountResult {
    Session session(options.run, options.memory_bytes);
    if (options.cross_check) return cross_checked(problem, options, session);
    if (options.double_check) return double_checked(problem, options, session);
    return Counting(problem, options, session).count_whole();
  });
}

ShardResult count_shard(const Problem& problem, Shard shard, const CountOptions& options) {
  return public_call([&]() -> ShardResult {
    check_exists(shard);
    if (options.journal.empty()) refuse("a shard needs a journal to record its part in");
    if (options.double_check || options.cross_check) {
      refuse("a shard cannot check the total; count under each plan, and merge all the journals");
    }
    Session session(options.run, options.memory_bytes);
    Counting counting(problem, options, session);
    const Job& job = counting.job();
    counting.sum_of(job, {.shard = shard});
    return {.units = units_of(shard, *job.plan).size(),
            .total_units = job.plan->units(),
            .seconds = session.seconds(),
            .plan = std::string(job.row->name),
            .isa = std::string(session.kernels().isa),
            .threads = session.threads()};
  });
}

std::optional<CountResult> count_on(Cluster& cluster, const Problem& problem,
                                    const CountOptions& options) {
  return public_call([&]() -> std::optional<CountResult> {
    if (options.double_check || options.cross_check) {
      refuse("a {} does not run on a cluster; count under each plan, and merge the journals",
             options.cross_check ? "cross-check" : "double check");
    }
    Session session(options.run, options.memory_bytes);
    if (cluster.rank() != 0) {
      Follower follower(cluster, session);
      // Rank 0 chooses the plan, since it alone has the journal.
      if (!options.plan.empty() && options.plan != follower.plan()) {
        refuse("rank {} was given plan {}, but rank 0 counts with {}", cluster.rank(), options.plan,
               follower.plan());
      }
      CountOptions chosen = options;
      chosen.method = CountMethod::kAuto;
      chosen.plan = follower.plan();
      const Job job = make_job(Puzzle(problem), chosen, session);
      session.memory().check(*job.plan);
      follower.work(*job.plan, fingerprint(header_of(job)));
      return std::nullopt;
    }
    Counting counting(problem, options, session);
    const Job& job = counting.job();
    int threads = 0;
    const auto lead = [&](std::span<const u32> pending, const UnitSink& record) {
      Leader leader(cluster, session, *job.plan, pending, record);
      Sums sums = leader.run(job.row->name, fingerprint(header_of(job)));
      threads = leader.threads();
      return sums;
    };
    CountResult result = counting.result(counting.sum_of(job, {.run = lead}).answers());
    result.threads = threads;
    return result;
  });
}

}  // namespace nqueens
