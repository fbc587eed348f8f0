#include "engine/methods/split/recipe.hpp"

namespace nqueens::split {
namespace {

std::size_t first_step_plane(std::span<const Part> parts, std::size_t width) {
  const int rows = parts.back().first_row + parts.back().rows - parts.front().first_row;
  return kernels::kFirstSquarePlane + width * rows;
}

}  // namespace

using kernels::PlaneOffset;

std::vector<Part> cut_into_parts(int first_row, int end_row, int count) {
  std::vector<Part> parts;
  for (int part = 0, row = first_row; part < count; ++part) {
    parts.push_back({row, (end_row - first_row + part) / count});
    row += parts.back().rows;
  }
  return parts;
}

bool has_room(std::span<const Part> parts, int width) {
  const int free_columns = width - parts.front().first_row;
  std::size_t planes = first_step_plane(parts, width) + 1;
  for (const Part part : parts) {
    if (part.rows > kMaxPartRows) return false;
    std::size_t choices = free_columns;
    for (int row = 1; row < part.rows; ++row) {
      choices *= free_columns - row;
      planes += choices;
    }
  }
  return planes <= kernels::kMaxPlanes;
}

RecipeWriter::RecipeWriter(std::span<const Part> parts, int width, std::size_t words,
                           std::vector<kernels::Step>& steps)
    : first_row_(parts.front().first_row),
      width_(width),
      words_(words),
      steps_(steps),
      first_step_(steps.size()),
      next_plane_(first_step_plane(parts, width)) {}

// Row by row, so that no step waits for the one just before it.
void RecipeWriter::add(Part part, std::span<const u16> choices, PlaneOffset* planes) {
  for (const u32 choice : choices) {
    planes[choice] = part.rows == 0 ? offset(kernels::kEveryTargetPlane) : square(part, choice, 0);
  }
  if (part.rows == kMaxPartRows) {
    std::array<PlaneOffset, bit_at(4 * 2)> pairs{};  // 0: not written yet.
    for (const u32 choice : choices) {
      PlaneOffset& pair = pairs[path_columns(choice, 0, 2)];
      if (pair == 0) pair = add_step(planes[choice], square(part, choice, 1));
      planes[choice] = pair;
    }
  }
  if (part.rows < 2) return;
  for (const u32 choice : choices) {
    planes[choice] = add_step(planes[choice], square(part, choice, part.rows - 1));
  }
}

u32 RecipeWriter::finish() {
  if ((steps_.size() - first_step_) % 2 == 1) add_step(0, 0);
  return static_cast<u32>(steps_.size() - first_step_);
}

PlaneOffset RecipeWriter::square(Part part, u32 choice, int row) const {
  return offset(kernels::kFirstSquarePlane + width_ * (part.first_row + row - first_row_) +
                path_columns(choice, row, 1));
}

PlaneOffset RecipeWriter::add_step(PlaneOffset left, PlaneOffset right) {
  steps_.push_back({left, right});
  return offset(next_plane_++);
}

}  // namespace nqueens::split
