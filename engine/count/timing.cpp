#include "engine/count/timing.hpp"

#include <numbers>

#include "engine/run/shares.hpp"
#include "engine/system/clock.hpp"

namespace nqueens {
namespace {

/// Steps of the golden ratio leave no wide gap at any time, so every layer of a plan gets its share
/// of the samples, however early they stop.
double point_of(u64 draw, double offset) {
  return std::fmod(offset + static_cast<double>(draw) * std::numbers::phi, 1.0);
}

struct TimeIsUp {};

}  // namespace

Timings time_pieces(const Plan& plan, std::span<const u32> units, u64 seed, TimeBudget budget,
                    Session& session) {
  constexpr u64 kEnoughSamples = 100;
  const UnitList list(plan, units);
  const double set_ups = list.share_after_gaps();
  std::mt19937_64 seeds(seed);
  const double offset = static_cast<double>(seeds() >> 11) * 0x1p-53;
  const u64 first_seed = seeds();
  Timings timings;
  double doubts = 0;
  double spent = 0;
  double dropped = 0;
  std::atomic<u64> draws = 0;
  std::atomic<bool> has_enough = false;
  const auto take_sample = [&](Worker& worker, const ThreadClock& clock) {
    const u64 draw = draws++;
    const u64 task = list.task_at(point_of(draw, offset));
    std::mt19937_64 random(first_seed + draw);
    const Sample piece = worker.sample(task, random);
    const double took = clock.seconds();
    const double scale =
        piece.parts * list.work() / (plan.work_before(task + 1) - plan.work_before(task));
    const double seconds = (piece.seconds.value_or(took) + set_ups * piece.set_up_seconds) * scale;
    session.exclusively([&] {
      timings.seconds.add(seconds);
      timings.sums.add(static_cast<double>(piece.sum) * scale);
      doubts += seconds * std::log(piece.doubt);
      spent += took;
      has_enough = timings.seconds.size() >= kEnoughSamples &&
                   timings.seconds.effective_size() >= 2 * kFewestEffectiveSamples &&
                   (spent > static_cast<double>(timings.seconds.mean()) / 2 ||
                    session.seconds() > budget.seconds);
    });
  };
  session.for_each_thread([&](std::size_t /*thread*/) {
    const ThreadClock worked;
    const auto is_spent = [&](double grace) {
      const double now = session.seconds() - grace;
      return now > budget.latest ||
             (now > budget.seconds && worked.seconds() - grace > budget.seconds);
    };
    const Poll poll = [&] {
      if (is_spent(kSamplingGrace)) throw TimeIsUp();
      session.poll()();
    };
    ThreadClock clock;
    try {
      const auto worker = plan.worker(session.kernels(), poll);
      do {
        clock = {};
        poll();
        take_sample(*worker, clock);
      } while (!is_spent(0) && !has_enough);
    } catch (const TimeIsUp&) {
      session.exclusively([&] { dropped += clock.seconds(); });
    }
  });
  const auto total =
      static_cast<double>(timings.seconds.mean() * static_cast<double>(timings.seconds.size()));
  timings.log_doubt = total > 0 ? doubts / total : 0;
  timings.dropped_share = dropped > 0 ? dropped / (spent + dropped) : 0;
  timings.cpu_seconds = spent + dropped;
  return timings;
}

}  // namespace nqueens
