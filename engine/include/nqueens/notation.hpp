// Boards as text and pictures. docs/boards.md lists the notations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

inline constexpr std::size_t kMaxTextBytes = std::size_t{1} << 30;
/// The widest board that is read or written square by square: as a grid, FEN or picture.
inline constexpr int kMaxGridSize = 2000;

/// The most numbers, words and signs in a line or a list.
inline constexpr std::size_t kMaxLineItems = std::size_t{1} << 27;

/// The ways in which a text may hold boards.
enum class Notation : std::uint8_t {
  kAuto,  ///< Whichever accounts for the text. If two do, with different boards, it is refused.
  kCsplib,
  kTable,
  kSquares,
  kPerm,
  kColumn,   ///< A permutation with one number on each line.
  kIndexed,  ///< Permutations that each follow an index.
  kFen,
  kJson,  ///< Or any other value in brackets.
  kGrid,
  kFlat,  ///< All the squares of a grid on one line.
};

NQUEENS_API std::string_view to_string(Notation notation);

struct ReadOptions {
  std::optional<int> size{};  ///< That of every board, for notations that do not show it.
  std::optional<int> base{};  ///< The first row and column, 0 or 1. By default the text decides.
  bool is_cube = false;
  Notation from = Notation::kAuto;

  /// The piece that an R shows, where it may be a rook or a queen. Without it, such a board is
  /// refused if its pieces attack each other only as queens, on a torus if `is_torus`.
  std::optional<char> letter{};
  bool is_torus = false;
};

/// Calls `visit` with each board of a text in UTF-8. A broken or ambiguous text is refused with its
/// line, as is one with no board.
NQUEENS_API void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                             const ReadOptions& options = {});

/// For a text with exactly one board.
NQUEENS_API Board read_board(std::string_view text, const ReadOptions& options = {});

/// A list of chess squares such as "b4,d5", of rows and columns such as "(5,2) (4,4)", or of a
/// cube's triples such as "1,1,1 2,3,1". A square may lead with `letter`, as in "Qb4", and is
/// refused with that of any other piece.
NQUEENS_API std::vector<Square> read_squares(std::string_view text, const ReadOptions& options,
                                             char letter = 'Q');

enum class Format : std::uint8_t {
  kAuto,  ///< kPerm for one piece a row and no pawns, kSquares in a cube, otherwise kBoard.
  kPerm,
  kBoard,
  kSquares,
  kFen,
  kJson,
  kSvg,
};

NQUEENS_API std::string_view to_string(Format format);

struct WriteOptions {
  Format format = Format::kAuto;
  int base = 1;
  bool colour = false;  ///< Terminal colours, for kBoard.

  /// For kSvg: if two pieces attack each other, mark them. They move as `piece`, or if that is
  /// empty, as the board's letter says.
  bool marks_attack = false;
  std::string piece{};
};

/// Takes text a part at a time, so that no huge line is ever held whole.
using TextSink = std::function<void(std::string_view)>;

/// Writes boards one after another. As SVG they make one sheet, which `finish` writes.
class NQUEENS_EXPORT BoardWriter {
 public:
  NQUEENS_API BoardWriter(TextSink sink, const WriteOptions& options = {});

  /// Refuses a board that the format cannot hold.
  NQUEENS_API void write(const Board& board);
  NQUEENS_API void finish();

 private:
  TextSink sink_;
  WriteOptions options_;
  std::string buffer_;
  std::vector<Board> sheet_;
  bool is_first_ = true;
  bool stood_apart_ = false;
};

NQUEENS_API std::string to_text(const Board& board, const WriteOptions& options = {});

/// A table by square or by column as an SVG picture, with a legend.
NQUEENS_API std::string heat_map(const CountTable& counts);

}  // namespace nqueens
