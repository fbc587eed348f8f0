// The rule by which a text is read. At each line, every notation accounts for as much as it can.
// The reading that gets furthest is taken, unless another gets as far with other boards. A line
// that no notation reads must be prose.
#include <array>
#include <utility>

#include "engine/base/words.hpp"
#include "engine/tools/notation/reading.hpp"

namespace nqueens {
namespace notation {
namespace {

struct NotationEntry {
  std::string_view name;
  NotationReader* read;
};

/// In the order of Notation. Of two objections to a line, the earlier one is reported.
constexpr auto kNotationReaders = std::to_array<NotationEntry>({{"auto", nullptr},
                                                                {"csplib", read_csplib},
                                                                {"table", read_table},
                                                                {"squares", read_listed},
                                                                {"perm", read_perm},
                                                                {"column", read_column},
                                                                {"indexed", read_indexed},
                                                                {"fen", read_fen},
                                                                {"json", read_value},
                                                                {"grid", read_grid},
                                                                {"flat", read_flat}});

struct Trial : Reading {
  const NotationEntry* notation = nullptr;

  void read(const Line& line) {
    try {
      notation->read(line, *this);
    } catch (const Objection& raised) {
      objection = raised;
    }
  }

  /// Reads on, and returns whether it gets as far as `goal` with lines like its first.
  bool catches_up(const Line& first, const char* goal) {
    while (!objection && end.at < goal && !end.below.empty()) {
      const Line line = filled_line(end.below);
      setting.note(line);
      read(line);
      const bool is_read = end.at >= line.text.end();
      const bool is_alike =
          boards.back().n == boards[0].n && line.label().size() == first.label().size();
      if (is_read ? !is_alike : !is_prose(line.tokens)) return false;
      if (!is_read) claim(line);
    }
    return !objection && end.at >= goal;
  }

  [[nodiscard]] std::string summary() const {
    return fmt::format("--from {} gives {} of size {}", notation->name,
                       counted(boards.size(), "board"), boards[0].n);
  }
};

/// The reading that gets furthest from this line, whether it ends in boards or in an objection.
std::optional<Trial> sole_reading(const Line& line, const Setting& setting) {
  const NotationEntry& forced = kNotationReaders.at(static_cast<std::size_t>(setting.from));
  std::vector<Trial> trials;
  Trial trial{{setting}};
  for (const NotationEntry& notation : std::span(kNotationReaders).subspan(1)) {
    // Any notation may stand in brackets, so that reader is always asked.
    if (forced.read != nullptr && &notation != &forced && notation.read != read_value) continue;
    trial.notation = &notation;
    trial.read(line);
    if (trial.is_claimed() || trial.objection) trials.push_back(std::exchange(trial, {{setting}}));
  }
  if (trials.empty()) return {};
  const auto distance = [&](const Trial& one) {
    return std::pair(one.is_claimed() ? one.end.at - line.text.begin() : -1, !one.objection);
  };
  Trial* best = &*std::ranges::max_element(trials, {}, distance);
  for (Trial& rival : trials) {
    if (&rival == best || rival.boards.empty() || !rival.catches_up(line, best->end.at)) continue;
    if (!best->objection && rival.boards != best->boards) {
      object(line.text, "from {} on, the text can be read in two ways: {}, and {}",
             excerpt(line.text), best->summary(), rival.summary());
    }
    best = &rival;
  }
  return std::move(*best);
}

/// Why a line is no prose, when no notation has claimed it.
[[noreturn]] void object_to(const Line& line) {
  const auto numbers = std::ranges::count_if(line.tokens, &Token::is_number);
  const auto odd = std::ranges::find_if_not(line.tokens, &Token::is_number);
  if (numbers > 2 && numbers + 1 == std::ssize(line.tokens)) {
    object(odd->text, "{} is not the number of a column", excerpt(odd->text));
  }
  object(line.text, "{} is data in no known notation; if it is a note, put # before it",
         excerpt(line.text));
}

/// The boards from this line on, or none if it is prose.
Reading read_from(const Line& line, Setting setting) {
  setting.note(line);
  std::optional<Trial> trial = sole_reading(line, setting);
  const bool is_claimed = trial && trial->is_claimed();
  if (is_claimed && !trial->objection) return std::move(*trial);
  if (is_claimed || !is_prose(line.tokens)) {
    if (trial) throw std::move(*trial->objection);
    object_to(line);
  }
  setting.note(line.tokens);
  if (line.tokens.size() == 1 && line.tokens[0].is_number() && !setting.size &&
      !setting.size_note.is_number()) {
    setting.size_note = line.tokens[0];
    setting.trusts_note = true;
  }
  return {.setting = setting, .end = line.end()};
}

/// A board is held back until the lines below it are known to be no conditions on it.
void read_text(Text text, Setting setting, const std::function<void(Board)>& visit) {
  const std::string_view start = text.items.empty() ? text.lines : text.items[0];
  std::optional<Board> last;
  std::size_t count = 0;
  for (Text rest = text; !rest.empty();) {
    const Line line(rest);
    Reading reading;
    try {
      reading = read_from(line, setting);
    } catch (const Objection&) {
      const Token& first = token_at(line.tokens, 0);
      const bool is_board = first.is_number() || (first.is_group() && first.name().empty());
      if (last && last->is_one_per_row() && is_board) visit(std::move(*last));
      throw;
    }
    for (Board& board : reading.boards) {
      if (++count > 1 && setting.wants_one) {
        object(line.text, "there is more than one board, where one is wanted");
      }
      if (last) visit(std::move(*last));
      last = std::move(board);
    }
    setting = reading.setting;
    rest = reading.end.below;
  }
  if (!last) {
    if (has_only(start, " \r\n")) object(start, "there is no board: the text is empty");
    object(filled_line(text).text, "there is no board, in any known notation, here or below");
  }
  if (count == 1 && setting.size.value_or(last->n) != last->n) {
    object(setting.size_note.text, "the size here is {}, but the board above has {}", *setting.size,
           last->n);
  }
  visit(std::move(*last));
}

}  // namespace

Boards boards_within(Tokens items, Setting setting) {
  std::vector<std::string_view> lines;
  for (const Token& item : items) {
    // A string may have lines of its own.
    std::string_view rest = item.inside();
    const std::string_view line_end = has_any(rest, "\n") ? "\n" : "\\n";
    for (std::size_t end = 0; item.is_string() && (end = rest.find(line_end)) < rest.size();) {
      lines.push_back(rest.substr(0, end));
      rest.remove_prefix(end + line_end.size());
    }
    lines.push_back(rest);
  }
  setting.is_size_given = setting.size.has_value();
  setting.last_size = 0;
  if (setting.from == Notation::kJson || setting.from == Notation::kTable) setting.from = {};
  Boards boards;
  read_text({.items = lines}, setting, [&](Board board) { boards.push_back(std::move(board)); });
  return boards;
}

}  // namespace notation

std::string_view to_string(Notation notation) {
  return notation::kNotationReaders.at(static_cast<std::size_t>(notation)).name;
}

void read_boards(std::string_view text, const std::function<void(Board)>& visit,
                 const ReadOptions& options) {
  notation::read_checked(text, options, [&] {
    notation::read_text({text}, {options, options.size.has_value()}, visit);
  });
}

Board read_board(std::string_view text, const ReadOptions& options) {
  Board only;
  notation::read_checked(text, options, [&] {
    const auto keep = [&](Board board) { only = std::move(board); };
    notation::read_text({text}, {options, options.size.has_value(), true}, keep);
  });
  return only;
}

}  // namespace nqueens
