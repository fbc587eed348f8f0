// A call of the library, on a thread of its own.
//
// That thread never touches Python: it leaves news here, and the caller's thread collects it. So
// signals, callbacks and warnings all happen in ordinary Python code, and a call that is still
// under way when the interpreter ends needs nothing of it.
//
// A forked child gets oneTBB's state without the threads that it refers to, so it can use oneTBB
// only if no call had threads at the fork. A call that can resume is therefore halted just before,
// and goes on when it is next asked for news.
#pragma once

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>
#include <utility>
#include <variant>

#include "engine/python/records.hpp"

namespace nqueens::python {

using Pairs = std::vector<std::pair<int, int>>;

/// Solutions side by side, with a row of `width` columns for each.
struct Matrix {
  std::vector<std::int8_t> columns;
  int width = 0;
};

using Result = std::variant<std::vector<int>, Pairs, std::string, Record, Matrix>;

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

  /// In a forked child, an inherited call has locks that nobody will open, so it is left alone.
  struct Deleter {
    void operator()(Call* call) const {
      if (call->process() == getpid()) delete call;
    }
  };
  using Pointer = std::unique_ptr<Call, Deleter>;

  /// Work that has a `backlog` may give that many results ahead of their reader. It must be able to
  /// resume: if it is cancelled and run again, it gives the results that it has not yet given.
  Call(RunOptions run, Work work, std::optional<std::size_t> backlog = {})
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

  /// To be called once.
  static void watch_for_forks() {
    const auto before = [] {
      running_mutex_.lock();
      for (Call* call : std::set(running_)) {
        if (call->backlog_ || call->is_over_) call->halt();
      }
    };
    const auto in_child = [] {
      is_spoilt_ |= !running_.empty();
      running_.clear();
      running_mutex_.unlock();
    };
    pthread_atfork(before, [] { running_mutex_.unlock(); }, in_child);
  }

  [[nodiscard]] pid_t process() const { return process_; }

  /// Starts the work if need be, and waits a moment at most, so that the caller can attend to
  /// signals.
  News next_news() {
    constexpr std::chrono::milliseconds kPatience(50);
    start();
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
    if (process_ != getpid()) return;
    const std::scoped_lock lock(running_mutex_);
    halt();
  }

 private:
  void start() {
    const std::scoped_lock lock(running_mutex_);
    if (thread_.joinable() || is_over_) return;
    if (is_spoilt_) {
      throw std::runtime_error(
          "this process was forked in the middle of a call of nqueens, so it can make none: fork "
          "between calls, or use the start method 'spawn'");
    }
    cancellation_.reset();
    running_.insert(this);
    thread_ = std::thread(&Call::perform, this);
  }

  void halt() {
    tell([&] { cancellation_.cancel(); });
    if (thread_.joinable()) thread_.join();
    running_.erase(this);
  }

  void perform() {
    std::exception_ptr failure;
    try {
      std::optional<ThreadAllowance> allowance;
      if (run_.threads != 0) allowance.emplace(run_.threads);
      work_(run_, [this](Result result) { return give(std::move(result)); });
    } catch (...) {
      failure = std::current_exception();
    }
    tell([&] {
      if (cancellation_.cancelled()) return;
      failure_ = failure;
      is_over_ = news_.is_last = true;
    });
  }

  bool give(Result result) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      return !backlog_ || news_.results.size() < *backlog_ || cancellation_.cancelled();
    });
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

  static inline std::mutex running_mutex_;  ///< Guards these two, and every call's thread.
  static inline std::set<Call*> running_;
  static inline bool is_spoilt_ = false;  ///< Whether this process was forked from a running call.

  pid_t process_ = getpid();
  RunOptions run_;
  Work work_;
  std::optional<std::size_t> backlog_;
  std::atomic<bool> is_over_ = false;
  Cancellation cancellation_;
  std::exception_ptr failure_;
  std::thread thread_;

  std::mutex mutex_;  ///< Guards the news.
  std::condition_variable changed_;
  News news_;
};

}  // namespace nqueens::python
