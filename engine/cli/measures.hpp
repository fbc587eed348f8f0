// What the commands about machines share: descriptions, users' text made safe, and ratios.
#pragma once

#include "engine/cli/invocation.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::cli {

std::string cores_text(const Machine& machine);

/// The name, with the family and the model where they are known.
std::string cpu_text(const Machine& machine);

/// Such as "L1 32 KiB, L2 512 KiB, L3 32 MiB".
std::string caches_text(const Machine& machine);

/// Such as "3.25", or nothing.
std::string gigahertz_text(std::optional<double> gigahertz);

/// Such as "1 thread".

/// The machine, the program and the setting of a result, a line each.
void print_conditions(Console& out, const BenchReport& report);

/// The result of `bench --count`.
void print_count_time(Console& out, const BenchReport& report, const TimedCount& timed);
void print_count_time_csv(Console& out, const BenchReport& report, const TimedCount& timed);

/// The text with '?' for each control character, which a terminal might obey.
std::string printable(std::string_view text);

/// The CPU, and the label if there is one.
std::string title_of(const BenchReport& report);

/// A quoted cell of CSV. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_text(std::string_view text);

/// The cells that start a row of CSV: label, date, cpu, os, compiler, isa and pinned.
std::string setting_cells(const BenchReport& report);

/// Those that end it.
std::string machine_cells(const Machine& machine, const BenchRun& run);
inline constexpr std::string_view kMachineHeadings = "ghz,cpu_family,cpu_model,caches";

/// Those of the scores, and then those of the kernels.
std::vector<BenchRatio> all_ratios(const BenchReport& now, const BenchReport& saved);

/// Without `shows_all`, only those of the two scores, or of a count.
void print_ratios(Console& out, const std::vector<BenchRatio>& ratios, bool shows_all);

Json json_of(const std::vector<BenchRatio>& ratios);

}  // namespace nqueens::cli
