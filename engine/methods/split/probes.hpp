// A quarter's placements as probes: the side of a join that is taken one at a time.
#pragma once

#include <vector>

#include "engine/methods/split/listing.hpp"
#include "engine/methods/split/recipe.hpp"

namespace nqueens::split {

/// Probes that share a recipe, and their first `ProbeChunk::prefix_rows` queens.
struct ProbeGroup {
  u32 prefix = 0;  ///< The columns of those queens.
  u16 first_set = 0;
  u16 bundles = 0;
  u32 first_bundle_word = 0;
  u32 first_step = 0;
  u32 steps = 0;
  u32 first_run = 0;
  u32 runs = 0;
};

/// A chunk of probes in the kernels' form. Its groups come in the order of their prefixes' rows.
struct ProbeChunk {
  Quarter quarter;
  int prefix_rows = 0;
  int parts_each = 0;
  std::vector<ProbeGroup> groups{};
  std::vector<u16> bundles{};
  std::vector<kernels::Step> steps{};
  std::vector<kernels::Run> runs{};  ///< Only for the tally.

  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] kernels::Probes view(const ProbeGroup& group) const {
    return {quarter.rows().subspan(prefix_rows), static_cast<std::size_t>(quarter.width()),
            std::span(steps).subspan(group.first_step, group.steps),
            &bundles[group.first_bundle_word], parts_each};
  }

  [[nodiscard]] std::span<const kernels::Run> runs_of(const ProbeGroup& group) const {
    return std::span(runs).subspan(group.first_run, group.runs);
  }
};

/// Turns listings into chunks of probes. It keeps nothing between calls but its working room.
class ProbeEncoder {
 public:
  explicit ProbeEncoder(const kernels::Joins& joins) : words_(joins.words()) {}

  /// The listing has paths, and a range for each of the layer's sets of columns.
  ProbeChunk encode(const Quarter& quarter, Listing& listing, int prefix_rows, bool with_runs);

 private:
  struct Probe {
    u64 path;
    u16 set;
  };

  void sort_by_prefix(Listing& listing, int prefix_rows);
  std::size_t add_group(ProbeChunk& chunk, std::span<const Probe> probes);
  std::size_t seat(std::span<const Probe> probes);
  void write_part(std::size_t index, std::span<const Probe> probes, RecipeWriter& recipe);
  void add_runs(ProbeChunk& chunk);

  std::size_t words_;
  Scratch<Probe> probes_;
  std::vector<u32> prefix_ends_;
  std::vector<Part> parts_;
  Scratch<u32> places_;   ///< Of each probe's parts, in `bundles_`.
  Scratch<u16> bundles_;  ///< Of one group.
  Scratch<u16> choices_;
  std::vector<kernels::PlaneOffset> planes_;  ///< By a part's choice. All 0 between parts.
};

}  // namespace nqueens::split
