// Prints the result of `bench --count`.
#include <cmath>

#include "engine/cli/measures.hpp"

namespace nqueens::cli {
namespace {

/// Three digits or more, and never an exponent.
std::string seconds_text(double seconds) {
  return fmt::format("{:.{}f}", seconds,
                     std::max(0, 2 - static_cast<int>(std::floor(std::log10(seconds)))));
}

double speed_up_of(const BenchReport& report, const BenchRun& run) {
  return run.nodes_per_second / report.runs[0].nodes_per_second;
}

double efficiency_of(const BenchReport& report, const BenchRun& run) {
  return speed_up_of(report, run) * report.runs[0].threads / run.threads;
}

}  // namespace

void print_count_time(Console& out, const BenchReport& report, const TimedCount& timed) {
  const BenchFigure time = seconds_of(report, report.runs.back());
  out.paragraph(fmt::format("Q({}) = {} in {} s ({} to {}) on {}, verified", timed.n,
                            to_string(timed.count), seconds_text(time.value),
                            seconds_text(time.low), seconds_text(time.high),
                            counted(time.threads, "thread")));
  out.line("\nplan      {}", timed.plan);
  print_conditions(out, report);
  out.line("\nthreads    seconds  samples   spread  speed-up  efficiency   GHz");
  for (const BenchRun& run : report.runs) {
    out.line("{:7}  {:>9}  {:7}  {:6.1f}%  {:8.2f}  {:9.0f}%  {}", run.threads,
             seconds_text(seconds_of(report, run).value), run.samples.size(), 100 * run.spread,
             speed_up_of(report, run), 100 * efficiency_of(report, run),
             gigahertz_text(run.gigahertz));
  }
}

void print_count_time_csv(Console& out, const BenchReport& report, const TimedCount& timed) {
  out.line(
      "label,date,cpu,os,compiler,isa,pinned,version,plan,n,count,threads,seconds,low,high,speed_"
      "up,efficiency,{}",
      kMachineHeadings);
  for (const BenchRun& run : report.runs) {
    const BenchFigure time = seconds_of(report, run);
    out.line("{},{},{},{},{},{},{:.6g},{:.6g},{:.6g},{:.3f},{:.3f},{}", setting_cells(report),
             report.version, timed.plan, timed.n, to_string(timed.count), run.threads, time.value,
             time.low, time.high, speed_up_of(report, run), efficiency_of(report, run),
             machine_cells(report.machine, run));
  }
}

}  // namespace nqueens::cli
