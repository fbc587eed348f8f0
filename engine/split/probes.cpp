#include "engine/split/probes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "engine/split/tuning.hpp"

namespace nqueens::split {
namespace {

using kernels::kBundle;
using kernels::PlaneOffset;

/// A prefix with its first row highest, so that groups which share first queens come together.
constexpr u32 prefix_rank(u64 path, int rows) {
  const auto columns = static_cast<u32>(path);
  static_assert(kMaxPrefixRows <= 4);
  const u32 swapped = (columns & 0x0f0f) << 4 | (columns & 0xf0f0) >> 4;
  return ((swapped & 0xff) << 8 | swapped >> 8) >> (16 - 4 * rows);
}

}  // namespace

std::size_t ProbeSet::bytes() const {
  return sizeof *this + std::span(groups).size_bytes() + std::span(bundles).size_bytes() +
         std::span(steps).size_bytes() + std::span(runs).size_bytes();
}

ProbeSet ProbeEncoder::encode(const Quarter& quarter, Listing& listing, int prefix_rows,
                              bool with_runs) {
  ProbeSet set{quarter, prefix_rows};
  sort_by_prefix(listing, prefix_rows);
  cut_into_parts(set, prefix_ends_.back() / expected_placements(prefix_rows, quarter.width()));
  for (std::size_t first = 0; const u32 end : prefix_ends_) {
    while (first < end) {
      first += add_group(set, std::span(probes_).subspan(first, end - first));
      if (with_runs) add_runs(set);
    }
  }
  set.bundles.shrink_to_fit();
  set.steps.shrink_to_fit();
  return set;
}

/// A counting sort, so each prefix's probes stay in the order of their cells. Fillers are left out.
void ProbeEncoder::sort_by_prefix(Listing& listing, int prefix_rows) {
  const auto [masks, paths] = listing.placements();
  const auto for_each_probe = [&, masks = masks, paths = paths](const auto& visit) {
    for (u16 cell = 0; const Listing::Range range : listing.ranges()) {
      for (u32 i = range.begin; i < range.end && masks[i] != kernels::kFiller; ++i) {
        visit(Probe{paths[i], cell}, prefix_rank(paths[i], prefix_rows));
      }
      ++cell;
    }
  };
  prefix_ends_.assign(bit_at(4 * prefix_rows), 0);
  u32* const next = prefix_ends_.data();
  if (prefix_rows > 0) for_each_probe([&](Probe /*probe*/, u32 rank) { ++next[rank]; });
  std::exclusive_scan(prefix_ends_.begin(), prefix_ends_.end(), next, u32{0});
  grow(probes_, listing.size());
  Probe* const sorted = probes_.data();
  for_each_probe([&](Probe probe, u32 rank) { sorted[next[rank]++] = probe; });
}

void ProbeEncoder::cut_into_parts(ProbeSet& set, double probes_each) {
  const int rows = set.quarter.size() - set.prefix_rows;
  set.parts_each = parts_for(rows, set.quarter.width(), set.prefix_rows, probes_each);
  parts_.clear();
  for (int part = 0, row = set.prefix_rows; part < set.parts_each; ++part) {
    parts_.push_back({row, (rows + part) / set.parts_each});
    row += parts_.back().rows;
  }
}

/// Takes as many of the probes as a group holds, and returns how many that is.
std::size_t ProbeEncoder::add_group(ProbeSet& set, std::span<const Probe> probes) {
  const std::size_t each = set.parts_each;
  const std::size_t bundle_size = kernels::bundle_size(set.parts_each);
  const std::size_t most_bundles = std::min(probes.size(), kernels::kMaxBundles);
  grow(places_, most_bundles * kBundle);
  grow(bundles_, most_bundles * bundle_size + 1);
  static_assert(kernels::kNoTargetPlane == 0);
  std::fill_n(bundles_.begin(), most_bundles * bundle_size, 0);

  std::size_t taken = 0;
  std::size_t seats = 0;  // A new cell starts a new bundle.
  for (u16 last_cell = 0; taken < probes.size(); ++taken, ++seats) {
    const u16 cell = probes[taken].cell;
    static_assert(std::has_single_bit(kBundle));
    const std::size_t spare = cell == std::exchange(last_cell, cell) ? 0 : kBundle - 1;
    seats = (seats + spare) & ~spare;
    if (seats == most_bundles * kBundle) break;
    const std::size_t bundle = seats / kBundle * bundle_size;
    bundles_[bundle] = cell;
    places_[taken] = static_cast<u32>(bundle + 1 + seats % kBundle * each);
  }
  const std::size_t bundles = divide_up(seats, kBundle);
  bundles_[bundles * bundle_size] = kernels::kEndOfBundles;

  ProbeGroup& group = set.groups.emplace_back(
      ProbeGroup{.prefix = path_columns(probes.front().path, 0, set.prefix_rows),
                 .first_cell = probes.front().cell,
                 .bundles = static_cast<u16>(bundles),
                 .first_bundle_word = static_cast<u32>(set.bundles.size()),
                 .first_step = static_cast<u32>(set.steps.size())});
  for (std::size_t part = 0; part < each; ++part) write_recipe(set, part, probes.first(taken));
  if (set.steps.size() % 2 == 1) set.steps.push_back({});
  group.steps = static_cast<u32>(set.steps.size()) - group.first_step;
  set.bundles.insert(set.bundles.end(), bundles_.data(), &bundles_[bundles * bundle_size] + 1);
  return taken;
}

/// Gives the probes their planes for one part, and adds a step for each distinct choice of columns.
void ProbeEncoder::write_recipe(ProbeSet& set, std::size_t part, std::span<const Probe> probes) {
  const auto [first_row, rows] = parts_[part];
  const std::size_t width = set.quarter.width();
  const std::size_t first_step =
      kernels::kFirstSquarePlane + width * (set.quarter.size() - set.prefix_rows);
  const auto offset = [&](std::size_t plane) { return static_cast<PlaneOffset>(plane * words_); };
  const auto square = [&, first_row = first_row](u32 columns, int row) {
    return offset(kernels::kFirstSquarePlane + width * (first_row + row - set.prefix_rows) +
                  path_columns(columns, row, 1));
  };
  const auto add_step = [&](PlaneOffset left, PlaneOffset right) {
    const std::size_t plane = first_step + set.steps.size() - set.groups.back().first_step;
    if (plane >= kernels::kMaxPlanes) throw std::logic_error("a recipe outgrew its planes");
    set.steps.push_back({left, right});
    return offset(plane);
  };

  planes_.resize(bit_at(4 * kMaxPartRows));
  grow(distinct_, planes_.size() + 1);
  PlaneOffset* const planes = planes_.data();
  u16* found = distinct_.data();
  for (const Probe& probe : probes) {
    const u32 columns = path_columns(probe.path, first_row, rows);
    *found = static_cast<u16>(columns);
    found += 1 - std::exchange(planes[columns], 1);
  }
  const std::span distinct(distinct_.data(), found);

  if (rows == kMaxPartRows) {
    std::array<PlaneOffset, bit_at(4 * 2)> pairs{};
    for (const u32 columns : distinct) {
      PlaneOffset& pair = pairs[path_columns(columns, 0, 2)];
      if (pair == 0) pair = add_step(square(columns, 0), square(columns, 1));
      planes[columns] = pair;
    }
    for (const u32 columns : distinct)
      planes[columns] = add_step(planes[columns], square(columns, 2));
  } else if (rows == 2) {
    for (const u32 columns : distinct)
      planes[columns] = add_step(square(columns, 0), square(columns, 1));
  } else {
    for (const u32 columns : distinct) {
      planes[columns] = rows == 1 ? square(columns, 0) : offset(kernels::kEveryTargetPlane);
    }
  }

  u16* const parts = bundles_.data() + part;
  for (const u32* place = places_.data(); const Probe& probe : probes) {
    parts[*place++] = planes[path_columns(probe.path, first_row, rows)];
  }
  for (const u32 columns : distinct) planes[columns] = 0;
}

void ProbeEncoder::add_runs(ProbeSet& set) {
  ProbeGroup& group = set.groups.back();
  const std::size_t bundle_size = kernels::bundle_size(set.parts_each);
  group.first_run = static_cast<u32>(set.runs.size());
  for (const u16* bundle = bundles_.data(); *bundle != kernels::kEndOfBundles;) {
    kernels::Run& run = set.runs.emplace_back(kernels::Run{*bundle, 0});
    for (; *bundle == run.cell; bundle += bundle_size) ++run.bundles;
  }
  group.runs = static_cast<u32>(set.runs.size()) - group.first_run;
}

}  // namespace nqueens::split
