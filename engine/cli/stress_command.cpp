// `stress`: the soak test, with a line for each interval and a summary however it ends.
#include <algorithm>

#include "engine/cli/commands.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::cli {
namespace {

void print_line(const Invocation& call, Json object, const std::vector<StressCore>& cores) {
  for (const StressCore& core : cores) {
    object["cores"].push_back({{"cpu", core.cpu},
                               {"core", core.core},
                               {"package", core.package},
                               {"kind", core.kind},
                               {"tasks", core.tasks},
                               {"errors", core.errors},
                               {"nodes_per_second", core.nodes_per_second},
                               {"share_of_peers", or_null(core.share_of_peers)},
                               {"slow", core.is_slow}});
  }
  call.print(object);
}

void print_cores(Console& out, const std::vector<StressCore>& cores) {
  if (cores.empty()) return;
  out.line("\n cpu  core  socket  kind  million nodes/s  of its peers  errors");
  for (const StressCore& core : cores) {
    out.line("{:4}  {:4}  {:6}  {:4}  {:15.1f}  {:>12}  {:6}{}{}", core.cpu, core.core,
             core.package, core.kind, core.nodes_per_second / 1e6,
             core.share_of_peers ? fmt::format("{:.0f}%", 100 * *core.share_of_peers) : "-",
             core.errors, core.errors > 0 ? "  faulty" : "", core.is_slow ? "  slow" : "");
  }
}

void print_summary(const Invocation& call, const StressReport& report, bool has_passed) {
  Console& out = call.console;
  if (call.wants_json()) {
    print_line(call,
               {{"passed", has_passed},
                {"seconds", report.seconds},
                {"threads", report.threads},
                {"tasks", report.tasks},
                {"split_tasks", report.split_tasks},
                {"nodes_per_second", report.nodes_per_second},
                {"errors", report.errors},
                {"interrupted", !has_passed && watchdog::cancellation().cancelled()}},
               report.cores);
  } else {
    print_cores(out, report.cores);
    const char* const ending = report.errors > 0 ? "failed" : "stopped";
    out.line("{}: {} on {} in {}, {}", has_passed ? "passed" : ending,
             counted(report.tasks, "task"), counted(report.threads, "thread"),
             duration_text(report.seconds),
             report.errors > 0 ? fmt::format("{} wrong", report.errors) : "all correct");
  }
  out.flush();
  for (const StressCore& core : report.cores) {
    if (!core.share_of_peers) {
      out.note(fmt::format("warning: CPU {} has no peers, so its speed is not judged", core.cpu));
    } else if (core.is_slow) {
      out.note(fmt::format("warning: CPU {} is slow: it ran at {:.0f}% of the speed of its peers",
                           core.cpu, 100 * *core.share_of_peers));
    }
  }
}

}  // namespace

ExitCode run_stress(Invocation& call) {
  call.console.set_bar(Console::Bar::kNever);
  double best = 0;
  const auto print_interval = [&](const StressInterval& interval) {
    best = std::max(best, interval.nodes_per_second);
    if (call.wants_json()) {
      print_line(call,
                 {{"seconds", interval.seconds},
                  {"nodes_per_second", interval.nodes_per_second},
                  {"ghz", or_null(interval.gigahertz)},
                  {"celsius", or_null(interval.celsius)}},
                 interval.cores);
    } else {
      call.console.line("{:9.1f} s  {:10.1f} million nodes/s  {:3.0f}% of the best so far{}{}",
                        interval.seconds, interval.nodes_per_second / 1e6,
                        best > 0 ? 100 * interval.nodes_per_second / best : 0,
                        interval.gigahertz ? fmt::format("  {:.2f} GHz", *interval.gigahertz) : "",
                        interval.celsius ? fmt::format("  {:.0f} C", *interval.celsius) : "");
    }
    call.console.flush();
  };
  ExitCode code = kDone;  // It stands even if the reader leaves.
  const auto print_failure = [&](const StressReport& so_far) {
    if (so_far.errors > 0) code = kFailed;
    while_read([&] { print_summary(call, so_far, false); });
  };
  const StressOptions options{call.run_options(),      print_interval, call.arguments.pin,
                              call.arguments.per_core, print_failure,  call.arguments.memory};
  while_read(
      [&] { print_summary(call, lasting_the_timeout([&] { return stress(options); }), true); });
  return code;
}

}  // namespace nqueens::cli
