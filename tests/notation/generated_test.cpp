// Writes known boards in every notation, under seeded titles, labels, figures and separators. What
// is read must be those boards. A text may be refused instead only if it has an odd feature.
#include <fmt/ranges.h>

#include <random>

#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("notation");

class Scribe {
 public:
  explicit Scribe(unsigned seed) : random_(seed), takes_liberties_(seed % 2 == 1) {
    n_ = 4 + below(below(4) == 0 ? 22 : 6);
    base_ = below(2);
    const int count = 1 + below(3) * below(3);
    for (int i = 0; i < count; ++i) {
      boards.push_back(solve({n_}, {.seed = random_()}).solution.value_or(Board{}));
    }
    is_spoilt_ = takes_liberties_ && below(3) == 0;
    if (is_spoilt_) std::ranges::shuffle(boards.back().columns, random_);
  }

  std::string text() {
    const std::string title = numbered(one_of(
        {"", "", "Results\n", "N-Queens, N = {n}\n\n", "Board Size: {n}\n", "{n}x{n} board\n",
         "Solving the {n}-queens problem...\n", "# run 7 of 12\n", "Found 92 solutions in 0.5 s\n"},
        {"{n}\n", "{n} {n}\n", "12 May 2026\n", "Population: 100, mutation 0.05\n", "Q{n}\n"}));
    const std::string end =
        one_of({"", "\n", "Total: 92\n", "Time: 0.003 s\n"}, {"92\n", "1 ms\n"});
    switch (below(5)) {
      case 0: return title + grids() + end;
      case 1: return title + table();
      case 2: return title + nested() + end;
      default: return title + lines() + end;
    }
  }

  std::vector<Board> boards;
  bool is_odd = false;

 private:
  using Choices = std::vector<std::string>;

  int below(int limit) { return static_cast<int>(random_() % limit); }

  std::string one_of(const Choices& plain, const Choices& odd = {}) {
    const bool picks_odd = takes_liberties_ && !odd.empty() && below(3) == 0;
    is_odd |= picks_odd;
    const Choices& choices = picks_odd ? odd : plain;
    return choices[random_() % choices.size()];
  }

  std::string numbered(const std::string& pattern, int index = 0, const std::string& inside = "") {
    return fmt::format(fmt::runtime(pattern), fmt::arg("n", n_), fmt::arg("i", index + 1),
                       fmt::arg("any", 2 + below(3000)), fmt::arg("all", inside));
  }

  /// In the pattern, r and c are a queen's row and column, and f and k are its file and rank.
  [[nodiscard]] Choices queens(const Board& board, const std::string& pattern) const {
    Choices items;
    for (const auto [row, column, layer] : pieces(board)) {
      items.push_back(fmt::format(fmt::runtime(pattern), fmt::arg("r", row + base_),
                                  fmt::arg("c", column + base_), fmt::arg("k", n_ - row),
                                  fmt::arg("f", static_cast<char>('a' + column))));
    }
    return items;
  }

  static std::string joined(const Choices& items, const std::string& gap) {
    return fmt::to_string(fmt::join(items, gap));
  }

  /// One board on each line.
  std::string lines() {
    const std::string item =
        one_of({"{c}", "{c}", "{c}", "({r},{c})", "({r}, {c})", "{f}{k}", "Q{f}{k}"},
               {"[{c}]", "{c}.0", "{r},{c}", "{r}:{c}", "queen({r},{c})", "'{c}'", "{r}-{c}"});
    const std::string gap = one_of({" ", ", ", ","}, {"\t", ";", "  ", " | ", " - ", " -> "});
    const std::string brackets = one_of(
        {"{all}", "{all}", "[{all}]", "({all})"},
        {"{{{all}}}", "<{all}>", "[[{all}]]", "\"{all}\"", "array1d(1..{n}, [{all}])", "c({all})"});
    std::string label = one_of(
        {"", "", "Solution {i}: ", "best: ", "q = ", "Answer ID: {i}\t\t", "Solution {i}:\n"},
        {"{i} ", "{i}. ", "{i}) ", "{i}: ", "#{i} ", "{i},", "Solution {i} ",
         item == "[{c}]" ? "" : "[{i}] ", "Generation {any}: ", "N={n}: ", "{n} ", "{any} "});
    // A lone wrong board after a bare number is the very text of a larger wrong board.
    const bool is_bare = label == "{i} " || label == "{i}," || label == "{n} " || label == "{any} ";
    if (is_bare && is_spoilt_ && boards.size() == 1) label = "";
    const std::string figures =
        one_of({"", "", ", score: {any}, steps: {any}", " ({any} ms)", "  # found by hand"},
               {" {any}", ", {any}", " fitness {any}", " -> 0", " 0.25", ";", " True"});
    const std::string end =
        one_of({"\n", "\n\n", "\n----------\n", "\r\n"},
               figures.find('#') == std::string::npos ? Choices{" ", "; "} : Choices{});
    std::string text;
    for (int i = 0; const Board& board : boards) {
      text += numbered(label, i) + numbered(brackets, i, joined(queens(board, item), gap));
      text += numbered(figures, i++) + end;
    }
    return text + "\n";
  }

