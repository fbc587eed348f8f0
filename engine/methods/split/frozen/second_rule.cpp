#include "engine/methods/split/frozen/second_rule.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace nqueens::split {
namespace {

/// How a layer uses the board's symmetries.
struct Rule {
  /// Which sets can take the place of the lead.
  bool compares_odd_rows = false;
  std::array<bool, 2> compares_columns{};  ///< By parity.

  bool stands_for_swapped_layer = false;  ///< For the one with the colours exchanged.
  bool stands_for_complement = false;     ///< A lead stands for its complement too.
  bool stands_for_reversal = false;       ///< A set of odd rows stands for its reversal too.
  bool keys_complements_alike = false;
  Twins twins = Twins::kNone;
  bool has_only_bottom_mirror = false;

  /// The weight of a cell with no ties, in thirds, but for `stands_for_reversal`.
  [[nodiscard]] u32 weight() const {
    const auto places =
        1 + std::ranges::count(
                std::array{compares_odd_rows, compares_columns[0], compares_columns[1]}, true);
    return kWeightDivisor * places * (stands_for_swapped_layer || stands_for_complement ? 2 : 1);
  }
};

/// The row that the mirror of all rows but `edge_row` takes this one to.
int mirrored(int row, int edge_row, int n) {
  return row == edge_row ? row : (edge_row == 0 ? n : n - 2) - row;
}

/// Whether an even board has no light square open on its bottom row, and the mirror of the other
/// rows keeps the open light squares. The mirror must also keep the rows with an open dark square,
/// or it would take a lead or a member to a set that the plan does not list.
bool suits_bottom_mirror(const RowBoard& board) {
  const int n = board.n();
  const auto open = [&](int row, Colour colour) {
    return half_mask(board.open(row), column_parity(row % 2, colour));
  };
  if (n == 0 || n % 2 == 1 || open(n - 1, kLight) != 0) return false;
  for (int row = 0; row < n; ++row) {
    const int image = mirrored(row, n - 1, n);
    if (open(row, kLight) != open(image, kLight) ||
        (open(row, kDark) == 0) != (open(image, kDark) == 0)) {
      return false;
    }
  }
  return true;
}

/// Every symmetry of an odd board keeps the colours and the parities.
Rule odd_rule(const std::vector<Symmetry>& group) {
  Rule rule;
  for (const Symmetry symmetry : group) {
    if (symmetry.transposes) {
      rule.compares_columns[0] = true;
    } else if (symmetry.flips_rows) {
      rule.stands_for_reversal = true;
    } else if (symmetry.flips_columns) {
      rule.twins = Twins::kByBoardMirror;
    }
  }
  return rule;
}

/// A symmetry of an even board that flips only one way exchanges the colours. It stays within a
/// layer only if the colours have equally many queens.
Rule even_rule(const RowBoard& board, const std::vector<Symmetry>& group, bool is_balanced) {
  Rule rule;
  if (board.is_unrestricted() && board.n() > 0) rule.twins = Twins::kByEdgeMirror;
  rule.has_only_bottom_mirror = group.size() == 1 && suits_bottom_mirror(board);
  for (const Symmetry symmetry : group) {
    const bool swaps_colours = symmetry.flips_rows != symmetry.flips_columns;
    rule.keys_complements_alike |= swaps_colours && is_balanced;
    if (swaps_colours && !is_balanced) {
      rule.stands_for_swapped_layer = true;
    } else if (symmetry.transposes) {
      rule.compares_columns[symmetry.flips_rows ? 1 : 0] = true;
    } else if (symmetry.flips_rows) {
      rule.compares_odd_rows = true;
    } else if (symmetry.flips_columns) {
      rule.stands_for_complement = true;
    }
  }
  return rule;
}

/// Sets that a symmetry or a mirror can turn into each other have one key. The smaller such
/// families have the lower keys, since their ties then waste the least work.
class Keys {
 public:
  Keys(const Rule& rule, int width) : rule_(rule), width_(width), keys_(bit_at(width)) {}

  u32 of(u32 set) {
    if (keys_[set] == 0) add_family(set);
    return keys_[set];
  }

 private:
  void add_family(u32 set) {
    std::vector<u32> family;
    const auto add = [&](u32 image) {
      if (std::exchange(keys_[image], 1) == 0) family.push_back(image);
    };
    add(set);
    // NOLINTNEXTLINE(modernize-loop-convert): the family grows in the loop.
    for (std::size_t i = 0; i < family.size(); ++i) {
      add(reversed(family[i], width_));
      if (rule_.twins == Twins::kByEdgeMirror) add(edge_mirrored(family[i], width_, 0));
      if (rule_.keys_complements_alike) add(family[i] ^ low_bits(width_));
    }
    const auto key = static_cast<u32>(family.size()) << kMaxHalfWidth | std::ranges::min(family);
    for (const u32 image : family) keys_[image] = key;
  }

