// What the system tells of the conditions that a benchmark runs in. Each answer is empty where it
// cannot be read. Tests put a folder of their own in place of the `root`.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace nqueens {

/// The distribution and the kernel, without the machine's name.
std::string system_name(const std::string& root = "");

/// The frequency governors of these CPUs, joined by commas if they differ.
std::string governors_of(std::span<const int> cpus, const std::string& root = "");

std::optional<bool> boost_is_allowed(const std::string& root = "");

std::optional<bool> is_virtual_machine(const std::string& root = "");

/// The time since boot for which a hypervisor kept these CPUs waiting, added up over them.
std::optional<double> stolen_seconds_of(std::span<const int> cpus, const std::string& root = "");

/// The highest reading of the CPU's own sensors.
std::optional<double> cpu_celsius(const std::string& root = "");

}  // namespace nqueens
