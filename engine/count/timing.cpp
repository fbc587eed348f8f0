#include "engine/count/timing.hpp"

#include <numbers>

#include "engine/run/shares.hpp"

namespace nqueens {
namespace {

/// Steps of the golden ratio leave no wide gap at any time, so every layer of a plan gets its share
/// of the samples, however early they stop.
double point_of(u64 draw, double offset) {
  return std::fmod(offset + static_cast<double>(draw) * std::numbers::phi, 1.0);
}

struct TimeIsUp {};

}  // namespace

Timings time_pieces(const Plan& plan, std::span<const u32> units, u64 seed, double end,
                    Session& session) {
  constexpr u64 kEnoughSamples = 100;
  const UnitList list(plan, units);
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
    const u64 task = list.task_at(point_of(draw, offset));
    std::mt19937_64 random(first_seed + draw);
    const Sample piece = worker.sample(task, random);
    const double took = clock.seconds();
    const double scale =
        piece.parts * list.work() / (plan.work_before(task + 1) - plan.work_before(task));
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
