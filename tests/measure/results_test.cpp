// Scores, intervals and verdicts, and the reading of saved results.
#include <nlohmann/json.hpp>
#include <random>

#include "tests/measure/made_result.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("measure");

/// That of the score on one thread.
std::string verdict_of(const BenchReport& now, const BenchReport& saved) {
  return std::string(to_string(compare_scores(now, saved).at(0).verdict));
}

BenchReport on_virtual_machine(BenchReport report) {
  report.setting.is_virtual = true;
  return report;
}

TEST_CASE("a score is the geometric mean of the kernels, in million nodes a second") {
  BenchReport report = steady_result(1);
  const BenchHeadline scores = headline(report);
  CHECK(scores.single->value == doctest::Approx(300));
  CHECK(scores.multi->value == doctest::Approx(1200));
  CHECK(scores.multi->threads == 4);
  CHECK((scores.single->low < 300 && scores.single->high > 300));
  std::erase_if(report.runs, [](const BenchRun& run) { return run.threads == 1; });
  CHECK(!headline(report).single.has_value());
}

TEST_CASE("a verdict needs more than the machine may drift by") {
  CHECK(verdict_of(steady_result(1.02), steady_result(1)) == "unclear");
  CHECK(verdict_of(steady_result(1.05), steady_result(1)) == "faster");
  CHECK(verdict_of(steady_result(0.95), steady_result(1)) == "slower");
  // Runs that each looked steady have scored 1,006 and 1,393 on one virtual machine.
  const BenchReport slow = on_virtual_machine(steady_result(1.006));
  CHECK(verdict_of(on_virtual_machine(steady_result(1.393)), slow) == "unclear");
  CHECK(verdict_of(on_virtual_machine(steady_result(1.5)), slow) == "faster");
}

TEST_CASE("the error comes from blocks of rounds, and more samples do not hide a drift") {
  for (const std::size_t rounds : {10, 1000}) {
    std::vector paces(rounds, 1.2);
    std::fill_n(paces.begin(), rounds * 2 / 5, 1.0);
    CHECK(verdict_of(made_result(paces), steady_result(1)) == "unclear");
  }
  std::vector paces(15, 1.2);
  paces[7] = 0.5;
  CHECK(verdict_of(made_result(paces), steady_result(1)) == "faster");
}

TEST_CASE("a result whose threads waited for a CPU is not called slower for that") {
  const auto crowded = [](double pace) {
    BenchReport report = steady_result(pace);
    for (BenchRun& run : report.runs) run.waiting = 0.5;
    return report;
  };
  CHECK(verdict_of(crowded(0.5), steady_result(1)) == "unclear");
  CHECK(verdict_of(steady_result(1), crowded(0.5)) == "unclear");
  CHECK(verdict_of(crowded(0.25), steady_result(1)) == "slower");
  CHECK(verdict_of(crowded(1.5), steady_result(1)) == "faster");
}

TEST_CASE("a simulated machine whose speed moves by half seldom differs from itself") {
  std::mt19937 random(1);
  bool has_neighbour = false;
  const auto measure = [&] {
    std::vector<double> paces(5);
    for (double& pace : paces) {
      if (random() % 20 == 0) has_neighbour = !has_neighbour;
      pace = (has_neighbour ? 1.1 : 1.4) + 0.1 * std::uniform_real_distribution(-1.0, 1.0)(random);
    }
    return on_virtual_machine(made_result(paces));
  };
  std::vector<BenchReport> results(400);
  std::ranges::generate(results, measure);
  int differences = 0;
  for (int at = 0; at < 200; ++at) {
    if (verdict_of(results[at], results[at + 200]) != "unclear") ++differences;
  }
  CHECK(differences <= 20);
}

TEST_CASE("runs are paired by their threads, and the widest with the widest") {
  const std::vector<BenchRatio> ratios = compare_scores(made_result({1}, 16), made_result({1}, 4));
  REQUIRE(ratios.size() == 2);
  CHECK(ratios[0].ratio == doctest::Approx(1));
  CHECK(ratios[1].ratio == doctest::Approx(4));
  CHECK((ratios[1].threads == 16 && ratios[1].saved_threads == 4));
}

TEST_CASE("a comparison warns of each thing that differs besides the machine") {
  BenchReport other = steady_result(1);
  CHECK(comparison_warnings(other, steady_result(2)).empty());
  other.machine.compiler = "Clang";
  other.isa = "neon";
  other.is_pinned = true;
  CHECK(comparison_warnings(other, steady_result(1)) ==
        std::vector<std::string>{"the compilers differ: Clang against GCC",
                                 "the instruction sets differ: neon against avx2",
                                 "the pinning differs: pinned against not pinned"});
}