  [[nodiscard]] Choices rows(const Board& board, const std::string& ground,
                             const std::string& queen, const std::string& gap) const {
    Choices rows;
    for (const int column : board.columns) {
      Choices cells(n_, ground);
      cells[column] = queen;
      rows.push_back(joined(cells, gap));
    }
    return rows;
  }

  std::string grids() {
    const std::string ground = one_of({".", "_", "-", "0", "X", "*", "·"}, {"+", "o", "x", "□"});
    const std::string queen = ground == "0" ? "1" : one_of({"Q", "♛", "q"}, {"1", "D", "@"});
    const std::string gap = one_of({" ", "", ",", "\t", " | "}, {"  ", ";", ", "});
    const std::string row_end = one_of({"\n", "\r\n", " \n"}, {"\n\n", gap});
    const std::string label = one_of({"\n", "Board {i}\n", "\nSolution #{i}:\n"}, {"", "{i}\n"});
    std::string text;
    for (int i = 0; const Board& board : boards) {
      text += numbered(label, i++) + joined(rows(board, ground, queen, gap), row_end) + "\n";
    }
    return text;
  }

  /// All boards in one value.
  std::string nested() {
    const std::string brackets = one_of({"[{all}]", "({all})"}, {"{{{all}}}", "list({all})"});
    const std::string gap = one_of({", ", ",", " "}, {"; ", ",\n  "});
    const int kind = below(5);
    Choices values;
    for (const Board& board : boards) {
      Choices items = queens(board, "{c}");
      if (kind == 1) items = queens(board, "({r}" + gap + "{c})");
      if (kind == 2 || kind == 3) {
        items = rows(board, kind == 2 ? "0" : ".", kind == 2 ? "1" : "Q", kind == 2 ? gap : "");
      }
      for (std::string& row : items) {
        if (kind == 2 || kind == 3) row = numbered(kind == 2 ? brackets : "'{all}'", 0, row);
      }
      values.push_back(numbered(brackets, 0, joined(items, gap)));
      if (kind == 4) values.back() = to_text(board, {Format::kJson, base_});
    }
    return numbered(one_of({"", "solutions = "}), 0) + numbered(brackets, 0, joined(values, gap)) +
           "\n";
  }

  /// A header, with its columns in any order, above one board in each row.
  std::string table() {
    const std::string gap = one_of({",", ";", "\t", " | "}, {" ", ", "});
    std::vector<Choices> columns;
    const std::string name =
        one_of({"q{i}", "Row {i}", "col_{i}"}, {gap == " " ? "V{i}" : "{i}", "x[{i}]"});
    for (int row = 0; row < n_; ++row) {
      columns.push_back({numbered(name, row)});
      for (const Board& board : boards) columns.back().push_back(queens(board, "{c}")[row]);
    }
    for (const auto& [extra, cell] :
         {std::pair("id", "{i}"), {"steps", "{any}"}, {"note", "\"by hand,\nchecked\""}}) {
      if (below(2) == 0) continue;
      Choices column{extra};
      for (int i = 0; i < std::ssize(boards); ++i) column.push_back(numbered(cell, i));
      columns.insert(below(2) == 0 ? columns.begin() : columns.end(), column);
    }
    // Bare numbers in another order would be no header.
    if (name != "{i}" && below(3) == 0) std::ranges::shuffle(columns, random_);
    std::string text;
    for (std::size_t line = 0; line <= boards.size(); ++line) {
      Choices cells;
      for (const Choices& column : columns) cells.push_back(column[line]);
      text += joined(cells, gap) + "\n";
    }
    return text;
  }

  std::mt19937 random_;
  bool takes_liberties_;
  bool is_spoilt_ = false;
  int n_ = 0;
  int base_ = 0;
};

TEST_CASE("generated texts give their own boards or a refusal, and the plain ones are read") {
  constexpr unsigned kTexts = 5000;
  for (unsigned seed = 0; seed < kTexts; ++seed) {
    Scribe scribe(seed);
    const std::string text = scribe.text();
    INFO("seed ", seed, ":\n", text);
    std::vector<Board> read;
    try {
      read_boards(text, [&](Board board) { read.push_back(std::move(board)); });
      CHECK(read == scribe.boards);
    } catch (const Error& error) {
      INFO(std::string(error.what()));
      CHECK(scribe.is_odd);
    }
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
