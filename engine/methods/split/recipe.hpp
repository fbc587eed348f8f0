// Writes the steps that compute the parts of a group's probes. kernels/join/join.hpp explains the
// terms.
#pragma once

#include <vector>

#include "engine/methods/split/quarter.hpp"

namespace nqueens::split {

/// Neighbouring rows of a quarter, at most kMaxPartRows.
struct Part {
  int first_row;
  int rows;
};

inline constexpr int kMaxPartRows = 3;

/// The rows from `first_row` to the last, in `count` parts of about one size.
std::vector<Part> cut_into_parts(int first_row, int end_row, int count);

/// Whether a recipe for these parts has room, whatever the probes.
bool has_room(std::span<const Part> parts, int width);

class RecipeWriter {
 public:
  /// Appends to `steps`. The parts must have room, and a vector is `words` long.
  RecipeWriter(std::span<const Part> parts, int width, std::size_t words,
               std::vector<kernels::Step>& steps);

  /// For each of a part's choices of columns, sets `planes[choice]`.
  void add(Part part, std::span<const u16> choices, kernels::PlaneOffset* planes);

  /// Makes the number of steps even, and returns it.
  u32 finish();

 private:
  [[nodiscard]] kernels::PlaneOffset offset(std::size_t plane) const {
    return static_cast<kernels::PlaneOffset>(plane * words_);
  }
  [[nodiscard]] kernels::PlaneOffset square(Part part, u32 choice, int row) const;
  kernels::PlaneOffset add_step(kernels::PlaneOffset left, kernels::PlaneOffset right);

  int first_row_;
  std::size_t width_;
  std::size_t words_;
  std::vector<kernels::Step>& steps_;
  std::size_t first_step_;
  std::size_t next_plane_;
};

}  // namespace nqueens::split
