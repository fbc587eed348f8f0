// `bench`, `compare` and `stress`, as a user runs them.
#include <nlohmann/json.hpp>

#include "engine/system/cpus.hpp"
#include "tests/measure/made_result.hpp"
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

std::vector<nlohmann::json> objects_in(const std::string& lines) {
  std::vector<nlohmann::json> objects;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    objects.push_back(nlohmann::json::parse(line));
  }
  return objects;
}

void save_result(const Shell& shell, const std::string& file, double pace,
                 const std::string& label = "") {
  BenchReport report = steady_result(pace);
  report.label = label;
  save(shell.folder() / file, to_json(report));
}

void check_fits_80_columns(const std::string& text) {
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) CHECK_MESSAGE(line.size() <= 80, line);
}

TEST_CASE("compare shows the two scores, and the kernels on request") {
  const Shell shell;
  save_result(shell, "base", 1,
              "a long label that cannot fit the rest of its line, however we try");
  const std::string text = shell.run("nqueens compare base base").out;
  check_fits_80_columns(text);
  CHECK(text.find("vector") == std::string::npos);
  shell.check_prints("nqueens compare base base | grep -c unclear", "2\n");
  shell.check_prints("nqueens compare base base --kernels | grep -c unclear", "6\n");
}

TEST_CASE("bench times a count, and gives no time for a wrong one") {
  const Shell shell;
  const std::string text = shell.run("nqueens bench --count 14 --quick -t 1,2").out;
  CHECK(text.starts_with("Q(14) = 365596 in "));
  check_fits_80_columns(text);
  const auto result =
      objects_in(shell.run("nqueens bench --count 14 --quick -t 1,2 --json").out).at(0);
  CHECK((result["n"] == 14 && result["count"] == "365596" && result["plan"] == "split/2"));
  CHECK((result["seconds_low"] < result["seconds"] && result["seconds"] < result["seconds_high"]));
  CHECK((result["runs"].size() == 2 && result["runs"][0]["speed_up"] == 1 && result["ghz"] > 0));
  shell.check_prints("nqueens bench --count 8 --quick --csv | grep -c ',8,92,'", "1\n");
  const Outcome wrong = shell.run("FAULT=matches nqueens-faulty bench --count 15");
  CHECK((wrong.code == 4 && wrong.out.empty() && wrong.says("not 2279184")));
}

TEST_CASE("compare takes two times of one count, and nothing else with them") {
  const Shell shell;
  BenchReport report = read_bench_report(contents(NQUEENS_FIXTURES "/bench-count.json"));
  save(shell.folder() / "base", to_json(report));
  report.version = "9.0.0";
  for (BenchRun& run : report.runs) run.nodes_per_second *= 4;
  save(shell.folder() / "fast", to_json(report));
  report.timed = TimedCount{19};
  save(shell.folder() / "other", to_json(report));
  save_result(shell, "score", 1);
  const Outcome outcome = shell.run("nqueens compare base fast");
  CHECK((outcome.out.find(" 4.000 ") != std::string::npos && outcome.says("the versions differ")));
  shell.check_stops("nqueens compare base other", 2, "N=19 cannot be compared with one of N=18");
  shell.check_stops("nqueens compare base score", 2, "cannot be compared with a score");
  shell.check_stops("nqueens bench --count 27 --compare base", 2, "a count of N=18");
}

TEST_CASE("stress catches a fault in a join, and names its CPU") {
  const Outcome outcome = Shell().run("FAULT=matches nqueens-faulty stress -t 1 --memory 30M");
  CHECK((outcome.code == 4 && outcome.says("on CPU ") && outcome.says("a task of split")));
}

TEST_CASE("stress that has found a fault still fails when the reader of its output leaves") {
  const Outcome outcome = Shell().run(
      "FAULT=matches nqueens-faulty stress -t 1 --memory 30M --per-core 2>&1 | grep -q 'wrong "
      "result'; "
      "exit ${PIPESTATUS[0]}");
  CHECK(outcome.code == 4);
}

TEST_CASE("compare gives each result its ratios to the first") {
  const Shell shell;
  save_result(shell, "base", 1);
  save_result(shell, "slow", 0.5);
  const auto results = objects_in(shell.run("nqueens compare base slow base --json").out);
  REQUIRE(results.size() == 2);
  REQUIRE(results[0]["ratios"].size() == 6);
  for (const auto& ratio : results[0]["ratios"]) {
    CHECK(ratio["ratio"].get<double>() == doctest::Approx(0.5));
    CHECK((ratio["low"] < 0.5 && ratio["high"] > 0.5 && ratio["verdict"] == "slower"));
  }
  for (const auto& ratio : results[1]["ratios"]) CHECK((ratio["verdict"] == "unclear"));
  CHECK((results[0]["version"] == version()));
  CHECK(shell.run("nqueens compare base slow").out.find("0.500  0.485 to 0.515  slower") !=
        std::string::npos);
}

TEST_CASE("--fail-below passes only what is shown to pass, and exits 3 where it cannot tell") {
  const Shell shell;
  save_result(shell, "base", 1);
  save_result(shell, "good", 0.95);
  save_result(shell, "near", 0.91);
  save_result(shell, "slow", 0.5);
  save(shell.folder() / "noisy", to_json(made_result({0.5, 0.6, 0.7, 0.8, 0.9})));
  const auto judged = [&](const std::string& files) {
    return shell.run("nqueens compare base " + files + " --fail-below 90%");
  };
  CHECK(judged("good base").code == 0);
  CHECK(judged("near good").code == 3);
  CHECK(judged("noisy").code == 3);
  CHECK(judged("noisy").says("cannot be told"));
  CHECK(judged("near slow").code == 1);
  // The reader of this pipe has gone before anything is written.
  CHECK(shell.run("exec > >(:); wait $!; nqueens compare base slow --fail-below 90%").code == 1);
  const Outcome fleet = judged("slow near good");
  CHECK(fleet.code == 1);
  CHECK(fleet.says("slow: the score ratio with 1 thread is 0.485 to 0.515, which is under 0.9"));
  CHECK(!fleet.says("good"));
}

