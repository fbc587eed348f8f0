#include "engine/split/probes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "engine/split/tuning.hpp"

namespace nqueens::split {
namespace {

using kernels::PlaneOffset;

/// Cuts probes into parts of up to three rows, and writes each distinct part into the recipe once.
class RecipeWriter {
 public:
  RecipeWriter(const Quarter& quarter, int first_row, std::size_t probes, std::size_t lanes,
               ProbeGroup& group)
      : first_row_(first_row),
        width_(quarter.width()),
        first_step_(kernels::kFirstSquarePlane + width_ * (quarter.size() - first_row)),
        lanes_(lanes),
        group_(group) {
    const int rows = quarter.size() - first_row;
    group.parts_each = parts_for(rows, quarter.width(), probes);
    std::size_t known = 0;
    for (int part = 0, row = first_row; part < group.parts_each; ++part) {
      const int size = (rows + part) / group.parts_each;
      parts_.push_back({row, size, known});
      known += kFirstOfSize[size + 1];
      row += size;
    }
    known_.resize(known);
  }

  /// Writes the parts of one probe at `out`.
  void write(u64 path, PlaneOffset* out) {
    for (const Part& part : parts_) {
      *out++ = plane_of(part, part.rows, path_columns(path, part.first_row, part.rows));
    }
  }

  [[nodiscard]] PlaneOffset offset(std::size_t plane) const {
    return static_cast<PlaneOffset>(plane * lanes_);
  }

 private:
  struct Part {
    int first_row;
    int rows;
    std::size_t known;  ///< Where its entries in `known_` start.
  };

  /// A part's entries are those of no rows, then of its first row, first two and first three.
  static constexpr std::array<std::size_t, 5> kFirstOfSize{0, 1, 17, 273, 4369};

  PlaneOffset plane_of(const Part& part, int rows, u32 columns) {
    PlaneOffset& plane = known_[part.known + kFirstOfSize[rows] + columns];
    if (plane == 0) plane = new_plane(part, rows, columns);
    return plane;
  }

  PlaneOffset new_plane(const Part& part, int rows, u32 columns) {
    if (rows == 0) return offset(kernels::kEveryTargetPlane);
    const int last_row = part.first_row + rows - 1 - first_row_;
    const PlaneOffset square =
        offset(kernels::kFirstSquarePlane + width_ * last_row + path_columns(columns, rows - 1, 1));
    if (rows == 1) return square;
    const PlaneOffset others = plane_of(part, rows - 1, path_columns(columns, 0, rows - 1));
    const std::size_t plane = first_step_ + group_.steps.size();
    if (plane >= kernels::kMaxPlanes) throw std::logic_error("a recipe outgrew its planes");
    group_.steps.push_back({others, square});
    return offset(plane);
  }

  int first_row_;
  std::size_t width_;
  std::size_t first_step_;
  std::size_t lanes_;
  ProbeGroup& group_;
  std::vector<Part> parts_;
  std::vector<PlaneOffset> known_;  ///< 0: not written yet.
};

/// A run for the next of a cell's `probes`, which may leave a place or two spare.
kernels::Run next_run(u32 probes) {
  constexpr u32 kMostSevens = kernels::Run::kMaxProbes / 7;
  const u32 sevens = probes > kernels::Run::kMaxProbes ? kMostSevens : (probes + 2) / 7;
  const u32 rest = probes > kernels::Run::kMaxProbes ? 0 : probes - std::min(probes, 7 * sevens);
  return {0, static_cast<u16>(sevens), static_cast<u16>(divide_up(rest, 3)), 0};
}

std::vector<u32> cell_sizes(std::span<const Probe> probes) {
  std::vector<u32> sizes(std::ranges::max(probes, {}, &Probe::cell).cell + 1);
  for (const Probe& probe : probes) ++sizes[probe.cell];
  return sizes;
}

/// Each cell's probes are cut into runs. Runs are ordered by length, so that the kernel's loops are
/// predictable.
ProbeGroup tally_group(const Quarter& quarter, std::span<const Probe> probes, std::size_t lanes) {
  ProbeGroup group;
  RecipeWriter writer(quarter, 0, probes.size(), lanes, group);
  const auto each = static_cast<u32>(group.parts_each);
  std::vector<u32> next = cell_sizes(probes);
  u32 end = 0;
  for (u32 cell = 0; cell < next.size(); ++cell) {
    for (u32 left = std::exchange(next[cell], end); left != 0;) {
      kernels::Run& run = group.runs.emplace_back(next_run(left));
      run.first_part = end;
      run.row_start = cell;
      const u32 places = 7 * run.sevens + 3 * run.threes;
      end += places * each;
      left -= std::min(left, places);
    }
  }
  std::ranges::sort(group.runs, {},
                    [](auto& run) { return std::tuple(run.sevens, run.threes, run.first_part); });
  group.parts.assign(end, writer.offset(kernels::kNoTargetPlane));
  for (const Probe& probe : probes) {
    writer.write(probe.path, &group.parts[next[probe.cell]]);
    next[probe.cell] += each;
  }
  return group;
}

/// Sorted by cell, the probes that a task admits come first.
ProbeGroup sieve_group(const Quarter& quarter, std::span<const Probe> probes, int sieve_rows,
                       std::size_t lanes) {
  ProbeGroup group;
  group.prefix = path_columns(probes.front().path, 0, sieve_rows);
  RecipeWriter writer(quarter, sieve_rows, probes.size(), lanes, group);
  std::vector<u32> next = cell_sizes(probes);
  std::exclusive_scan(next.begin(), next.end(), next.begin(), u32{0});
  group.cells.resize(probes.size() + 1, ProbeGroup::kEndOfCells);
  group.parts.resize(probes.size() * group.parts_each);
  for (const Probe& probe : probes) {
    const std::size_t index = next[probe.cell]++;
    group.cells[index] = probe.cell;
    writer.write(probe.path, &group.parts[index * group.parts_each]);
  }
  return group;
}

}  // namespace

std::size_t ProbeSet::bytes() const {
  std::size_t total = 0;
  for (const ProbeGroup& group : groups) {
    total += sizeof group + std::span(group.steps).size_bytes() +
             std::span(group.parts).size_bytes() + std::span(group.cells).size_bytes() +
             std::span(group.runs).size_bytes();
  }
  return total;
}

ProbeSet encode_probes(const Quarter& quarter, std::span<const Probe> probes, int sieve_rows,
                       std::size_t lanes) {
  ProbeSet set{quarter, sieve_rows};
  while (!probes.empty()) {
    const u32 prefix = path_columns(probes.front().path, 0, sieve_rows);
    const auto end = std::ranges::partition_point(probes, [&](const Probe& probe) {
      return path_columns(probe.path, 0, sieve_rows) == prefix;
    });
    const std::span group(probes.begin(), end);
    set.groups.push_back(sieve_rows == 0 ? tally_group(quarter, group, lanes)
                                         : sieve_group(quarter, group, sieve_rows, lanes));
    probes = probes.subspan(group.size());
  }
  return set;
}

}  // namespace nqueens::split
