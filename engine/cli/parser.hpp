// Reads a command's words into its arguments, with CLI11.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/cli/commands.hpp"

namespace nqueens::cli {

/// Returns nothing if the words ask for help.
std::optional<Arguments> parse(const Command& command, std::vector<std::string> words);

std::string help_of(const Command& command);

}  // namespace nqueens::cli
