// `verify` and `show`: the commands that take the user's placements.
#include <map>
#include <utility>

#include "engine/cli/commands.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

/// Checks each board against the problem of the options. What those leave open comes from the
/// board: the problem that it states, or else its size, its piece, its pawns, and its shape.
class Checker {
 public:
  explicit Checker(Invocation& call) : call_(call), given_(call.given_board(call.arguments.size)) {}

  [[nodiscard]] std::optional<int> given_size() const {
    return given_ ? std::optional(given_->n) : std::nullopt;
  }

  std::optional<std::string> fault(const Board& board) {
    if (board.problem != stated_) {
      verifiers_.clear();
      stated_ = board.problem;
    }
    const Kind kind{board.n, board.letter, board.pawns.size(), board.is_cube};
    auto known = verifiers_.find(kind);
    if (known == verifiers_.end()) {
      known = verifiers_.try_emplace(kind, problem_for(board), call_.run_options()).first;
    }
    return known->second.fault(board);
  }

  [[nodiscard]] Problem problem_for(const Board& board) const {
    const Arguments& arguments = call_.arguments;
    if (board.problem && !arguments.dominating) return with_options(*board.problem);
    Problem problem = call_.problem(board.n, given_, piece_of_letter(board.letter));
    if (!arguments.pawns && problem.piece == "queen" && problem.shape == Shape::kFlat &&
        !arguments.dominating) {
      problem.pawns = static_cast<int>(board.pawns.size());
    }
    if (board.is_cube && problem.shape == Shape::kFlat) problem.shape = Shape::kCube;
    if (arguments.dominating) {
      problem.goal = arguments.independent ? Goal::kIndependentDomination : Goal::kDomination;
    }
    return problem;
  }

 private:
  using Kind = std::tuple<int, char, std::size_t, bool>;

  [[nodiscard]] Problem with_options(const Problem& stated) const {
    Problem problem = call_.problem(stated.n, given_, stated.piece);
    if (problem.shape == Shape::kFlat) problem.shape = stated.shape;
    if (!call_.arguments.pawns) {
      problem.pawns = stated.pawns;
      if (!problem.pieces) problem.pieces = stated.pieces;
    }
    problem.goal = stated.goal;
    std::ranges::copy(stated.placed, std::back_inserter(problem.placed));
    std::ranges::copy(stated.blocked, std::back_inserter(problem.blocked));
    return problem;
  }

  Invocation& call_;
  std::optional<Board> given_;
  std::optional<Problem> stated_;  ///< By the boards of `verifiers_`.
  std::map<Kind, Verifier> verifiers_;
};

}  // namespace

ExitCode run_verify(Invocation& call) {
  const bool reads_stdin = call.arguments.operands.empty() || call.arguments.operands[0] == "-";
  if (reads_stdin && call.arguments.board == "-") {
    refuse("the board and the placements cannot both come from stdin");
  }
  chosen_isa(call.run_options().isa);  // For its refusals: most checks need no run.
  Checker checker(call);
  ReadOptions options = call.read_options();
  if (!options.size) options.size = checker.given_size();
  ExitCode code = kDone;
  const auto check = [&](const Board& board) {
    call.check_in();
    const std::optional<std::string> fault = checker.fault(board);
    if (fault) code = kNo;
    if (call.wants_json()) {
      Json verdict{{"n", board.n}, {"valid", !fault}};
      if (fault) verdict["reason"] = *fault;
      call.print(verdict, checker.problem_for(board));
    } else {
      call.console.write(fault ? "invalid: " + *fault + "\n" : "valid\n");
    }
  };
  const bool has_checked_all = while_read([&] {
    call.read_operand(0, [&](std::string_view text) { read_boards(text, check, options); });
  });
  return code == kDone && !has_checked_all ? kUnfinished : code;
}

ExitCode run_show(Invocation& call) {
  const std::optional<std::string>& piece = call.arguments.piece;
  const char letter = piece ? piece_letter(*piece) : 'Q';
  WriteOptions options = call.write_options();
  options.marks_attack = true;
  options.piece = piece.value_or("");
  BoardWriter writer(call.console.sink(), options);
  const Format format = options.format;
  const bool holds_blocked =
      format != Format::kPerm && format != Format::kFen && format != Format::kSquares;
  bool has_warned = false;
  const auto show = [&](Board board) {
    call.check_in();
    if (piece) board.letter = letter;
    if (!board.blocked.empty() && !holds_blocked && !std::exchange(has_warned, true)) {
      call.console.note(
          "this format has no sign for blocked squares; board, json and svg keep them");
    }
    if (!call.arguments.images) {
      writer.write(board);
      return;
    }
    for (const Board& image : images(board)) writer.write(image);
  };
  ReadOptions reading = call.read_options();
  // These formats leave it as open as the text does whether R is a rook.
  if (!piece && (format == Format::kPerm || format == Format::kSquares)) reading.letter = 'R';
  call.read_operand(0, [&](std::string_view text) { read_boards(text, show, reading); });
  writer.finish();
  return kDone;
}

}  // namespace nqueens::cli
