#include "engine/methods/split/probes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/methods/split/tuning.hpp"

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

std::size_t ProbeChunk::bytes() const {
  return sizeof *this + std::span(groups).size_bytes() + std::span(bundles).size_bytes() +
         std::span(steps).size_bytes() + std::span(runs).size_bytes();
}

ProbeChunk ProbeEncoder::encode(const Quarter& quarter, Listing& listing, int prefix_rows,
                                bool with_runs) {
  sort_by_prefix(listing, prefix_rows);
  parts_ = parts_for(quarter, prefix_rows, prefix_ends_.back());
  ProbeChunk chunk{quarter, prefix_rows, static_cast<int>(parts_.size())};
  for (std::size_t first = 0; const u32 end : prefix_ends_) {
    while (first < end) {
      first += add_group(chunk, std::span(probes_).subspan(first, end - first));
      if (with_runs) add_runs(chunk);
    }
  }
  chunk.bundles.shrink_to_fit();
  chunk.steps.shrink_to_fit();
  return chunk;
}

/// A counting sort, so each prefix's probes stay in the order of their sets. Fillers are left out.
void ProbeEncoder::sort_by_prefix(Listing& listing, int prefix_rows) {
  const auto [masks, paths] = listing.placements();
  const auto for_each_probe = [&, masks = masks, paths = paths](const auto& visit) {
    for (u16 set = 0; const Listing::Range range : listing.ranges()) {
      for (u32 i = range.begin; i < range.end && masks[i] != kernels::kFiller; ++i) {
        visit(Probe{paths[i], set}, prefix_rank(paths[i], prefix_rows));
      }
      ++set;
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

/// Takes as many of the probes as a group holds, and returns how many that is.
std::size_t ProbeEncoder::add_group(ProbeChunk& chunk, std::span<const Probe> probes) {
  const std::size_t taken = seat(probes);
  const auto first_step = static_cast<u32>(chunk.steps.size());
  RecipeWriter recipe(parts_, chunk.quarter.width(), words_, chunk.steps);
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    write_part(part, probes.first(taken), recipe);
  }
  chunk.groups.push_back(
      {.prefix = path_columns(probes.front().path, 0, chunk.prefix_rows),
       .first_set = probes.front().set,
       .bundles = static_cast<u16>(bundles_.size() / kernels::bundle_size(chunk.parts_each)),
       .first_bundle_word = static_cast<u32>(chunk.bundles.size()),
       .first_step = first_step,
       .steps = recipe.finish()});
  chunk.bundles.insert(chunk.bundles.end(), bundles_.begin(), bundles_.end());
  return taken;
}

/// Makes bundles of spare probes, and gives a place in them to as many probes as a group holds.
std::size_t ProbeEncoder::seat(std::span<const Probe> probes) {
  const std::size_t each = parts_.size();
  const std::size_t bundle_size = kernels::bundle_size(static_cast<int>(each));
  const std::size_t most_bundles = std::min(probes.size(), kernels::kMaxBundles);
  grow(places_, most_bundles * kBundle);
  bundles_.assign(most_bundles * bundle_size, kernels::kNoTargetPlane);

  std::size_t taken = 0;
  std::size_t seats = 0;
  for (u16 last_set = 0; taken < probes.size(); ++taken, ++seats) {
    const u16 set = probes[taken].set;
    static_assert(std::has_single_bit(kBundle));
    seats = round_up_if(set != std::exchange(last_set, set), seats, kBundle);
    if (seats == most_bundles * kBundle) break;
    const std::size_t bundle = seats / kBundle * bundle_size;
    bundles_[bundle] = set;
    places_[taken] = static_cast<u32>(bundle + 1 + seats % kBundle * each);
  }
  bundles_.resize(divide_up(seats, kBundle) * bundle_size);
  bundles_.push_back(kernels::kEndOfBundles);
  return taken;
}

/// Finds the distinct choices of columns for one part, and gives each probe the plane of its own.
void ProbeEncoder::write_part(std::size_t index, std::span<const Probe> probes,
                              RecipeWriter& recipe) {
  const Part part = parts_[index];
  const auto choice_of = [part](const Probe& probe) {
    return static_cast<u16>(path_columns(probe.path, part.first_row, part.rows));
  };
  planes_.resize(bit_at(4 * kMaxPartRows));
  grow(choices_, planes_.size() + 1);
  PlaneOffset* const planes = planes_.data();
  u16* found = choices_.data();
  for (const Probe& probe : probes) {
    const u16 choice = choice_of(probe);
    *found = choice;
    found += 1 - std::exchange(planes[choice], 1);
  }
  const std::span choices(choices_.data(), found);
  recipe.add(part, choices, planes);
  u16* const parts = bundles_.data() + index;
  for (const u32* place = places_.data(); const Probe& probe : probes) {
    parts[*place++] = planes[choice_of(probe)];
  }
  for (const u16 choice : choices) planes[choice] = 0;
}

void ProbeEncoder::add_runs(ProbeChunk& chunk) {
  ProbeGroup& group = chunk.groups.back();
  const std::size_t bundle_size = kernels::bundle_size(chunk.parts_each);
  group.first_run = static_cast<u32>(chunk.runs.size());
  for (const u16* bundle = bundles_.data(); *bundle != kernels::kEndOfBundles;) {
    kernels::Run& run = chunk.runs.emplace_back(kernels::Run{*bundle, 0});
    for (; *bundle == run.set; bundle += bundle_size) ++run.bundles;
  }
  group.runs = static_cast<u32>(chunk.runs.size()) - group.first_run;
}

}  // namespace nqueens::split
