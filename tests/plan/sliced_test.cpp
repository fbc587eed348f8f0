// The plans that slice a search, against the first plans of the same searches.
#include "engine/plan/frozen/sliced_plan.hpp"
#include "engine/planner/planner.hpp"
#include "engine/run/runner.hpp"
#include "engine/system/arithmetic.hpp"
#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("plan");

TEST_CASE("the cuts between slices are rounded only once") {
  // This product lies halfway between two doubles.
  constexpr double kBelow = 1 + 0x3p-27;
  CHECK(fused_multiply_add(1 + 0x1p-26, 1 + 0x1p-27, 0) == kBelow);
  CHECK(fused_multiply_add(1 + 0x1p-26, 1 + 0x1p-27, -0x1p-200) == kBelow);
  CHECK(fused_multiply_add(1 + 0x1p-26, 1 + 0x1p-27, 0x1p-200) == kBelow + 0x1p-52);

  std::mt19937_64 random(1);
  for (int trial = 0; trial < 10'000; ++trial) {
    const Count a = random() >> 11;
    const Count b = random() >> 11;
    const Count c = Count{random() >> 11} << (trial % 70);
    REQUIRE(fused_multiply_add(static_cast<double>(a), static_cast<double>(b),
                               static_cast<double>(c)) == static_cast<double>(a * b + c));
  }
}

/// Every node above `depth` has one branch of each weight, and every leaf is a solution.
class FullTree final : public SearchTree {
 public:
  FullTree(std::vector<double> weights, std::size_t depth)
      : weights_(std::move(weights)), depth_(depth) {}

  std::vector<Branch> branches(Moves node) override {
    std::vector<Branch> all;
    if (node.size() == depth_) return all;
    for (u32 move = 0; move < weights_.size(); ++move) all.push_back({move, weights_[move]});
    return all;
  }

  Count count(Moves node) override {
    Count leaves = 1;
    for (std::size_t level = node.size(); level < depth_; ++level) leaves *= weights_.size();
    return leaves;
  }

 private:
  std::vector<double> weights_;
  std::size_t depth_;
};

TEST_CASE("slices take every leaf once, however deep the tree and however wrong its weights") {
  Session session({});
  for (const std::vector<double>& weights :
       {std::vector{1.0, 1.0, 1.0}, {1e-100, 1.0, 1e-100}, {7.0, 0.1, 1e-17}, {0.1, 0.2, 0.3}}) {
    for (const std::size_t depth : {0, 1, 5, 30, 70}) {
      const auto make_tree = [&](const kernels::Kernels& /*kernels*/, const Poll& /*poll*/) {
        return std::make_unique<FullTree>(weights, depth);
      };
      const auto plan =
          sliced_plan({}, {.short_nodes = 10, .most_units = 1024}, make_tree, session.poll());
      INFO(weights[0], " ", depth);
      CHECK(plan->units() <= 1024);
      CHECK(run_plan(*plan, session) == FullTree(weights, depth).count({}));
    }
  }
}

