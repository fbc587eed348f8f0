#include "engine/count/timing.hpp"

#include <numbers>

namespace nqueens {
namespace {

/// Stretches of tasks, laid end to end by their expected work. It refers to both arguments.
class WorkLine {
 public:
  WorkLine(const Plan& plan, std::span<const TaskRange> stretches)
      : plan_(plan), stretches_(stretches) {
    for (const auto [first, end] : stretches) {
      starts_.push_back(starts_.back() + plan.work_before(end) - plan.work_before(first));
    }
  }

  /// `point` is from 0 to below 1.
  [[nodiscard]] u64 task_at(double point) const {
    const double along = point * starts_.back();
    const std::size_t index =
        std::upper_bound(starts_.begin(), starts_.end() - 1, along) - starts_.begin() - 1;
    auto [low, high] = stretches_[index];
    const double work = plan_.work_before(low) + along - starts_[index];
    while (high - low > 1) {
      const u64 middle = low + (high - low) / 2;
      (plan_.work_before(middle) <= work ? low : high) = middle;
    }
    return low;
  }

  /// How many tasks like this one would make up all the work.
  [[nodiscard]] double times(u64 task) const {
    return starts_.back() / (plan_.work_before(task + 1) - plan_.work_before(task));
  }

 private:
  const Plan& plan_;
  std::span<const TaskRange> stretches_;
  std::vector<double> starts_{0};
};

/// Steps of the golden ratio leave no wide gap at any time, so every layer of a plan gets its share
/// of the samples, however early they stop.
double point_of(u64 draw, double offset) {
  return std::fmod(offset + static_cast<double>(draw) * std::numbers::phi, 1.0);
}

struct TimeIsUp {};

}  // namespace

Timings time_pieces(const Plan& plan, std::span<const TaskRange> stretches, u64 seed, double end,
                    Session& session) {
  constexpr u64 kEnoughSamples = 100;
  const WorkLine line(plan, stretches);
  std::mt19937_64 seeds(seed);
  const double offset = std::uniform_real_distribution<double>()(seeds);
  const u64 first_seed = seeds();
  const Poll poll = [&] {
    if (session.seconds() > end + kSamplingGrace) throw TimeIsUp();
    session.poll()();
  };

  Timings timings;
  double doubts = 0;
  double spent = 0;
  double dropped = 0;
  std::atomic<u64> draws = 0;
  std::atomic<bool> has_enough = false;
  const auto take_sample = [&](Worker& worker, const Stopwatch& clock) {
    const u64 draw = draws++;
    const u64 task = line.task_at(point_of(draw, offset));
    std::mt19937_64 random(first_seed + draw);
    const Sample piece = worker.sample(task, random);
    const double took = clock.seconds();
    const double scale = piece.parts * line.times(task);
    const double seconds = piece.seconds.value_or(took) * scale;
    session.exclusively([&] {
      timings.seconds.add(seconds);
      timings.sums.add(static_cast<long double>(piece.sum) * scale);
      doubts += seconds * std::log(piece.doubt);
      spent += took;
      has_enough = timings.seconds.size() >= kEnoughSamples && spent > timings.seconds.mean() / 2;
    });
  };
  session.for_each_thread([&](std::size_t /*thread*/) {
    Stopwatch clock;
    try {
      const auto worker = plan.worker(session.kernels(), poll);
      do {
        clock = {};
        poll();
        take_sample(*worker, clock);
      } while (session.seconds() < end && !has_enough);
    } catch (const TimeIsUp&) {
      session.exclusively([&] { dropped += clock.seconds(); });
    }
  });
  const auto total = static_cast<double>(timings.seconds.mean() * timings.seconds.size());
  timings.log_doubt = total > 0 ? doubts / total : 0;
  timings.dropped_share = dropped > 0 ? dropped / (spent + dropped) : 0;
  return timings;
}

}  // namespace nqueens
