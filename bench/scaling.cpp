// Simulates a count on more cores than this machine has.
//
// Each simulated thread has a real worker and a clock of its own. The one that is furthest behind
// takes its next portion as the runner and oneTBB would deal it, really counts it, and adds the
// time to its clock. So the times include the work that dividing repeats, and each worker's first
// touch of its memory. The clocks also count planning, the start of the threads, and waits for
// probes that another thread is still encoding. Limits on the bandwidth of memory, and locks in the
// operating system, are not modelled. On the other hand all workers take turns in one core's
// caches, which they also share with the simulation of one thread that they are compared with.
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <variant>

#include "engine/methods/split/split_plan.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "engine/run/runner.hpp"
#include "engine/system/clock.hpp"
#include "engine/system/topology.hpp"

namespace nqueens {
namespace {

double cpu_seconds() { return std::chrono::duration<double>(thread_cpu_time()).count(); }

/// What it costs to make a thread, and to have it run to its end.
double seconds_to_start_a_thread() {
  std::vector<double> times(9);
  std::vector<std::jthread> threads;  // They stay, so that each needs a fresh stack.
  for (double& time : times) {
    const double before = cpu_seconds();
    threads.emplace_back([&time] { time = cpu_seconds(); });
    const double making = cpu_seconds() - before;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    time += making;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

struct Outcome {
  double seconds = 0;  ///< Until the last thread ends.
  double serial = 0;
  double busy = 0;  ///< In all threads, as are the waits.
  double waits = 0;
  u64 portions = 0;
  Count solutions = 0;
};

class Simulation {
 public:
  Simulation(bool is_split, int n, std::size_t threads, u64 seed)
      : threads_(threads), random_(seed) {
    const double start = cpu_seconds();
    const split::Limits limits{.on_kept_probes = [this](auto... all) { keep(all...); }};
    plan_ = is_split ? split::second_plan(RowBoard(n), limits) : tree_plan(RowBoard(n));
    units_ = all_units(*plan_);
    outcome_.serial = cpu_seconds() - start;
  }

  Outcome run(double start_seconds) {
    const UnitList list(*plan_, units_);
    waiting_ = list.work();
    for (std::size_t i = 0; i < threads_.size(); ++i) {
      // As in a Crew, thread i starts threads 2i and 2i + 1, one after the other.
      const double earlier_starts = i == 0 ? 0 : std::bit_width(i) + std::popcount(i) - 1;
      threads_[i].clock = outcome_.serial + earlier_starts * start_seconds;
      if (const Units share = list.part(i, threads_.size()); !share.empty()) {
        threads_[i].jobs.emplace_back(share);
      }
    }
    while (std::ranges::any_of(threads_, [](const Thread& one) { return !one.jobs.empty(); })) {
      thread_ = &*std::ranges::min_element(threads_, {}, &Thread::clock);
      if (thread_->jobs.empty()) steal();
      if (!thread_->jobs.empty()) count_next_portion();
    }
    outcome_.solutions /= plan_->facts().divisor;
    return outcome_;
  }

 private:
  using Units = std::span<const u32>;

  struct Thread {
    double clock = 0;
    std::unique_ptr<Worker> worker;
    std::deque<std::variant<Units, Portion>> jobs;
  };

  struct Encoding {
    double start;
    double seconds;
  };

  /// A thief tries a random thread, and takes its oldest job.
  void steal() {
    constexpr double kSecondsToTry = 1e-6;
    thread_->clock += kSecondsToTry;
    auto& jobs = threads_[random_() % threads_.size()].jobs;
    if (jobs.empty()) return;
    thread_->jobs.push_back(jobs.front());
    jobs.pop_front();
  }

  /// A thread takes its own newest job, and puts back the later half until what is left is whole.
  void count_next_portion() {
    Thread& own = *thread_;
    clock_offset_ = own.clock - cpu_seconds();
    auto job = own.jobs.back();
    own.jobs.pop_back();
    if (Units* units = std::get_if<Units>(&job)) {
      for (; units->size() > 1; *units = units->first(units->size() / 2)) {
        own.jobs.emplace_back(units->subspan(units->size() / 2));
      }
      job = Portion::of(*plan_, units->front());
    }
    Portion portion = std::get<Portion>(job);
    while (const auto halves = portion.halves(*plan_, waiting_, threads_.size())) {
      own.jobs.emplace_back(halves->back());
      portion = halves->front();
    }
    waiting_ -= portion.work;
    if (!own.worker) own.worker = plan_->worker(kernels_named(""), poll_);
    outcome_.solutions += portion.count(*own.worker, poll_);
    outcome_.busy += now() - own.clock;
    own.clock = now();
    outcome_.seconds = std::max(outcome_.seconds, own.clock);
    ++outcome_.portions;
  }

  /// Portions are counted whole, so a thread may find probes that were encoded in its future. It
  /// would really have encoded them itself, and the other thread would have been spared that.
  void keep(const void* probes, bool is_new) {
    if (probes == nullptr) {
      asked_at_ = now();
      return;
    }
    Encoding& encoding = encodings_[probes];
    if (is_new) encoding = {asked_at_, now() - asked_at_};
    encoding.start = std::min(encoding.start, asked_at_);
    const double wait = std::max(encoding.start + encoding.seconds - now(), 0.0);
    clock_offset_ += wait;
    outcome_.waits += wait;
  }

  [[nodiscard]] double now() const { return cpu_seconds() + clock_offset_; }

  std::unique_ptr<Plan> plan_;
  std::vector<u32> units_;
  Poll poll_ = [] {};
  std::vector<Thread> threads_;
  std::mt19937_64 random_;
  double waiting_ = 0;
  std::map<const void*, Encoding> encodings_;
  Outcome outcome_;

  // Of the portion under way.
  Thread* thread_ = nullptr;
  double clock_offset_ = 0;
  double asked_at_ = 0;
};

/// Simulates one thread and many, each in a process of its own, whose memory is as fresh as that of
/// a real run. They run at once and share a CPU, so a change in its speed affects both alike.
std::array<Outcome, 2> side_by_side(const std::function<Outcome(std::size_t)>& simulate,
                                    std::size_t threads) {
  using Both = std::array<Outcome, 2>;
  static void* const shared =
      mmap(nullptr, sizeof(Both), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  Both& outcomes = *new (shared) Both();
  std::fflush(stdout);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (fork() != 0) continue;
    outcomes[i] = simulate(i == 0 ? 1 : threads);
    _exit(0);
  }
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    int status = 1;
    if (wait(&status) < 0 || status != 0) throw std::runtime_error("a simulation failed");
  }
  return outcomes;
}

void keep_to_one_cpu() {
  const Topology topology;
  if (!topology.can_bind() || !topology.bind(std::array{topology.cpus().front().number})) {
    fmt::print("warning: the simulations cannot be bound to one CPU, so their ratio may wander\n");
  }
}

void report(bool is_split, int n, std::size_t threads, u64 turns, double start_seconds) {
  std::vector<std::pair<double, Outcome>> results;
  for (u64 seed = 0; seed < turns; ++seed) {
    const auto simulate = [&](std::size_t some) {
      return (new Simulation(is_split, n, some, seed))->run(start_seconds);
    };
    const auto [alone, many] = side_by_side(simulate, threads);
    if (many.solutions != alone.solutions) throw std::runtime_error("the two counts differ");
    results.emplace_back(100 * alone.seconds / many.seconds / static_cast<double>(threads), many);
  }
  std::ranges::sort(results, {}, [](const auto& result) { return result.first; });
  const auto& [efficiency, median] = results[turns / 2];
  const double all = median.seconds * static_cast<double>(threads);
  fmt::print("simulated: {} workers, {:.0f}% efficient ({:.0f}% to {:.0f}% in {} turns)\n", threads,
             efficiency, results.front().first, results.back().first, turns);
  fmt::print(
      "  {:.2f} ms, of which {:.2f} ms planning; {} portions; {:.1f}% counting, {:.1f}% waiting "
      "for probes\n",
      1e3 * median.seconds, 1e3 * median.serial, median.portions,
      100 * (median.busy - median.waits) / all, 100 * median.waits / all);
}

}  // namespace
}  // namespace nqueens

int main(int argc, char** argv) try {
  const std::string_view method = argc >= 3 && argc <= 5 ? argv[1] : "";
  if (method != "tree" && method != "split") {
    throw std::invalid_argument("usage: nqueens_scaling tree|split N [WORKERS [TURNS]]");
  }
  const auto number = [&](int index, int most) {
    return std::clamp(std::stoi(argv[index]), 1, most);
  };
  const double start_seconds = nqueens::seconds_to_start_a_thread();
  fmt::print("measured: a thread takes {:.0f} us to start\n", 1e6 * start_seconds);
  nqueens::keep_to_one_cpu();
  for (const int threads :
       argc > 3 ? std::vector{number(3, nqueens::kMaxThreads)} : std::vector{8, 16, 64, 192, 512}) {
    nqueens::report(method == "split", number(2, 32), threads, argc > 4 ? number(4, 1000) : 3,
                    start_seconds);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