TEST_CASE("a sliced plan counts what the first plan of its search does") {
  const std::vector<std::pair<std::string, Problem>> problems{
      {"tree", {9}},
      {"tree", {1}},
      {"tree", {3}},
      {"tree", {.n = 7, .shape = Shape::kTorus}},
      {"tree", {.n = 11, .piece = "amazon"}},
      {"cover", {8}},
      {"cover", {1}},
      {"graph", {.n = 6, .piece = "rook"}},
      {"graph", {.n = 6, .piece = "knight"}},
      {"graph", {.n = 7, .piece = "king", .pieces = 11}},
      {"graph", {.n = 7, .pieces = 1}},
      {"graph", {.n = 7, .pieces = 3}},
      {"graph", {.n = 3, .shape = Shape::kCube, .pieces = 4}},
      {"pawns", {.n = 7, .pawns = 2}},
      {"pawns", {.n = 5, .pieces = 4, .pawns = 1}},
      {"domination", {.n = 7, .goal = Goal::kDomination}},
      {"domination", {.n = 5, .goal = Goal::kIndependentDomination}}};
  std::mt19937 random(15);
  for (auto [search, problem] : problems) {
    const auto check_agree = [&, &search = search, &problem = problem](CountOptions options) {
      options.plan = search + "/1";
      const CountResult first = count(problem, options);
      options.plan = search + "/2";
      const CountResult sliced = count(problem, options);
      INFO(search, " ", problem.n, " ", problem.piece);
      CHECK(sliced.count == first.count);
      CHECK(sliced.counts == first.counts);
    };
    check_agree({});
    if (problem.shape == Shape::kFlat) check_agree({.unique = true});
    if (problem.goal != Goal::kPeace) continue;
    const auto any_square = [&, n = problem.n] { return Square(random() % n, random() % n); };
    problem.blocked = {any_square(), any_square()};
    check_agree({});
    if (search == "tree" || search == "cover") check_agree({.by = By::kColumn});
    if (const Square given = any_square(); std::ranges::count(problem.blocked, given) == 0) {
      problem.placed = {given};
      check_agree({});
    }
  }
}

TEST_CASE("the sliced plan of a turn gives the published counts") {
  for (int n = 1; n <= 13; ++n) {
    CHECK(count({n}, {.plan = "turn/2", .symmetry = Turn::kHalf}).count ==
          published::kHalfTurn[n - 1]);
    CHECK(count({n}, {.plan = "turn/2", .symmetry = Turn::kQuarter}).count ==
          published::kQuarterTurn[n - 1]);
  }
}

struct Vast {
  std::string fixture;
  std::string plan;
  Problem problem;
  CountOptions options{};
};

std::vector<Vast> vast_counts() {
  return {{"cover2-24", "cover/2", {24}, {.method = CountMethod::kSearch}},
          {"cover2-40-placed", "cover/2", {.n = 40, .placed = {{38, 2}, {39, 0}}}},
          {"graph2-rooks-20", "graph/2", {.n = 20, .piece = "rook"}},
          {"graph2-knights-14", "graph/2", {.n = 14, .piece = "knight"}},
          {"tree2-28", "tree/2", {28}, {.method = CountMethod::kTree}},
          {"pawns2-20", "pawns/3", {.n = 20, .pawns = 1}},
          {"pawns3-20", "pawns/3", {.n = 20, .pawns = 3}},
          {"turn2-32", "turn/2", {32}, {.symmetry = Turn::kHalf}}};
}

// Polls measure the work, since a clock would measure the machine's load too.
TEST_CASE("with a journal, a vast count begins with short units" * doctest::test_suite("long")) {
  constexpr int kMostPolls = 100'000;
  for (Vast& vast : vast_counts()) {
    INFO(vast.fixture);
    Session session({});
    const Job job =
        in_shorter_units(make_job(Puzzle(vast.problem), vast.options, session), session).value();
    CHECK(job.row->name == vast.plan);
    int polls = 0;
    const Poll poll = [&] {
      if (++polls > kMostPolls) throw std::runtime_error("the first units are long");
    };
    const auto worker = job.plan->worker(session.kernels(), poll);
    for (u64 task = 0; task < job.plan->first_task(4); ++task) CHECK_NOTHROW(worker->run(task));
  }
}

TEST_CASE("the first records of vast counts still agree" * doctest::test_suite("long")) {
  for (const Vast& vast : vast_counts()) {
    INFO(vast.fixture);
    const AuditResult result = audit({NQUEENS_FIXTURES "/" + vast.fixture + ".journal"});
    CHECK(result.checked > 0);
    CHECK(result.faults.empty());
  }
}

TEST_CASE("a small count keeps its first plan, with a journal too") {
  const Folder folder;
  CHECK(count({12}, {.journal = folder / "tree"}).plan == "tree/1");
  CHECK(count({.n = 5, .piece = "knight"}, {.unique = true, .journal = folder / "graph"}).plan ==
        "graph/1");
  CHECK(count({12}, {.journal = folder / "turn", .symmetry = Turn::kHalf}).plan == "turn/1");
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
