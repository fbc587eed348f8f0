#include "engine/methods/cover/frozen/cover.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/open_squares.hpp"

namespace nqueens {

Cover::Cover(const Puzzle& puzzle, const Poll& poll)
    : given_(puzzle.problem().placed), missing_(puzzle.n() - static_cast<u32>(given_.size())) {
  constexpr int kMaxMissingFairies = 200;
  const int limit = puzzle.piece().is_queen() ? kMostMissingPieces : kMaxMissingFairies;
  if (std::cmp_greater(missing_, limit)) {
    refuse("the search places at most {} {}, and this board lacks {}", limit, puzzle.plural(),
           missing_);
  }
  find_open_squares(puzzle, poll);
  add_lines(puzzle.rules(), poll);
}

void Cover::find_open_squares(const Puzzle& puzzle, const Poll& poll) {
  const OpenSquares open(puzzle);
  free_ = {open.rows, open.columns};
  for (const int row : free_[0]) {
    poll();
    for (const int column : free_[1]) {
      if (open.has({row, column})) squares_.push_back({row, column});
    }
  }
}

void Cover::add_lines(const Rules& rules, const Poll& poll) {
  std::vector<std::pair<std::int64_t, u32>> by_line;
  for (std::size_t ride = 0; ride < rules.rides().size(); ++ride) {
    poll();
    const auto line_of = [&](Square square) { return rules.line(square, rules.rides()[ride]); };
    by_line.clear();
    for (u32 cell = 0; cell < cells(); ++cell) by_line.emplace_back(line_of(squares_[cell]), cell);
    std::ranges::sort(by_line);
    const auto add_line = [&](std::int64_t line) {
      const auto found =
          std::ranges::equal_range(by_line, line, {}, &std::pair<std::int64_t, u32>::first);
      for (const auto& entry : found) cells_.items.push_back(entry.second);
      cells_.starts.push_back(static_cast<u32>(cells_.items.size()));
      return found.size();
    };
    if (ride < 2) {
      for (const int line : free_[ride]) add_line(line_of({line, line}));  // Even if it is empty.
    } else {
      for (std::size_t i = 0; i < by_line.size();) i += add_line(by_line[i].first);
    }
  }
  for (const Offset leap : rules.leaps()) {
    poll();
    for (u32 cell = 0; cell < cells(); ++cell) {
      const auto to = rules.landing(squares_[cell], leap);
      if (!to || *to < squares_[cell] || !std::ranges::binary_search(squares_, *to)) continue;
      cells_.items.push_back(cell);
      cells_.items.push_back(
          static_cast<u32>(std::ranges::lower_bound(squares_, *to) - squares_.begin()));
      cells_.starts.push_back(static_cast<u32>(cells_.items.size()));
    }
  }
  lines_ = cells_.inverted(cells());
}

Cover::Lists Cover::Lists::inverted(std::size_t size) const {
  Lists result{std::vector<u32>(size + 1), std::vector<u32>(items.size())};
  for (const u32 item : items) ++result.starts[item + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<u32> next = result.starts;
  for (u32 index = 0; index + 1 < starts.size(); ++index) {
    for (const u32 item : at(index)) result.items[next[item]++] = index;
  }
  return result;
}

std::vector<Square> Cover::pieces(std::span<const u32> chosen) const {
  std::vector<Square> placed;
  placed.reserve(chosen.size());
  for (const u32 cell : chosen) placed.push_back(squares_[cell]);
  std::ranges::sort(placed);
  std::vector<Square> all(given_.size() + placed.size());
  std::ranges::merge(given_, placed, all.begin());
  return all;
}

CoverState::CoverState(const Cover& cover)
    : cover_(cover), is_open_(cover.cells(), 1), closed_(cover.cells() + 1) {
  for (u32 line = 0; line < 2 * cover.missing(); ++line) {
    counts_.push_back(static_cast<std::int16_t>(cover.cells_of(line).size()));
  }
}

void CoverState::place(u32 cell) {
  u32 size = marks_.back();
  for (const u32 line : cover_.lines_of(cell)) {
    for (const u32 other : cover_.cells_of(line)) {
      closed_[size] = other;
      size += std::exchange(is_open_[other], 0);
    }
  }
  for (u32 i = marks_.back(); i < size; ++i) {
    for (const u32 line : cover_.lines_of(closed_[i]).first<2>()) --counts_[line];
  }
  for (const u32 line : cover_.lines_of(cell).first<2>()) counts_[line] = kFilled;
  marks_.push_back(size);
  path_.push_back(cell);
  scarcest_.push_back(kNone);
}

u32 CoverState::take_back() {
  const u32 cell = path_.back();
  const u32 end = marks_.back();
  path_.pop_back();
  scarcest_.pop_back();
  marks_.pop_back();
  for (const u32 line : cover_.lines_of(cell).first<2>()) counts_[line] = 0;
  for (u32 i = marks_.back(); i < end; ++i) {
    is_open_[closed_[i]] = 1;
    for (const u32 line : cover_.lines_of(closed_[i]).first<2>()) ++counts_[line];
  }
  return cell;
}

void CoverState::move_to(std::span<const u32> path) {
  const std::size_t shared = std::ranges::mismatch(path, path_).in1 - path.begin();
  while (path_.size() > shared) take_back();
  for (const u32 cell : path.subspan(shared)) place(cell);
}

u32 CoverState::scarcest_line() {
  if (scarcest_.back() != kNone) return scarcest_.back();
  std::int16_t fewest = kFilled;
  for (const std::int16_t count : counts_) fewest = std::min(fewest, count);
  return scarcest_.back() = static_cast<u32>(std::ranges::find(counts_, fewest) - counts_.begin());
}

u32 CoverState::first_unfilled_row() const {
  return static_cast<u32>(
      std::ranges::find_if(counts_, [](auto count) { return count != kFilled; }) - counts_.begin());
}

u32 CoverState::next_open(u32 line, u32 cell) const {
  for (const u32 other : cover_.cells_of(line)) {
    if (is_open_[other] != 0 && (cell == kNone || other > cell)) return other;
  }
  return kNone;
}

std::vector<u32> CoverState::open_cells(u32 line) const {
  std::vector<u32> open;
  for (const u32 cell : cover_.cells_of(line)) {
    if (is_open_[cell] != 0) open.push_back(cell);
  }
  return open;
}

}  // namespace nqueens
