// Plain backtracking, a picture for each step.
#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/base/words.hpp"
#include "engine/board/puzzle.hpp"
#include "engine/run/session.hpp"
#include "engine/tools/picture/picture.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace {

using picture::Diagram;
using picture::Tint;

class Tracer {
 public:
  Tracer(int n, const TextSink& sink, const TraceOptions& options)
      : n_(n), puzzle_(Problem{n}), sink_(sink), options_(options), session_(options.run) {}

  TraceEnd run() {
    const TraceEnd end = search();
    const std::string steps = counted(steps_, "step");
    if (is_svg()) {
      sink_(picture::as_svg(sheet_));
    } else if (end == TraceEnd::kSolved) {
      sink_(fmt::format("Solved in {}: {}", steps,
                        to_text(make_board(n_, queens_), {.base = options_.write.base})));
    } else if (end == TraceEnd::kImpossible) {
      sink_(
          fmt::format("No solution: every square of the top rank leads to a rank with no safe "
                      "square ({}).\n",
                      steps));
    } else {
      sink_(fmt::format("Stopped at the limit of {}.\n", steps));
    }
    return end;
  }

 private:
  [[nodiscard]] bool is_svg() const { return options_.write.format == Format::kSvg; }

  [[nodiscard]] bool is_attacked(Square square) const {
    return std::ranges::any_of(
        queens_, [&](Square queen) { return puzzle_.rules().attacks(queen, square); });
  }

  TraceEnd search() {
    for (Square next; next.row < n_;) {
      const bool is_first_visit = next.column == 0;
      while (next.column < n_ && is_attacked(next)) ++next.column;
      if (next.column == n_ && queens_.empty()) return TraceEnd::kImpossible;
      if (steps_ == options_.limit) return TraceEnd::kLimit;
      if (next.column < n_) {
        queens_.push_back(next);
        show(fmt::format("place {}", square_name(next, n_)),
             std::ssize(queens_) == n_ ? "solved" : "");
        next = {next.row + 1, 0};
        continue;
      }
      const std::string reason = fmt::format("rank {} has no {}safe square", n_ - next.row,
                                             is_first_visit ? "" : "other ");
      next = queens_.back();
      queens_.pop_back();
      show(fmt::format("take back {}", square_name(next, n_)), reason, next);
      ++next.column;
    }
    return TraceEnd::kSolved;
  }

  void show(const std::string& action, const std::string& reason, std::optional<Square> left = {}) {
    session_.poll()();
    Diagram diagram{n_, fmt::format("{}. {}", ++steps_, action)};
    if (!reason.empty()) diagram.caption += (is_svg() ? "\n" : ": ") + reason;
    for (int index = 0; index < n_ * n_; ++index) {
      const Square square{index / n_, index % n_};
      if (is_attacked(square)) diagram.at(square) = {'x', Tint::kRed};
    }
    for (const Square queen : queens_) diagram.at(queen) = {'Q', Tint::kGreen};
    if (left) diagram.at(*left) = {'o'};
    if (is_svg()) {
      picture::check_sheet(sheet_.size() + 1, n_);
      sheet_.push_back(std::move(diagram));
    } else {
      sink_(picture::as_text(diagram, options_.write.colour) + "\n");
    }
  }

  int n_;
  Puzzle puzzle_;
  const TextSink& sink_;
  const TraceOptions& options_;
  Session session_;
  std::vector<Square> queens_;
  u64 steps_ = 0;
  std::vector<Diagram> sheet_;
};

}  // namespace

TraceEnd trace(int n, const TextSink& sink, const TraceOptions& options) {
  return public_call([&] {
    if (n < 0 || n > kMaxCountSize) {
      refuse("N must be 0 to {} for a trace, not {}", kMaxCountSize, n);
    }
    const Format format = options.write.format;
    if (format != Format::kBoard && format != Format::kSvg) {
      refuse("a trace is drawn as board or svg, not as {}", to_string(format));
    }
    return Tracer(n, sink, options).run();
  });
}

}  // namespace nqueens
