// One reader for each notation. Each gives nothing for text of another kind, and refuses text that
// is of its kind but broken.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/extras/notation/text.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::notation {

/// Gathers a board's contents, by the letter of each piece or '#' for a blocked square.
class Contents {
 public:
  void add(char letter, Square square);
  [[nodiscard]] Board board(int n, bool is_cube = false) &&;

 private:
  std::vector<Square> pieces_;
  std::vector<Square> pawns_;
  std::vector<Square> blocked_;
  char letter_ = 0;
};

/// A line of whole numbers and separators.
bool read_numbers(std::string_view line, std::vector<int>& numbers);

/// Refuses a list such as "2,,1,3".
void check_no_empty_cell(std::string_view line);

/// The columns of each row. A 0 among them means that they count from 0.
Board permutation_board(std::vector<int> columns, const ReadOptions& options);

/// Such as 15863724.
std::optional<Board> read_bare_digits(std::string_view line, const ReadOptions& options);

/// Tuples of row, column and, in a cube, layer.
Board coordinates_board(std::span<const std::vector<int>> tuples, const ReadOptions& options);

struct NamedSquare {
  char letter = 'Q';  ///< A capital.
  int column = 0;
  int rank = 0;  ///< From 1, at the bottom.
};

/// A line of chess squares. Those that show no piece get `letter`.
std::optional<std::vector<NamedSquare>> read_square_names(std::string_view line,
                                                          const ReadOptions& options,
                                                          char letter = 'Q');
Board named_squares_board(std::span<const NamedSquare> squares, const ReadOptions& options);

std::optional<Board> read_triples(std::string_view line, const ReadOptions& options);
std::optional<Board> read_fen(std::string_view line);

/// A whole text in one of CSPLib's three forms.
std::optional<Board> read_csplib(std::string_view text);

/// The length of the bracketed structure at the start of `text`, which may span lines.
std::size_t structure_length(std::string_view text);

/// JSON, or the like of it that Python and other languages print.
std::vector<Board> read_structure(std::string_view text, const ReadOptions& options);

}  // namespace nqueens::notation
