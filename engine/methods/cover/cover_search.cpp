#include "engine/methods/cover/cover_search.hpp"

#include <algorithm>

#include "engine/base/pacer.hpp"
#include "engine/methods/cover/frozen/cover_tasks.hpp"
#include "engine/plan/frozen/simple_plan.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"
#include "engine/run/per_thread.hpp"

namespace nqueens {
namespace {

using Path = std::vector<u32>;

/// What is left of a search: the subtree below `path`, then the later branches at every depth from
/// `floor` on. The line to branch on depends on the path alone, so any thread can take it up.
struct Cursor {
  Path path;
  std::size_t floor = 0;
  bool is_spent = false;
};

/// Goes on for up to `nodes` steps, or until `found` returns false.
template <class Found>
void advance(CoverState& state, Cursor& cursor, u64 nodes, const Poll& poll, Found found) {
  Pacer pacer(poll, 256);
  state.move_to(cursor.path);
  for (bool wants_more = true; wants_more && nodes != 0; --nodes) {
    pacer.step();
    u32 cell = CoverState::kNone;
    if (state.is_solved()) {
      wants_more = found(state.path());
    } else {
      cell = state.next_open(state.scarcest_line());
    }
    while (cell == CoverState::kNone) {
      if (state.path().size() == cursor.floor) {
        cursor.is_spent = true;
        return;
      }
      const u32 tried = state.take_back();
      cell = state.next_open(state.scarcest_line(), tried);
    }
    state.place(cell);
  }
  cursor.path = state.path();
}

/// Hands the cursor's shallowest untried branches to a new cursor.
std::optional<Cursor> split(CoverState& state, Cursor& cursor) {
  while (cursor.floor < cursor.path.size()) {
    const std::size_t depth = cursor.floor++;
    state.move_to(std::span(cursor.path).first(depth));
    const u32 cell = state.next_open(state.scarcest_line(), cursor.path[depth]);
    if (cell == CoverState::kNone) continue;
    Cursor later{state.path(), depth};
    later.path.push_back(cell);
    return later;
  }
  return std::nullopt;
}

/// Tries values in a random order, and gives up after `nodes` steps. A fixed order can sink into a
/// hopeless subtree on a roomy board, where a fresh random start soon succeeds.
bool dive(CoverState& state, std::mt19937_64& random, u64& nodes, Pacer& pacer) {
  if (state.is_solved()) return true;
  std::vector<u32> cells = state.open_cells(state.scarcest_line());
  for (; !cells.empty() && nodes != 0; cells.pop_back()) {
    pacer.step();
    --nodes;
    std::swap(cells.back(), cells[random() % cells.size()]);
    state.place(cells.back());
    if (dive(state, random, nodes, pacer)) return true;
    state.take_back();
  }
  return false;
}

/// The complete search, in rounds. Each round gives every cursor the same number of steps, so what
/// it finds does not depend on the threads.
class Rounds {
 public:
  using States = PerThread<CoverState>;

  Rounds(States& states, Session& session, const Path& root)
      : states_(states), session_(session), cursors_{{root, root.size()}} {}

  [[nodiscard]] bool is_done() const { return cursors_.empty(); }
  [[nodiscard]] std::size_t width() const { return cursors_.size(); }

  /// Each cursor stops once it has found `enough`.
  std::vector<Path> run(std::size_t enough) {
    constexpr u64 kStepsPerRound = 2048;
    std::vector<std::vector<Path>> found(cursors_.size());
    session_.for_each_index(cursors_.size(), [&](std::size_t i) {
      const auto keep = [&](const Path& path) {
        found[i].push_back(path);
        return found[i].size() < enough;
      };
      states_.use([&](CoverState& state) {
        advance(state, cursors_[i], kStepsPerRound, session_.poll(), keep);
      });
    });
    std::erase_if(cursors_, [](const Cursor& cursor) { return cursor.is_spent; });
    states_.use([&](CoverState& state) { widen(state); });
    std::vector<Path> all;
    for (auto& paths : found) std::ranges::move(paths, std::back_inserter(all));
    return all;
  }

 private:
  void widen(CoverState& state) {
    constexpr std::size_t kWidest = 256;
    const std::size_t before = cursors_.size();
    for (std::size_t i = 0; i < before && cursors_.size() < kWidest; ++i) {
      if (auto later = split(state, cursors_[i])) cursors_.push_back(std::move(*later));
    }
  }

  States& states_;
  Session& session_;
  std::vector<Cursor> cursors_;
};

/// The first of `count` dives, numbered from `first`, that succeeds.
std::optional<Path> run_dives(Rounds::States& states, Session& session, u64 seed, u64 first,
                              std::size_t count, u64 least_nodes) {
  std::vector<std::optional<Path>> found(count);
  std::atomic<std::size_t> winner = count;
  session.for_each_index(count, [&](std::size_t i) {
    if (i > winner) return;
    std::seed_seq seeds{seed, seed >> 32, first + i};
    std::mt19937_64 random(seeds);
    // Most dives are short. One in four is twice as long, one in sixteen four times, and so on.
    u64 nodes = least_nodes << std::countr_zero(first + i + 1) / 2;
    states.use([&](CoverState& state) {
      state.move_to({});
      Pacer pacer(session.poll(), 256);
      if (!dive(state, random, nodes, pacer)) return;
      found[i] = state.path();
      winner = i;
    });
  });
  const auto first_found = std::ranges::find_if(found, [](auto& path) { return path.has_value(); });
  return first_found == found.end() ? std::nullopt : *first_found;
}

class Lister {
 public:
  Lister(const Cover& cover, Session& session,
         const std::function<bool(std::vector<Square>)>& visit)
      : cover_(cover),
        session_(session),
        visit_(visit),
        states_([&cover] { return CoverState(cover); }) {}

