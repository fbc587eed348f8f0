#include <fmt/format.h>

#include <utility>

#include "engine/journal/ledger.hpp"
#include "engine/system/file.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("journal");

JournalText parsed(std::string_view text) {
  return parse_journals(text, "", [] {}).front();
}

/// The text with `ending` in place of each newline.
std::string with_line_ends(std::string_view text, std::string_view ending) {
  std::string changed;
  for (const char& c : text) changed += c == '\n' ? ending : std::string_view(&c, 1);
  return changed;
}

/// A finished journal of N=9, to be damaged.
class Finished {
 public:
  Finished() {
    REQUIRE(resume() == 352);
    text_ = contents(path());
  }

  [[nodiscard]] std::filesystem::path path() const { return folder_ / "journal"; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] RunOptions run() {
    return {.threads = 1,
            .on_warning = [this](const std::string& warning) { warnings += warning + "\n"; }};
  }

  Count resume() { return count({9}, {.run = run(), .journal = path(), .plan = "split/1"}).count; }

  /// The text with another sum for its last unit, under a checksum that is right.
  [[nodiscard]] std::string forged_record(Count change) const {
    const JournalText journal = parsed(text_);
    const Record& last = journal.records.back();
    return record_text({last.unit, last.sum + change, last.isa},
                       fingerprint(journal.header.value_or(Header{})));
  }

  [[nodiscard]] std::string without_last_record() const {
    return text_.substr(0, text_.rfind('\n', text_.size() - 2) + 1);
  }

  std::string warnings;

 private:
  Folder folder_;
  std::string text_;
};

TEST_CASE("a journal cut at any byte resumes to the exact total") {
  Finished journal;
  const std::size_t size = journal.text().size();
  for (std::size_t cut = 0; cut <= size; cut += cut < 400 || cut > size - 100 ? 1 : 37) {
    INFO(cut);
    save(journal.path(), journal.text().substr(0, cut));
    CHECK(journal.resume() == 352);
    // Without only its last newline the journal is finished, and so is not written to.
    const std::string resumed = contents(journal.path()) + (cut == size - 1 ? "\n" : "");
    CHECK(resumed.starts_with(journal.text().substr(0, journal.text().rfind('\n', cut) + 1)));
    CHECK(resumed.size() == size);  // Only the times differ.
    CHECK(parsed(resumed).records.size() == parsed(journal.text()).records.size());
  }
  CHECK(journal.warnings.empty());
}

TEST_CASE("a flipped byte gives the exact total, or a refusal that leaves the file alone") {
  Finished journal;
  std::mt19937 random(8);
  const std::size_t header_size = journal.text().find('\n', journal.text().find('{'));
  for (std::size_t at = 0; at < journal.text().size(); at += 1 + random() % 7) {
    std::string damaged = journal.text();
    damaged[at] = static_cast<char>(damaged[at] ^ (1 + random() % 255));
    save(journal.path(), damaged);
    journal.warnings.clear();
    INFO(damaged);
    if (at <= header_size) {
      check_refused("journal", [&] { journal.resume(); });
      CHECK(contents(journal.path()) == damaged);
      continue;
    }
    CHECK(journal.resume() == 352);
    const auto line = 1 + std::ranges::count(damaged.substr(0, at), '\n');
    if (at + 1 < damaged.size()) {
      CHECK(journal.warnings.find(
                "line " +
                std::to_string(line + (damaged[at] == '\n' && damaged[at - 1] == '\n' ? 1 : 0)) +
                " is damaged") != std::string::npos);
    }
    CHECK(merge({journal.path()}).count.value_or(0) == 352);
    CHECK(audit({journal.path()}, {.sample = 1}).faults.empty());
  }
}

TEST_CASE("a journal that is not this count's is refused, and left untouched") {
  Finished journal;
  const auto check_with = [&](const Problem& problem, CountOptions options,
                              std::string_view cause) {
    const std::string before = contents(journal.path());
    options.journal = journal.path();
    check_refused(cause, [&] { count(problem, options); });
    CHECK(contents(journal.path()) == before);
  };
  check_with({8}, {}, "another problem");
  check_with({9}, {.unique = true}, "another problem");
  check_with({.n = 9, .blocked = {{0, 0}}}, {}, "another problem");
  check_with({9}, {.method = CountMethod::kTree}, "method split, not tree");
  check_with({9}, {.plan = "tree/1"}, "plan split/1, not tree/1");
  {
    const File writer(journal.path(), File::Use::kResume);
    REQUIRE(writer.try_lock());
    check_with({9}, {}, "another process");
  }
  Header header = parsed(journal.text()).header.value_or(Header{});
  header.plan = "split/99";
  save(journal.path(), header_text(header));
  check_with({9}, {}, "plan split/99, which needs a newer version");
  save(journal.path(), "nqueens journal 4\nwho knows\n");
  check_with({9}, {}, "newer version");
  save(journal.path(), with_line_ends(journal.text(), "\r"));
  check_with({9}, {}, "line feed");
  save(journal.path(), "my thesis");
  check_with({9}, {}, "not a journal");
}

