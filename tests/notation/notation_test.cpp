#include <fstream>

#include "engine/tools/notation/reading.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("notation");

std::vector<Board> boards_in(std::string_view text, const ReadOptions& options = {}) {
  std::vector<Board> boards;
  read_boards(text, [&](Board board) { boards.push_back(std::move(board)); }, options);
  return boards;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

const std::vector<std::string> kSpellings{
    "2 4 1 3",
    "1 3 0 2",
    "2,4,1,3",
    "[2, 4, 1, 3]",
    "(1, 3, 0, 2)",
    "{2;4;1;3}",
    "<2 4 1 3>",
    "2413",
    "1302",
    "2\t4\t1\t3",
    "2\n4\n1\n3",
    "2.0 4.0 1.0 3.0",
    "2E+00,4,1,3",
    R"({"pieces": [["1", "2"], ["2", "4"], ["3", "1"], ["4", "3"]]})",
    "2.000000000000000000e+00\n4.000000000000000000e+00\n1e+00\n3e+00",
    "0e+00 1e+00 0e+00 0e+00\n0.0 0.0 0.0 1.0e+00\n1. 0. 0. 0.\n0.0 0.0 1.0 0.0",
    R"({"solution": ["2", "4", "1", "3"]})",
    R"({"queens": 4, "solution": [2, 4, 1, 3], "board": [".Q..", "...Q", "Q...", "..Q."]})",
    "Blocked queens:\n.Q..\n...Q\nQ...\n..Q.",
    "Solution 1: 2 4 1 3",
    "2 4 1 3  # the first",
    "1) 2 4 1 3",
    "[1] 2 4 1 3",
    "1. 2 4 1 3",
    "2 4 1 3.",
    "Q4\n2413",
    "N = 4\n2 4 1 3",
    "2026-12-01\n4x4\n2 4 1 3",
    "4\n2 4 1 3",
    ".Q..\n...Q\nQ...\n..Q.",
    ". Q . .\n. . . Q\nQ . . .\n. . Q .",
    "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _",
    "-Q--\n---Q\nQ---\n--Q-",
    "· ♛ · ·\n• • • ♛\n♕ · · ·\n· · ♛ ·",
    ",Q,,\n,,,Q\nQ,,,\n,,Q,",
    "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "0100\n0001\n1000\n0010",
    "0,1,0,0,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0,",
    "0. 1. 0. 0.\n0. 0. 0. 1.\n1. 0. 0. 0.\n0. 0. 1. 0.",
    "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d",
    "  1 2 3 4\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .",
    "  0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0",
    "4 0100\n3 0001\n2 1000\n1 0010",
    ",a,b,c,d\n4,,Q,,\n3,,,,Q\n2,Q,,,\n1,,,Q,",
    ("+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q "
     "|\n+---+---+---+---+\n"
     "| Q |   |   |   |\n+---+---+---+---+\n|   |   | Q |   |\n+---+---+---+---+"),
    "┌─────────┐\n│ . Q . . │\n│ . . . Q │\n│ Q . . . │\n│ . . Q . │\n└─────────┘",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
    "b4 d3 a2 c1",
    "Qb4, Qd3, Qa2, Qc1",
    "b4\nd3\na2\nc1",
    "1Q2/3Q/Q3/2Q1",
    "1Q2/3Q/Q3/2Q1 w - - 0 1",
    R"({"n": 4, "solution": [2, 4, 1, 3]})",
    R"([".Q..", "...Q", "Q...", "..Q."])",
    "[\n  \".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"\n]",
    "[['.Q..', '...Q', 'Q...', '..Q.']]",
    "[\n2,\n4,\n1,\n3\n]",
    "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
    "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
    "[(0, 1), (1, 3), (2, 0), (3, 2)]",
    "(1,2) (2,4) (3,1) (4,3)",
    R"(["b4", "d3", "a2", "c1"])",
    R"({"board": [".\u265b..", "...\u265b", "\u265b...", "..\u265b."]})",
    "letting n = 4\nletting init = [[0,1],[1,3],\n[2,0],[3,2],\n]"};

