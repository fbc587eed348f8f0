// A task of pawns/1 is one placement of the pawns. They cut the
// rows into *stretches* that take one queen at most, and the search goes through those with the
// usual three masks of attacks, which a pawn clears. With N + K queens no stretch of a row or of a
// column may stay empty; with fewer, only as many as the difference.
#include "engine/methods/pawns/frozen/pawn_search.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/base/pacer.hpp"
#include "engine/plan/frozen/simple_plan.hpp"

namespace nqueens {
namespace {

/// Numbers the ways to choose the pawns' squares, in lexicographic order.
class PawnSets {
 public:
  explicit PawnSets(const Puzzle& puzzle) : pawns_(puzzle.problem().pawns) {
    constexpr u64 kMostSets = u64{1} << 60;
    check_width(puzzle, kernels::kMaxWidth, "pawns");
    const Problem& problem = puzzle.problem();
    for (int number = 0; number < puzzle.n() * puzzle.n(); ++number) {
      const Square square{number / puzzle.n(), number % puzzle.n()};
      if (!std::ranges::binary_search(problem.placed, square) &&
          !std::ranges::binary_search(problem.blocked, square)) {
        squares_.push_back(square);
      }
    }
    if (pawns_ > squares_.size() || puzzle.pieces() > puzzle.n() + problem.pawns) return;
    choose_.assign(squares_.size() + 1, std::vector<u64>(pawns_ + 1));
    for (std::size_t from = 0; from <= squares_.size(); ++from) {
      choose_[from][0] = 1;
      for (std::size_t k = 1; from > 0 && k <= pawns_; ++k) {
        choose_[from][k] = std::min(kMostSets, choose_[from - 1][k - 1] + choose_[from - 1][k]);
      }
    }
    if (size() == kMostSets) {
      refuse("{} pawns have over 2^60 placements on this board, which is the limit", pawns_);
    }
  }

  [[nodiscard]] u64 size() const { return choose_.empty() ? 0 : choose_.back().back(); }

  [[nodiscard]] std::vector<Square> at(u64 number) const {
    std::vector<Square> pawns;
    for (std::size_t next = 0; pawns.size() < pawns_; ++next) {
      const u64 taking = choose_[squares_.size() - next - 1][pawns_ - pawns.size() - 1];
      if (number < taking) {
        pawns.push_back(squares_[next]);
      } else {
        number -= taking;
      }
    }
    return pawns;
  }

 private:
  std::size_t pawns_;
  std::vector<Square> squares_;
  std::vector<std::vector<u64>> choose_;
};

class PawnSearch {
 public:
  PawnSearch(const Puzzle& puzzle, const Poll& poll)
      : n_(puzzle.n()), queens_(puzzle.pieces()), pacer_(poll) {
    for (const Square square : puzzle.problem().blocked) {
      blocked_[square.row] |= bit_at(square.column);
    }
    for (const Square square : puzzle.problem().placed) given_[square.row] |= bit_at(square.column);
  }

  /// The first stretches have their queens on `first`: one bit for a column, or none.
  bool list(const std::vector<Square>& pawns, const Visit& visit, SearchTree::Moves first = {}) {
    return !cut_stretches(pawns) || search(pawns, visit, first, stretches_.size());
  }

  void step() { pacer_.step(); }

  /// What may follow `first`.
  std::vector<SearchTree::Branch> branches(const std::vector<Square>& pawns,
                                           SearchTree::Moves first) {
    std::vector<SearchTree::Branch> found;
    if (!cut_stretches(pawns) || first.size() == stretches_.size()) return found;
    const std::size_t earlier = first.size() - std::ranges::count(first, 0U);
    const Visit note = [&](const std::vector<Square>& queens, const auto& /*pawns*/) {
      found.push_back({queens.size() == earlier ? 0 : bit_at(queens.back().column)});
      return true;
    };
    search(pawns, note, first, first.size() + 1);
    return found;
  }

