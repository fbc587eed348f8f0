#include <atomic>
#include <mutex>
#include <nlohmann/json.hpp>

#include "engine/system/cpus.hpp"
#include "engine/system/setting.hpp"
#include "engine/tools/measure/loads.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("measure");

/// Makes one call, and only that one, give a node too many.
Workload::Tamper fault_at(std::size_t call) {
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
    Session session({.isa = std::string(kernels.isa)});
    const Workload workload(session, std::identity());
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
    check_fails(Failure::kCheckFailed, "wrong result on CPU",
                [&] { time_work({}, fault_at(call)); });
  }
}

/// Notes each walk that is timed, which are those after the check of the workload.
class Walks {
 public:
  struct Walk {
    Workload::Kernel kernel;
    std::size_t usable_cpus;
  };

  Workload::Tamper watch() {
    return [this](const Workload::Walk& walk) {
      return [this, walk](Workload::Kernel kernel, std::size_t task) {
        if (const std::scoped_lock lock(mutex_); ++calls_ > 2 * 156) {
          timed.push_back({kernel, allowed_cpus().size()});
        }
        return walk(kernel, task);
      };
    };
  }

  std::vector<Walk> timed;

 private:
  std::mutex mutex_;
  int calls_ = 0;
};

TEST_CASE("a benchmark takes the kernels in turns, saves all, and frees what it pinned" *
          doctest::test_suite("long")) {
  const std::vector<int> cpus = allowed_cpus();
  Walks walks;
  const BenchReport report = bench({.quick = true, .pin = true, .label = "née"}, walks.watch());
  CHECK(allowed_cpus() == cpus);
  CHECK(std::ranges::max(walks.timed, {}, &Walks::Walk::usable_cpus).usable_cpus == 1);
  int turns = 1;
  for (std::size_t at = 1; at < walks.timed.size(); ++at) {
    if (walks.timed[at].kernel != walks.timed[at - 1].kernel) ++turns;
  }
  CHECK(turns == 2 * 5);  // The warm-up, and five rounds.
  CHECK(report.runs.front().kernel == "scalar");
  CHECK(report.runs.back().kernel == "vector");
  CHECK(report.round_ends.size() == 5);
  CHECK(read_bench_report(to_json(report)).label == "née");
  CHECK(to_json(read_bench_report(to_json(report))) == to_json(report));
}

TEST_CASE("fixed work is as many workloads as were asked for" * doctest::test_suite("long")) {
  Walks both;
  CHECK(time_work({.workloads = 2}, both.watch()).seconds > 0);
  CHECK(std::ranges::count(both.timed, Workload::kScalar, &Walks::Walk::kernel) == 2 * 156);
  CHECK(std::ranges::count(both.timed, Workload::kVector, &Walks::Walk::kernel) == 2 * 156);
  Walks one;
  time_work({.workloads = 3, .kernel = "vector", .pin = true}, one.watch());
  CHECK(one.timed.size() == 3 * 156);
  for (const Walks::Walk& walk : one.timed) {
    REQUIRE((walk.kernel == Workload::kVector && walk.usable_cpus == 1));
  }
  check_refused("not 0", [] { time_work({.workloads = 0}); });
  check_refused("not 'simd'", [] { time_work({.kernel = "simd"}); });
}

TEST_CASE("the setting is read where the system tells it, and is empty elsewhere") {
  const Folder folder;
  const std::string root = folder.path();
  const std::vector cpus{0, 2};
  CHECK(governors_of(cpus, root).empty());
  CHECK(!boost_is_allowed(root).has_value());
  CHECK(!cpu_celsius(root));
  for (const auto& [file, text] : {std::pair("0/name", "nvme"),
                                   {"0/temp1_input", "90000"},
                                   {"1/name", "coretemp"},
                                   {"1/temp1_input", "61000"},
                                   {"1/temp2_input", "64500"},
                                   {"1/temp2_crit", "100000"}}) {
    save(root + "/sys/class/hwmon/hwmon" + file, text);
  }
  CHECK(cpu_celsius(root) == 64.5);
  CHECK(!is_virtual_machine(root).has_value());
  CHECK(!stolen_seconds_of(cpus, root).has_value());
  CHECK(system_name(root).starts_with("Linux "));

  const std::filesystem::path system = folder / "sys/devices/system/cpu";
  save(system / "cpu0/cpufreq/scaling_governor", "powersave\n");
  save(system / "cpu1/cpufreq/scaling_governor", "ondemand\n");
  save(system / "cpu2/cpufreq/scaling_governor", "performance\n");
  CHECK(governors_of(cpus, root) == "performance,powersave");
  save(system / "cpufreq/boost", "1\n");
  CHECK(boost_is_allowed(root) == true);
  save(system / "intel_pstate/no_turbo", "1\n");
  CHECK(boost_is_allowed(root) == false);
  save(folder / "proc/cpuinfo", "processor\t: 0\nflags\t\t: fpu avx2\n");
  CHECK(is_virtual_machine(root) == false);
  save(folder / "proc/cpuinfo", "flags\t\t: fpu hypervisor\n");
  CHECK(is_virtual_machine(root) == true);
  save(folder / "proc/stat",
       "cpu  3 6 9 12 15 18 21 750 0 0\ncpu0 1 2 3 4 5 6 7 100 0 0\n"
       "cpu1 1 2 3 4 5 6 7 600 0 0\ncpu2 1 2 3 4 5 6 7 50 0 0\nintr 9\n");
  CHECK(stolen_seconds_of(cpus, root) == 1.5);
  save(folder / "etc/os-release", "NAME=Some\nPRETTY_NAME=\"Some OS 3\"\n");
  CHECK(system_name(root).starts_with("Some OS 3, Linux "));
}

// A released version wrote this fixture. It is never to be regenerated.
TEST_CASE("a saved result of format 1 opens, and compares") {
  const std::string text = contents(NQUEENS_FIXTURES "/bench.json");
  const BenchReport saved = read_bench_report(text);
  const auto written = nlohmann::json::parse(to_json(saved)).flatten();
  const auto fields = nlohmann::json::parse(text).flatten();
  for (const auto& [place, value] : fields.items()) {
    INFO(place);
    CHECK((written.at(place) == value));
  }
  CHECK(to_json(read_bench_report(to_json(saved))) == to_json(saved));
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
  check_refused("end of input", [&] { read_bench_report(text.substr(0, text.size() - 10)); });
  ++faster.signature;
  check_refused("signature", [&] { compare(faster, saved); });
}

// Release 1.1.0 wrote this fixture. It is never to be regenerated.
TEST_CASE("a saved result with its setting opens whole") {
  const std::string text = contents(NQUEENS_FIXTURES "/bench-1.1.0.json");
  const auto written = nlohmann::json::parse(to_json(read_bench_report(text))).flatten();
  const auto fields = nlohmann::json::parse(text).flatten();
  for (const auto& [place, value] : fields.items()) {
    INFO(place);
    if (value.is_number_float()) {
      CHECK(written.at(place).get<double>() == doctest::Approx(value.get<double>()));
    } else {
      CHECK((written.at(place) == value));
    }
  }
}

TEST_CASE("noise is a spread of over 3%") {
  CHECK(is_noisy({.spread = 0.05}));
  CHECK(!is_noisy({.spread = 0.01}));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
