// A model of the work in a join. It chooses between the joins, shares the tasks out evenly, and
// drives forecasts. It changes no sum, so it may be rough, and may change between releases.
#pragma once

#include <array>

#include "engine/methods/split/counter/join.hpp"

namespace nqueens::split {

/// What the time goes into. `scripts/refit` fits the cost of each.
enum Operation : u8 {
  kTalliedProbes,  ///< A probe meets a block.
  kWeighedProbes,
  kBlocks,  ///< A block's planes are combined for one member.
  kNarrowedGranules,
  kListedGranules,
  kSprouts,         ///< A sprout is branched on one row.
  kVisitedMatches,  ///< The sparse join visits a match.
  kCells,           ///< A cell is cleared and folded.
  kJoins,           ///< A member takes part in a join.
  kOperations,
};

/// How often each operation is done.
struct Work {
  std::array<double, kOperations> times{};

  void add(const Work& other, double factor);
  [[nodiscard]] double seconds() const;
};

/// What to expect of one colour in a layer. Rows with a given queen are left out, as they offer no
/// choice.
struct JoinModel {
  JoinModel(const RowBoard& board, const Layer& layer, Colour colour,
            std::span<const Axis, 2> axes);

  /// How many times as often as usual something happens, where it needs this share of the colour's
  /// queens to be peaceful. Queens far from the centre attack each other less.
  [[nodiscard]] double by_outwardness(double outwardness, double share) const;

  double queens = 0;
  double slots;
  double ranks;
  double probes = 0;
  double prefixes = 1;

  // For each slot.
  double targets = 0;
  double matches = 0;
  double listed = 0;        ///< The granules of its targets.
  double granules = 0;      ///< Those that are left after a whole prefix.
  double narrowed = 0;      ///< Those that narrowing reads, for all prefixes.
  double sprouts = 0;       ///< Those branched for a member of a large batch.
  double lone_sprouts = 0;  ///< The same for a batch of one.
};

/// How much further out than usual some rows of one parity lie, given as a half mask. It adds up
/// their squared distances from the centre, less the mean, in units of the variance of all rows.
/// The other rows of that parity have the opposite value.
double outwardness(u32 lines, int parity, int n);

/// One colour's joins in a batch.
struct JoinSize {
  Pass pass;
  double slots;  ///< Those that the lead admits, and so for the ranks.
  double ranks;
  double members;      ///< That are joined at once.
  double joins;        ///< Of all the members and steps.
  double outwardness;  ///< Of the colour's rows.
};

}  // namespace nqueens::split