 private:
  /// Visits the ways to deal with only so many of the stretches.
  bool search(const std::vector<Square>& pawns, const Visit& visit, SearchTree::Moves first,
              std::size_t stretches) {
    pawns_ = &pawns;
    visit_ = &visit;
    chosen_.clear();
    const int spare_rows = static_cast<int>(stretches_.size()) - queens_;
    const int spare_columns = n_ + static_cast<int>(pawns.size()) - queens_;
    stretches_.resize(stretches);
    for (std::size_t i = 0; i < first.size(); ++i) {
      stretches_[i] = {stretches_[i].row, first[i], first[i] != 0};
    }
    return spare_rows < 0 || extend(0, {}, spare_rows, spare_columns);
  }

  struct Stretch {
    int row;
    u32 squares;
    bool is_required;
  };

  /// `row` is the one that the masks are for.
  struct Attacks {
    int row = 0;
    u32 columns = 0;
    u32 diagonals = 0;
    u32 antidiagonals = 0;
  };

  /// Returns false if two given queens share a stretch.
  bool cut_stretches(const std::vector<Square>& pawns) {
    pawn_rows_ = {};
    for (const Square pawn : pawns) pawn_rows_[pawn.row] |= bit_at(pawn.column);
    stretches_.clear();
    for (int row = 0; row < n_; ++row) {
      for (u32 left = low_bits(n_) & ~pawn_rows_[row]; left != 0;) {
        const u32 squares = left & ~(left + lowest_bit(left));
        left ^= squares;
        const u32 given = squares & given_[row];
        if (std::popcount(given) > 1) return false;
        const u32 usable = given != 0 ? given : squares & ~blocked_[row];
        if (usable != 0) stretches_.push_back({row, usable, given != 0});
      }
    }
    return true;
  }

  bool extend(std::size_t index, Attacks attacks, int spare_rows, int spare_columns) {
    if (index == stretches_.size()) return (*visit_)(chosen_, *pawns_);
    pacer_.step();
    const Stretch& stretch = stretches_[index];
    for (; attacks.row < stretch.row; ++attacks.row) {
      const u32 pawns = pawn_rows_[attacks.row];
      // A pawn with no queen above it ends an empty stretch of its column.
      if (pawns != 0) spare_columns -= std::popcount(pawns & ~attacks.columns);
      attacks.columns &= ~pawns;
      attacks.diagonals = (attacks.diagonals & ~pawns) << 1;
      attacks.antidiagonals = (attacks.antidiagonals & ~pawns) >> 1;
    }
    if (spare_columns < 0) return true;
    for (u32 open =
             stretch.squares & ~(attacks.columns | attacks.diagonals | attacks.antidiagonals);
         open != 0 && std::cmp_less(chosen_.size(), queens_); open &= open - 1) {
      const u32 queen = lowest_bit(open);
      chosen_.push_back({stretch.row, std::countr_zero(queen)});
      const Attacks next{attacks.row, attacks.columns | queen, attacks.diagonals | queen,
                         attacks.antidiagonals | queen};
      if (!extend(index + 1, next, spare_rows, spare_columns)) return false;
      chosen_.pop_back();
    }
    return stretch.is_required || spare_rows == 0 ||
           extend(index + 1, attacks, spare_rows - 1, spare_columns);
  }

  using Rows = std::array<u32, kernels::kMaxWidth>;

  int n_;
  int queens_;
  Pacer pacer_;
  Rows blocked_{};
  Rows given_{};
  Rows pawn_rows_{};
  std::vector<Stretch> stretches_;
  std::vector<Square> chosen_;
  const std::vector<Square>* pawns_ = nullptr;
  const Visit* visit_ = nullptr;
};

/// The first moves are the digits of a placement's number, from the highest. Only the least
/// placement in each orbit is searched, with the orbit's size as weight.
class PawnTree final : public SearchTree {
 public:
  PawnTree(const Puzzle& puzzle, const PawnSets& sets, bool unique, const Poll& poll)
      : sets_(sets),
        order_(sets.size()),
        digits_(divide_up(std::max<u64>(std::bit_width(sets.size()), 1), kDigitBits)),
        group_(symmetries_of(puzzle.problem())),
        n_(puzzle.n()),
        is_unique_(unique),
        search_(puzzle, poll) {}

