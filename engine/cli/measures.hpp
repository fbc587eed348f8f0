// What the commands about machines share: descriptions, users' text made safe, and ratios.
#pragma once

#include "engine/cli/invocation.hpp"
#include "nqueens/measure.hpp"

namespace nqueens::cli {

std::string cores_text(const Machine& machine);

/// The text with '?' for each control character, which a terminal might obey.
std::string printable(std::string_view text);

/// The CPU, and the label if there is one.
std::string title_of(const BenchReport& report);

/// A quoted cell of CSV. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_text(std::string_view text);

/// Those of the scores, and then those of the kernels.
std::vector<BenchRatio> all_ratios(const BenchReport& now, const BenchReport& saved);

void print_ratios(Console& out, const std::vector<BenchRatio>& ratios);

Json json_of(const std::vector<BenchRatio>& ratios);

}  // namespace nqueens::cli
