#include <atomic>

#include "engine/core/system/cpus.hpp"
#include "engine/extras/measure/loads.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("measure");

/// Makes one call, and only that one, give a node too many.
Tamper fault_at(std::size_t call) {
  return [call](const Workload::Walk& walk) {
    return [call, walk, calls = std::make_shared<std::atomic<std::size_t>>(0)](
               Workload::Kernel kernel, std::size_t task) {
      kernels::Walked walked = walk(kernel, task);
      if (++*calls == call) ++walked.nodes;
      return walked;
    };
  };
}

TEST_CASE("the signature is the same on every instruction set") {
  for (const kernels::Kernels& kernels : kernels::supported()) {
    Session session({});
    Workload workload;
    workload.calibrate(workload.walk_with(kernels), session);
    CHECK(workload.signature() == 27'358'553);
    CHECK(workload.tasks() == 156);
  }
}

TEST_CASE("a wrong result gives no score, and stops a stress test" * doctest::test_suite("long")) {
  for (const std::size_t call : {5, 2 * 156 + 20}) {
    check_fails(Failure::kCheckFailed, "wrong result on CPU",
                [&] { bench({.quick = true}, fault_at(call)); });
    check_fails(Failure::kCheckFailed, "wrong result on CPU",
                [&] { stress({.run = {.timeout_seconds = 600}}, fault_at(call)); });
  }
}

TEST_CASE("a benchmark scores both kernels, saves all, and frees what it pinned" *
          doctest::test_suite("long")) {
  const std::vector<int> cpus = allowed_cpus();
  const BenchReport report = bench({.threads = {1}, .quick = true, .pin = true});
  CHECK(allowed_cpus() == cpus);
  REQUIRE(report.runs.size() == 2);
  CHECK(report.runs[0].kernel == "scalar");
  CHECK(report.runs[1].kernel == "vector");
  CHECK(to_json(read_bench_report(to_json(report))) == to_json(report));
}

// A released version wrote this fixture. It is never to be regenerated.
TEST_CASE("a saved result of format 1 opens, and compares") {
  const std::string text = contents(NQUEENS_FIXTURES "/bench.json");
  const BenchReport saved = read_bench_report(text);
  CHECK(to_json(saved) + "\n" == text);
  BenchReport faster = saved;
  for (BenchRun& run : faster.runs) {
    run.nodes_per_second *= 2;
    if (run.threads > 1) run.threads = 64;
  }
  const std::vector<BenchRatio> ratios = compare(faster, saved);
  CHECK(ratios.size() == 4);
  for (const BenchRatio& ratio : ratios) CHECK((ratio.ratio == 2 && ratio.uncertainty > 0));

  std::string other = text;
  other.replace(other.find("plain-14/1"), 10, "plain-14/2");
  check_refused("plain-14/2", [&] { read_bench_report(other); });
  other = text;
  other.replace(other.find("scalar"), 6, "Scalar");
  check_refused("not 'Scalar'", [&] { read_bench_report(other); });
  check_refused("not a benchmark result", [] { read_bench_report(R"({"n": 8})"); });
  check_refused("never closed", [&] { read_bench_report(text.substr(0, text.size() - 10)); });
  ++faster.signature;
  check_refused("signature", [&] { compare(faster, saved); });
}

TEST_CASE("noise is a spread of over 3%") {
  CHECK(is_noisy({.spread = 0.05}));
  CHECK(!is_noisy({.spread = 0.01}));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
