#include "engine/system/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "engine/system/cpus.hpp"

namespace nqueens {
namespace {

constexpr const char* kCpuFolder = "/sys/devices/system/cpu/";

/// The rest of a file's first line that has this start.
std::optional<std::string> line_after(const std::string& path, std::string_view start = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  return std::nullopt;
}

}  // namespace

std::string system_name(const std::string& root) {
  utsname kernel{};
  uname(&kernel);
  std::string name = line_after(root + "/etc/os-release", "PRETTY_NAME=").value_or("");
  std::erase(name, '"');
  return name + (name.empty() ? "" : ", ") + kernel.sysname + " " + kernel.release;
}

std::string governors_of(std::span<const int> cpus, const std::string& root) {
  std::set<std::string> names;
  for (const int cpu : cpus) {
    const std::string folder = root + kCpuFolder + "cpu" + std::to_string(cpu);
    if (const auto name = line_after(folder + "/cpufreq/scaling_governor")) names.insert(*name);
  }
  return fmt::format("{}", fmt::join(names, ","));
}

// Intel's driver has a switch of its own, with the opposite sense.
std::optional<bool> boost_is_allowed(const std::string& root) {
  if (const auto off = line_after(root + kCpuFolder + "intel_pstate/no_turbo")) return *off == "0";
  if (const auto on = line_after(root + kCpuFolder + "cpufreq/boost")) return *on == "1";
  return std::nullopt;
}

// Only x86 has a flag for it. Elsewhere stolen time shows a hypervisor, and nothing rules one out.
std::optional<bool> is_virtual_machine(const std::string& root) {
  if (const auto flags = line_after(root + "/proc/cpuinfo", "flags")) {
    return (*flags + " ").find(" hypervisor ") != std::string::npos;
  }
  if (stolen_seconds_of(allowed_cpus(), root).value_or(0) > 0) return true;
  return std::nullopt;
}

std::optional<double> stolen_seconds_of(std::span<const int> cpus, const std::string& root) {
  constexpr int kStealColumn = 8;
  std::optional<double> seconds;
  std::ifstream file(root + "/proc/stat");
  std::string line;
  std::getline(file, line);  // The first line is the sum over all CPUs.
  while (std::getline(file, line) && line.starts_with("cpu")) {
    std::istringstream columns(line.substr(3));
    int cpu = 0;
    double ticks = 0;
    columns >> cpu;
    for (int column = 0; column < kStealColumn; ++column) columns >> ticks;
    if (columns && std::ranges::find(cpus, cpu) != cpus.end()) {
      seconds = seconds.value_or(0) + ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
    }
  }
  return seconds;
}

std::optional<double> cpu_celsius(const std::string& root) {
  const std::set<std::string> drivers{"coretemp", "k10temp", "zenpower", "cpu_thermal"};
  std::optional<double> highest;
  std::error_code absent;
  for (const auto& chip : std::filesystem::directory_iterator(root + "/sys/class/hwmon", absent)) {
    if (!drivers.contains(line_after(chip.path() / "name").value_or(""))) continue;
    for (const auto& file : std::filesystem::directory_iterator(chip, absent)) {
      const std::string name = file.path().filename();
      if (!name.starts_with("temp") || !name.ends_with("_input")) continue;
      if (const auto thousandths = line_after(file.path())) {
        highest = std::max(highest, std::optional(std::atof(thousandths->c_str()) / 1000));
      }
    }
  }
  return highest;
}

}  // namespace nqueens