  /// A few solutions are found in any order and sorted. Where there are many, the first unfilled
  /// row is fixed to each of its squares in turn. Returns false once `visit` has.
  bool list(Path& path) {
    constexpr std::size_t kFew = 512;
    std::vector<Path> found;
    for (Rounds rounds(states_, session_, path); !rounds.is_done() && found.size() <= kFew;) {
      std::ranges::move(rounds.run(kFew + 1), std::back_inserter(found));
    }
    if (found.size() <= kFew) {
      for (Path& cells : found) std::ranges::sort(cells);
      std::ranges::sort(found);
      return std::ranges::all_of(found,
                                 [&](const Path& cells) { return visit_(cover_.pieces(cells)); });
    }
    found = {};
    std::vector<u32> branches;
    states_.use([&](CoverState& state) {
      state.move_to(path);
      branches = state.open_cells(state.first_unfilled_row());
    });
    for (const u32 cell : branches) {
      path.push_back(cell);
      if (!list(path)) return false;
      path.pop_back();
    }
    return true;
  }

 private:
  const Cover& cover_;
  Session& session_;
  const std::function<bool(std::vector<Square>)>& visit_;
  Rounds::States states_;
};

class CoverTree final : public SearchTree {
 public:
  CoverTree(const Cover& cover, const std::vector<Symmetry>& group, int n, const Poll& poll)
      : cover_(cover), group_(group), n_(n), poll_(poll), state_(cover) {}

  std::vector<Branch> branches(Moves node) override {
    state_.move_to(node);
    std::vector<Branch> found;
    for (const u32 cell : cover_branches(cover_, state_)) found.push_back({cell});
    return found;
  }

  Count count(Moves node) override {
    Cursor cursor{{node.begin(), node.end()}, node.size()};
    Count sum = 0;
    advance(state_, cursor, ~u64{0}, poll_, [&](const Path& path) {
      sum += group_.size() == 1 ? 1 : fixing_symmetries(group_, n_, cover_.pieces(path));
      return true;
    });
    return sum;
  }

 private:
  const Cover& cover_;
  const std::vector<Symmetry>& group_;
  int n_;
  const Poll& poll_;
  CoverState state_;
};

u64 bytes_to_search(const Cover& cover) { return (u64{1} << 20) + 5 * u64{cover.cells()}; }

}  // namespace

std::unique_ptr<Plan> cover_plan(const Puzzle& puzzle, bool unique, const Poll& poll) {
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  const auto cover = std::make_shared<const Cover>(puzzle, poll);
  const auto tasks = std::make_shared<const std::vector<Path>>(cover_tasks(*cover, poll));
  const Plan::Facts facts{.name = "cover/1",
                          .tasks = tasks->size(),
                          .divisor = group.size(),
                          .bytes_per_thread = bytes_to_search(*cover)};
  return simple_plan(facts, [=, n = puzzle.n()](const auto& /*kernels*/, const Poll& own_poll) {
    return [=, tree = CoverTree(*cover, group, n, own_poll)](u64 task) mutable {
      return tree.count((*tasks)[task]);
    };
  });
}

std::unique_ptr<Plan> sliced_cover_plan(const Puzzle& puzzle, bool unique, const Poll& poll) {
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  const auto cover = std::make_shared<const Cover>(puzzle, poll);
  const Plan::Facts facts{
      .name = "cover/2", .divisor = group.size(), .bytes_per_thread = bytes_to_search(*cover)};
  const auto make_tree = [=, n = puzzle.n()](const kernels::Kernels& /*kernels*/,
                                             const Poll& own_poll) {
    return std::make_unique<CoverTree>(*cover, group, n, own_poll);
  };
  return sliced_plan(facts, kCoverSlicing, make_tree, poll);
}

std::optional<std::vector<Square>> find_cover(const Puzzle& puzzle, u64 seed, Session& session) {
  const Cover cover(puzzle, session.poll());
  Rounds::States states([&] { return CoverState(cover); });
  Rounds rounds(states, session, {});
  // Tight boards are decided by the complete search, so little of their time goes to dives.
  const bool is_roomy = cover.cells() > 12 * cover.missing();
  for (u64 dives = 0; !rounds.is_done();) {
    const std::size_t count = is_roomy ? 4 * rounds.width() : 1 + rounds.width() / 4;
    if (const auto path = run_dives(states, session, seed, dives, count, cover.missing() + 256)) {
      return cover.pieces(*path);
    }
    dives += count;
    if (const auto paths = rounds.run(1); !paths.empty()) return cover.pieces(paths.front());
  }
  return std::nullopt;
}

void list_covers(const Puzzle& puzzle, Session& session,
                 const std::function<bool(std::vector<Square>)>& visit) {
  const Cover cover(puzzle, session.poll());
  Path root;
  Lister(cover, session, visit).list(root);
}

}  // namespace nqueens
