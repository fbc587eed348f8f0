#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "engine/system/cpus.hpp"
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

/// A shell command that waits until the journal `j` has this many lines, or the last job has ended.
std::string until_lines(unsigned lines) {
  return "while kill -0 $! && [ $(cat j | wc -l) -lt " + std::to_string(lines) +
         " ]; do :; done 2>/dev/null; ";
}

TEST_CASE("runs that are killed at random moments add up to the exact total") {
  std::mt19937 random(9);
  for (const auto& [command, total] :
       {std::pair("16 --method tree", "14772512\n"), std::pair("17 --unique", "11977939\n")}) {
    const Shell shell;
    const std::string count = std::string("nqueens count ") + command + " --journal j";
    for (unsigned round = 0; round < 5; ++round) {
      const Outcome killed =
          shell.run(count + " --isa scalar -t 3 & " + until_lines(250 * round + random() % 250) +
                    "kill -9 $!; wait $!");
      CHECK((killed.out.empty() || killed.out == total));
    }
    shell.check_prints(count, total);
    shell.check_prints("nqueens merge j", total);
  }
}

TEST_CASE("a failed write exits 4, and the journal resumes") {
  const Shell shell;
  shell.check_stops("ulimit -f 2; nqueens 17 --journal j", 4, "cannot write j");
  shell.check_stops("nqueens merge j", 3, "missing");
  shell.check_prints("nqueens 17 --journal j --quiet 2>&1", "95815104\n");
}

TEST_CASE("a journal that another process is writing is refused") {
  Shell().check_stops("nqueens 24 --journal j -t 1 2>/dev/null & " + until_lines(2) +
                          "nqueens 24 --journal j; code=$?; kill $!; wait; exit $code",
                      2, "another process");
}

TEST_CASE("shards print no total, and merge does") {
  const Shell shell;
  shell.check_stops("nqueens 14 --shard 1/2 --journal a", 0, "shard 1/2 is done");
  shell.check_stops("nqueens merge a", 3, "unfinished");
  shell.check_stops("nqueens 14 --shard 2/2 --journal b", 0, "shard 2/2 is done");
  shell.check_prints("nqueens merge a b a", "365596\n");
  shell.check_prints("nqueens audit a b --sample 9 | cut -c 1-8", "ok: 9 of\n");
}

TEST_CASE("status gives the work done, and it and merge name the unfinished shards") {
  const Shell shell;
  const auto json_of = [&](const std::string& command) {
    const Outcome outcome = shell.run("nqueens " + command + " --json");
    CHECK(outcome.code == (command.starts_with("merge") ? 3 : 0));
    return nlohmann::json::parse(outcome.out);
  };
  const auto shard = json_of("17 --shard 1/4 --journal a");
  CHECK((shard["shard"] == "1/4" && shard["plan"] == "split/2" && !shard.contains("count")));
  json_of("17 --shard 3/4 --journal c");
  json_of("17 --shard 4/4 --journal d");
  REQUIRE(shell.run("sed -i '$d' d").code == 0);
  const auto part = json_of("status a c d");
  CHECK(part["unfinished_shards"] == nlohmann::json::array({"2/4", "4/4"}));
  CHECK(json_of("merge a c d")["unfinished_shards"] == part["unfinished_shards"]);
  CHECK(shell.run("nqueens merge a c d").says("unfinished shards: 2/4, 4/4"));
  const double fraction = part["fraction"];
  CHECK(fraction == doctest::Approx(0.75).epsilon(0.1));
  CHECK(part["core_hours_left"].get<double>() / part["core_hours_spent"].get<double>() ==
        doctest::Approx(1 / fraction - 1));

  shell.check_stops("nqueens 17 --shard 2/4 --journal b", 0, "is done");
  CHECK(shell.run("nqueens 17 --shard 4/4 --journal d").says("resuming d: found"));
  const auto whole = json_of("status a b c d");
  CHECK((whole["fraction"] == 1 && whole["core_hours_left"] == 0 && whole["finished"] == true));
  CHECK(whole["unfinished_shards"].empty());
  const auto old = json_of("status " NQUEENS_FIXTURES "/split-14.journal");
  CHECK((old["core_hours_spent"].is_null() && old["fraction"] > 0 && old["fraction"] < 1));
}

TEST_CASE("status reads a journal that is being written, and a stopped count says what is saved") {
  const Outcome outcome =
      Shell().run("nqueens 20 --method tree --journal j -t 1 & " + until_lines(4) +
                  "nqueens status j | head -2; kill $!; wait $!");
  CHECK(outcome.out.starts_with("problem  N=20, 20 queens\nplan     tree/"));
  CHECK(outcome.says("are saved in j; run the same count again to resume"));
}

