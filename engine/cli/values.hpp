// Turns typed words into values. Each parser's `what` names the option or operand in a refusal.
//
// CLI11's own conversions are not used for numbers: they read 010 as eight, and round a number with
// a unit to six digits.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "engine/base/words.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {

std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most);
int parse_int(std::string_view text, std::string_view what, int least, int most);

template <int kLeast, int kMost>
int int_within(std::string_view text, std::string_view what) {
  return parse_int(text, what, kLeast, kMost);
}

template <std::uint64_t kLeast>
std::uint64_t number_from(std::string_view text, std::string_view what) {
  return parse_number(text, what, kLeast, std::numeric_limits<std::uint64_t>::max());
}

template <auto... kChoices>
auto one_of(std::string_view text, std::string_view what) {
  return named(text, what, {kChoices...});
}

/// In seconds, from a text such as 0.5, 30s, 10m or 2h.
double parse_duration(std::string_view text, std::string_view what);

/// From a text such as 0.9 or 90%.
double parse_ratio(std::string_view text, std::string_view what);

/// In bytes, from a text such as 4096, 500M or 2GiB. The units are powers of 1024.
std::uint64_t parse_memory(std::string_view text, std::string_view what);

/// A number, or kMostPieces for "max".
int parse_pieces(std::string_view text, std::string_view what);

struct PieceRange {
  std::optional<int> fewest;  ///< Nothing for a single number.
  int most;
};

/// What `parse_pieces` takes, or a range such as 2..5 or 2..max, or "all" for 0..max.
PieceRange parse_piece_range(std::string_view text, std::string_view what);

/// A number, or kFewestPawns for "min".
int parse_pawns(std::string_view text, std::string_view what);

/// From a text such as 1,2,4.
std::vector<int> parse_thread_counts(std::string_view text, std::string_view what);

/// From a text such as 3/16.
Shard parse_shard(std::string_view text, std::string_view what);

/// Refuses an empty name, which the library would take to mean its own choice.
std::string parse_name(std::string_view text, std::string_view what);

/// Refuses "-", since the file must outlast the run.
std::string parse_file_name(std::string_view text, std::string_view what);

}  // namespace nqueens::cli