  const Rule& rule_;
  int width_;
  std::vector<u32> keys_;  ///< By set. 0: not found yet.
};

std::vector<KeyedSet> keyed(const std::vector<u32>& sets, bool is_compared, Keys& keys) {
  std::vector<KeyedSet> all;
  all.reserve(sets.size());
  for (const u32 set : sets) all.push_back({set, is_compared ? keys.of(set) : kAboveEveryLead});
  return all;
}

/// Longer arcs save more counts, but make longer tasks, and move the central rows outwards.
std::size_t longest_arc(int n) {
  if (n <= 16) return 4;
  return n <= 20 ? 6 : 8;
}

/// In a lopsided layer one colour has over 62% of the queens.
bool is_lopsided(int n, int dark_queens) {
  return 100 * std::max(dark_queens, n - dark_queens) > 62 * n;
}

/// Larger boxes share more work, above all in lopsided layers. But small boards need many tasks to
/// keep their threads busy, and large ones have no room for the tables and probes of more members.
/// The small odd boards have leads enough, and would spend much of their time listing targets.
std::size_t largest_box(int n, bool is_lopsided) {
  if (is_lopsided || n == 15 || n == 17) return 64;
  return n >= 21 && n <= 23 ? 32 : 16;
}

/// Shares out the leads among arcs.
class ArcFinder {
 public:
  ArcFinder(int n, int width, const Rule& rule)
      : n_(n), width_(width), rule_(rule), is_taken_(bit_at(width)) {}

  /// Adds the arcs of the leads that are joined to this one by mirrors, unless it has an arc.
  void add_arcs(KeyedSet lead, std::vector<Arc>& arcs) {
    if (!take(lead.lines)) return;
    // `path[i]` and `path[i + 1]` differ by the top mirror if i + `offset` is even.
    std::deque<u32> path{lead.lines};
    std::size_t offset = 0;
    if (rule_.twins == Twins::kByEdgeMirror) {
      while (take(image(path.back(), path.size() - 1))) {
        path.push_back(image(path.back(), path.size() - 1));
      }
      while (take(image(path.front(), offset + 1))) path.push_front(image(path.front(), ++offset));
    } else if (rule_.has_only_bottom_mirror) {
      offset = 1;
      if (take(image(lead.lines, offset))) path.push_back(image(lead.lines, offset));
    }
    const std::size_t pieces = divide_up(path.size(), longest_arc(n_));
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const std::size_t first = path.size() * piece / pieces;
      const std::size_t last = path.size() * (piece + 1) / pieces - 1;
      const std::size_t middle = (first + last) / 2;
      arcs.push_back({.lead = {path[middle], lead.key},
                      .steps_before = static_cast<int>(middle - first),
                      .steps_after = static_cast<int>(last - middle),
                      .next_edge_row = (middle + offset) % 2 == 0 ? 0 : n_ - 1});
    }
  }

 private:
  /// The top mirror for an even `turn`. The bottom one reverses the even rows.
  [[nodiscard]] u32 image(u32 lead, std::size_t turn) const {
    return turn % 2 == 0 ? edge_mirrored(lead, width_, 0) : reversed(lead, width_);
  }

  /// Returns false if the lead, or one that it stands for, was taken before.
  bool take(u32 lead) {
    if (is_taken_[lead]) return false;
    is_taken_[lead] = true;
    if (rule_.stands_for_complement) is_taken_[lead ^ low_bits(width_)] = true;
    return true;
  }

  int n_;
  int width_;
  const Rule& rule_;
  std::vector<bool> is_taken_;
};

/// With those that have the same central rows side by side.
std::vector<Batch::Member> members_of(std::vector<KeyedSet> sets, int n, const Rule& rule,
                                      const Centrality& centrality) {
  std::ranges::sort(sets, {}, [&](KeyedSet set) { return centrality.of(set.lines); });
  std::vector<Batch::Member> members;
  for (const KeyedSet set : sets) {
    const u32 image = rule.stands_for_reversal ? reversed(set.lines, half_width(n, 1)) : set.lines;
    if (centrality.of(image) < centrality.of(set.lines)) continue;
    members.push_back({set, rule.weight() * (image == set.lines ? 1 : 2)});
  }
  return members;
}

