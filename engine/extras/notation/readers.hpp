// One reader for each notation. Each gives nothing for text of another kind, and refuses text that
// is of its kind but broken.
#pragma once

#include <span>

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

/// How many numbers a group has, where gaps are of two kinds, as in "1,2 2,4". If the gaps are
/// alike there is one group, and if they follow no pattern the result is 0.
std::size_t group_width(std::string_view line, std::span<const int> numbers);

/// Whether the numbers differ, and run from 0 or 1 with none left out.
bool is_permutation(std::span<const int> numbers);

/// Refuses a list such as "2,,1,3".
void check_no_empty_cell(std::string_view line);

/// The columns of each row. A 0 among them means that they count from 0.
Board permutation_board(std::vector<int> columns, const ReadOptions& options);

/// Such as 15863724.
std::optional<Board> read_bare_digits(std::string_view line, const ReadOptions& options);

/// Each `width` numbers are a row, a column and, in a cube, a layer.
Board coordinates_board(std::span<const int> numbers, std::size_t width,
                        const ReadOptions& options);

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

std::optional<Board> read_fen(std::string_view line);

/// A whole text in one of CSPLib's three forms.
std::optional<Board> read_csplib(std::string_view text);

/// JSON, or a list as programs print it. Its further lines are taken from `below`.
bool opens_value(std::string_view line);
std::vector<Board> take_value(std::string_view line, std::string_view& below,
                              const ReadOptions& options);

/// Such as queen(1,2).
bool is_fact(std::string_view line);
Board take_facts(std::string_view line, std::string_view& below, const ReadOptions& options);

/// If `line` is a header, the rows under it, line for line, with only the cells that hold boards.
std::optional<std::string> take_table(std::string_view line, std::string_view& below,
                                      std::size_t number);

/// Refuses lines of numbers that look like coordinates, or like boards with an index.
void check_needs_no_header(std::string_view line, std::string_view below);

/// The cells that are whole boards, if the others are a few labels, such as an index.
std::vector<std::string_view> cells_with_boards(std::string_view line);

/// The length of the group in brackets at the start of `text`.
std::size_t structure_length(std::string_view text);

}  // namespace nqueens::notation
