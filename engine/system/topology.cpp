#include "engine/system/topology.hpp"

#include <hwloc.h>
#ifndef NQUEENS_LINKS_HWLOC
#include <dlfcn.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string_view>
#include <tuple>

namespace nqueens {
namespace {

// The inline functions of hwloc's headers would link the library, so none is used here.
#ifdef NQUEENS_LINKS_HWLOC
#define NQUEENS_HWLOC(function) hwloc_##function

bool has_hwloc() { return true; }
#else
#define NQUEENS_HWLOC(function) \
  reinterpret_cast<decltype(&hwloc_##function)>(hwloc_symbol("hwloc_" #function))

static_assert(HWLOC_VERSION_MAJOR == 2, "Only hwloc 2 has the name that is loaded below.");

void* hwloc_symbol(const char* name) {
  static void* const library = dlopen("libhwloc.so.15", RTLD_NOW);
  return library == nullptr ? nullptr : dlsym(library, name);
}

/// Kinds of core came with hwloc 2.4, and are the newest feature that is used.
bool has_hwloc() { return NQUEENS_HWLOC(cpukinds_get_nr) != nullptr; }
#endif

hwloc_obj* first_cpu_of(hwloc_topology* machine) {
  const int depth = NQUEENS_HWLOC(get_type_depth)(machine, HWLOC_OBJ_PU);
  return NQUEENS_HWLOC(get_obj_by_depth)(machine, depth, 0);
}

/// hwloc's object for the first of the CPUs, or null if there is none.
const hwloc_obj* unit_of(hwloc_topology* machine, std::span<const Cpu> cpus) {
  if (cpus.empty()) return nullptr;
  const hwloc_obj* unit = first_cpu_of(machine);
  while (static_cast<int>(unit->os_index) != cpus[0].number) unit = unit->next_cousin;
  return unit;
}

/// Null if the machine does not tell of that level.
const hwloc_obj* ancestor_of(const hwloc_obj* object, hwloc_obj_type_t type) {
  while (object != nullptr && object->type != type) object = object->parent;
  return object;
}

/// What hwloc knows of a kind of core, by name: its top frequency, its capacity or its type.
using Traits = std::map<std::string_view, const char*>;

Traits traits_of(hwloc_topology* machine, int kind) {
  unsigned size = 0;
  hwloc_info_s* infos = nullptr;
  NQUEENS_HWLOC(cpukinds_get_info)(machine, kind, nullptr, nullptr, &size, &infos, 0);
  Traits traits;
  for (const hwloc_info_s& info : std::span(infos, size)) traits[info.name] = info.value;
  return traits;
}

/// Words must be equal, and numbers within a tenth, which is less than makes a core count as slow.
bool are_alike(const Traits& first, const Traits& second) {
  return !first.empty() && std::ranges::equal(first, second, [](const auto& a, const auto& b) {
    const double number = std::atof(a.second);
    return a.first == b.first && (std::string_view(a.second) == b.second ||
                                  std::abs(std::atof(b.second) - number) < number / 10);
  });
}

/// Our kind for each of hwloc's. hwloc tells cores of one design apart by the least difference in
/// their traits, and lists them from the slowest up. The fastest of a group sets its standard.
std::map<int, int> grouped_kinds(hwloc_topology* machine) {
  std::map<int, int> groups;
  std::vector<Traits> standards;
  for (int kind = NQUEENS_HWLOC(cpukinds_get_nr)(machine, 0) - 1; kind >= 0; --kind) {
    const Traits traits = traits_of(machine, kind);
    const auto like = std::ranges::find_if(
        standards, [&](const Traits& standard) { return are_alike(standard, traits); });
    groups[kind] = static_cast<int>(like - standards.begin());
    if (like == standards.end()) standards.push_back(traits);
  }
  return groups;
}

}  // namespace

std::vector<Cpu> pinning_order(hwloc_topology* machine, std::span<const int> allowed) {
  std::map<int, int> groups = grouped_kinds(machine);
  std::map<int, int> siblings_by_core;
  std::map<std::tuple<int, int, int>, int> turns_taken;
  std::map<std::tuple<int, int, int, int>, Cpu> in_order;
  for (const hwloc_obj* unit = first_cpu_of(machine); unit != nullptr; unit = unit->next_cousin) {
    if (!std::ranges::binary_search(allowed, static_cast<int>(unit->os_index))) continue;
    const hwloc_obj* core = ancestor_of(unit, HWLOC_OBJ_CORE);
    const hwloc_obj* package = ancestor_of(unit, HWLOC_OBJ_PACKAGE);
    const int speed = NQUEENS_HWLOC(cpukinds_get_by_cpuset)(machine, unit->cpuset, 0);
    Cpu cpu{.number = static_cast<int>(unit->os_index),
            .core = static_cast<int>((core == nullptr ? unit : core)->logical_index),
            .package = package == nullptr ? 0 : static_cast<int>(package->logical_index),
            .kind = groups[speed]};
    cpu.sibling = siblings_by_core[cpu.core]++;
    const int turn = turns_taken[{cpu.sibling, speed, cpu.package}]++;
    in_order[{cpu.sibling, -speed, turn, cpu.package}] = cpu;
  }
  std::vector<Cpu> cpus;
  cpus.reserve(in_order.size());
  for (const auto& [rank, cpu] : in_order) cpus.push_back(cpu);
  return cpus;
}

Topology::Topology() {
  hwloc_topology* machine = nullptr;
  if (!has_hwloc() || NQUEENS_HWLOC(topology_init)(&machine) != 0) return;
  machine_.reset(machine, NQUEENS_HWLOC(topology_destroy));
  // Otherwise hwloc would visit each CPU to ask it, and wait there for any that is busy.
  NQUEENS_HWLOC(topology_set_components)(machine, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
  NQUEENS_HWLOC(topology_set_flags)(machine, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  if (NQUEENS_HWLOC(topology_load)(machine) == 0) cpus_ = pinning_order(machine, allowed_cpus());
}

int Topology::cores() const {
  return static_cast<int>(std::ranges::count(cpus_, 0, &Cpu::sibling));
}

std::optional<bool> Topology::has_smt() const {
  if (cpus_.empty()) return std::nullopt;
  const hwloc_obj* unit = first_cpu_of(machine_.get());
  if (ancestor_of(unit, HWLOC_OBJ_CORE) == nullptr) return std::nullopt;
  for (; unit->next_cousin != nullptr; unit = unit->next_cousin) {
    if (ancestor_of(unit, HWLOC_OBJ_CORE) == ancestor_of(unit->next_cousin, HWLOC_OBJ_CORE)) {
      return true;
    }
  }
  return false;
}

std::vector<std::uint64_t> Topology::cache_bytes() const {
  std::vector<std::uint64_t> sizes;
  for (const hwloc_obj* at = unit_of(machine_.get(), cpus_); at != nullptr; at = at->parent) {
    if (NQUEENS_HWLOC(obj_type_is_dcache)(at->type) != 0) sizes.push_back(at->attr->cache.size);
  }
  return sizes;
}

std::optional<int> Topology::number(std::initializer_list<std::string_view> names) const {
  for (const hwloc_obj* at = unit_of(machine_.get(), cpus_); at != nullptr; at = at->parent) {
    for (const hwloc_info_s& info : std::span(at->infos, at->infos_count)) {
      if (std::ranges::count(names, info.name) != 0) return std::strtol(info.value, nullptr, 0);
    }
  }
  return std::nullopt;
}

bool Topology::can_bind() const {
  return !cpus_.empty() &&
         NQUEENS_HWLOC(topology_get_support)(machine_.get())->cpubind->set_thisthread_cpubind != 0;
}

bool Topology::bind(std::span<const int> cpus) const {
  if (cpus_.empty()) return false;
  const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> mask(
      NQUEENS_HWLOC(bitmap_alloc)(), NQUEENS_HWLOC(bitmap_free));
  if (!mask) return false;
  const auto add = NQUEENS_HWLOC(bitmap_set);
  for (const int cpu : cpus) add(mask.get(), cpu);
  return NQUEENS_HWLOC(set_cpubind)(machine_.get(), mask.get(), HWLOC_CPUBIND_THREAD) == 0;
}

}  // namespace nqueens

#undef NQUEENS_HWLOC
