#include "engine/cli/invocation.hpp"

#include <algorithm>

#include "nqueens/machine.hpp"

namespace nqueens::cli {

Invocation::Invocation(const Arguments& typed, Console& streams, const Ranks* ranks)
    : arguments(typed), console(streams), ranks_(ranks) {
  if (arguments.timeout) {
    watchdog::time_out_after(*arguments.timeout - console.seconds());
    console.keep_lines_whole();
  }
  const bool is_quiet = arguments.quiet || (ranks != nullptr && ranks->cluster.rank() != 0);
  if (arguments.progress) console.set_bar(Console::Bar::kAlways);
  if (arguments.json) console.log_as_json();
  if (is_quiet) console.set_bar(Console::Bar::kNever);
}

void Invocation::print(Json object, const Problem& problem) const {
  if (arguments.unique) object["unique"] = true;
  if (arguments.symmetry != Turn::kNone) object["symmetry"] = to_string(arguments.symmetry);
  object["problem"] = Json::parse(to_json(problem));
  print(std::move(object));
}

void Invocation::print(Json object) const {
  object["version"] = version();
  console.line("{}", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Invocation::exclude(std::string_view what, const Options& options) const {
  for (const Option& option : options) {
    if (std::ranges::count(arguments.given, &option) != 0) {
      refuse("{} does not go with {}", option.name, what);
    }
  }
}

RunOptions Invocation::run_options(std::optional<int> threads) {
  if (!threads) threads = arguments.threads;
  if (threads && !allowance_) allowance_.emplace(*threads);
  RunOptions run{.threads = threads.value_or(ranks_ == nullptr ? 0 : ranks_->default_threads),
                 .isa = arguments.isa,
                 .cancellation = &watchdog::cancellation(),
                 .on_progress = [this](const Progress& progress) { console.show(progress); },
                 .on_warning = [this](const std::string& warning) { console.note(warning); }};
  if (!arguments.quiet) run.on_note = run.on_warning;
  if (arguments.timeout) {
    run.timeout_seconds = std::max(0.0, *arguments.timeout - console.seconds());
  }
  return run;
}

void Invocation::check_in() const {
  if (watchdog::cancellation().cancelled()) throw Error(Failure::kCancelled, kStopped);
  if (arguments.timeout && console.seconds() > *arguments.timeout) {
    throw Error(Failure::kUnfinished, kTimedOut);
  }
}

ReadOptions Invocation::read_options() const {
  return {.size = arguments.size,
          .base = arguments.base,
          .is_cube = arguments.cube,
          .from = arguments.from,
          .letter = arguments.piece ? std::optional(piece_letter(*arguments.piece)) : std::nullopt,
          .is_torus = arguments.torus};
}

WriteOptions Invocation::write_options() const {
  const Format format = arguments.format.value_or(wants_json() ? Format::kJson : Format::kAuto);
  if (wants_json() && format != Format::kJson) {
    refuse("--format {} does not go with --json", to_string(format));
  }
  return {format, arguments.base.value_or(1), Console::has_colour()};
}

std::optional<int> Invocation::size(int most) const {
  if (arguments.operands.empty()) return std::nullopt;
  if (names_rectangle()) refuse("only `count` and `list` take a rectangle; give N");
  return parse_int(arguments.operands[0], "N", 0, most);
}

bool Invocation::names_rectangle() const {
  const std::string operand = arguments.operands.empty() ? "" : arguments.operands[0];
  const std::size_t cross = operand.find_first_of("xX");
  return cross != std::string::npos && cross != 0 && cross + 1 != operand.size();
}

std::optional<Problem> Invocation::rectangle() const {
  if (!names_rectangle()) return std::nullopt;
  const std::string& operand = arguments.operands[0];
  const std::size_t cross = operand.find_first_of("xX");
  const int rows = parse_int(operand.substr(0, cross), "the rows of a rectangle", 1, kMaxCountSize);
  const int columns =
      parse_int(operand.substr(cross + 1), "the columns of a rectangle", 1, kMaxCountSize);
  if (rows == columns) return problem(rows, given_board(rows));
  using namespace option;
  exclude("a rectangle", {kBoard, kPlace, kBlock, kPieces, kPieceRange, kPawns, kTorus, kCube,
                          kUnique, kSymmetry, kBy, kApprox, kCrossCheck});
  Problem problem = nqueens::rectangle(rows, columns);
  problem.piece = arguments.piece.value_or(problem.piece);
  if (const char letter = piece_letter(problem.piece); letter != 'Q' && letter != 'R') {
    refuse("a rectangle has one piece in each row, so its piece must have a rook's moves");
  }
  return problem;
}

std::optional<Board> Invocation::given_board(std::optional<int> size) const {
  const std::optional<std::string>& path = arguments.board;
  if (!path) return std::nullopt;
  ReadOptions options = read_options();
  options.size = size;
  Board board;
  read_file(*path, [&](std::string_view text) { board = read_board(text, options); });
  if (!board.pawns.empty()) {
    refuse("{}: pawns cannot be given; use --pawns, and the search places them", *path);
  }
  if (board.is_cube && !options.is_cube) refuse("{} is a cube, so it needs --cube", *path);
  return board;
}

Problem Invocation::problem(int n, const std::optional<Board>& given,
                            const std::string& usual_piece) const {
  Problem problem{.n = n,
                  .piece = arguments.piece.value_or(usual_piece),
                  .pieces = arguments.pieces,
                  .pawns = arguments.pawns.value_or(0)};
  if (arguments.torus) problem.shape = Shape::kTorus;
  if (arguments.cube) problem.shape = Shape::kCube;
  const char letter = piece_letter(problem.piece);
  if (given) {
    // Q is also what a notation with no letters gives.
    if (given->letter != 'Q' && given->letter != letter) {
      refuse(
          "the given board shows {}, which is not the letter of a {}; name its piece with --piece",
          given->letter, problem.piece);
    }
    problem.placed = pieces(*given);
    problem.blocked = given->blocked;
  }
  ReadOptions options = read_options();
  options.size = n;
  const auto add_squares = [&](const Option& option, const std::string& text,
                               std::vector<Square>& squares) {
    try {
      std::ranges::copy(read_squares(text, options, letter), std::back_inserter(squares));
    } catch (const Error& error) {
      refuse("{}: {}", option.name, error.what());
    }
  };
  if (arguments.place) add_squares(option::kPlace, *arguments.place, problem.placed);
  std::string blocked = arguments.block.value_or("");
  const std::size_t word = blocked.find(kDiagonals);
  if (word != std::string::npos) {
    if (arguments.cube) refuse("--block {} does not go with --cube", kDiagonals);
    std::ranges::copy(long_diagonals(n), std::back_inserter(problem.blocked));
    blocked.erase(word, kDiagonals.size());
  }
  if (arguments.block &&
      (word == std::string::npos || blocked.find_first_not_of(", ") != std::string::npos)) {
    add_squares(option::kBlock, blocked, problem.blocked);
  }
  return problem;
}

Problem Invocation::problem() const {
  const std::optional<int> n = size();
  const std::optional<Board> given = given_board(n);
  if (!n && !given) refuse("N is missing: give the board's size, or --board FILE");
  return problem(given ? given->n : n.value_or(0), given);
}

void Invocation::read_operand(std::size_t index,
                              const std::function<void(std::string_view)>& read) const {
  read_file(index < arguments.operands.size() ? arguments.operands[index] : "-", read);
}

void Invocation::read_file(const std::string& path,
                           const std::function<void(std::string_view)>& read) const {
  const std::string text = text_of(path);
  try {
    read(text);
  } catch (const Error& error) {
    if (error.failure() != Failure::kBadInput || path == "-") throw;
    refuse("{}: {}", path, error.what());
  }
}

/// Only rank 0 has stdin, and a pipe can be read only once, so rank 0 reads for all the ranks.
std::string Invocation::text_of(const std::string& path) const {
  std::string text;
  if (ranks_ == nullptr || ranks_->cluster.rank() == 0) {
    text = read_input(path, [this] { check_in(); });
  }
  if (ranks_ != nullptr) ranks_->broadcast(text);
  return text;
}

}  // namespace nqueens::cli
