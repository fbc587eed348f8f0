// The frozen work of the benchmark and the soak test: the whole plain backtracking tree of N=14,
// cut at depth 2. It has no symmetry and no pruning, so no tuning of the counts can move it.
#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "engine/run/session.hpp"
#include "kernels/workload/backtrack.hpp"

namespace nqueens {

class Workload {
 public:
  static constexpr std::string_view kName = "plain-14/1";

  enum Kernel : u8 { kScalar, kVector };
  static constexpr std::array kKernels{kScalar, kVector};

  /// Walks one task.
  using Walk = std::function<kernels::Walked(Kernel, std::size_t task)>;

  /// Gets the true walk, and returns the one to use. Tests put faults in here.
  using Tamper = std::function<Walk(Walk)>;

  /// Walks every task once with each kernel. They must agree with each other task by task, and in
  /// all with the published counts. Those results are what `walk` compares with.
  Workload(Session& session, const Tamper& tamper);

  [[nodiscard]] std::size_t tasks() const { return expected_.size(); }

  /// Walks a task, and returns its nodes if they are right.
  u64 walk(Kernel kernel, std::size_t task) const;  // NOLINT(modernize-use-nodiscard)

  /// All nodes, the root and the top of the tree included, as they were counted.
  [[nodiscard]] u64 signature() const { return total_.nodes; }

 private:
  Walk walk_;
  std::vector<kernels::Walked> expected_;
  kernels::Walked total_{.nodes = 1};
};

std::string_view to_string(Workload::Kernel kernel);

/// Names the CPU of the calling thread, and the one where its task began if that differs.
std::string cpus_since(int first_cpu);

}  // namespace nqueens
