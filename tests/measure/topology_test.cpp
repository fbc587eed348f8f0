#include "engine/system/topology.hpp"

#include <hwloc.h>

#include <numeric>
#include <set>

#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("measure");

/// One of hwloc's synthetic machines.
class Synthetic {
 public:
  explicit Synthetic(const char* description) {
    REQUIRE(hwloc_topology_init(&machine_) == 0);
    REQUIRE(hwloc_topology_set_synthetic(machine_, description) == 0);
    REQUIRE(hwloc_topology_load(machine_) == 0);
  }
  Synthetic(const Synthetic&) = delete;
  Synthetic& operator=(const Synthetic&) = delete;
  ~Synthetic() { hwloc_topology_destroy(machine_); }

  using Trait = std::pair<std::string, std::string>;

  void add_kind(const char* cpus, int speed, std::vector<Trait> traits = {}) {
    std::vector<hwloc_info_s> infos;
    infos.reserve(traits.size());
    for (auto& [name, value] : traits) infos.push_back({name.data(), value.data()});
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    CHECK(hwloc_cpukinds_register(machine_, set, speed, infos.size(), infos.data(), 0) == 0);
    hwloc_bitmap_free(set);
  }

  /// With no mask, all CPUs are allowed.
  [[nodiscard]] std::vector<int> order(std::vector<int> mask = {}) const {
    if (mask.empty()) {
      mask.resize(hwloc_get_nbobjs_by_type(machine_, HWLOC_OBJ_PU));
      std::iota(mask.begin(), mask.end(), 0);
    }
    std::vector<int> numbers;
    for (const Cpu& cpu : pinning_order(machine_, mask)) numbers.push_back(cpu.number);
    return numbers;
  }

  /// For the first `cpus` CPUs, by their numbers.
  [[nodiscard]] std::string kinds(int cpus) const {
    std::vector<int> mask(cpus);
    std::iota(mask.begin(), mask.end(), 0);
    std::string digits(cpus, '?');
    for (const Cpu& cpu : pinning_order(machine_, mask)) digits[cpu.number] = '0' + cpu.kind;
    return digits;
  }

 private:
  hwloc_topology_t machine_ = nullptr;
};

TEST_CASE("every core is pinned before any sibling, however the CPUs are numbered") {
  CHECK(Synthetic("core:3 pu:2").order() == std::vector{0, 2, 4, 1, 3, 5});
  CHECK(Synthetic("core:3 pu:2(indexes=0,3,1,4,2,5)").order() == std::vector{0, 1, 2, 3, 4, 5});
  CHECK(Synthetic("core:2 pu:4").order() == std::vector{0, 4, 1, 5, 2, 6, 3, 7});
  CHECK(Synthetic("pu:3").order() == std::vector{0, 1, 2});
}

TEST_CASE("the sockets take turns, within the mask") {
  const Synthetic server("pack:2 core:2 pu:2");
  CHECK(server.order() == std::vector{0, 4, 2, 6, 1, 5, 3, 7});
  CHECK(server.order({0, 1, 3, 7}) == std::vector{0, 7, 3, 1});
}

TEST_CASE("a hybrid CPU gives its fast cores, then its slow ones, and then siblings") {
  Synthetic laptop("pack:1 core:4 pu:2");
  laptop.add_kind("0-3", 1);
  laptop.add_kind("4-7", 2);
  CHECK(laptop.order({0, 2, 4, 5, 6, 7}) == std::vector{4, 6, 0, 2, 5, 7});
}

TEST_CASE("cores that differ only a little are of one kind") {
  // These are the five kinds that hwloc 2.9 finds in its dump nvidia-dgx-gb10.
  Synthetic gb10("core:20 pu:1");
  gb10.add_kind("0-4", 0, {{"FrequencyMaxMHz", "2808"}, {"LinuxCapacity", "718"}});
  gb10.add_kind("10-14", 1, {{"FrequencyMaxMHz", "2808"}, {"LinuxCapacity", "731"}});
  gb10.add_kind("5-9", 2, {{"FrequencyMaxMHz", "3900"}, {"LinuxCapacity", "997"}});
  gb10.add_kind("15-18", 3, {{"FrequencyMaxMHz", "3900"}, {"LinuxCapacity", "1017"}});
  gb10.add_kind("19", 4, {{"FrequencyMaxMHz", "3900"}, {"LinuxCapacity", "1024"}});
  CHECK(gb10.kinds(20) == "11111000001111100000");
  CHECK(gb10.order().front() == 19);

  // Small steps do not add up, and equal frequencies do not hide another design.
  Synthetic steps("core:4 pu:1");
  steps.add_kind("0", 3, {{"CoreType", "IntelCore"}, {"FrequencyMaxMHz", "5000"}});
  steps.add_kind("1", 2, {{"CoreType", "IntelCore"}, {"FrequencyMaxMHz", "4700"}});
  steps.add_kind("2", 1, {{"CoreType", "IntelCore"}, {"FrequencyMaxMHz", "4400"}});
  steps.add_kind("3", 0, {{"CoreType", "IntelAtom"}, {"FrequencyMaxMHz", "4400"}});
  CHECK(steps.kinds(4) == "0012");
}

TEST_CASE("a machine of 1,536 CPUs is pinned in the same order") {
  const std::vector<int> order = Synthetic("pack:4 l3:12 core:16 pu:2").order();
  REQUIRE(order.size() == 1536);
  for (int thread = 0; thread < 1536; ++thread) {
    const int package = thread % 4;
    const int core = thread % 768 / 4;
    REQUIRE(order[thread] == 384 * package + 2 * core + thread / 768);
  }
}

TEST_CASE("this machine's topology has the CPUs of the mask") {
  const Topology topology;
  std::set<int> numbers;
  for (const Cpu& cpu : topology.cpus()) numbers.insert(cpu.number);
  CHECK(std::ranges::equal(numbers, allowed_cpus()));
  CHECK(topology.cores() >= 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