  std::vector<Branch> branches(Moves node) override {
    const auto [first, end] = numbers_at(node);
    if (node.size() >= digits_) {
      const std::vector<Square> pawns = sets_.at(order_(first));
      if (!is_least(group_, n_, pawns)) return {};
      return search_.branches(pawns, node.subspan(digits_));
    }
    const u64 step = numbers_below(node.size() + 1);
    std::vector<Branch> found;
    for (u64 number = first; number < end; number += step) {
      found.push_back(
          {static_cast<u32>(found.size()), static_cast<double>(std::min(step, end - number))});
    }
    return found;
  }

  Count count(Moves node) override {
    const auto [first, end] = numbers_at(node);
    Count sum = 0;
    for (u64 number = first; number < end; ++number) {
      sum += count_placement(order_(number), node.subspan(std::min(node.size(), digits_)));
    }
    return sum;
  }

  Count count_placement(u64 number, Moves first = {}) {
    search_.step();
    const std::vector<Square> pawns = sets_.at(number);
    if (!is_least(group_, n_, pawns)) return 0;
    Count sum = 0;
    const Visit add = [&](const std::vector<Square>& queens, const auto& /*pawns*/) {
      sum += is_unique_ ? fixing_symmetries(group_, n_, queens, pawns) : 1;
      return true;
    };
    search_.list(pawns, add, first);
    return sum * group_.size() / fixing_symmetries(group_, n_, pawns);
  }

 private:
  static constexpr u64 kDigitBits = 4;

  [[nodiscard]] u64 numbers_below(std::size_t depth) const {
    return u64{1} << kDigitBits * (digits_ - std::min(depth, digits_));
  }

  [[nodiscard]] TaskRange numbers_at(Moves node) const {
    u64 first = 0;
    for (std::size_t i = 0; i < std::min(node.size(), digits_); ++i) {
      first += node[i] * numbers_below(i + 1);
    }
    return {first, std::min(sets_.size(), first + numbers_below(node.size()))};
  }

  const PawnSets& sets_;
  Interleaving order_;
  std::size_t digits_;
  std::vector<Symmetry> group_;
  int n_;
  bool is_unique_;
  PawnSearch search_;
};

}  // namespace

std::unique_ptr<Plan> pawn_plan(const Puzzle& puzzle, bool unique) {
  const auto sets = std::make_shared<const PawnSets>(puzzle);
  const Plan::Facts facts{.name = "pawns/1",
                          .tasks = sets->size(),
                          .brief_tasks = 16,
                          .divisor = group_for(puzzle, unique).size()};
  return simple_plan(facts, [=](const auto& /*kernels*/, const Poll& poll) {
    return [tree = PawnTree(puzzle, *sets, unique, poll)](u64 task) mutable {
      return tree.count_placement(task);
    };
  });
}

std::unique_ptr<Plan> sliced_pawn_plan(std::string name, Slicing slicing, const Puzzle& puzzle,
                                       bool unique, const Poll& poll) {
  const auto sets = std::make_shared<const PawnSets>(puzzle);
  const auto make_tree = [=](const kernels::Kernels& /*kernels*/, const Poll& own_poll) {
    return std::make_unique<PawnTree>(puzzle, *sets, unique, own_poll);
  };
  return sliced_plan({.name = std::move(name), .divisor = group_for(puzzle, unique).size()},
                     slicing, make_tree, poll);
}

Listing pawn_listing(const Puzzle& puzzle) {
  const auto sets = std::make_shared<const PawnSets>(puzzle);
  const auto make_lister = [=](const Poll& poll) {
    return [=, search = PawnSearch(puzzle, poll)](u64 task, const Visit& visit) mutable {
      return search.list(sets->at(task), visit);
    };
  };
  return {.tasks = sets->size(), .make_lister = make_lister, .has_hard_first_tasks = true};
}

}  // namespace nqueens
