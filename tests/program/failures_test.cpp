// The program when something under it goes wrong: a method, or the making of threads.
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

TEST_CASE("a double check runs two methods, and exits 4 when one of them is wrong") {
  const Shell shell;
  shell.check_prints("FAULT=square nqueens-faulty 8 --method split", "92\n");
  shell.check_prints("FAULT=square nqueens-faulty 8 --method tree", "28\n");
  shell.check_stops("FAULT=square nqueens-faulty 8 --double-check --method split", 4,
                    "split gave 92, but tree gave 28");
  shell.check_stops("FAULT=square nqueens-faulty 8 --double-check --method tree", 4,
                    "tree gave 28, but split gave 92");
  shell.check_stops("FAULT=square nqueens-faulty 8 --double-check --method search --json", 4,
                    "search gave 92, but tree gave 28");
  shell.check_stops("FAULT=square nqueens-faulty 7 --double-check --piece queen+leaper:1,6", 4,
                    "but search gave");
}

// The sanitizers reserve more address space than any such limit allows.
TEST_CASE("a thread that cannot be made is an error, and no crash" * doctest::test_suite("long")) {
  const Shell shell;
  // Each thread's stack is as large as the limit on stacks, so not one of them fits.
  for (const std::string command : {"count 24 --method tree", "list 24", "bench --quick"}) {
    shell.check_stops("ulimit -s 1000000 -v 900000; nqueens " + command + " -t 32 >/dev/null", 4,
                      "cannot start");
  }
  const Outcome some = shell.run("ulimit -v 300000; nqueens 15 --method tree -t 32");
  INFO(some.errors);
  CHECK((some.code == 4 ? some.says("memory") : some.out == "2279184\n"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
