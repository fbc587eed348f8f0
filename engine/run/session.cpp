#include "engine/run/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/system/cpus.hpp"
#include "engine/system/limits.hpp"

namespace nqueens {
namespace {

constexpr double kReportPeriod = 0.1;

void check_thread_count(int threads, int least) {
  if (threads < least || threads > kMaxThreads) {
    refuse("the number of threads must be 1 to {}, not {}", kMaxThreads, threads);
  }
}

/// The threads of each living ThreadAllowance. oneTBB obeys the least of its controls, so by those
/// alone one call's allowance would cap another call.
std::multiset<int> allowances;
std::mutex allowances_mutex;

/// A ThreadAllowance sets this, as does any other control of oneTBB's in the process. Without one
/// it is the number of CPUs, although oneTBB's own default also follows the CPU quota from 2022.3.
int threads_of_pool() {
  const auto active = static_cast<int>(std::min<std::size_t>(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
      kMaxThreads));
  const bool is_default = active == tbb::info::default_concurrency();
  return is_default ? std::max(active, static_cast<int>(allowed_cpus().size())) : active;
}

/// A call from inside a task of the user's runs on oneTBB's pool. Any other has its own threads.
int allowed_threads() {
  const int pool = threads_of_pool();
  const std::scoped_lock lock(allowances_mutex);
  if (allowances.empty() || tbb::task::current_context() != nullptr) return pool;
  return std::max(pool, *allowances.rbegin());
}

int threads_for(const RunOptions& options) {
  // To stop, each thread needs a turn on a CPU, and oneTBB then has it look for work in all the
  // others. So the time to stop grows as the square of their number, and this bounds it.
  constexpr int kMostThreadsPerCpu = 32;
  check_thread_count(options.threads, 0);
  const int threads =
      std::min(options.threads == 0 ? default_threads() : options.threads, allowed_threads());
  if (threads <= kMostThreadsPerCpu) return threads;
  return std::min(threads, kMostThreadsPerCpu * default_threads());
}

}  // namespace

struct ThreadAllowance::Control {
  int threads = 0;
  std::optional<tbb::global_control> pool;
};

ThreadAllowance::ThreadAllowance(int threads) : control_(std::make_unique<Control>()) {
  check_thread_count(threads, 1);
  control_->threads = threads;
  if (std::cmp_greater(threads, allowed_cpus().size())) {
    control_->pool.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  const std::scoped_lock lock(allowances_mutex);
  allowances.insert(threads);
}

ThreadAllowance::~ThreadAllowance() {
  const std::scoped_lock lock(allowances_mutex);
  allowances.erase(allowances.find(control_->threads));
}

const kernels::Kernels& kernels_named(const std::string& isa) {
  std::vector<std::string_view> names;
  for (const kernels::Kernels& kernels : kernels::supported()) {
    if (isa.empty() || kernels.isa == isa) return kernels;
    names.push_back(kernels.isa);
  }
  refuse("this CPU has no instruction set '{}'; it runs {}", isa, fmt::join(names, ", "));
}

Session::Session(const RunOptions& options, std::optional<u64> memory_limit, Clock clock)
    : options_(options),
      clock_(std::move(clock)),
      kernels_(kernels_named(options.isa)),
      threads_(threads_for(options)),
      memory_(threads_, memory_limit),
      crew_(threads_, [this](const std::exception_ptr& failure) { stop_with(failure); }) {
  if (options.on_progress) add_chore(this, kReportPeriod, [this] { report_progress(); });
  if (!(options.timeout_seconds.value_or(0) >= 0)) refuse("the timeout must not be negative");
  if (threads_ < options.threads) {
    warn(fmt::format("using {} threads, not {}: this process may run no more", threads_,
                     options.threads));
  }
}

template <class Partitioner>
void Session::loop(std::size_t size, const std::function<void(std::size_t)>& body) {
  const auto run_one = [&](std::size_t index) {
    if (failed_) std::rethrow_exception(failure_);
    guarded([&] { body(index); });
  };
  execute([&] {
    // Isolated, so that a cancelled task group of the caller's cannot cut a loop short in silence.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, size, run_one, Partitioner(), context);
  });
}

void Session::for_each_index(std::size_t size, const std::function<void(std::size_t)>& body) {
  loop<tbb::simple_partitioner>(size, body);
}

void Session::for_each_thread(const std::function<void(std::size_t)>& body) {
  loop<tbb::static_partitioner>(threads_, body);
}

bool Session::attempt(double seconds, const std::function<void(Session&)>& work) const {
  const Clock since = [this, start = clock_()] { return clock_() - start; };
  Session brief({.threads = threads_,
                 .isa = options_.isa,
                 .timeout_seconds = seconds,
                 .cancellation = options_.cancellation},
                {}, since);
  brief.memory_ = memory_;
  try {
    work(brief);
  } catch (const Error& error) {
    if (error.failure() == Failure::kUnfinished) return false;
    throw;
  }
  return true;
}

void Session::begin_stage(double work, double done) {
  const std::scoped_lock lock(callback_mutex_);
  stage_start_ = seconds();
  stage_work_ = work;
  done_before_ = done;
  done_ = done;
}

void Session::narrow_progress(double from, double to) {
  const std::scoped_lock lock(callback_mutex_);
  stage_part_ = {from, to};
  begin_stage(0);
}

void Session::add_chore(const void* owner, double period, Poll work) {
  const std::scoped_lock lock(callback_mutex_);
  chores_.push_back({owner, period, seconds() + period, std::move(work)});
  next_callback_ = 0;
}

void Session::remove_chore(const void* owner) {
  const std::scoped_lock lock(callback_mutex_);
  std::erase_if(chores_, [&](const Chore& chore) { return chore.owner == owner; });
}

void Session::warn(const std::string& message) {
  if (options_.on_warning) call_back([&] { options_.on_warning(message); });
}

void Session::note(const std::string& message) {
  if (options_.on_note) call_back([&] { options_.on_note(message); });
}

void Session::check() {
  if (failed_) std::rethrow_exception(failure_);
  if (options_.cancellation != nullptr && options_.cancellation->cancelled()) {
    fail(Failure::kCancelled, "stopped before the end");
  }
  const double now = seconds();
  if (options_.timeout_seconds && now >= *options_.timeout_seconds) {
    fail(Failure::kUnfinished, "timed out before the end");
  }
  if (now < next_callback_) return;
  const std::unique_lock lock(callback_mutex_, std::try_to_lock);
  if (!lock) return;
  double next = now + kReportPeriod;
  for (Chore& chore : chores_) {
    if (now >= chore.next) {
      call_back(chore.work);
      // The period starts afterwards, or a slow callback would run at every poll.
      chore.next = seconds() + chore.period;
    }
    next = std::min(next, chore.next);
  }
  next_callback_ = next;
}

void Session::report_progress() {
  const double now = seconds();
  const double done = std::min<double>(done_, stage_work_);
  const auto [from, to] = stage_part_;
  Progress progress{std::lerp(from, to, stage_work_ > 0 ? done / stage_work_ : 0), now};
  if (done > done_before_ && to > from) {
    const double left = stage_work_ - done + stage_work_ * (1 - to) / (to - from);
    progress.seconds_left = (now - stage_start_) * left / (done - done_before_);
  }
  options_.on_progress(progress);
}

void Session::stop_with(const std::exception_ptr& failure) {
  const std::scoped_lock lock(failure_mutex_);
  if (failed_) return;
  failure_ = failure;
  failed_ = true;
}

}  // namespace nqueens