LayerTasks layer_tasks(const RowBoard& board, int dark_odd_rows, const Rule& rule,
                       const Centrality& odd_centrality) {
  const int n = board.n();
  const auto size = [&](int parity) { return dark_lines(n, dark_odd_rows, parity); };
  Keys keys(rule, half_width(n, 0));
  const auto columns = [&](int parity) {
    return keyed(possible_columns(board, parity, size(parity)), rule.compares_columns[parity],
                 keys);
  };
  LayerTasks tasks{.layer = {n, dark_odd_rows, {columns(0), columns(1)}, rule.twins},
                   .is_lopsided = is_lopsided(n, size(0) + size(1))};

  std::vector<KeyedSet> leads = keyed(possible_rows(board, 0, size(0)), true, keys);
  std::ranges::sort(leads, {}, [](KeyedSet set) { return std::pair(set.key, set.lines); });
  ArcFinder finder(n, half_width(n, 0), rule);
  for (const KeyedSet lead : leads) finder.add_arcs(lead, tasks.arcs);

  tasks.members = members_of(keyed(possible_rows(board, 1, size(1)), rule.compares_odd_rows, keys),
                             n, rule, odd_centrality);
  tasks.boxes = divide_up(tasks.members.size(), largest_box(n, tasks.is_lopsided));
  return tasks;
}

/// The step after `step`, by the mirror of all rows but `edge_row`.
Step mirrored(Step step, int edge_row, int n) {
  for (int row = 0; row < n; ++row) {
    step.row_of[row] = static_cast<u8>(mirrored(step.row_of[row], edge_row, n));
  }
  step.edge_row = edge_row;
  return step;
}

RowBoard turned_for_arcs(const RowBoard& board) {
  if (board.symmetries().size() > 1) return board;
  const std::vector<Square> closed = board.closed_squares();
  for (const Symmetry symmetry : kSymmetries) {
    RowBoard turned(board.n());
    for (const Square square : closed) turned.block(symmetry.image(square, board.n()));
    if (suits_bottom_mirror(turned)) return turned;
  }
  return board;
}

}  // namespace

SecondRule::SecondRule(const RowBoard& board, Reduction reduction)
    : board_(reduction == Reduction::kBySymmetry ? turned_for_arcs(board) : board) {
  const int n = board.n();
  // No symmetry moves anything on the smallest boards, so none saves anything.
  const std::vector<Symmetry> group = n < 2 ? std::vector{kIdentity} : board_.symmetries();
  const Centrality centrality(n, 1);
  for (int dark_odd_rows = 0; dark_odd_rows <= n / 2; ++dark_odd_rows) {
    Rule rule;
    if (reduction == Reduction::kBySymmetry) {
      rule = n % 2 == 1 ? odd_rule(group) : even_rule(board_, group, 4 * dark_odd_rows == n);
    }
    if (rule.stands_for_swapped_layer && 4 * dark_odd_rows > n) break;
    LayerTasks tasks = layer_tasks(board_, dark_odd_rows, rule, centrality);
    if (tasks.tasks() > 0) layers_.push_back(std::move(tasks));
  }
  std::ranges::sort(layers_, {}, [](const LayerTasks& tasks) {
    return std::pair(tasks.is_lopsided, tasks.layer.dark_odd_rows);
  });
  for (LayerTasks& tasks : layers_) {
    tasks.first_task = std::exchange(tasks_, tasks_ + tasks.tasks());
  }
}

std::size_t SecondRule::layer_of(u64 task) const {
  return std::ranges::upper_bound(layers_, task, {}, &LayerTasks::first_task) - layers_.begin() - 1;
}

Batch SecondRule::batch_of(u64 task) const {
  const LayerTasks& tasks = layers_[layer_of(task)];
  const u64 index = task - tasks.first_task;
  const Arc& arc = tasks.arcs[index % tasks.arcs.size()];
  Batch batch{.layer = &tasks.layer, .lead = arc.lead, .band = index / tasks.arcs.size()};
  for (const Batch::Member& member : tasks.box(batch.band)) {
    if (member.rows.key >= arc.lead.key) batch.members.push_back(member);
  }
  const int n = board_.n();
  const auto edge_row = [&](int turn) {
    return turn % 2 == 0 ? arc.next_edge_row : n - 1 - arc.next_edge_row;
  };
  for (int i = 1; i <= arc.steps_before; ++i) {
    batch.steps[0] = mirrored(batch.steps[0], edge_row(i), n);
  }
  for (int i = -arc.steps_before; i < arc.steps_after; ++i) {
    batch.steps.push_back(mirrored(batch.steps.back(), edge_row(i), n));
  }
  return batch;
}

}  // namespace nqueens::split
