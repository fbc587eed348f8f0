// Feeds every reader of users' files. Each must refuse its input or read it; a board that was read
// must also survive being written and read again.
#include <cstdlib>

#include "engine/journal/format.hpp"
#include "nqueens/nqueens.hpp"

namespace {

using namespace nqueens;

void check_round_trip(const Board& board) {
  constexpr int kWidestChecked = 64;
  if (board.n == 0 || board.n > kWidestChecked) return;
  try {
    const Board again = read_board(to_text(board, {Format::kJson}), {.base = 1});
    if (pieces(again) != pieces(board) || again.n != board.n) std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

void read_as(std::uint8_t kind, std::string_view text) {
  switch (kind) {
    case 'j': parse_journals(text, "", [] {}); break;
    case 'b': to_json(read_bench_report(text)); break;
    case 's': solutions_in(read_number_square(text)); break;
    case 'p': read_squares(text, {.size = 8}); break;
    case 'c': read_boards(text, check_round_trip, {.is_cube = true}); break;
    case '8': read_boards(text, check_round_trip, {.size = 8, .base = 0}); break;
    default: read_boards(text, check_round_trip);
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    if (size > 0) read_as(data[0], {reinterpret_cast<const char*>(data) + 1, size - 1});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
