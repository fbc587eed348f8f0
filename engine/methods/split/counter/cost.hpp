// A model of the work in a join. It chooses between the joins, shares the tasks out evenly, and
// drives forecasts. It changes no sum, so it may be rough, and may change between releases.
#pragma once

#include <array>
#include <string_view>

#include "engine/methods/split/counter/join.hpp"

namespace nqueens::split {

/// What the time goes into. `scripts/refit` fits the cost of each.
enum Chore : u8 {
  kTalliedProbes,  ///< A probe meets a block.
  kWeighedProbes,
  kBlocks,          ///< A block's planes are combined for one member.
  kGranules,        ///< A granule is narrowed or listed.
  kSprouts,         ///< A sprout is branched on one row.
  kVisitedMatches,  ///< The sparse join visits a match.
  kCells,           ///< A cell is cleared and folded.
  kJoins,           ///< A member takes part in a join.
  kChores,
};

inline constexpr std::array<std::string_view, kChores> kChoreNames{
    "kTalliedProbes", "kWeighedProbes",  "kBlocks", "kGranules",
    "kSprouts",       "kVisitedMatches", "kCells",  "kJoins"};

/// How often each chore is done.
struct Work {
  std::array<double, kChores> times{};

  void add(const Work& other, double factor);
  [[nodiscard]] double seconds() const;
};

/// What to expect of one colour in a layer. Rows with a given queen are left out, as they offer no
/// choice.
class JoinModel {
 public:
  JoinModel(const RowBoard& board, const Layer& layer, Colour colour);

  /// For one member of many, with this many slots and ranks admitted.
  [[nodiscard]] Work dense(Turn turn, double slots, double ranks, double members) const;
  [[nodiscard]] Work sparse(double slots, double members) const;

  [[nodiscard]] double targets() const { return targets_per_slot_ * slots_; }
  [[nodiscard]] double probes() const { return probes_; }
  [[nodiscard]] double prefixes() const { return prefixes_; }
  [[nodiscard]] double matches_per_cell() const { return matches_per_slot_ / ranks_; }

 private:
  double slots_;
  double ranks_;
  double targets_per_slot_ = 0;
  double probes_ = 0;
  double prefixes_ = 1;
  double granules_ = 0;      ///< A slot's, after a whole prefix.
  double narrowed_ = 0;      ///< The granules that a slot's narrowing reads, for all prefixes.
  double sprouts_ = 0;       ///< Those branched for a slot and a member, given a large batch.
  double lone_sprouts_ = 0;  ///< The same for a batch of one.
  double matches_per_slot_ = 0;
};

}  // namespace nqueens::split
