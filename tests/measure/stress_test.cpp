// Finding the bad core: one that gives wrong results, and one that is slow.
#include <atomic>

#include "engine/system/cpus.hpp"
#include "engine/tools/measure/loads.hpp"
#include "engine/tools/measure/peers.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("measure");

/// The places of the slow ones among these CPUs, which have one thread each.
std::vector<int> slow_among(std::vector<StressCore> cores) {
  judge_among_peers(cores, std::vector(cores.size(), 1));
  std::vector<int> slow;
  for (int at = 0; at < std::ssize(cores); ++at) {
    if (cores[at].is_slow) slow.push_back(at);
  }
  return slow;
}

StressCore cpu_on(int core, double speed, int kind = 0) {
  return {.core = core, .kind = kind, .nodes_per_second = speed};
}

TEST_CASE("a CPU is slow only beside others of its kind and load") {
  CHECK(slow_among({cpu_on(0, 100), cpu_on(1, 80), cpu_on(2, 98), cpu_on(3, 90)}) ==
        std::vector{1});
  CHECK(slow_among({cpu_on(0, 70), cpu_on(1, 100)}) == std::vector{0});
  CHECK(slow_among({cpu_on(0, 1)}).empty());
  CHECK(slow_among({cpu_on(0, 100), cpu_on(1, 100), cpu_on(2, 150)}).empty());
  // Efficiency cores, and then two CPUs that share a core.
  CHECK(slow_among({cpu_on(0, 100), cpu_on(1, 99), cpu_on(2, 50, 1), cpu_on(3, 30, 1)}) ==
        std::vector{3});
  CHECK(slow_among({cpu_on(0, 60), cpu_on(0, 60), cpu_on(1, 100), cpu_on(2, 100)}).empty());
}

TEST_CASE("a core that has no like core is not judged, even by its own two CPUs") {
  std::vector cores{cpu_on(0, 10), cpu_on(0, 10), cpu_on(1, 90, 1), cpu_on(2, 100, 1)};
  judge_among_peers(cores, std::vector(cores.size(), 1));
  CHECK((!cores[0].share_of_peers && !cores[1].share_of_peers));
  CHECK(cores[2].share_of_peers == 0.9);
}

TEST_CASE("a test of each core counts a faulty one's errors, and goes on" *
          doctest::test_suite("long")) {
  const std::vector<int> cpus = allowed_cpus();
  const int faulty = cpus.back();
  Cancellation enough;
  std::atomic<int> calls = 0;
  std::atomic<int> faults = 0;
  const Workload::Tamper tamper = [&](const Workload::Walk& walk) {
    return [&, walk](Workload::Kernel kernel, std::size_t task) {
      kernels::Walked walked = walk(kernel, task);
      if (++calls <= 2 * 156 || current_cpu() != faulty) return walked;
      if (++faults == 3) enough.cancel();
      ++walked.solutions;
      return walked;
    };
  };
  StressReport so_far;
  check_fails(Failure::kCancelled, "stopped", [&] {
    stress({.run = {.timeout_seconds = 600, .cancellation = &enough},
            .per_core = true,
            .on_failure = [&](const StressReport& report) { so_far = report; }},
           tamper);
  });
  REQUIRE(so_far.cores.size() == cpus.size());
  CHECK(so_far.errors == 3);
  for (const StressCore& core : so_far.cores) CHECK(core.errors == (core.cpu == faulty ? 3 : 0));
  CHECK(allowed_cpus() == cpus);
}

TEST_CASE("a test of each core that met an error fails at its end" * doctest::test_suite("long")) {
  int calls = 0;
  int faulty = -1;
  const Workload::Tamper tamper = [&](const Workload::Walk& walk) {
    return [&, walk](Workload::Kernel kernel, std::size_t task) {
      if (++calls != 2 * 156 + 1) return walk(kernel, task);
      faulty = current_cpu();
      return kernels::Walked();
    };
  };
  StressReport summary;
  check_fails(Failure::kCheckFailed, ": 1 of ", [&] {
    stress({.run = {.threads = 1, .timeout_seconds = 0.1},
            .per_core = true,
            .on_failure = [&](const StressReport& report) { summary = report; }},
           tamper);
  });
  REQUIRE(summary.cores.size() == 1);
  CHECK(summary.cores[0].cpu == faulty);
  CHECK(summary.cores[0].errors == 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
