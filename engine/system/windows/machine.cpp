// The CPUs, the memory and the clocks of Windows.
#include <windows.h>

#include <array>
#include <bit>

#include "engine/system/clock.hpp"
#include "engine/system/limits.hpp"
#include "engine/system/setting.hpp"

namespace nqueens {
namespace {

/// hwloc numbers the CPUs so too.
constexpr int kCpusPerGroup = 64;

std::string registry_text(const char* key, const char* name) {
  std::array<char, 256> text{};
  DWORD size = text.size();
  const LSTATUS status =
      RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size);
  const std::string padded = status == ERROR_SUCCESS ? text.data() : "unknown";
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

}  // namespace

// A process has a mask only within one group, and a large machine has several.
std::vector<int> allowed_cpus(int /*thread*/) {
  DWORD_PTR mask = 0;
  DWORD_PTR all = 0;
  const int groups = GetActiveProcessorGroupCount();
  if (groups > 1 || GetProcessAffinityMask(GetCurrentProcess(), &mask, &all) == 0) {
    mask = ~DWORD_PTR{0};
  }
  std::vector<int> cpus;
  for (int group = 0; group < groups; ++group) {
    for (DWORD cpu = 0; cpu < GetActiveProcessorCount(group); ++cpu) {
      if ((mask >> cpu & 1) != 0) cpus.push_back(group * kCpusPerGroup + static_cast<int>(cpu));
    }
  }
  return cpus;
}

int current_cpu() {
  PROCESSOR_NUMBER cpu{};
  GetCurrentProcessorNumberEx(&cpu);
  return cpu.Group * kCpusPerGroup + cpu.Number;
}

std::string cpu_name() {
  return registry_text(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString");
}

std::string system_name(const std::string& /*root*/) {
  return "Windows, build " +
         registry_text(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", "CurrentBuildNumber");
}

// Windows often runs under its own hypervisor, so the CPU's flag for one shows nothing.
std::optional<bool> is_virtual_machine(const std::string& /*root*/) { return std::nullopt; }

std::uint64_t usable_memory_bytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  return GlobalMemoryStatusEx(&memory) != 0 ? memory.ullTotalPhys : UINT64_MAX;
}

// A thread's own time moves in ticks of 16 ms, which is longer than most units. So its cycles are
// read instead, where the system counts them, at the rate that they have beside the time of day.
// Wine does not count them, and gets the time of day.
std::chrono::nanoseconds thread_cpu_time() {
  static const double nanoseconds_per_cycle = [] {
    const auto start = std::chrono::steady_clock::now();
    const std::uint64_t first = __builtin_ia32_rdtsc();
    std::chrono::duration<double, std::nano> passed{};
    while (passed < std::chrono::microseconds(200)) {
      passed = std::chrono::steady_clock::now() - start;
    }
    return passed.count() / static_cast<double>(__builtin_ia32_rdtsc() - first);
  }();
  ULONG64 cycles = 0;
  if (QueryThreadCycleTime(GetCurrentThread(), &cycles) == 0) {
    return std::chrono::steady_clock::now().time_since_epoch();
  }
  return std::chrono::nanoseconds(
      static_cast<std::int64_t>(static_cast<double>(cycles) * nanoseconds_per_cycle));
}

std::chrono::nanoseconds process_cpu_time() {
  std::array<FILETIME, 4> times{};  // Of its start and its end, in the kernel, and outside it.
  GetProcessTimes(GetCurrentProcess(), times.data(), &times[1], &times[2], &times[3]);
  return std::chrono::nanoseconds(
      100 * (std::bit_cast<std::int64_t>(times[2]) + std::bit_cast<std::int64_t>(times[3])));
}

}  // namespace nqueens
