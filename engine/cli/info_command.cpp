// `info`: what this machine and this build offer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/cli/commands.hpp"
#include "engine/cli/measures.hpp"

namespace nqueens::cli {

ExitCode run_info(Invocation& call) {
  const Machine machine = this_machine();
  const RunOptions run = call.run_options();
  const int threads = run.threads == 0 ? machine.threads : run.threads;
  const std::string isa = chosen_isa(run.isa);
  if (call.wants_json()) {
    call.print({{"version", version()},
                {"compiler", machine.compiler},
                {"cpu", machine.cpu},
                {"cpu_family", or_null(machine.family)},
                {"cpu_model", or_null(machine.model)},
                {"cache_bytes", machine.cache_bytes},
                {"physical_cores", machine.physical_cores},
                {"logical_cores", machine.logical_cores},
                {"cpu_quota", or_null(machine.cpu_quota)},
                {"threads", threads},
                {"memory_bytes", machine.memory_bytes},
                {"isa", isa},
                {"isas", machine.isas},
                {"plans", plan_names()}});
    return kDone;
  }
  Console& out = call.console;
  out.line("version  {} ({})", version(), machine.compiler);
  out.paragraph("cpu      " + cpu_text(machine), 9);
  out.line("cores    {}", cores_text(machine));
  out.line("caches   {}", caches_text(machine));
  out.line("threads  {}", threads);
  out.line("memory   {} MiB", machine.memory_bytes >> 20);
  out.line("isa      {}", isa);
  out.line("isas     {}", fmt::join(machine.isas, " "));
  return kDone;
}

}  // namespace nqueens::cli
