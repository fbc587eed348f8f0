#include "engine/cli/tables.hpp"

#include <fmt/ranges.h>

namespace nqueens::cli {
namespace {

/// Counts are strings in JSON, since many readers would round a large number.
Json row_json(const std::vector<Count>& row) {
  Json list = Json::array();
  for (const Count count : row) list.push_back(to_string(count));
  return list;
}

}  // namespace

void check_table_format(const Invocation& call, By by) {
  if (!call.arguments.format) return;
  if (by != By::kSquare) refuse("--format svg draws a heat map, so it needs a count --by square");
  if (call.wants_json()) refuse("--format svg does not go with --json");
}

void print_table(const Invocation& call, const Table& table, std::string_view prefix) {
  if (call.arguments.format) {
    call.console.write(heat_map(table.counts));
  } else if (table.by == By::kPieces) {
    for (int pieces = table.fewest_pieces; const Count count : table.counts.front()) {
      call.console.line("{}{}\t{}", prefix, pieces++, to_string(count));
    }
  } else {
    for (const std::vector<Count>& row : table.counts) {
      call.console.line("{}{}", prefix, fmt::join(row, "\t"));
    }
  }
}

void add_table(Json& object, const Table& table) {
  if (table.by == By::kNothing) return;
  object["by"] = to_string(table.by);
  if (table.by == By::kPieces) object["fewest_pieces"] = table.fewest_pieces;
  if (table.counts.empty()) return;
  Json rows = Json::array();
  for (const std::vector<Count>& row : table.counts) rows.push_back(row_json(row));
  object["counts"] = table.by == By::kSquare ? rows : rows.front();
}

}  // namespace nqueens::cli
