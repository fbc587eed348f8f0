#include "engine/board/piece.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <numeric>

#include "engine/base/fail.hpp"
#include "nqueens/board.hpp"

namespace nqueens {
namespace {

struct NamedPiece {
  std::string_view name;
  std::string_view moves;
};

constexpr std::array kPieces{
    NamedPiece{"queen", "rook+bishop"},
    NamedPiece{"king", "leaper:0,1+leaper:1,1"},
    NamedPiece{"rook", "rider:0,1"},
    NamedPiece{"bishop", "rider:1,1"},
    NamedPiece{"knight", "leaper:1,2"},
    NamedPiece{"amazon", "queen+knight"},
    NamedPiece{"superqueen", "amazon"},
    NamedPiece{"empress", "rook+knight"},
    NamedPiece{"princess", "bishop+knight"},
    NamedPiece{"nightrider", "rider:1,2"},
    NamedPiece{"camel", "leaper:1,3"},
    NamedPiece{"zebra", "leaper:2,3"},
    NamedPiece{"semiqueen", "rook+semibishop"},
    NamedPiece{"semibishop", ""},
};

constexpr int kLongestMove = 31;
constexpr std::size_t kLongestName = 200;

Move parse_move(std::string_view term, bool rides) {
  const std::string_view numbers = term.substr(term.find(':') + 1);
  const std::size_t comma = std::min(numbers.find(','), numbers.size());
  const auto number = [](std::string_view digits) {
    int value = -1;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    return error == std::errc() && end == digits.end() ? value : -1;
  };
  const int first = number(numbers.substr(0, comma));
  const int second = number(numbers.substr(std::min(comma + 1, numbers.size())));
  const Move move{std::min(first, second), std::max(first, second), rides};
  if (move.shorter < 0 || move.longer < 1 || move.longer > kLongestMove) {
    refuse("'{}' needs two distances from 0 to {}, not both 0, as in leaper:1,3", term,
           kLongestMove);
  }
  return move;
}

void add_moves(std::string_view sum, std::vector<Move>& moves) {
  for (std::size_t start = 0; start <= sum.size();) {
    const std::string_view term = sum.substr(start, sum.find('+', start) - start);
    start += term.size() + 1;
    if (term.starts_with("leaper:") || term.starts_with("rider:")) {
      moves.push_back(parse_move(term, term.front() == 'r'));
      continue;
    }
    const auto* known = std::ranges::find(kPieces, term, &NamedPiece::name);
    if (known == kPieces.end()) {
      refuse("unknown piece '{}'; the known ones are {}, leaper:A,B, rider:A,B, and sums with +",
             term, fmt::join(piece_names(), ", "));
    }
    if (known->moves.empty()) moves.push_back(kOneDiagonal);
    if (!known->moves.empty()) add_moves(known->moves, moves);
  }
}

bool covers(Move ride, Move other) {
  const int steps = other.longer / ride.longer;
  return ride.rides && !ride.is_one_sided && ride != other && other.longer == steps * ride.longer &&
         other.shorter == steps * ride.shorter;
}

}  // namespace

Piece::Piece(std::string_view name) {
  if (name.size() > kLongestName) refuse("a piece's name has at most {} letters", kLongestName);
  std::string lower;
  for (const unsigned char letter : name) lower.push_back(static_cast<char>(std::tolower(letter)));
  add_moves(lower, moves_);
  std::ranges::sort(moves_);
  moves_.erase(std::ranges::unique(moves_).begin(), moves_.end());
  std::erase_if(moves_, [all = moves_](Move move) {
    return std::ranges::any_of(all, [&](Move ride) { return covers(ride, move); });
  });
}

bool Piece::has(Move move) const { return std::ranges::binary_search(moves_, move); }

std::string Piece::name() const {
  for (const NamedPiece& known : kPieces) {
    if (Piece(known.name).moves_ == moves_) return std::string(known.name);
  }
  std::vector<std::string> terms;
  terms.reserve(moves_.size());
  for (const Move move : moves_) {
    terms.push_back(move.is_one_sided ? "semibishop"
                                      : fmt::format("{}:{},{}", move.rides ? "rider" : "leaper",
                                                    move.shorter, move.longer));
  }
  return fmt::format("{}", fmt::join(terms, "+"));
}

std::vector<std::string> piece_names() {
  return public_call([&] {
    std::vector<std::string> names;
    names.reserve(kPieces.size());
    for (const NamedPiece& known : kPieces) names.emplace_back(known.name);
    return names;
  });
}

char piece_letter(const std::string& piece) {
  const Piece moves(piece);
  const bool slants = moves.has(kDiagonal) || moves.has(kOneDiagonal);
  if (moves.has(kStraight)) return slants ? 'Q' : 'R';
  if (slants) return 'B';
  return moves.has({0, 1}) && moves.has({1, 1}) ? 'K' : 'N';
}

std::string piece_of_letter(char letter) {
  return public_call([&] {
    for (const char* piece : {"queen", "king", "rook", "bishop", "knight"}) {
      if (piece_letter(piece) == letter) return piece;
    }
    refuse("a board's letter must be one of Q, K, R, B and N");
  });
}

}  // namespace nqueens
