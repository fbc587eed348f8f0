// What macOS does in its own way. All else it shares with Linux, in the folder `posix`.
#include <fcntl.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include <array>
#include <numeric>
#include <thread>

#include "engine/system/descriptors.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/setting.hpp"

namespace nqueens {
namespace {

template <class Value>
std::optional<Value> value_named(const char* name) {
  Value value{};
  std::size_t size = sizeof value;
  return sysctlbyname(name, &value, &size, nullptr, 0) == 0 ? std::optional(value) : std::nullopt;
}

std::string text_named(const char* name) {
  const auto text = value_named<std::array<char, 256>>(name);
  return text ? text->data() : "unknown";
}

}  // namespace

std::vector<int> allowed_cpus(int /*thread*/) {
  std::vector<int> cpus(std::max(std::thread::hardware_concurrency(), 1U));
  std::iota(cpus.begin(), cpus.end(), 0);
  return cpus;
}

int current_cpu() { return -1; }

std::string cpu_name() { return text_named("machdep.cpu.brand_string"); }

std::string system_name(const std::string& /*root*/) {
  return "macOS " + text_named("kern.osproductversion");
}

std::optional<bool> is_virtual_machine(const std::string& /*root*/) {
  const auto is_present = value_named<int>("kern.hv_vmm_present");
  return is_present ? std::optional(*is_present != 0) : std::nullopt;
}

std::uint64_t usable_memory_bytes() {
  return value_named<std::uint64_t>("hw.memsize").value_or(UINT64_MAX);
}

// Here fsync leaves the data in the drive's cache. Some file systems have nothing better.
bool sync_descriptor(int descriptor) {
  return fcntl(descriptor, F_FULLFSYNC) == 0 || fsync(descriptor) == 0;
}

}  // namespace nqueens
