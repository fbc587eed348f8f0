#include "engine/methods/split/frozen/first_rule.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::split {
namespace {

constexpr u32 widest_band(int n) {
  if (n <= 22) return 128;
  return n <= 24 ? 32 : 8;
}

/// The keys of the sets of one parity.
class CentralKeys {
 public:
  CentralKeys(int n, int parity, bool is_symmetric)
      : centrality_(n, parity),
        width_(half_width(n, parity)),
        is_even_(n % 2 == 0),
        is_compared_(is_symmetric && (is_even_ || parity == 0)) {}

  /// Sets are ordered by size, and then with those that have the more central lines first.
  [[nodiscard]] u32 order(u32 set) const {
    return static_cast<u32>(std::popcount(set)) << kMaxHalfWidth |
           centrality_.of(set ^ low_bits(width_));
  }

  /// A symmetry can turn a set of an even board into its complement, and one of an odd board into
  /// its reversal. Both have the order of the lesser as their key.
  [[nodiscard]] u32 key(u32 set) const {
    if (!is_compared_) return kAboveEveryLead;
    return std::min(order(set), order(is_even_ ? set ^ low_bits(width_) : reversed(set, width_)));
  }

  /// By falling key, and then by falling order.
  [[nodiscard]] std::vector<KeyedSet> keyed(const std::vector<u32>& sets) const {
    std::vector<KeyedSet> all;
    all.reserve(sets.size());
    for (const u32 set : sets) all.push_back({set, key(set)});
    std::ranges::sort(all, std::greater(),
                      [&](KeyedSet set) { return u64{set.key} << 32 | order(set.lines); });
    return all;
  }

 private:
  Centrality centrality_;
  int width_;
  bool is_even_;
  bool is_compared_;
};

}  // namespace

FirstRule::FirstRule(const RowBoard& board)
    : n_(board.n()), is_symmetric_(n_ >= 2 && board.is_unrestricted()) {
  const std::array keys{CentralKeys(n_, 0, is_symmetric_), CentralKeys(n_, 1, is_symmetric_)};
  // On an even board a mirror exchanges the colours, so half of the layers stand for the others.
  const int last_layer = is_symmetric_ && n_ % 2 == 0 ? n_ / 4 : n_ / 2;
  const Twins twins = is_symmetric_ && n_ % 2 == 1 ? Twins::kByBoardMirror : Twins::kNone;
  for (int dark_odd_rows = 0; dark_odd_rows <= last_layer; ++dark_odd_rows) {
    const auto sets = [&](const auto& possible, int parity) {
      return keys[parity].keyed(possible(board, parity, dark_lines(n_, dark_odd_rows, parity)));
    };
    std::vector<KeyedSet> leads = sets(possible_rows, 0);
    if (is_symmetric_) {
      std::erase_if(leads, [&](KeyedSet lead) { return lead.key != keys[0].order(lead.lines); });
    } else {
      for (KeyedSet& lead : leads) lead.key = 0;
    }
    if (leads.empty()) continue;
    const Layer layer{
        n_, dark_odd_rows, {sets(possible_columns, 0), sets(possible_columns, 1)}, twins};
    add_bands(layers_.emplace_back(LayerRows{layer, std::move(leads), sets(possible_rows, 1), {}}));
  }
}

void FirstRule::add_bands(LayerRows& rows) {
  u32 admitted = 0;
  for (const KeyedSet lead : rows.leads) {
    while (admitted < rows.odd_rows.size() && rows.odd_rows[admitted].key >= lead.key) ++admitted;
    rows.admitted.push_back(admitted);
    rows.admitted_before.push_back(rows.admitted_before.back() + admitted);
  }
  const auto first_admitting = [&](u32 sets) {
    return static_cast<u32>(std::ranges::lower_bound(rows.admitted, sets) - rows.admitted.begin());
  };
  const u64 bands = divide_up(admitted, widest_band(n_));
  for (u64 band = 0; band < bands; ++band) {
    const auto first = static_cast<u32>(admitted * band / bands);
    const auto end = static_cast<u32>(admitted * (band + 1) / bands);
    bands_.push_back({layers_.size() - 1, first, end - first, first_admitting(first + 1),
                      first_admitting(end), tasks_});
    tasks_ += tasks_before(bands_.back(), rows.leads.size());
  }
}

/// The band's tasks that have an earlier lead, which must not be before `band.first_partial`.
u64 FirstRule::tasks_before(const Band& band, std::size_t lead) const {
  const std::vector<u64>& admitted_before = layers_[band.layer].admitted_before;
  const std::size_t partial_end = std::min<std::size_t>(lead, band.first_whole);
  const u64 in_earlier_bands = u64{band.first_set} * (partial_end - band.first_partial);
  return admitted_before[partial_end] - admitted_before[band.first_partial] - in_earlier_bands +
         u64{band.size} * (lead - partial_end);
}

FirstRule::Group FirstRule::group_of(u64 task) const {
  assert(task < tasks_);
  const auto band = std::prev(std::ranges::upper_bound(bands_, task, {}, &Band::first_task));
  std::size_t lead = band->first_partial;
  for (std::size_t end = layers_[band->layer].leads.size(); end - lead > 1;) {
    const std::size_t middle = std::midpoint(lead, end);
    (band->first_task + tasks_before(*band, middle) <= task ? lead : end) = middle;
  }
  const u64 earlier = tasks_before(*band, lead);
  return {band->layer, static_cast<std::size_t>(band - bands_.begin()), lead,
          band->first_task + earlier, tasks_before(*band, lead + 1) - earlier};
}

// On an even board a cell stands for 8 images, less those that tie with it. On an odd board the
// lead stands for its reversal unless it is its own, and a cell for its transposition. The
// left-right mirror adds no weight, since both a set of columns and its reversal are counted, as
// twins.
Batch FirstRule::batch(const Group& group, u64 first_task, u64 tasks) const {
  assert(first_task >= group.first_task && first_task + tasks <= group.first_task + group.tasks);
  const LayerRows& rows = layers_[group.layer];
  const KeyedSet lead = rows.leads[group.lead];
  const auto members =
      std::span(rows.odd_rows)
          .subspan(bands_[group.band].first_set + first_task - group.first_task, tasks);
  u32 images = 1;
  if (is_symmetric_ && n_ % 2 == 0) images = 8;
  if (is_symmetric_ && n_ % 2 == 1) {
    images = reversed(lead.lines, half_width(n_, 0)) == lead.lines ? 2 : 4;
  }
  Batch batch{.layer = &rows.layer, .lead = lead, .band = group.band};
  for (const KeyedSet member : members) batch.members.push_back({member, kWeightDivisor * images});
  return batch;
}

Plan::Facts FirstRule::facts() const {
  return {.name = "split/1",
          .tasks = tasks_,
          .brief_tasks = u64{1} << std::clamp(2 * (26 - n_), 0, 8),
          .divisor = kWeightDivisor};
}

}  // namespace nqueens::split
