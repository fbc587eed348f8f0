// Tables, turns, coordinates and marked attacks, as a user types them.
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

TEST_CASE("tables print as lines or as JSON, from `count` and from `merge`") {
  const Shell shell;
  const std::string four = "0\t1\t1\t0\n1\t0\t0\t1\n1\t0\t0\t1\n0\t1\t1\t0\n";
  shell.check_prints("nqueens 4 --by square --journal j; nqueens merge j", four + four);
  shell.check_prints("nqueens count 3..4 --by column", "3\t0\t0\t0\n4\t0\t1\t1\t0\n");
  shell.check_prints("nqueens 3 --pieces all", "0\t1\n1\t9\n2\t8\n3\t0\n");
  shell.check_prints("nqueens 4 --pieces 3..max --journal k >/dev/null; nqueens merge k",
                     "3\t24\n4\t2\n");
  const std::string counts = R"( --json | grep -o '"by".*,"problem"' | sed 's/,"problem"//')";
  shell.check_prints("nqueens 4 --by column" + counts, R"("by":"column","counts":["0","1","1","0"])"
                                                       "\n");
  shell.check_prints("nqueens 1 --by square" + counts, R"("by":"square","counts":[["1"]])"
                                                       "\n");
  shell.check_prints("nqueens merge k" + counts,
                     R"("by":"pieces","fewest_pieces":3,"counts":["24","2"])"
                     "\n");
  shell.check_prints("nqueens 12 --symmetry quarter; nqueens list 4 --symmetry half",
                     "8\n2 4 1 3\n3 1 4 2\n");
  shell.check_prints("cmp <(nqueens merge j --format svg) <(nqueens 4 --by square --format svg)",
                     "");
}

TEST_CASE("a heat map runs from its least count to its greatest, with unused squares apart") {
  const std::string svg = Shell().run("nqueens 8 --by square --format svg").out;
  for (const char* part : {R"(#440154" shape-rendering="crispEdges"><title>a8: 4<)",
                           R"(#fde725" shape-rendering="crispEdges"><title>d8: 18<)", "legend"}) {
    CHECK(svg.find(part) != std::string::npos);
  }
  CHECK(heat_map({{0, 5}, {5, 0}}).find(R"(#e4e0d8" shape-rendering="crispEdges"><title>a2: 0<)") !=
        std::string::npos);
}

TEST_CASE("a table whose rows differ in their sums exits 4") {
  const Shell shell;
  shell.check_stops("FAULT=square nqueens-faulty 8 --by square --method tree", 4,
                    "the table is wrong");
  shell.check_stops("FAULT=square nqueens-faulty 8 --by column --method tree --double-check", 4,
                    "tree gave 0, but split gave 4");
}

TEST_CASE("options that do not go with a table or a turn are named") {
  const Shell shell;
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"8 --by square --unique", "--unique"},
           {"8 --by square --estimate --format svg", "--estimate"},
           {"8 --by row", "column, square"},
           {"8 --by column --format svg", "--by square"},
           {"8 --by square --format svg --json", "--json"},
           {"4..8 --by square --format svg", "--format"},
           {"8 --by square --pieces all", "--by"},
           {"8 --symmetry half --unique", "--symmetry"},
           {"8 --pieces 2..x", "B in --pieces A..B"},
           {"8 --pieces all --method tree", "range of pieces"}}) {
    shell.check_stops("nqueens count " + arguments, 2, words);
  }
  shell.check_stops("nqueens list 8 --pieces all", 2, "only `count`");
}

TEST_CASE("given and blocked squares may be rows and columns") {
  const Shell shell;
  for (const std::string squares : {"'(5,2),(4,4)'", "'[(5, 2), (4, 4)]'", "'[[5,2],[4,4]]'",
                                    "'(5,2)' --place d5", "'(4,1) (3,3)' --base 0"}) {
    shell.check_prints("nqueens 8 --place " + squares, "2\n");
  }
  shell.check_prints("nqueens list 4 --block '(1,2)'", "3 1 4 2\n");
  shell.check_stops("nqueens 8 --place '(0,1)'", 2, "--base 0");
  shell.check_stops("nqueens 8 --block '(9,1)'", 2, "off the board");
  shell.check_stops("nqueens 8 --block '(1,2,3),(4,5,6)'", 2, "not a list of squares");
  shell.check_stops("nqueens 8 --block '(1,2),(3,4'", 2, "never closed");
}

TEST_CASE("`show` marks an attack in SVG, by the moves of the piece") {
  const Shell shell;
  const std::string marks = R"sh( --format svg | sed -n 's/.*"attack" d="\([^"]*\)".*/\1/p')sh";
  shell.check_prints("echo 1 3 4 2 | nqueens show" + marks, "M100 60L140 100\n");
  shell.check_prints("echo 2 4 1 3 | nqueens show" + marks, "");
  shell.check_prints("echo 1 3 4 2 | nqueens show --piece rook" + marks, "");
  shell.check_prints("nqueens solve 6 --pawns 1 --format board | nqueens show" + marks, "");
  shell.check_prints("nqueens solve 5 --piece king --format board | nqueens show" + marks, "");
}

TEST_CASE("rectangles, closed diagonals and ranges with journals") {
  const Shell shell;
  shell.check_prints("nqueens 6x8", "550\n");
  shell.check_prints("nqueens list 2x3", "1 3\n3 1\n");
  shell.check_stops("nqueens 6x8 --unique", 2, "a rectangle");
  shell.check_stops("nqueens solve 6x8", 2, "a rectangle");
  shell.check_prints("echo b4 d5 | nqueens 8x8 --board -", "2\n");
  shell.check_prints("echo b4 | nqueens list 4x4 --board -", "2 4 1 3\n");
  shell.check_stops("nqueens 8x6 --piece amazon --method split", 2, "method split");
  shell.check_prints("nqueens 8 --block diagonals --block b8,c8,d8,e8,f8,g8", "0\n");
  for (int run = 0; run < 2; ++run) {
    shell.check_prints("nqueens 8..9 --block diagonals --journal j -q", "8\t12\n9\t8\n");
  }
  shell.check_prints("nqueens merge j.9", "8\n");
  shell.check_stops("nqueens 8..9 --block a1", 2, "a range");
  shell.check_prints(
      R"(nqueens 11..12 --block diagonals --cross-check --json | grep -c '"checks":."two_plans","plain_sample"')",
      "2\n");
  shell.check_prints("nqueens sample 30 --limit 2 --json | nqueens verify", "valid\nvalid\n");
  CHECK(shell.run("nqueens sample 30").says("approximate"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
