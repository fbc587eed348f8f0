// Runs a plan's units on a session's threads, by work stealing, and adds their sums exactly.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/plan/plan.hpp"
#include "engine/run/per_thread.hpp"
#include "engine/run/session.hpp"
#include "engine/run/shares.hpp"

namespace nqueens {

struct UnitResult {
  u32 unit = 0;
  Count sum = 0;
  std::string_view isa;  ///< Of the kernels that counted it.
  double seconds = 0;    ///< Of CPU time.
};

/// Told each unit's sum as it ends, from any thread.
using UnitSink = std::function<void(const UnitResult&)>;

class Runner {
 public:
  Runner(const Plan& plan, Session& session) : Runner(plan, session, session.kernels()) {}
  Runner(const Plan& plan, Session& session, const kernels::Kernels& kernels)
      : plan_(plan),
        session_(session),
        kernels_(kernels),
        workers_([this] { return plan_.worker(kernels_, session_.poll()); }) {}

  /// Runs one unit on the calling thread.
  UnitResult run_unit(u32 unit) { return run_whole(unit, Portion::of(plan_, unit)); }

  /// Runs the units, which must rise, on all threads, and advances the session's progress.
  Sums run(std::span<const u32> units, const UnitSink& sink = {});

 private:
  UnitResult run_whole(u32 unit, const Portion& portion);
  UnitResult run_divided(u32 unit, const Portion& portion, std::atomic<double>& waiting);

  const Plan& plan_;
  Session& session_;
  const kernels::Kernels& kernels_;
  PerThread<std::unique_ptr<Worker>> workers_;
};

std::vector<u32> all_units(const Plan& plan);

/// Runs the whole plan as one stage, and returns the answers of its entries.
std::vector<Count> run_entries(const Plan& plan, Session& session);

/// Likewise for a plan with one entry.
Count run_plan(const Plan& plan, Session& session);

}  // namespace nqueens