TEST_CASE("auto adopts the journal's method, and CRLF changes nothing") {
  Finished journal;
  save(journal.path(), with_line_ends(journal.without_last_record(), "\r\n"));
  const CountResult result = count({9}, {.run = journal.run(), .journal = journal.path()});
  CHECK(result.method == CountMethod::kSplit);
  CHECK(result.count == 352);
  CHECK(journal.warnings.empty());
}

TEST_CASE("white space around the lines of a journal changes nothing, and hides no damage") {
  Finished journal;
  for (const char* ending : {" \n", "\t\r\n", "\r\r\n", "\n\n", "\n  ", "  \n \n"}) {
    INFO(doctest::toString(ending));
    save(journal.path(), with_line_ends("\n" + journal.text(), ending));
    CHECK(merge({journal.path()}, journal.run()).count.value_or(0) == 352);
    save(journal.path(), with_line_ends(journal.without_last_record(), ending));
    CHECK(journal.resume() == 352);
    CHECK(merge({journal.path()}, journal.run()).count.value_or(0) == 352);
    CHECK(journal.warnings.empty());
    save(journal.path(),
         with_line_ends(journal.without_last_record() + "75 1 avx2 00000000\n", ending));
    CHECK(audit({journal.path()}).faults.size() == 1);
  }
}

TEST_CASE("journals that were joined into one file merge and resume") {
  Finished journal;
  const Folder folder;
  const auto shard = [&](int n, int index, const std::string& plan) {
    const auto path = folder / fmt::format("{}-{}-{}", n, index, plan.front());
    count_shard({n}, {index, 2}, {.journal = path, .plan = plan});
    return contents(path);
  };
  const std::string first = shard(9, 1, "split/1");
  const std::string second = shard(9, 2, "split/1");
  const auto merged = [&](const std::string& text) {
    save(journal.path(), text);
    return merge({journal.path()}, journal.run()).count.value_or(0);
  };
  const auto shortened = [](const std::string& text, int by) {
    return text.substr(0, text.size() - by);
  };
  CHECK(merged(first + second) == 352);
  CHECK(merged(shortened(first, 1) + "\xef\xbb\xbf" + shortened(second, 1)) == 352);
  CHECK(merged(shortened(first, 4) + second + first) == 352);
  for (const std::string& unfinished :
       {shortened(first, 4) + second, first + shortened(second, 4), first + second.substr(0, 40)}) {
    save(journal.path(), unfinished);
    CHECK(!merge({journal.path()}).count);
    CHECK(journal.resume() == 352);
    CHECK(merged(contents(journal.path())) == 352);
  }
  CHECK(journal.warnings.empty());

  std::string damaged = first + second;
  damaged[damaged.size() - 2] ^= 1;
  CHECK(merged(damaged) == 0);
  CHECK(journal.warnings.find(fmt::format("line {} is damaged",
                                          std::ranges::count(damaged, '\n'))) != std::string::npos);
  damaged[first.size() + 40] ^= 1;
  check_refused("the header is damaged", [&] { merged(damaged); });
  check_refused("another count", [&] { merged(first + shard(8, 2, "split/1")); });
  check_refused("under 2 plans", [&] { merged(first + shard(9, 2, "tree/1")); });
  CHECK(journal.resume() == 352);
  check_fails(Failure::kCheckFailed, "conflict",
              [&] { merged(journal.text() + first + journal.forged_record(24)); });
}

TEST_CASE("readers share the lock on a journal, and keep a writer out") {
  const Finished journal;
  const File reader(journal.path(), File::Use::kRead);
  CHECK(reader.try_lock());
  CHECK(File(journal.path(), File::Use::kRead).try_lock());
  CHECK(!File(journal.path(), File::Use::kResume).try_lock());
}