TEST_CASE("compare takes a result of version 1.0.0, and warns of what differs") {
  const Shell shell;
  save_result(shell, "new", 10);
  const Outcome outcome = shell.run("nqueens compare '" NQUEENS_FIXTURES "/bench.json' - <new");
  CHECK(outcome.code == 0);
  CHECK(outcome.out.find("score_single 308; score_multi 577") != std::string::npos);
  CHECK(outcome.out.find("faster") != std::string::npos);
  CHECK(outcome.says("the compilers differ"));
}

TEST_CASE("labels stay text in CSV, in JSON and on a terminal") {
  const Shell shell;
  save_result(shell, "base", 1);
  const std::vector<std::pair<std::string, std::string>> cells = {
      {"a, \"b\"\nc", "\"a, \"\"b\"\"\nc\""},
      {"=1+1", "\"'=1+1\""},
      {"+1", "\"'+1\""},
      {"-1", "\"'-1\""},
      {"\t@SUM(A1)", "\"'\t@SUM(A1)\""},
      {"é-1", "\"é-1\""},
      {"\x1b[2J", "\"?[2J\""}};
  for (const auto& [label, cell] : cells) {
    save_result(shell, "odd", 1, label);
    const std::string row = "\n\"odd\"," + cell + R"(,"Made","base","",score,1,1,1.0000,)";
    CHECK(shell.run("nqueens compare base odd --csv").out.find(row) != std::string::npos);
    CHECK((objects_in(shell.run("nqueens compare base odd --json").out).at(0)["label"] == label));
  }
  CHECK(shell.run("nqueens compare base odd").out.find("Made, ?[2J\n") != std::string::npos);
}

TEST_CASE("the commands that measure refuse what makes no sense") {
  const Shell shell;
  save_result(shell, "base", 1);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"compare base", "needs"},
      {"compare base base .script", ".script: this is not a benchmark result"},
      {"compare base base --fail-below 0,9", "'0,9'"},
      {"compare base base --csv --json", "--csv"},
      {"bench --duration 0", "--duration"},
      {"bench --duration 5 --timeout 1", "longer than --duration"},
      {"bench --count 28", "27"},
      {"bench --work 0", "'0'"},
      {"bench --work 1 --threads 1,2", "one number"},
      {"bench --kernel vector", "--work"}};
  for (const auto& [arguments, cause] : cases) shell.check_stops("nqueens " + arguments, 2, cause);
}

TEST_CASE("a count does not load hwloc") {
  const Shell shell;
  CHECK(!shell.run("LD_DEBUG=files nqueens 12 --json").says("libhwloc"));
  CHECK(shell.run("LD_DEBUG=files nqueens info").says("libhwloc"));
}

TEST_CASE("bench opens with its scores, and records the setting" * doctest::test_suite("long")) {
  const Shell shell;
  const std::string text = shell.run("nqueens bench --duration 0.1 -t 1").out;
  CHECK(text.starts_with("score_single "));
  CHECK(text.find("\nscore_multi ") == text.find('\n'));
  CHECK(text.find("of the first") != std::string::npos);
  CHECK((text.find("<- this run") != std::string::npos) == (reference_results().size() >= 3));
  check_fits_80_columns(text);

  const auto result =
      objects_in(shell.run("nqueens bench --duration 0.1 -t 1 --label =é --json").out).at(0);
  for (const char* key : {"date", "os", "governor", "smt", "boost", "stolen_seconds", "version"}) {
    CHECK(result.contains(key));
  }
  CHECK((result["label"] == "=é" && result["score_single"] > 0));
  shell.check_prints("nqueens bench --duration 0.1 -t 1 --label =é --csv | cut -d, -f1",
                     "label\n\"'=é\"\n\"'=é\"\n");
  shell.check_prints(R"(nqueens bench --work 1 | grep -cEx '[0-9]+\.[0-9]{6}')", "1\n");
  const auto timed = objects_in(shell.run("nqueens bench --work 1 --kernel vector --json").out);
  CHECK((timed.at(0)["version"] == version()));
}

TEST_CASE("stress names a CPU that has no peers" * doctest::test_suite("long")) {
  const Outcome outcome = Shell().run("nqueens stress --timeout 1 --per-core -t 1");
  CHECK(outcome.code == 0);
  CHECK(outcome.says("has no peers"));
}

TEST_CASE("stress prints each interval, and at Ctrl-C the summary so far" *
          doctest::test_suite("long")) {
  // Job control keeps the shell from making its background job ignore the signal.
  const Outcome outcome = Shell().run(
      "set -m; nqueens stress --per-core --json >log & "
      "until [[ -s log ]] || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; set +m; wait $!; "
      "code=$?; cat log; exit $code");
  CHECK(outcome.code == 130);
  const std::vector<nlohmann::json> lines = objects_in(outcome.out);
  REQUIRE(lines.size() >= 2);
  for (const auto& line : lines) {
    CHECK(line["cores"].size() == allowed_cpus().size());
    CHECK((line["version"] == version()));
  }
  const nlohmann::json& summary = lines.back();
  CHECK((summary["interrupted"] == true && summary["passed"] == false && summary["errors"] == 0));
  int tasks = 0;
  for (const auto& core : summary["cores"]) tasks += core["tasks"].get<int>();
  CHECK((tasks > 0 && summary["tasks"] == tasks));
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
