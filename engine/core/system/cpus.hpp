// The machine's logical CPUs, and which of them a thread may run on. Threads and processes go by
// their numbers in the operating system, where 0 stands for the calling thread.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace nqueens {

/// The CPUs in a thread's affinity mask, rising. The machine may have any number of them.
std::vector<int> allowed_cpus(int thread = 0);

/// Sets a thread's mask to these, of which there is at least one. Returns false if that is not
/// permitted.
bool allow_cpus(std::span<const int> cpus, int thread = 0);

/// The calling thread's CPUs, grouped by the physical core that they share.
std::vector<std::vector<int>> allowed_cores();

int current_thread();

/// Negative if the system cannot tell.
int current_cpu();

std::string cpu_name();

}  // namespace nqueens