TEST_CASE("every step of loading a long journal polls") {
  const Finished journal;
  std::string text = journal.text();
  const std::string record = journal.forged_record(0);
  for (int line = 0; line < 50'000; ++line) text += record + "damage\n";
  save(journal.path(), text);
  int polls = 0;
  const Poll poll = [&] { ++polls; };
  CHECK(File(journal.path(), File::Use::kRead).read_all(poll) == text);
  CHECK(std::exchange(polls, 0) > 10);
  const JournalText parts = parse_journals(text, "", poll).front();
  CHECK(std::exchange(polls, 0) > 20);
  Ledger ledger(parts.header.value_or(Header{}));
  ledger.add(parts, "", poll);
  CHECK(std::exchange(polls, 0) > 20);
  CHECK(!ledger.damage(poll).empty());
  CHECK(polls > 10);
}

TEST_CASE("an audit catches a wrong sum whose checksum is right, and merge a conflict") {
  Finished journal;
  const AuditResult sound = audit({journal.path()}, {.sample = 1000});
  CHECK(sound.faults.empty());
  CHECK(sound.checked == sound.recorded);
  if (const auto isas = this_machine().isas; isas.size() > 1) {
    CHECK(sound.isas == std::vector{isas[1]});
  }

  save(journal.path(), journal.without_last_record() + journal.forged_record(24));
  const AuditResult forged = audit({journal.path()}, {.sample = 1000});
  REQUIRE(forged.faults.size() == 1);
  CHECK(forged.faults[0].starts_with("unit 75 differs"));

  save(journal.path(), journal.without_last_record() + journal.forged_record(1));
  check_fails(Failure::kCheckFailed, "not a multiple", [&] { merge({journal.path()}); });
  save(journal.path(), journal.text() + journal.forged_record(24));
  check_fails(Failure::kCheckFailed, "conflict for unit 75", [&] { merge({journal.path()}); });
  check_fails(Failure::kCheckFailed, "conflict for unit 75", [&] { journal.resume(); });
  save(journal.path(), journal.without_last_record() + "75 1 avx2 00000000\n");
  CHECK(audit({journal.path()}).faults.size() == 1);
}

TEST_CASE("shards of every kind of count merge to its total") {
  const std::vector<std::pair<Problem, CountOptions>> counts{
      {{12}, {.method = CountMethod::kTree}},
      {{13}, {.method = CountMethod::kSplit, .unique = true}},
      {{.n = 11, .placed = {{0, 3}}, .blocked = {{5, 5}}}, {.method = CountMethod::kSplit}},
      {{.n = 10, .blocked = {{5, 5}}}, {.method = CountMethod::kSearch}},
      {{.n = 13, .shape = Shape::kTorus}, {}},
      {{.n = 6, .piece = "king", .pieces = kMostPieces}, {.unique = true}},
      {{.n = 3, .blocked = {{0, 1, 2}}, .shape = Shape::kCube, .pieces = 4}, {}},
      {{.n = 7, .pieces = 8, .pawns = kFewestPawns}, {}},
      {{.n = 6, .goal = Goal::kIndependentDomination}, {}},
  };
  for (auto [problem, options] : counts) {
    const Count expected = count(problem, options).count;
    const Folder folder;
    std::vector<std::filesystem::path> paths;
    for (const Shard shard : {Shard{1, 3}, Shard{2, 3}, Shard{1, 2}, Shard{3, 3}}) {
      options.journal = paths.emplace_back(folder / std::to_string(paths.size()));
      count_shard(problem, shard, options);
      if (paths.size() > 1) continue;
      const MergeResult part = merge(paths);
      CHECK((!part.count && part.units < part.total_units && !part.missing.empty()));
    }
    CHECK(merge(paths).count.value_or(0) == expected);
    CHECK(audit(paths).faults.empty());
    CHECK(count(problem, options).count == expected);
  }
}

TEST_CASE("journals of different counts do not merge") {
  const Folder folder;
  count({6}, {.journal = folder / "six"});
  count({7}, {.journal = folder / "seven"});
  check_refused("another count", [&] { merge({folder / "six", folder / "seven"}); });
}

TEST_CASE("journals of one problem under two plans are told apart, with the way to finish each") {
  const Folder folder;
  const auto write = [&](const std::string& name, Shard shard, const std::string& plan) {
    count_shard({9}, shard, {.unique = true, .journal = folder / name, .plan = plan});
    return folder / name;
  };
  const std::vector paths{write("a", {1, 3}, "split/1"), write("b", {2, 3}, "tree/1"),
                          write("c", {3, 3}, "split/1"), write("d", {1, 1}, "cover/1")};
  for (const char* words :
       {"one problem under 3 plans", "a and 1 more have", "--plan split/1 (shards 2/3);",
        "--plan tree/1 (shards 1/3, 3/3);", "d has every unit of cover/1"}) {
    check_refused(words, [&] { merge(paths); });
  }
  CHECK(audit(paths, {.sample = 2}).checked == 6);
  CHECK(merge({paths[0], paths[2], write("e", {2, 3}, "split/1")}).count.value_or(0) == 46);
}

TEST_CASE("the journal of a board with nothing to count resumes under its plan") {
  const Folder folder;
  const Problem stuck{.n = 8, .placed = {{0, 0}, {1, 1}}};
  const CountOptions options{.journal = folder / "journal", .plan = "split/1"};
  for (int run = 0; run < 2; ++run) CHECK(count(stuck, options).plan == "split/1");
  CHECK(merge({options.journal}).count.value_or(1) == 0);
}

// Released versions wrote these. They are never to be regenerated.
TEST_CASE("half-finished journals of released formats still finish") {
  const std::vector<std::tuple<std::string, Problem, bool, Count>> fixtures{
      {"tree-14", {14}, false, 365596},
      {"tree-15", {15}, false, 2279184},
      {"split-14", {14}, false, 365596},
      {"split-13-unique", {13}, true, 9233},
      {"split-11-blocked", {.n = 11, .blocked = {{10, 0}}}, false, 2680 - 96},
      {"split2-16", {16}, false, 14772512},
      {"split2-15-unique", {15}, true, 285053},
      {"format2-shard-14", {14}, false, 365596},
      {"tree3-12-blocked", {.n = 12, .blocked = {{11, 0}}}, false, 14200 - 500},
      {"cover3-9", {9}, false, 352},
      {"search-9", {9}, false, 352},
      {"torus-13", {.n = 13, .shape = Shape::kTorus}, false, 4524},
      {"kings-8", {.n = 8, .piece = "king", .pieces = kMostPieces}, false, 281571},
      {"pawns-8", {.n = 8, .pawns = 1}, false, 128},
      {"domination-6", {.n = 6, .goal = Goal::kDomination}, false, 4},
      {"knights-5-unique", {.n = 5, .piece = "knight", .pieces = 7}, true, 1710},
      {"nightriders-6", {.n = 6, .piece = "nightrider", .pieces = 9}, false, 55448},
      {"bishops-6", {.n = 6, .piece = "bishop", .pieces = 8}, false, 12944},
      {"search-12-blocked", {.n = 12, .blocked = {{11, 0}}}, false, 14200 - 500},
  };
  for (const auto& [name, problem, unique, total] : fixtures) {
    const Folder folder;
    const std::filesystem::path path = folder / name;
    INFO(path.filename());
    save(path, contents(NQUEENS_FIXTURES "/" + name + ".journal"));
    CHECK(!merge({path}).count);
    CHECK(audit({path}, {.sample = 1'000'000}).faults.empty());
    CHECK(count(problem, {.unique = unique, .journal = path}).count == total);
  }
}

// A plan's units are what journals record. These pin the plans too large to have a fixture.
TEST_CASE("the plans of large boards keep their units") {
  std::istringstream pinned(contents(NQUEENS_FIXTURES "/plans.txt"));
  Session session({});
  int checked = 0;
  for (std::string method; pinned >> method; ++checked) {
    int n = 0;
    u64 tasks = 0;
    u32 units = 0;
    pinned >> n >> tasks >> units;
    const Job job = make_job(Puzzle({n}), {.plan = method + "/1"}, session);
    INFO(method, " ", n);
    CHECK(job.plan->facts().tasks == tasks);
    CHECK(job.plan->units() == units);
  }
  CHECK(checked == 34);
}

// Those of N=24 are from the middle of the plan, where table cells need two digits.
TEST_CASE("records of large boards still agree" * doctest::test_suite("long")) {
  for (const std::string name :
       {"tree-19", "tree-22", "split-20", "split-23", "split-24", "split-25", "split2-18",
        "split2-19", "split2-20", "split2-21", "split2-22", "split2-24"}) {
    INFO(name);
    const AuditResult result =
        audit({NQUEENS_FIXTURES "/" + name + ".journal"}, {.run = {.isa = this_machine().isas[0]}});
    CHECK(result.checked > 0);
    CHECK(result.faults.empty());
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
