#include "engine/cli/invocation.hpp"

#include <nlohmann/json.hpp>

namespace nqueens::cli {
namespace {

/// A number, or the `word` that stands for `meaning`.
std::optional<int> amount(const Arguments& arguments, std::string_view option,
                          std::string_view word, int meaning) {
  const auto text = arguments.text(option);
  if (!text) return std::nullopt;
  return *text == word
             ? meaning
             : parse_int(*text, fmt::format("{}, if not '{}',", option, word), 0, kMaxBoardSize);
}

}  // namespace

Invocation::Invocation(const Arguments& typed, Console& streams, const Ranks* ranks)
    : arguments(typed),
      console(streams),
      ranks_(ranks),
      cancellation_(cancel_on_signals()),
      timeout_(typed.seconds("--timeout")) {
  const bool is_quiet =
      arguments.has("--quiet") || (ranks != nullptr && ranks->cluster.rank() != 0);
  if (arguments.has("--progress")) console.set_bar(Console::Bar::kAlways);
  if (is_quiet) console.set_bar(Console::Bar::kNever);
}

void Invocation::print(const Json& object) const {
  console.line("{}", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

RunOptions Invocation::run_options(std::optional<int> threads) {
  if (!threads) threads = arguments.integer("--threads", 1, kMaxThreads);
  if (threads && !allowance_) allowance_.emplace(*threads);
  if (arguments.text("--isa") == "") reject("--isa needs a name; `nqueens info` lists them");
  RunOptions run{.threads = threads.value_or(ranks_ == nullptr ? 0 : ranks_->default_threads),
                 .isa = arguments.text("--isa").value_or(""),
                 .cancellation = &cancellation_,
                 .on_progress = [this](const Progress& progress) { console.show(progress); },
                 .on_warning = [this](const std::string& warning) { console.note(warning); }};
  if (timeout_) run.timeout_seconds = std::max(0.0, *timeout_ - console.seconds());
  return run;
}

void Invocation::check_in() const {
  if (cancellation_.cancelled()) throw Error(Failure::kCancelled, "stopped before the end");
  if (timeout_ && console.seconds() > *timeout_) {
    throw Error(Failure::kUnfinished, "timed out before the end");
  }
}

ReadOptions Invocation::read_options() const {
  return {.size = arguments.integer("--size", 0, kMaxBoardSize),
          .base = arguments.integer("--base", 0, 1),
          .is_cube = arguments.has("--cube")};
}

WriteOptions Invocation::write_options() const {
  using enum Format;
  const Format format = arguments.choice("--format", {kPerm, kBoard, kSquares, kFen, kJson, kSvg},
                                         wants_json() ? kJson : kAuto);
  if (wants_json() && format != kJson) {
    reject("--format {} does not go with --json", to_string(format));
  }
  return {format, read_options().base.value_or(1), Console::has_colour()};
}

std::optional<int> Invocation::size(int most) const {
  if (arguments.operands.empty()) return std::nullopt;
  return parse_int(arguments.operands[0], "N", 0, most);
}

std::optional<Board> Invocation::given_board(std::optional<int> size) const {
  const auto path = arguments.text("--board");
  if (!path) return std::nullopt;
  ReadOptions options = read_options();
  options.size = size;
  Board board;
  read_file(*path, [&](std::string_view text) { board = read_board(text, options); });
  if (!board.pawns.empty()) {
    reject("{}: pawns cannot be given; use --pawns, and the search places them", *path);
  }
  if (board.is_cube && !options.is_cube) reject("{} is a cube, so it needs --cube", *path);
  return board;
}

Problem Invocation::problem(int n, const std::optional<Board>& given,
                            const std::string& usual_piece) const {
  if (arguments.has("--torus")) arguments.exclude("--torus", {"--cube"});
  Problem problem{.n = n,
                  .piece = arguments.text("--piece").value_or(usual_piece),
                  .pieces = amount(arguments, "--pieces", "max", kMostPieces),
                  .pawns = amount(arguments, "--pawns", "min", kFewestPawns).value_or(0)};
  if (arguments.has("--torus")) problem.shape = Shape::kTorus;
  if (arguments.has("--cube")) problem.shape = Shape::kCube;
  const char letter = piece_letter(problem.piece);
  if (given) {
    // Q is also what a notation with no letters gives.
    if (given->letter != 'Q' && given->letter != letter) {
      reject(
          "the given board shows {}, which is not the letter of a {}; name its piece with --piece",
          given->letter, problem.piece);
    }
    problem.placed = pieces(*given);
    problem.blocked = given->blocked;
  }
  ReadOptions options = read_options();
  options.size = n;
  for (const auto& [option, squares] :
       {std::pair("--place", &problem.placed), std::pair("--block", &problem.blocked)}) {
    try {
      if (const auto text = arguments.text(option)) {
        std::ranges::copy(read_squares(*text, options, letter), std::back_inserter(*squares));
      }
    } catch (const Error& error) {
      reject("{}: {}", option, error.what());
    }
  }
  return problem;
}

Problem Invocation::problem() const {
  const std::optional<int> n = size();
  const std::optional<Board> given = given_board(n);
  if (!n && !given) reject("N is missing: give the board's size, or --board FILE");
  return problem(given ? given->n : n.value_or(0), given);
}

void Invocation::read_operand(std::size_t index,
                              const std::function<void(std::string_view)>& read) const {
  read_file(index < arguments.operands.size() ? arguments.operands[index] : "-", read);
}

void Invocation::read_file(const std::string& path,
                           const std::function<void(std::string_view)>& read) const {
  const std::string text = read_input(path, [this] { check_in(); });
  try {
    read(text);
  } catch (const Error& error) {
    if (error.failure() != Failure::kBadInput || path == "-") throw;
    reject("{}: {}", path, error.what());
  }
}

}  // namespace nqueens::cli
