// Plants each fault of the table of checks in docs/long-counts.md, and sees which checks catch it.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/count/checks.hpp"
#include "engine/journal/format.hpp"
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

/// Journals `a` and `b` of N=15, one for each split plan, as `program` writes them.
void write_both_journals(const Shell& shell, const std::string& program) {
  REQUIRE(
      shell
          .run(fmt::format("{0} 15 --plan split/2 --journal a && {0} 15 --plan split/1 --journal b",
                           program))
          .code == 0);
}

/// The exit codes of `audit`, `audit --plain`, `merge`, `--cross-check` and `--double-check`.
/// The samples are larger than the plans, so that the audits meet every unit.
std::string verdicts(const Shell& shell, const std::string& program) {
  return shell
      .run(fmt::format(
          "cp a c; cat b >>c; cp b d; for check in 'audit a b --sample 9999' "
          "'audit a b --sample 9999 --plain' 'merge a b' '15 --cross-check --journal c' "
          "'15 --double-check --journal d'; do {} $check >/dev/null; printf $?; done",
          program))
      .out;
}

TEST_CASE("every check passes a sound count") {
  const Shell shell;
  write_both_journals(shell, "nqueens-faulty");
  CHECK(verdicts(shell, "nqueens") == "00000");
  const Outcome merged = shell.run("nqueens merge a b");
  CHECK(merged.out == "2279184\n");
  CHECK(merged.says("plans split/2 and split/1 agree"));
}

TEST_CASE("a wrong weight passes an audit, and no other check") {
  const Shell shell;
  const std::string program = "env FAULT=weight nqueens-faulty";
  write_both_journals(shell, program);
  CHECK(verdicts(shell, program) == "04444");
  shell.check_stops(program + " 15 --cross-check", 4, "the plain version gives");
  shell.check_stops(program + " merge a b", 4, "split/2 gave");
}

TEST_CASE("a kernel that drops matches is caught by every check") {
  const Shell shell;
  const std::string program = "env FAULT=matches nqueens-faulty";
  write_both_journals(shell, program);
  CHECK(verdicts(shell, program) == (this_machine().isas.size() > 1 ? "44444" : "04444"));
  shell.check_stops(program + " 15 --cross-check", 4, "the cross-check failed");
}

TEST_CASE("a forged unit is caught by every check") {
  const Shell shell;
  write_both_journals(shell, "nqueens");
  const std::string text = contents(shell.folder() / "b");
  const JournalText journal = parse_journals(text, "", [] {}).front();
  const Record& last = journal.records.back();
  save(shell.folder() / "b", text.substr(0, text.rfind('\n', text.size() - 2) + 1) +
                                 record_text({last.unit, last.sum + 24, last.isa},
                                             fingerprint(journal.header.value_or(Header{}))));
  shell.check_prints("nqueens merge b", "2279192\n");
  CHECK(verdicts(shell, "nqueens") == "44444");
  // A file that shows the difference never gives either total.
  CHECK(shell.run("nqueens 15 --journal c").code == 4);
}

TEST_CASE("the estimate of a cross-check catches a total that both plans have wrong") {
  const auto of_16 = [](u64 runs) { return approximate({16}, {.seed = runs, .runs = runs}); };
  CHECK(check_against_estimate(14772512, 200, of_16).runs == 200);
  for (const Count wrong : {14772512 * 2, 14772512 / 4 * 3, 0}) {
    check_fails(Failure::kCheckFailed, "both plans gave",
                [&] { check_against_estimate(wrong, 200, of_16); });
  }
}

TEST_CASE("a cross-check passes for every kind of board that it takes") {
  for (int n = 0; n <= 12; ++n) {
    for (const bool unique : {false, true}) {
      for (const Problem& problem : {Problem{n}, Problem{.n = n + 2, .placed = {{0, 1}}},
                                     Problem{.n = n + 2, .placed = {{0, 0}, {1, 1}}},
                                     Problem{.n = n + 1, .blocked = {{0, 0}, {n, n}}}}) {
        INFO("N=", problem.n, ", unique: ", unique);
        const CountResult result = count(problem, {.unique = unique, .cross_check = true});
        CHECK(result.count == count(problem, {.unique = unique}).count);
        CHECK(result.cross_check.value_or(CrossCheck{}).plans.size() ==
              (result.plan == "unmatched/1" ? 1 : 2));
      }
    }
  }
  check_refused("a torus", [] { count({.n = 5, .shape = Shape::kTorus}, {.cross_check = true}); });
  check_refused("a table", [] { count({8}, {.by = By::kColumn, .cross_check = true}); });
  check_refused("a shard", [] { count_shard({8}, {}, {.journal = "j", .cross_check = true}); });
}

TEST_CASE("a check resumes from any part of its journal") {
  for (const std::string check : {"--cross-check", "--double-check"}) {
    const Shell shell;
    shell.check_prints("nqueens 13 --journal whole " + check, "73712\n");
    shell.check_prints(
        fmt::format(
            "size=$(wc -c <whole); for eighths in 1 3 5 7 8; do "
            "head -c $((size * eighths / 8)) whole >j; nqueens 13 --journal j {} && "
            "nqueens merge j --json | grep -c agreeing_plans; done | sort | uniq -c | tr -s ' '",
            check),
        " 5 1\n 5 73712\n");
    shell.check_prints("cp j before; nqueens 13 --journal j " + check + " && cmp j before",
                       "73712\n");
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