TEST_CASE("a score that falls as the machine warms is shown, and noise is not taken for that") {
  std::vector paces(100, 0.8);
  std::fill_n(paces.begin(), 20, 1.0);
  const std::vector<BenchPeriod> periods = timeline(made_result(paces));
  REQUIRE(periods.size() == 10);
  CHECK(periods[0].seconds == 10);
  CHECK(periods[0].score_multi == doctest::Approx(1200));
  CHECK(*periods[9].score_single == doctest::Approx(240));
  CHECK(fall_of(made_result(paces)) == doctest::Approx(0.2));
  for (int round = 0; round < 100; ++round) paces[round] = round % 3 == 0 ? 1 : 0.8;
  CHECK(fall_of(made_result(paces)) == 0);
}

TEST_CASE("a result that an editor saved again reads the same, if it is UTF-8") {
  BenchReport report = made_result({1, 1.5, 1.25});
  report.label = "Zoë’s “big” {box} \\ \"♛\" 👑";
  const std::string clean = to_json(report);
  const auto check_same = [&](const std::string& text) {
    CHECK(to_json(read_bench_report(text)) == to_json(read_bench_report(clean)));
  };
  CHECK(read_bench_report(clean).label == report.label);

  // This kind of object sorts its keys, and writes the label in UTF-8.
  nlohmann::json sorted = nlohmann::json::parse(clean);
  std::string windows;
  for (const char sign : sorted.dump(4)) windows += sign == '\n' ? "\r\n" : std::string{sign};
  check_same("\xef\xbb\xbf" + windows);

  std::string utf16 = "\xff\xfe";
  for (const char sign : clean + "\r\n") utf16 += {sign, '\0'};
  check_refused("save it as UTF-8", [&] { read_bench_report(utf16); });
  check_refused("save it as UTF-8", [&] { read_bench_report(utf16.substr(2)); });
  check_refused("save it as UTF-8", [] { read_bench_report("{\"label\": \"Zo\xeb\"}"); });
  check_refused("nothing else", [&] { read_bench_report("PS> nqueens bench --json\n" + clean); });
}

TEST_CASE("a result that is spoilt is refused, with the cause") {
  const std::string clean = to_json(steady_result(1));
  const auto check_spoilt = [&](const char* place, const nlohmann::json& value, const char* cause) {
    nlohmann::json json = nlohmann::json::parse(clean);
    json[nlohmann::json::json_pointer(place)] = value;
    check_refused(cause, [&] { read_bench_report(json.dump()); });
  };
  check_spoilt("/format", 2, "newer version");
  check_spoilt("/work", 2, "--work");
  check_spoilt("/label", 7, "the field label is wrong: its type must be string");
  check_spoilt("/runs/0/nodes_per_second", "1e8", "the field nodes_per_second");
  check_spoilt("/runs/0/nodes_per_second", nullptr, "it has no nodes_per_second");
  check_spoilt("/logical_cores", 1e300, "logical_cores");
  check_spoilt("/runs/0/threads", 1.5, "whole number");
  check_spoilt("/runs/0/samples/1", 0, "above 0");
  check_spoilt("/runs/0/samples", "System.Object[]", "the field samples");
  check_spoilt("/runs/0/waiting", 1, "waiting");
  check_refused("one result", [&] { read_bench_report(clean + "\n" + clean); });
  check_refused("brackets", [&] { read_bench_report("{\"a\":" + std::string(100'000, '[')); });
}

TEST_CASE("each reference result is a full run that nothing disturbed, and says what it ran on") {
  const std::string lines =
      contents(NQUEENS_FIXTURES "/../../engine/tools/measure/references.jsonl");
  const std::vector<BenchReport> references = reference_results();
  CHECK(references.size() == std::ranges::count(lines, '\n'));
  for (const BenchReport& reference : references) {
    INFO(reference.machine.cpu, ", ", reference.label);
    CHECK(headline(reference).single.has_value());
    CHECK(!reference.is_quick);
    CHECK(!reference.machine.cpu.empty());
    CHECK(!reference.setting.date.empty());
    CHECK(std::ranges::none_of(reference.runs, was_crowded));
    if (reference.setting.is_virtual == true) {
      CHECK(reference.label.find("virtual machine") != std::string::npos);
    }
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
