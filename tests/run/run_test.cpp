#include <deque>
#include <future>
#include <mutex>

#include "engine/methods/split/split_plan.hpp"
#include "engine/planner/planner.hpp"
#include "engine/run/runner.hpp"
#include "engine/run/shares.hpp"
#include "engine/system/cpus.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/linux/cgroups.hpp"
#include "engine/system/topology.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("run");

TEST_CASE("the tightest cgroup limit is found, in either version") {
  const Folder root;
  CHECK(!cgroup_cpu_quota(root.path()));
  SUBCASE("version 2") {
    save(root / "proc/self/cgroup", "0::/outer/inner\n");
    save(root / "sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
    CHECK(!cgroup_cpu_quota(root.path()));
    save(root / "sys/fs/cgroup/outer/cpu.max", "150000 100000\n");
    save(root / "sys/fs/cgroup/cpu.max", "400000 100000\n");
    save(root / "sys/fs/cgroup/outer/memory.max", "1048576\n");
    CHECK(cgroup_cpu_quota(root.path()) == 1.5);
    CHECK(cgroup_memory_bytes(root.path()) == 1048576);
  }
  SUBCASE("version 1, in a container that sees only its own group") {
    save(root / "proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/abc\n");
    save(root / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    save(root / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    CHECK(!cgroup_cpu_quota(root.path()));
    save(root / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    CHECK(cgroup_cpu_quota(root.path()) == 0.5);
  }
}

TEST_CASE("the threads' shares hold every unit once, and about equal work") {
  const auto plan = split::second_plan(RowBoard(20));
  std::mt19937 random(8);
  for (const unsigned one_in : {1U, 3U, 5000U, ~0U}) {
    std::vector<u32> units = all_units(*plan);
    std::erase_if(units, [&](u32 /*unit*/) { return random() % one_in != 0; });
    const UnitList list(*plan, units);
    for (const std::size_t threads : {1, 2, 7, 512}) {
      INFO("one unit in ", one_in, ", ", threads, " threads");
      std::vector<u32> dealt;
      double most_work = 0;
      for (std::size_t thread = 0; thread < threads; ++thread) {
        const std::span<const u32> share = list.part(thread, threads);
        dealt.insert(dealt.end(), share.begin(), share.end());
        most_work = std::max(most_work, UnitList(*plan, share).work());
      }
      CHECK(dealt == units);
      if (units.size() > 40 * threads) {
        CHECK(most_work * threads < 1.2 * UnitList(*plan, units).work());
      }
    }
  }
}

TEST_CASE("a unit is halved only near the end of a run, and only if another thread could help") {
  const auto plan = split::second_plan(RowBoard(18));
  const Portion unit = Portion::of(*plan, 0);
  CHECK(!unit.halves(*plan, 100 * unit.work, 16));
  CHECK(!unit.halves(*plan, unit.work, 1));
  CHECK(unit.halves(*plan, 10 * unit.work, 16));

  // A part takes longer than its share of the work, so it is halved sooner.
  const Portion half{unit.tasks, {0, 2}, unit.work / 2};
  CHECK(!unit.halves(*plan, 27 * unit.work, 16));
  CHECK(half.halves(*plan, 27 * half.work, 16));
}

TEST_CASE("the default number of threads follows the affinity mask") {
  const std::vector<int> cpus = allowed_cpus();
  const Topology topology;
  REQUIRE(topology.bind(std::span(cpus).first(1)));
  CHECK(default_threads() == 1);
  REQUIRE(topology.bind(cpus));
}

TEST_CASE("threads past the cores are capped, with a warning, unless they are allowed") {
  std::string warning;
  const CountOptions options{
      .run = {.threads = kMaxThreads,
              .on_warning = [&](const std::string& text) { warning = text; }}};
  CHECK(count({8}, options).threads < kMaxThreads);
  CHECK(warning.find("not 4096") != std::string::npos);
}

TEST_CASE("the largest allowance holds, up to 32 threads for each CPU") {
  const int more = default_threads() + 1;
  const ThreadAllowance small(more);
  const ThreadAllowance large(kMaxThreads);
  CHECK(Session({.threads = more + 1}).threads() == more + 1);
  CHECK(Session({.threads = kMaxThreads}).threads() ==
        std::min(kMaxThreads, 32 * default_threads()));
}

TEST_CASE("threads that are asked for are capped by the CPUs, and not by a quota") {
  const auto cpus = static_cast<int>(allowed_cpus().size());
  CHECK(count({8}, {.run = {.threads = cpus}}).threads == cpus);
}

TEST_CASE("a mask may name CPUs past the first 1,024") {
  const std::vector<int> cpus = allowed_cpus();
  allow_cpus(current_thread(), {cpus.front(), 50'000});
  CHECK(allowed_cpus() == std::vector{cpus.front()});
  allow_cpus(current_thread(), cpus);
  CHECK(allowed_cpus() == cpus);
}

TEST_CASE("the tables of a search are sized to the problem and to the memory allowed") {
  constexpr u64 kLimit = 8 << 20;
  const CountOptions tight{.run = {.threads = 1}, .memory_bytes = kLimit};
  const Problem small{.n = 4, .piece = "king"};
  const Problem large{.n = 8, .piece = "king", .pieces = kMostPieces};
  CHECK(count(small, tight).count == 79);
  CHECK(count(large, tight).count == 281571);
  const auto needed = [](const Problem& problem, std::optional<u64> limit) {
    Session session({.threads = 1}, limit);
    return session.memory().needed_by(*make_job(Puzzle(problem), {}, session).plan);
  };
  CHECK(needed(small, std::nullopt) < kLimit);
  CHECK(needed(large, std::nullopt) > kLimit);
  CHECK(needed(large, kLimit) <= kLimit);
  check_refused("MiB of memory", [] {
    count({.n = 32, .piece = "nightrider", .pieces = kMostPieces}, {.memory_bytes = 1 << 20});
  });
}

/// Ranks that are threads of this process.
class LocalCluster final : public Cluster {
 public:
  struct Post {
    std::mutex mutex;
    std::vector<std::deque<Message>> boxes;
  };

  LocalCluster(Post& post, int rank) : post_(post), rank_(rank) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return static_cast<int>(post_.boxes.size()); }

  void send(const Message& message) override {
    const std::scoped_lock lock(post_.mutex);
    post_.boxes[message.rank].push_back({rank_, message.words});
  }

  std::optional<Message> receive() override {
    const std::scoped_lock lock(post_.mutex);
    if (post_.boxes[rank_].empty()) return std::nullopt;
    Message message = post_.boxes[rank_].front();
    post_.boxes[rank_].pop_front();
    return message;
  }

 private:
  Post& post_;
  int rank_;
};

TEST_CASE("ranks share a count, and a rank with another problem or plan is refused") {
  LocalCluster::Post post{{}, std::vector<std::deque<Cluster::Message>>(2)};
  Cancellation cancellation;
  const auto start = [&](int rank, int n, const std::string& plan = "") {
    return std::async(std::launch::async, [&, rank, n, plan] {
      LocalCluster cluster(post, rank);
      return count_on(
          cluster, {n},
          {.run = {.threads = 1, .cancellation = &cancellation}, .unique = true, .plan = plan});
    });
  };
  auto follower = start(1, 15);
  const CountResult result = start(0, 15, "tree/1").get().value_or(CountResult{});
  CHECK(result.count == published::kUniqueQueens[15 - 1]);
  CHECK(result.threads == 2);
  CHECK(result.plan == "tree/1");
  CHECK(!follower.get());

  auto leader = start(0, 15);
  check_refused("another problem", [&] { start(1, 14).get(); });
  auto other_leader = start(0, 15, "split/1");
  check_refused("rank 0 counts with split/1", [&] { start(1, 15, "tree/1").get(); });
  cancellation.cancel();
  check_fails(Failure::kCancelled, "stopped", [&] { leader.get(); });
  check_fails(Failure::kCancelled, "stopped", [&] { other_leader.get(); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