TEST_CASE("progress in a log is whole lines with the time, and a bar fits its terminal") {
  const Shell shell;
  const auto first_line = [&](const std::string& options) {
    return shell
        .run(": >log; nqueens 24 --method tree --progress " + options +
             " 2>log & until [ -s log ] || ! kill -0 $!; do sleep 0.05; done; kill $!; "
             "wait; head -1 log")
        .out;
  };
  CHECK(std::regex_match(first_line(""),
                         std::regex(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ [^\r\n]+\n)")));
  const auto line = nlohmann::json::parse(first_line("--json"));
  CHECK((line["time"].is_string() && line["fraction"] < 1 && line["seconds"] > 0));
  shell.check_prints(
      ": >log; script -qfec 'stty cols 20; exec nqueens 24 --method tree --progress' /dev/null "
      ">log & until grep -qF '[K' log || ! kill -0 $!; do sleep 0.05; done; cp log bar; kill $!; "
      R"(wait; tr '\r' '\n' <bar | sed 's/\x1b.K//g' | )"
      "awk 'length > 19 {wide++} length > 5 {lines++} END {print wide + 0, "
      "(lines > 0)}'",
      "0 1\n");
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("mpi");

const std::string kMpirun =
    "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1; mpirun --oversubscribe "
    "--bind-to none --mca btl self,vader ";

TEST_CASE("any number of ranks gives the count once") {
  const Shell shell;
  for (const std::string ranks : {"1", "2", "5"}) {
    shell.check_prints(
        fmt::format("{0} -n {1} nqueens-mpi count 16 --unique --journal j{1}", kMpirun, ranks),
        "1846955\n");
    shell.check_prints("nqueens merge j" + ranks, "1846955\n");
  }
  shell.check_prints(kMpirun + "-n 2 nqueens-mpi count 3..5 --method tree -t 2",
                     "3\t0\n4\t2\n5\t10\n");
  shell.check_prints(kMpirun + "-n 2 nqueens-mpi count 16 --unique --journal j5", "1846955\n");
  for (const auto& [arguments, code] : {std::pair("33", 2), std::pair("24 --timeout 0.5", 3)}) {
    const Outcome stopped = shell.run(kMpirun + "-n 2 nqueens-mpi count " + arguments);
    CHECK(stopped.code == code);
    CHECK(stopped.out.empty());
  }
}

TEST_CASE("ranks add up a table by its entries") {
  const Shell shell;
  for (const std::string question : {"12 --by square", "16 --symmetry half", "8 --pieces 2..max"}) {
    const Outcome alone = shell.run("nqueens " + question);
    REQUIRE(alone.code == 0);
    shell.check_prints(fmt::format("{} -n 3 nqueens-mpi {}", kMpirun, question), alone.out);
  }
}

TEST_CASE("every rank gets a board that only rank 0 can read") {
  const Shell shell;
  const std::string board = R"(printf '....\n...Q\n....\n....' >board; )";
  for (const std::string path : {"-", "/dev/stdin"}) {
    shell.check_prints(
        fmt::format("{}{}-n 3 nqueens-mpi count <board --board {}", board, kMpirun, path), "1\n");
  }
  const Outcome empty = shell.run(kMpirun + "-n 2 nqueens-mpi count --board -");
  CHECK(empty.code == 2);
  CHECK(empty.says("no board"));
}

TEST_CASE("ranks say when they have fewer CPUs than their launcher") {
  const Shell shell;
  const std::vector<int> cpus = allowed_cpus();
  const Outcome bound =
      shell.run(fmt::format("{} -n 1 taskset -c {} nqueens-mpi 8", kMpirun, cpus.back()));
  CHECK(bound.out == "92\n");
  CHECK(bound.says("bound to 1 of") == (cpus.size() > 1));
  shell.check_prints(
      fmt::format("taskset -pc {} $$ >/dev/null; {} -n 1 nqueens-mpi 8 2>&1", cpus.back(), kMpirun),
      "92\n");
}

TEST_CASE("after a rank is killed, the same command resumes") {
  const Shell shell;
  const std::string command = kMpirun + "-n 3 nqueens-mpi count 18 --journal j";
  const Outcome killed =
      shell.run(command + " --isa scalar & " + until_lines(20) + "pkill -9 -n -P $!; wait $!");
  CHECK(killed.code != 0);
  CHECK(killed.out.empty());
  shell.check_prints(command, "666090624\n");
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