TEST_CASE("every notation reads, as people save it") {
  const Board expected{4, {1, 3, 0, 2}};
  for (const std::string& text : kSpellings) {
    std::vector<std::string> files{text,
                                   text + "\n",
                                   replaced(text, "\n", "\r\n") + "\r\n",
                                   replaced(text, "\n", "\r"),
                                   "\xef\xbb\xbf" + text,
                                   "\n\n" + text + "\n\n\n",
                                   "My 4 queens\n" + text,
                                   "# found by hand, 2 of 2\n\n" + text + "\n# the end\n",
                                   "##########\n" + text};
    if (text.find("b4\n") == std::string::npos) files.push_back(replaced(text, "\n", "\n\n"));
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 128; })) {
      for (const auto change : {::toupper, ::tolower}) {
        if (text.find('\\') == std::string::npos) {
          std::ranges::transform(text, std::back_inserter(files.emplace_back()), change);
        }
      }
    }
    for (const std::string& file : files) {
      INFO(file);
      CHECK_NOTHROW(CHECK(read_board(file) == expected));
    }
  }
}

TEST_CASE("a line is a comment only if it cannot be a row") {
  const Board board = read_board("# a comment\n###\n#..\n\n.Q#\n########\n");
  CHECK(board.n == 3);
  CHECK(board.blocked == std::vector<Square>{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {2, 2}});
  CHECK(board.scattered == std::vector<Square>{{2, 1}});
  CHECK(read_board("Q,,\n,,\n,,#").blocked == std::vector<Square>{{2, 2}});
  CHECK(read_board("---\n-Q-\n---").n == 3);
}

TEST_CASE("a text may hold many boards, in any notations") {
  CHECK(boards_in(
            "2 4 1 3\n3 1 4 2\n\nQ.\n..\n\n.Q\n..\n# next\n1Q2/3Q/Q3/2Q1\n{\"solution\":[1]}\n1\n")
            .size() == 7);
  CHECK(boards_in("[[2,4,1,3],[3,1,4,2]]").size() == 2);
  CHECK(boards_in("1 2 3 4\n\n.Q..\n...Q\nQ...\n..Q.").size() == 2);
  CHECK(read_board("010\n100\n001").columns == std::vector{1, 0, 2});
  CHECK(read_board("100\n001\n010").columns == std::vector{0, 2, 1});
  CHECK(read_board("1 1 1 1").columns == std::vector{0, 0, 0, 0});
  CHECK(read_board("1 2 3 4").columns == std::vector{0, 1, 2, 3});
}

TEST_CASE("only a complete placement gives its own size") {
  for (const char* text : {"b4 d5", "a1 a2 b1", "(1,2) (3,5)", "Add 6 queens\nb1 d2"}) {
    INFO(std::string(text));
    check_refused("how large the board is", [&] { read_board(text); });
  }
  for (const std::string size :
       {"n = 9", "N: 9", "Board Size: 9", "9x9 board", "9 by 9", "9 9", "9", "The 9-queens puzzle",
        "Chessboard (9 × 9)", "size of the board is 9"}) {
    INFO(size);
    CHECK(read_board(size + "\nb4 d5").n == 9);
    CHECK(read_board(size + "\nGiven:\n(1,2), (3,5)").n == 9);
  }
  check_refused("may be 4, or the 8", [] { read_board("8 queens\nb4 d3 a2 c1"); });
  check_refused("may be 4, or the 8", [] { read_board("Taille : 8\nb4 d3 a2 c1"); });
  check_refused("not square", [] { read_board("8x9\nb4 d3"); });
  CHECK(read_board("Population size: 100\nb4 d3 a2 c1").n == 4);
  CHECK(read_board("b4 d5", {.size = 8}).scattered == std::vector<Square>{{3, 3}, {4, 1}});
  CHECK(read_board("Qc8 Pd4", {.size = 8}).pawns == std::vector<Square>{{4, 3}});
  CHECK(read_board("aa1 b2", {.size = 27}).scattered == std::vector<Square>{{25, 1}, {26, 26}});
  CHECK(read_squares("b4,d5", {.size = 8}).size() == 2);
}

TEST_CASE("R is a rook in FEN and with chess coordinates, and elsewhere only if that is harmless") {
  CHECK(read_board("R2/1R1/2R").letter == 'R');
  CHECK(read_board("2 R .\n1 . R\n  a b").letter == 'R');
  CHECK(read_board(".R..\n...R\nR...\n..R.").letter == 'R');
  for (const char* text : {"R.\n.R", "Ra2 Rb1"}) {
    check_refused("--piece", [&] { read_board(text); });
    CHECK(read_board(text, {.letter = 'R'}).letter == 'R');
    CHECK(read_board(text, {.letter = 'Q'}).letter == 'Q');
  }
}

