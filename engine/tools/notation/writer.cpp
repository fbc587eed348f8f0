// Writes boards. Each format is one function and one line in a table.
#include <array>
#include <charconv>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/board/names.hpp"
#include "engine/tools/picture/picture.hpp"
#include "nqueens/notation.hpp"

namespace nqueens {
namespace {

/// Lists are mostly numbers of one digit or two, in an order that no branch could predict.
char* write_number(char* out, char separator, unsigned number) {
  *out++ = separator;
  if (number >= 100) return std::to_chars(out, out + 9, number).ptr;
  out[0] = static_cast<char>('0' + number / 10);
  out += static_cast<int>(number >= 10);
  out[0] = static_cast<char>('0' + number % 10);
  return out + 1;
}

/// Text on its way to a sink.
struct Output {
  std::string& buffer;
  const TextSink& sink;
  const WriteOptions& options;

  Output& operator<<(const auto& text) {
    constexpr std::size_t kPartBytes = 1 << 16;
    buffer += text;
    if (buffer.size() > kPartBytes) flush();
    return *this;
  }

  /// Rows or columns, in the user's base.
  void indices(std::span<const int> values, char separator) {
    constexpr std::size_t kAtOnce = 64;
    constexpr std::size_t kLongestNumber = 10;
    for (std::size_t first = 0; first < values.size(); first += kAtOnce) {
      std::array<char, kAtOnce * kLongestNumber> text;
      char* end = text.data();
      auto rest = values.subspan(first, std::min(kAtOnce, values.size() - first));
      const int base = options.base;
      // Four are loaded before any is stored, since a load may wait on an earlier store's address.
      for (; rest.size() >= 4; rest = rest.subspan(4)) {
        for (const int value : std::array{rest[0], rest[1], rest[2], rest[3]}) {
          end = write_number(end, separator, value + base);
        }
      }
      for (const int value : rest) end = write_number(end, separator, value + base);
      *this << std::string_view(text.data() + (first == 0 ? 1 : 0), end);
    }
  }

  void flush() {
    sink(buffer);
    buffer.clear();
  }
};

bool is_permutation(const Board& board) { return board.is_one_per_row() && board.pawns.empty(); }

void write_coordinates(Output& out, Square square, bool is_cube) {
  const std::array values{square.row, square.column, square.layer};
  out.indices(std::span(values).first(is_cube ? 3 : 2), ',');
}

void write_perm(const Board& board, Output& out) {
  if (!is_permutation(board)) refuse("format perm holds only one piece in each row, and no pawns");
  out.indices(board.columns, ' ');
  out << '\n';
}

void write_board(const Board& board, Output& out) {
  for (const picture::Diagram& diagram : picture::diagrams_of(board)) {
    out << picture::as_text(diagram, out.options.colour);
  }
}

void write_squares(const Board& board, Output& out) {
  std::string_view separator;
  const auto write = [&](Square square, char letter) {
    out << std::exchange(separator, " ");
    if (board.is_cube) {
      write_coordinates(out, square, true);
      return;
    }
    if (letter != 'Q' || !board.pawns.empty()) out << letter;
    out << square_name(square, board.n);
  };
  for (int row = 0; const int column : board.columns) write({row++, column}, board.letter);
  for (const Square piece : board.scattered) write(piece, board.letter);
  for (const Square pawn : board.pawns) write(pawn, 'P');
  out << '\n';
}

void write_fen(const Board& board, Output& out) {
  if (board.is_cube) refuse("format fen cannot hold a cube");
  const picture::Diagram diagram = picture::diagrams_of(board).front();
  for (int row = 0; row < board.n; ++row) {
    int empty = 0;
    for (int column = 0; column <= board.n; ++column) {
      const char sign = column < board.n ? diagram.at({row, column}).sign : '/';
      if (sign == '.' || sign == '#') {
        ++empty;
        continue;
      }
      if (empty > 0) out << fmt::to_string(std::exchange(empty, 0));
      if (sign != '/' || row + 1 < board.n) out << sign;
    }
  }
  out << '\n';
}

void write_json(const Board& board, Output& out) {
  const auto write_list = [&](std::string_view key, const std::vector<Square>& squares) {
    out << ",\"" << key << "\":[";
    for (std::string_view opener = "["; const Square square : squares) {
      out << std::exchange(opener, ",[");
      write_coordinates(out, square, board.is_cube);
      out << "]";
    }
    out << "]";
  };
  out << "{\"n\":" << fmt::to_string(board.n);
  if (out.options.base == 0) out << ",\"base\":0";
  if (board.is_cube) out << ",\"cube\":true";
  if (board.letter != 'Q') out << R"(,"letter":")" << board.letter << "\"";
  if (board.is_one_per_row()) {
    out << ",\"solution\":[";
    out.indices(board.columns, ',');
    out << "]";
  } else {
    write_list("pieces", board.scattered);
  }
  if (!board.pawns.empty()) write_list("pawns", board.pawns);
  if (!board.blocked.empty()) write_list("blocked", board.blocked);
  out << "}\n";
}

/// In the order of Format.
constexpr auto kNotations =
    std::to_array<std::pair<std::string_view, void (*)(const Board&, Output&)>>(
        {{"auto", nullptr},
         {"perm", write_perm},
         {"board", write_board},
         {"squares", write_squares},
         {"fen", write_fen},
         {"json", write_json},
         {"svg", nullptr}});

Format natural_format(const Board& board) {
  if (is_permutation(board)) return Format::kPerm;
  return board.is_cube || board.n > kMaxGridSize ? Format::kSquares : Format::kBoard;
}

}  // namespace

std::string_view to_string(Format format) {
  return kNotations.at(static_cast<std::size_t>(format)).first;
}

BoardWriter::BoardWriter(TextSink sink, const WriteOptions& options)
    : sink_(std::move(sink)), options_(options) {
  check_base(options.base);
}

void BoardWriter::write(const Board& board) {
  public_call([&] {
    check_board(board);
    if (std::string_view("QKRBN").find(board.letter) == std::string_view::npos) {
      refuse("a board's letter must be one of Q, K, R, B and N");
    }
    const Format format =
        options_.format == Format::kAuto ? natural_format(board) : options_.format;
    if (format == Format::kSvg) {
      picture::check_sheet((sheet_.size() + 1) * (board.is_cube ? board.n : 1), board.n);
      sheet_.push_back(board);
      return;
    }
    Output out{buffer_, sink_, options_};
    // A blank line keeps grids apart, and lone squares, which would read back as one board.
    const bool stands_apart =
        format == Format::kBoard || (format == Format::kSquares && !board.is_cube &&
                                     board.piece_count() + board.pawns.size() == 1);
    if (!std::exchange(is_first_, false) && (stands_apart || stood_apart_)) out << '\n';
    stood_apart_ = stands_apart;
    kNotations.at(static_cast<std::size_t>(format)).second(board, out);
    out.flush();
  });
}

void BoardWriter::finish() {
  public_call([&] {
    if (options_.format != Format::kSvg) return;
    std::vector<picture::Diagram> diagrams;
    for (const Board& board : std::exchange(sheet_, {})) {
      std::ranges::move(picture::diagrams_of(board, options_), std::back_inserter(diagrams));
    }
    sink_(picture::as_svg(diagrams));
  });
}

std::string to_text(const Board& board, const WriteOptions& options) {
  return public_call([&] {
    std::string text;
    BoardWriter writer([&](std::string_view part) { text += part; }, options);
    writer.write(board);
    writer.finish();
    return text;
  });
}

}  // namespace nqueens
