// A pipeline. One thread at a time walks the top rows in order; any thread completes a few of those
// prefixes with the frontier kernel and sorts the results; then they are handed over in order.
#include "engine/tools/solve/row_list.hpp"

#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <numeric>

#include "engine/run/per_thread.hpp"

namespace nqueens {
namespace {

/// Boards with their top `depth` rows filled, in lexicographic order.
class PrefixWalk {
 public:
  PrefixWalk(const RowBoard& board, int depth) : depth_(depth) { push(board); }

  [[nodiscard]] bool is_done() const { return stack_.empty(); }

  /// Takes one step, which may reach a prefix.
  std::optional<RowBoard> step() {
    Frame& top = stack_.back();
    const int row = static_cast<int>(stack_.size()) - 1;
    std::optional<RowBoard> prefix;
    if (row == depth_) prefix = top.board;
    if (row == depth_ || top.untried == 0) {
      stack_.pop_back();
      return prefix;
    }
    RowBoard next = top.board;
    next.fill({row, std::countr_zero(top.untried)});
    top.untried &= top.untried - 1;
    push(next);
    return std::nullopt;
  }

 private:
  struct Frame {
    RowBoard board;
    u32 untried;
  };

  void push(const RowBoard& board) {
    if (!board.is_stuck()) stack_.push_back({board, board.open(static_cast<int>(stack_.size()))});
  }

  int depth_;
  std::vector<Frame> stack_;
};

bool is_least(const std::vector<Symmetry>& group, std::span<const u8> columns) {
  const auto n = static_cast<u8>(columns.size());
  return std::all_of(group.begin() + 1, group.end(), [&](Symmetry symmetry) {
    std::array<u8, kernels::kMaxWidth> image{};
    for (int row = 0; row < n; ++row) {
      const Square square = symmetry.image({row, columns[row]}, n);
      image[square.row] = static_cast<u8>(square.column);
    }
    return !std::ranges::lexicographical_compare(std::span(image).first(n), columns);
  });
}

using Columns = std::array<u8, kernels::kMaxWidth>;

struct Batch {
  std::vector<RowBoard> prefixes;
  std::vector<Columns> solutions;
};

class Completer {
 public:
  void complete(Batch& batch, const std::vector<Symmetry>& group, Session& session) {
    for (const RowBoard& prefix : batch.prefixes) {
      session.poll()();
      keys_.clear();
      session.kernels().list(prefix.open_rows(), scratch_, session.poll(), keys_);
      sort_keys(prefix.unfilled_rows());
      append(prefix, group, batch);
    }
  }

 private:
  /// Two counting sorts order the keys by their first four rows, which leaves little else to do.
  void sort_keys(int rows) {
    constexpr int kDigitBits = 2 * kernels::kColumnBits;
    constexpr std::size_t kWorthCounting = 200;
    if (keys_.size() < kWorthCounting || rows < 4) {
      std::ranges::sort(keys_);
      return;
    }
    const int low = kernels::kColumnBits * (rows - 4);
    for (const int shift : {low, low + kDigitBits}) {
      std::array<u32, 1 << kDigitBits> next{};
      for (const u64 key : keys_) ++next[key >> shift & low_bits(kDigitBits)];
      std::exclusive_scan(next.begin(), next.end(), next.begin(), u32{0});
      sorted_.resize(keys_.size());
      for (const u64 key : keys_) sorted_[next[key >> shift & low_bits(kDigitBits)]++] = key;
      keys_.swap(sorted_);
    }
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      for (std::size_t j = i; j > 0 && keys_[j] < keys_[j - 1]; --j) {
        std::swap(keys_[j], keys_[j - 1]);
      }
    }
  }

  void append(const RowBoard& prefix, const std::vector<Symmetry>& group, Batch& batch) const {
    const int n = prefix.rows();
    const int depth = n - prefix.unfilled_rows();
    Columns columns{};
    for (int row = 0; row < depth; ++row) columns[row] = std::countr_zero(prefix.open(row));
    for (u64 key : keys_) {
      Columns& solution = batch.solutions.emplace_back(columns);
      for (int row = n - 1; row >= depth; --row, key >>= kernels::kColumnBits) {
        solution[row] = key & low_bits(kernels::kColumnBits);
      }
      if (group.size() > 1 && !is_least(group, std::span(solution).first(n))) {
        batch.solutions.pop_back();
      }
    }
  }

  std::vector<u64> sorted_;
  Scratch<u32> scratch_;
  std::vector<u64> keys_;
};

}  // namespace

void list_rows(const RowBoard& board, int kernel_rows, const std::vector<Symmetry>& group,
               Session& session, const std::function<bool(std::span<const u8>)>& visit) {
  const int n = board.rows();
  PrefixWalk walk(board, std::max(0, n - kernel_rows));
  PerThread<Completer> completers;
  std::atomic<bool> is_wanted = true;
  // The wider the board, the less is left below a prefix, so the more of them make a batch.
  const std::size_t batch_size = std::size_t{2} << std::clamp(n - 16, 0, 7);

  // oneTBB leaks the tokens of a pipeline that throws, so tokens only point into this ring. They
  // leave in order, so a place is free again by the time its turn comes.
  std::vector<Batch> ring(4 * static_cast<std::size_t>(session.threads()));
  std::size_t turn = 0;

  const auto gather = [&](tbb::flow_control& control) {
    return session.guarded([&] {
      Batch* batch = &ring[turn++ % ring.size()];
      batch->prefixes.clear();
      batch->solutions.clear();
      if (walk.is_done() || !is_wanted) control.stop();
      for (int steps = 0; steps < 1 << 14 && !walk.is_done() && batch->prefixes.size() < batch_size;
           ++steps) {
        if (auto prefix = walk.step()) batch->prefixes.push_back(*prefix);
      }
      session.poll()();
      return batch;
    });
  };
  const auto complete = [&](Batch* batch) {
    if (!is_wanted) return batch;
    session.guarded([&] {
      completers.use([&](Completer& completer) { completer.complete(*batch, group, session); });
    });
    return batch;
  };
  const auto hand_over = [&](const Batch* batch) {
    session.call_back([&] {
      for (const Columns& solution : batch->solutions) {
        if (is_wanted && !visit(std::span(solution).first(n))) is_wanted = false;
      }
    });
  };

  using tbb::filter_mode;
  tbb::task_group_context context(tbb::task_group_context::isolated);
  session.execute([&] {
    tbb::parallel_pipeline(
        ring.size(),
        tbb::make_filter<void, Batch*>(filter_mode::serial_in_order, gather) &
            tbb::make_filter<Batch*, Batch*>(filter_mode::parallel, complete) &
            tbb::make_filter<Batch*, void>(filter_mode::serial_in_order, hand_over),
        context);
  });
}

}  // namespace nqueens