TEST_CASE("a forced notation settles a text that has two readings") {
  const std::string text = "0,1,2,3\n1,3,0,2\n";
  check_refused("--from table gives 1 board of size 4, and --from perm gives 2",
                [&] { boards_in(text); });
  CHECK(read_board(text, {.from = Notation::kTable}) == Board{4, {1, 3, 0, 2}});
  CHECK(boards_in(text, {.from = Notation::kPerm}).size() == 2);
  CHECK(read_board("1,2,4,1,3", {.from = Notation::kIndexed}).n == 4);
  CHECK(read_board("1,2,4,1,3", {.from = Notation::kPerm}).n == 5);
  CHECK(read_board("1 2\n3 5", {.size = 8, .from = Notation::kSquares}).piece_count() == 2);
}

TEST_CASE("a wide board reads with one number a line") {
  for (const int base : {0, 1}) {
    const Board board = solve({1200}, {.method = SolveMethod::kRepair}).solution.value_or(Board{});
    CHECK(read_board(replaced(to_text(board, {.base = base}), " ", "\n")) == board);
  }
  CHECK(boards_in("2413\n3142\n2413").size() == 3);
}

TEST_CASE("every list of a JSON object is read, from one base") {
  Board expected = make_board(8, {{1, 2}});
  expected.blocked = {{0, 3}};
  for (const char* text : {R"({"n":8,"pieces":[[2,3]],"blocked":[[1,4]]})",
                           R"({"n":8,"pieces":[[1,2]],"blocked":[[0,3]]})",
                           R"({"n":8,"placed":[[2,3]],"blocked":"d8"})",
                           R"({"n":8,"queens":["c7"],"blocked":["d8"]})"}) {
    INFO(text);
    CHECK(read_board(text) == expected);
  }
  CHECK(read_board(R"({"n":8,"pieces":[[0,1]],"blocked":[[3,3]]})").blocked ==
        std::vector<Square>{{3, 3}});
  CHECK(read_board(R"({"solution":[1,3,0,2],"blocked":[[1,1]]})").blocked ==
        std::vector<Square>{{1, 1}});
  CHECK(read_board(R"({"board":[[0,1],[0,0]],"blocked":[[1,1]]})").blocked ==
        std::vector<Square>{{0, 0}});
}

TEST_CASE("a square of numbers reads as programs write it") {
  for (const char* text :
       {"1 -2\n30 4", "1.0e+00,-2.0e+00\n3.0e+01,4.0e+00", "[[ 1 -2]\n [30  4]]",
        "{\"square\": [\n [\n  1,\n  -2\n ],\n [\n  30,\n  4\n ]\n], \"n\": 2}"}) {
    INFO(text);
    CHECK(read_number_square(text) == NumberSquare{{1, -2}, {30, 4}});
  }
}

TEST_CASE("CSPLib's forms") {
  CHECK(read_board("letting n = 3\nletting blocks = [[1,1],\n[3,2],\n]").blocked ==
        std::vector<Square>{{0, 0}, {2, 1}});
  CHECK(read_board("language ESSENCE' 1.0\nletting n be 8 $ Nauck\nletting init be [[3,3],[4,1]]")
            .scattered == std::vector<Square>{{3, 3}, {4, 1}});
  CHECK(read_board("n =  3\nnumdiags =  2\ndiags =  [[1, 1], [4, 0], [2, 0]]").blocked ==
        std::vector<Square>{{0, 1}, {1, 0}, {2, 0}});
}

