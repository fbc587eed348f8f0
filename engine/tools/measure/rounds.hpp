// Takes the samples of a benchmark. A round takes one of each trial, so that the samples of all are
// spread over the whole run, and drift falls on all alike.
#pragma once

#include <cmath>
#include <list>

#include "engine/tools/measure/pinning.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {

/// What a trial times.
struct Load {
  std::string_view name;

  /// Does the work so many times over, and returns its amount.
  std::function<double(Session&, std::size_t repeats)> run;

  /// If so, any time that a thread did not work was taken by another program.
  bool keeps_threads_busy = true;
};

struct Effort {
  std::size_t rounds;  ///< The fewest.
  double sample_seconds;
  double seconds = 0;              ///< Rounds go on for this long.
  double most_seconds = HUGE_VAL;  ///< After this, even the fewest rounds are not waited for.
};

/// One load on one number of threads. It stops when the `whole` benchmark does.
class Trial {
 public:
  Trial(Load load, int threads, const RunOptions& run, Session& whole);

  void pin(const Topology& topology) { pinning_.emplace(session_, topology); }

  /// The first call warms up, and finds how many repeats make a sample.
  void sample(double seconds);

  [[nodiscard]] BenchRun result() const;

 private:
  struct Timing {
    double seconds;
    double waiting;
  };

  Timing time(const std::function<void()>& work);
  void measure_clock(double seconds);

  Load load_;
  Session& whole_;
  Session session_;
  std::optional<Pinning> pinning_;
  double usable_cpus_;
  std::size_t repeats_ = 0;
  std::vector<double> speeds_;
  std::vector<double> waits_;
  std::vector<double> clocks_;
};

/// Returns the time at the end of each round.
std::vector<double> run_rounds(std::list<Trial>& trials, const Effort& effort, Session& whole);

}  // namespace nqueens
