// The machine's logical CPUs, and which of them a thread may run on. Threads and processes go by
// their numbers in the operating system, where 0 stands for the calling thread.
#pragma once

#include <string>
#include <vector>

namespace nqueens {

/// The CPUs in a thread's affinity mask, rising.
std::vector<int> allowed_cpus(int thread = 0);

/// 0 where a thread cannot be reached from another.
int current_thread();

/// Sets another thread's mask, if the system can.
void allow_cpus(int thread, const std::vector<int>& cpus);

/// Negative if the system cannot tell.
int current_cpu();

std::string cpu_name();

}  // namespace nqueens
