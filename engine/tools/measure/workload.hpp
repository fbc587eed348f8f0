// The frozen work of the benchmark and the soak test: the whole plain backtracking tree of N=14,
// cut at depth 2. It has no symmetry and no pruning, so no tuning of the counts can move it.
#pragma once

#include <functional>
#include <string_view>

#include "engine/run/session.hpp"
#include "kernels/workload/backtrack.hpp"

namespace nqueens {

class Workload {
 public:
  static constexpr std::string_view kName = "plain-14/1";

  enum Kernel : u8 { kScalar, kVector };

  /// Walks one task. Tests put faults in here.
  using Walk = std::function<kernels::Walked(Kernel, std::size_t task)>;

  Workload();

  [[nodiscard]] std::size_t tasks() const { return roots_.size(); }

  [[nodiscard]] Walk walk_with(const kernels::Kernels& kernels) const;

  /// Walks every task once with each kernel. They must agree with each other task by task, and in
  /// all with the published counts. Those results are what `checked` compares with.
  void calibrate(const Walk& walk, Session& session);

  /// Walks a task, and returns its nodes if they are right.
  [[nodiscard]] u64 checked(const Walk& walk, Kernel kernel, std::size_t task) const;

  /// All nodes, the root and the top of the tree included, as `calibrate` counted them.
  [[nodiscard]] u64 signature() const { return signature_; }

 private:
  std::vector<kernels::PlainNode> roots_;
  u64 top_nodes_ = 1;
  std::vector<kernels::Walked> expected_;
  u64 signature_ = 0;
};

std::string_view to_string(Workload::Kernel kernel);

}  // namespace nqueens