TEST_CASE("a broken text is refused with its line and its cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"hello\nworld", "line 1: there is no board"},
      {"2 4 1 3\n2 4 x 3\n", "line 2: 'x'"},
      {"2 4 1 3\n2 4 -1 3\n", "line 2: '-1'"},
      {"2413\n314l", "line 2: '314l'"},
      {"2413\n3-1-4-1", "line 2: '3-1-4-1'"},
      {"2413\n1 2 3 4 is my second try", "line 2: '1 2 3 4 is my second try' is data"},
      {"2413\nxQxx", "line 2: the grid"},
      {"2,,1,3", "cell 2 of the list is empty"},
      {"n = 8\nblocked = [[1,1],[2,3]]", "line 2: 'blocked"},
      {R"({"n":8,"pieces":[[5,2]],"block":[[4,4]]})", "'block' is unknown"},
      {R"({"n":8,"pieces":[[5,2]],"holes":[[4,4]]})", "'holes' is unknown"},
      {R"({"n":2,"queens":[[1,2]],"board":["..","#."]})", "different boards"},
      {"n = 8\ninit = [[0,0]]\nblocked = [[2,3]]", "line 3: 'blocked"},
      {"Blocked squares:\nb4 d5", "line 1: 'Blocked squares:' may say"},
      {"2,4,1,3\n#VALUE!,1,4,2", "line 2: '#VALUE!"},
      {"\n+--+", "line 2: there is no board"},
      {"2.5e+00 1e+00", "line 1"},
      {"n = 5\n2 4 1 3", "line 2: this board's size is 4, not 5"},
      {"2 4 1.5 3", "line 1: '1.5'"},
      {"\n2 4 1 9", "line 2: column 9 is off the board"},
      {"0 4 1 3", "column 4 is off the board"},
      {"1 2 99999999999999999999", "99999999999999999999"},
      {"123456789101", "no board"},
      {".Q..\n...Q\nQ..\n..Q.", "line 3: 'Q..' is no row of 4"},
      {".Q..\n...Q\nQ...", "line 1: the grid that starts here is 3 by 4"},
      {".Q..\n..XQ\nQ...\n..Q.", "use Q, . and #"},
      {"Q.\n.K", "mixes pieces"},
      {"1Q2/3Q/Q4/2Q1", "rank 2 of the FEN has 5"},
      {"b4 d3 a2 zz", "'b4 d3 a2 zz' is data"},
      {"2 4 1 3 3 1 4 2", "several boards"},
      {"1,2,2,4,3,1,4,3", "two ways"},
      {"a0 b1", "no rank 0"},
      {"\n{\"n\": 5, \"solution\": [2,4,1,3]}", "line 2: this board's size is 4, not 5"},
      {"{\"solution\": [2,4,1,", "never closed"},
      {"{\"solution\": [2,4,-1,3]}", "'-1'"},
      {"{\"colour\": 3}", "no board"},
      {std::string(100'000, '['), "16 deep"},
      {std::string(3000, '.'), "2000"},
      {"letting n = 4\nletting blocks = [[1,1],\n[0,2]]", "line 3: '[0,2]' is off the board"},
      {"letting n = 4\nletting blocks = [[1,1],\n[2]]", "line 3: each item must be a pair"},
      {"letting n = 4\nletting blocks = [[1,1],",
       "line 2: the bracket that opens here is never closed"},
      {"n = 4\nnumdiags = 2\ndiags = [[1,1]]", "line 2: numdiags is 2"},
      {std::string("2\0 \0", 4), "save it as UTF-8"},
      {"2 4 1 3\nR\xe9sultat", "line 2: this is not text in UTF-8"},
  };
  for (const auto& [text, cause] : cases) {
    INFO(text.substr(0, 80));
    check_refused(cause, [&source = text] { boards_in(source); });
  }
  check_refused("line 1: the cube lacks", [] { read_board(R"([".Q",".."])", {.is_cube = true}); });
  check_refused("column 0 is off", [] { read_board("1 3 0 2", {.base = 1}); });
  check_refused("size is 4, not 5", [] { read_board("2 4 1 3", {.size = 5}); });
  check_refused("line 2: there is more than one", [] { read_board("2 4 1 3\n3 1 4 2"); });
}

TEST_CASE("files from other tools are read rightly, or refused before any board is given out") {
  std::ifstream file(NQUEENS_FIXTURES "/../notation/files.txt");
  const std::string all(std::istreambuf_iterator<char>(file), {});
  REQUIRE(all.find("\n@@ ") != std::string::npos);
  for (std::size_t at = all.find("\n@@ "); at != std::string::npos;) {
    const std::size_t arrow = all.find(" => ", at);
    const std::size_t body = all.find('\n', arrow) + 1;
    const std::string name = all.substr(at, arrow - at);
    const std::string expected = all.substr(arrow + 4, body - arrow - 5);
    at = all.find("\n@@ ", body);
    const std::string text = all.substr(body, at - body);
    INFO(name);
    std::string seen;
    const auto read = [&](const std::string& saved) {
      seen.clear();
      read_boards(saved, [&](const Board& board) { seen += to_text(board); });
    };
    if (expected[0] == '!') {
      check_refused(expected.substr(1), [&] { read(text); });
      CHECK(seen.empty());
      continue;
    }
    for (const std::string& saved : {text, replaced(text, "\n", "\r\n") + "\r\n\r\n",
                                     "My results\n\n" + text + "\n# the end"}) {
      CHECK_NOTHROW(read(saved));
      CHECK(seen == replaced(expected, "|", "\n") + "\n");
    }
  }
}

TEST_CASE("a board is given out before a refusal, unless the refused line could belong to it") {
  for (const auto& [text, boards] : {std::pair("2 4 1 3\n2 4 l 3", 1),
                                     {"2 4 1 3\nblock(1,2).", 0},
                                     {"..\n..\n\n1,2 is blocked", 0}}) {
    INFO(std::string(text));
    int seen = 0;
    check_refused("line ", [&, source = text] {
      read_boards(source, [&](const Board& /*board*/) { ++seen; });
    });
    CHECK(seen == boards);
  }
}

TEST_CASE("a delimiter may end each row of a grid") {
  const std::string grid = "\tQ\t\t\t\n\t\t\tQ\t\nQ\t\t\t\t\n\t\tQ\t\t\n";
  CHECK(boards_in(grid + "\n" + grid) == std::vector(2, Board{4, {1, 3, 0, 2}}));
  CHECK(read_board("Q,,\n\n,Q,\n\n,,Q").n == 3);
}

TEST_CASE("pairs on one line are read at any length") {
  const Board board = solve({5000}).solution.value_or(Board{});
  std::string text;
  for (const Square piece : pieces(board)) {
    text += "(" + std::to_string(piece.row) + "," + std::to_string(piece.column) + ") ";
  }
  CHECK(read_board(text) == board);
}

Board random_board(std::mt19937& random, bool is_permutation, bool is_cube) {
  const unsigned widest = random() % 4 == 0 ? 40 : 9;
  const int n = 1 + static_cast<int>(random() % (is_cube ? 4 : widest));
  const int size = n * n * (is_cube ? n : 1);
  std::vector<Square> squares;
  squares.reserve(size);
  for (int i = 0; i < size; ++i) squares.push_back({i % n, i / n % n, i / n / n});
  std::ranges::shuffle(squares, random);
  const auto take = [&](std::size_t most) {
    std::vector<Square> taken(squares.end() - static_cast<int>(std::min(most, squares.size())),
                              squares.end());
    squares.resize(squares.size() - taken.size());
    std::ranges::sort(taken);
    return taken;
  };
  if (is_permutation) {
    Board board{n, std::vector<int>(n)};
    std::iota(board.columns.begin(), board.columns.end(), 0);
    std::ranges::shuffle(board.columns, random);
    return board;
  }
  Board board = make_board(n, take(1 + random() % n), is_cube);
  board.blocked = take(random() % 2 * (random() % (squares.size() + 1)));
  if (!is_cube) board.pawns = take(random() % 3);
  if (!is_cube) board.letter = "QKRBN"[random() % 5];
  return board;
}

TEST_CASE("everything that is written reads back") {
  std::mt19937 random(7);
  for (int round = 0; round < 1500; ++round) {
    const Board board = random_board(random, round % 3 == 0, round % 15 == 1);
    for (const Format format : {Format::kAuto, Format::kPerm, Format::kBoard, Format::kSquares,
                                Format::kFen, Format::kJson}) {
      if ((format == Format::kPerm && round % 3 != 0) ||
          (format == Format::kFen && board.is_cube)) {
        continue;
      }
      const int base = round % 2;
      const std::string text = to_text(board, {format, base, round % 5 == 0});
      Board expected = board;
      const bool is_drawn = text.find('#') != std::string::npos || format == Format::kJson;
      if (!is_drawn) expected.blocked.clear();
      const bool is_numbers = text.find_first_not_of("0123456789 \n") == std::string::npos;
      if (is_numbers) expected.letter = 'Q';
      const bool needs_hints =
          round % 3 != 0 && (format == Format::kSquares || board.is_cube ||
                             (format == Format::kAuto && board.is_one_per_row()));
      INFO(text);
      const ReadOptions hints{board.n, base, board.is_cube, Notation::kAuto, board.letter};
      ReadOptions options = needs_hints ? hints : ReadOptions{};
      // A board that is a solution without its first number has two readings.
      if (is_numbers && board.columns.size() > 4 &&
          notation::is_solution(std::span(board.columns).subspan(1))) {
        options.from = Notation::kPerm;
      }
      CHECK_NOTHROW(CHECK(read_board(text, options) == expected));
    }
  }
}

TEST_CASE("many boards make one text, or one sheet") {
  for (const Format format : {Format::kPerm, Format::kBoard, Format::kSquares, Format::kFen,
                              Format::kJson, Format::kSvg}) {
    std::string text;
    BoardWriter writer([&](std::string_view part) { text += part; }, {format});
    const std::vector<Board> boards = all_solutions({6});
    for (const Board& board : boards) writer.write(board);
    writer.finish();
    if (format != Format::kSvg) {
      CHECK(boards_in(text) == boards);
    } else {
      CHECK(text.rfind("<svg") == 0);
      CHECK(text.size() - replaced(text, "#queen", "queen").size() == 4 * 6);
    }
  }
  check_refused("format perm", [] { to_text(make_board(3, {}), {Format::kPerm}); });
  check_refused("up to size 2000", [] { to_text(make_board(2001, {}), {Format::kBoard}); });
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
