// A call of the library, on a thread of its own.
//
// That thread never touches Python: it leaves news here, and the caller's thread collects it. So
// signals, callbacks and warnings all happen in ordinary Python code, and a call that is still
// under way when the interpreter ends needs nothing of it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <variant>

#include "nqueens/nqueens.hpp"

namespace nqueens::python {

using Pairs = std::vector<std::pair<int, int>>;
using Result = std::variant<Count, CountTable, std::vector<int>, Pairs, std::string, Approximation>;

/// What has happened since the last news.
struct News {
  std::vector<Result> results;
  std::vector<std::string> warnings;
  std::optional<double> fraction;
  bool is_last = false;
};

class Call {
 public:
  /// Hands over a result, and waits while there is no room for it. Returns whether to go on.
  using Give = std::function<bool(Result)>;
  using Work = std::function<void(const RunOptions&, const Give&)>;

  /// At most `backlog` results wait to be collected.
  Call(RunOptions run, Work work, std::size_t backlog = 1)
      : run_(std::move(run)), work_(std::move(work)), backlog_(backlog) {
    run_.cancellation = &cancellation_;
    run_.on_progress = [this](const Progress& progress) {
      tell([&] { news_.fraction = progress.fraction; });
    };
    run_.on_warning = [this](const std::string& text) {
      tell([&] { news_.warnings.push_back(text); });
    };
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { stop(); }

  /// Waits a moment at most, so that the caller can attend to signals. The first time, it starts
  /// the work.
  News next_news() {
    constexpr std::chrono::milliseconds kPatience(50);
    if (work_) thread_ = std::thread(&Call::perform, this, std::exchange(work_, nullptr));
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kPatience, [&] { return news_.is_last || !news_.results.empty(); });
    changed_.notify_all();
    return std::exchange(news_, {});
  }

  /// After the last news, throws what the work threw.
  void check() const {
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Returns once every thread of the call has ended.
  void stop() {
    tell([&] { cancellation_.cancel(); });
    if (thread_.joinable()) thread_.join();
  }

 private:
  void perform(const Work& work) {
    try {
      std::optional<ThreadAllowance> allowance;
      if (run_.threads != 0) allowance.emplace(run_.threads);
      work(run_, [this](Result result) { return give(std::move(result)); });
    } catch (...) {
      failure_ = std::current_exception();
    }
    tell([&] { news_.is_last = true; });
  }

  bool give(Result result) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return news_.results.size() < backlog_ || cancellation_.cancelled(); });
    if (cancellation_.cancelled()) return false;
    news_.results.push_back(std::move(result));
    changed_.notify_all();
    return true;
  }

  void tell(const std::function<void()>& change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
  }

  RunOptions run_;
  Work work_;  ///< Until it starts.
  std::size_t backlog_;
  Cancellation cancellation_;
  std::exception_ptr failure_;
  std::thread thread_;

  std::mutex mutex_;  ///< Guards the news.
  std::condition_variable changed_;
  News news_;
};

}  // namespace nqueens::python
