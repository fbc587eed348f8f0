// A quarter's placements as probes: the side of a join that is taken one at a time.
#pragma once

#include <vector>

#include "engine/split/quarter.hpp"
#include "kernels/join.hpp"

namespace nqueens::split {

struct Probe {
  u64 path;
  u16 cell;
};

/// Probes that share a recipe, in the kernels' form.
struct ProbeGroup {
  u32 prefix = 0;  ///< For the sieve: the columns of the first queens, which they all share.
  std::vector<kernels::Step> steps;
  std::vector<kernels::PlaneOffset> parts;
  int parts_each = 0;
  std::vector<u16> cells;          ///< For the sieve: each probe's cell, rising, then kEndOfCells.
  std::vector<kernels::Run> runs;  ///< For the tally: `row_start` holds the cell.

  static constexpr u16 kEndOfCells = 0xffff;
};

/// One group for the tally, or a group for each prefix of `sieve_rows` queens.
struct ProbeSet {
  Quarter quarter;
  int sieve_rows = 0;
  std::vector<ProbeGroup> groups{};

  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] kernels::Probes view(const ProbeGroup& group) const {
    return {quarter.rows().subspan(sieve_rows), static_cast<std::size_t>(quarter.width()),
            group.steps, group.parts.data(), group.parts_each};
  }
};

/// `probes` are in the order of Quarter::for_each.
ProbeSet encode_probes(const Quarter& quarter, std::span<const Probe> probes, int sieve_rows,
                       std::size_t lanes);

}  // namespace nqueens::split
