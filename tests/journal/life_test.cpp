// Whatever a count writes to a journal, every command can read back.
#include <fmt/format.h>

#include <random>
#include <set>

#include "engine/journal/format.hpp"
#include "nqueens/version.h"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("journal");

/// One for each search, and one for each way to have nothing to search.
std::vector<Problem> small_problems() {
  return {{5},
          {.n = 6, .placed = {{0, 1}}, .blocked = {{2, 2}}},
          {.n = 5, .shape = Shape::kTorus},
          {.n = 4, .piece = "rook"},
          rectangle(3, 5),
          {.n = 4, .piece = "king", .pieces = kMostPieces},
          {.n = 3, .shape = Shape::kCube, .pieces = 3},
          {.n = 5, .pieces = 5, .pawns = 1},
          {.n = 4, .goal = Goal::kDomination},
          {.n = 5, .placed = {{0, 0}, {1, 1}}},
          {.n = 4, .blocked = {{0, 0}, {1, 0}, {2, 0}, {3, 0}}}};
}

std::vector<CountOptions> all_questions() {
  std::vector<CountOptions> questions;
  for (const By by : {By::kNothing, By::kColumn, By::kSquare, By::kPieces}) {
    const int fewest = by == By::kPieces ? 2 : 0;
    questions.push_back({.unique = true, .by = by, .fewest_pieces = fewest});
    for (const Turn turn : {Turn::kNone, Turn::kHalf, Turn::kQuarter}) {
      questions.push_back({.symmetry = turn, .by = by, .fewest_pieces = fewest});
    }
  }
  return questions;
}

std::optional<CountResult> unless_refused(const Problem& problem, const CountOptions& options) {
  try {
    return count(problem, options);
  } catch (const Error& error) {
    CHECK(error.failure() == Failure::kBadInput);
    return std::nullopt;
  }
}

void check_finished(const std::vector<std::filesystem::path>& paths, const CountResult& expected) {
  const MergeResult merged = merge(paths);
  CHECK(merged.count == expected.count);
  CHECK(merged.counts == expected.counts);
  CHECK(status(paths).at(0).is_finished);
  const AuditResult audited = audit(paths, {.run = {.threads = 1}, .sample = 2});
  CHECK((audited.faults.empty() && audited.is_finished));
}

/// Counts in two shards. The first is stopped at a random place, and then resumed by a whole count
/// that does not name its plan.
void check_life(const Problem& problem, CountOptions options, const CountResult& expected,
                std::mt19937& random) {
  const Folder folder;
  const std::vector paths{folder / "first", folder / "second"};
  for (const int index : {2, 1}) {
    options.journal = paths[index - 1];
    count_shard(problem, {index, 2}, options);
  }
  check_finished(paths, expected);

  const std::string text = contents(paths[0]);
  const std::size_t records = text.find("version");
  save(paths[0], text.substr(0, records + random() % (text.size() - records)));
  const CountStatus stopped = status({paths[0]}).at(0);
  CHECK(stopped.is_finished == (stopped.units == stopped.total_units));
  CHECK(merge({paths[0]}).count.has_value() == stopped.is_finished);
  CHECK(audit({paths[0]}, {.run = {.threads = 1}, .sample = 2}).faults.empty());

  options.plan.clear();
  const CountResult resumed = count(problem, options);
  CHECK(resumed.count == expected.count);
  CHECK(resumed.counts == expected.counts);
  check_finished({paths[0]}, expected);
}

TEST_CASE("every plan takes every question through shard, stop, status, audit, resume and merge") {
  std::mt19937 random(21);
  std::set<std::string> used;
  for (const Problem& problem : small_problems()) {
    for (CountOptions options : all_questions()) {
      options.run.threads = 1;
      const std::optional<CountResult> expected = unless_refused(problem, options);
      if (!expected) continue;
      for (const std::string& plan : plan_names()) {
        INFO(to_json(problem), summary(question_of(options)), ", plan ", plan);
        options.plan = plan;
        if (!unless_refused(problem, options)) continue;
        used.insert(plan);
        check_life(problem, options, *expected, random);
      }
    }
  }
  CHECK(used.size() == plan_names().size());
}

std::filesystem::path copy_of(const std::string& fixture, const Folder& folder) {
  save(folder / fixture, contents(NQUEENS_FIXTURES "/" + fixture + ".journal"));
  return folder / fixture;
}

TEST_CASE("tables of a symmetry that release 1.1.0 wrote can be read back") {
  const Folder folder;
  const MergeResult merged = merge({copy_of("turn2-5-by-column", folder)});
  CHECK(merged.counts == CountTable{{0, 1, 0, 1, 0}});

  const auto kings = copy_of("turn2-kings-16-pieces", folder);
  CHECK(status({kings}).at(0).units > 0);
  CHECK(audit({kings}, {.sample = 2}).faults.empty());
}

TEST_CASE("an old journal goes on in the newest format, and names each version that wrote to it") {
  for (const auto& [fixture, release] :
       {std::pair("split-14", "1.0.0"), std::pair("format2-shard-14", "1.1.0")}) {
    const Folder folder;
    const auto path = copy_of(fixture, folder);
    const std::string before = contents(path);
    CHECK(count({14}, {.journal = path}).count == 365596);
    CHECK(
        contents(path).starts_with(fmt::format("{}nqueens journal {}\n", before, kJournalFormat)));
    CHECK(status({path}).at(0).versions == std::vector<std::string>{release, NQUEENS_VERSION});
  }
}

TEST_CASE("a search for the number of pieces resumes from any part of its trials") {
  const Problem problem{.n = 9, .goal = Goal::kDomination};
  const Folder folder;
  const auto path = copy_of("trials-9", folder);
  const std::string text = contents(path);
  for (std::size_t cut = text.find("version"); cut < text.size() - 100; cut += text.size() / 7) {
    INFO(cut);
    save(path, text.substr(0, cut));
    CHECK(!status({path}).back().is_finished);
    CHECK(!audit({path}, {.sample = 1}).is_finished);
    const CountResult result = count(problem, {.journal = path});
    CHECK((result.pieces == 5 && result.count == 114));
    CHECK(merge({path}).count == 114);
    CHECK(audit({path}, {.sample = 1}).is_finished);
  }
}

TEST_CASE("status gives a share of the work only where the plan can foresee it") {
  const auto half_done = [](const Problem& problem, CountOptions options) {
    const Folder folder;
    options.journal = folder / "journal";
    count_shard(problem, {1, 2}, options);
    return status({options.journal}).at(0);
  };
  CHECK(half_done({12}, {}).fraction == doctest::Approx(0.5).epsilon(0.1));
  for (const CountStatus& blind :
       {half_done({6}, {.by = By::kPieces}), half_done({.n = 5, .pawns = 1}, {.by = By::kPieces}),
        half_done({.n = 6, .piece = "king"}, {})}) {
    CHECK((blind.units > 0 && !blind.has_fraction && !blind.core_hours_left));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
