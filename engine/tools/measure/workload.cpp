#include "engine/tools/measure/workload.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <memory>
#include <numeric>

#include "engine/base/fail.hpp"
#include "engine/system/cpus.hpp"
#include "engine/tools/study/plain_nodes.hpp"

namespace nqueens {
namespace {

constexpr int kSize = 14;
constexpr int kTaskDepth = 2;

// OEIS A319283 and A000170. They only check what was computed.
constexpr kernels::Walked kPublished{.nodes = 27'358'553, .solutions = 365'596};

}  // namespace

Workload::Workload(Session& session, const Tamper& tamper) {
  std::vector<kernels::PlainNode> roots(1);
  for (int depth = 0; depth < kTaskDepth; ++depth) {
    roots = children_of(roots, kSize);
    total_.nodes += roots.size();
  }
  const auto scratches = std::make_shared<tbb::enumerable_thread_specific<Scratch<u32>>>();
  walk_ = tamper([roots, scratches, &kernels = session.kernels()](Kernel kernel, std::size_t task) {
    if (kernel == kScalar) return kernels::backtrack(kSize, roots[task]);
    const kernels::NodesByDepth nodes = kernels.walk(kSize, roots[task], scratches->local(), [] {});
    return kernels::Walked{std::reduce(nodes.begin(), nodes.end()), nodes[kSize - kTaskDepth - 1]};
  });
  expected_.resize(roots.size());
  session.for_each_index(tasks(), [&](std::size_t task) {
    expected_[task] = walk_(kScalar, task);
    walk(kVector, task);
  });
  for (const kernels::Walked& walked : expected_) {
    total_.nodes += walked.nodes;
    total_.solutions += walked.solutions;
  }
  if (total_ != kPublished) {
    fail(Failure::kCheckFailed,
         "wrong result: the workload gave {} nodes and {} solutions, not {} and {}", total_.nodes,
         total_.solutions, kPublished.nodes, kPublished.solutions);
  }
}

u64 Workload::walk(Kernel kernel, std::size_t task) const {
  const int first_cpu = current_cpu();
  const kernels::Walked walked = walk_(kernel, task);
  const kernels::Walked& right = expected_[task];
  if (walked == right) return walked.nodes;
  fail(
      Failure::kCheckFailed,
      "wrong result on {}: the {} kernel gave {} nodes and {} solutions for task {}, not {} and {}",
      cpus_since(first_cpu), to_string(kernel), walked.nodes, walked.solutions, task, right.nodes,
      right.solutions);
}

std::string cpus_since(int first_cpu) {
  const int cpu = current_cpu();
  if (cpu < 0) return "an unknown CPU";
  return cpu == first_cpu ? fmt::format("CPU {}", cpu)
                          : fmt::format("CPU {} or {}", cpu, first_cpu);
}

std::string_view to_string(Workload::Kernel kernel) {
  return kernel == Workload::kScalar ? "scalar" : "vector";
}

}  // namespace nqueens
