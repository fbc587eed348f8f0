// Prints the tables of `count` and `merge`: as lines, as JSON, or as a heat map.
#pragma once

#include "engine/cli/invocation.hpp"

namespace nqueens::cli {

struct Table {
  By by;
  int fewest_pieces;
  const CountTable& counts;  ///< Empty while parts are missing.
};

/// Refuses a `--format` that such a table cannot have.
void check_table_format(const Invocation& call, By by);

/// Each line starts with `prefix`.
void print_table(const Invocation& call, const Table& table, std::string_view prefix = "");

/// Adds nothing for a plain count.
void add_table(Json& object, const Table& table);

}  // namespace nqueens::cli
