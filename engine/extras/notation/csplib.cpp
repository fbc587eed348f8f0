// CSPLib's problems 079 and 080, as Essence parameter files: `n`, and one of `blocks` (squares from
// 1), `init` (queens from 0), or `numdiags` with `diags` (banned diagonals from 0).
#include <map>
#include <set>

#include "engine/extras/notation/grid.hpp"
#include "engine/extras/notation/value.hpp"

namespace nqueens::notation {
namespace {

struct Parameter {
  std::size_t line = 0;  ///< It is 0 if the parameter is not given.
  std::string text;
};

using Parameters = std::map<std::string, Parameter>;

/// For a line such as "letting n = 8", its name. What follows the "=" stays in `line`.
std::optional<std::string> take_name(std::string_view& line) {
  constexpr std::string_view kGaps = " \t=\"";
  std::string_view rest = line;
  std::string name = in_capitals(take_word(rest, kGaps));
  const bool is_letting = name == "LETTING";
  if (is_letting) name = in_capitals(take_word(rest, kGaps));
  rest = trimmed(rest);
  const bool has_be = is_letting && in_capitals(rest.substr(0, 2)) == "BE";
  if (!(rest.starts_with('=') || has_be) || !is_among(name, "N NUMDIAGS BLOCKS INIT DIAGS")) {
    return {};
  }
  line = rest.substr(has_be ? 2 : 1);
  return name;
}

bool is_csplib(std::string_view text) {
  constexpr std::size_t kHead = 1 << 14;
  for (std::string_view head = text.substr(0, kHead); !head.empty();) {
    std::string_view line = take_line(head);
    if (in_capitals(trimmed(line)).starts_with("LETTING ")) return true;
    if (take_name(line).value_or("N") != "N") return true;
  }
  return false;
}

Parameters parameters_in(std::string unquoted) {
  std::ranges::replace(unquoted, '"', ' ');  // A spreadsheet quotes the lines that have commas.
  Parameters parameters;
  std::string_view text = unquoted;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view above = text;
    std::string_view line = trimmed(take_line(text));
    at_line(number, [&] {
      if (const auto name = take_name(line)) {
        if (parameters.contains(*name)) refuse("this parameter was given before");
        std::string value = take_brackets(line, text);
        if (has_only(value, kSpaces)) value += take_brackets(take_filled_line(text), text);
        parameters[*name] = {number, value};
      } else if (!is_comment(line)) {
        if (line.starts_with('[')) refuse("{} follows the end of its list", excerpt(line));
        if (line.find("[[") != kNowhere || in_capitals(line).starts_with("LETTING")) {
          refuse("the parameter {} is not one of CSPLib's: n, blocks, init, numdiags and diags",
                 excerpt(line));
        }
        if (read_grid_row(line, 0) && !is_gap(line)) refuse("a grid cannot go with parameters");
        check_is_prose(line);
      }
    });
    number += std::count(above.begin(), above.end() - text.size() - 1, '\n');
  }
  return parameters;
}

int number_of(const Parameter& parameter) {
  return at_line(parameter.line, [&] {
    const auto number = whole_number(trimmed(parameter.text, " \t\n,;"));
    if (!number) refuse("{} is not one whole number", excerpt(parameter.text));
    return *number;
  });
}

void for_each_pair(const Parameter& list, const std::function<void(int, int)>& use) {
  std::string_view text = trimmed(list.text, " \t\n,;");
  if (list.line == 0) return;
  if (!text.starts_with('[') || !text.ends_with(']')) {
    throw LineError(list.line, "a list of pairs in brackets belongs here");
  }
  text = text.substr(1, text.size() - 2);
  std::size_t line = list.line + count_of(list.text.substr(0, list.text.find('[')), "\n");
  for (std::vector<int> pair; !has_only(text, " \t\n,;");) {
    line += count_of(text.substr(0, text.find_first_not_of(" \t\n,;")), "\n");
    std::string item(trimmed(take_until(text, ']'), " \t\n,;"));
    std::ranges::replace(item, '\n', ' ');
    at_line(line, [&] {
      if (!item.starts_with('[') || !read_numbers(item, pair) || pair.size() != 2) {
        refuse("each item must be a pair of whole numbers, not {}", excerpt(item + "]"));
      }
      use(pair[0], pair[1]);
    });
  }
}

void ban_diagonals(Parameters& parameters, int n, Contents& contents) {
  const Parameter& count = parameters["NUMDIAGS"];
  const int wanted = count.line == 0 ? -1 : number_of(count);
  int used = 0;
  std::set<std::pair<int, int>> seen;
  for_each_pair(parameters["DIAGS"], [&](int value, int kind) {
    if (used == wanted) return;
    ++used;
    if (n > kMaxGridSize) refuse("banned diagonals are read up to n = {}", kMaxGridSize);
    if (kind > 1 || value > 2 * n - 2) refuse("there is no diagonal [{}, {}]", value, kind);
    if (!seen.emplace(value, kind).second) return;
    for (int row = 0; row < n; ++row) {
      const int column = kind == 1 ? value - row : row + n - 1 - value;
      if (column >= 0 && column < n) contents.add('#', {row, column});
    }
  });
  if (used < wanted) {
    throw LineError(count.line, fmt::format("numdiags is {}, but {} are listed", wanted, used));
  }
}

}  // namespace

std::optional<Board> read_csplib(std::string_view text) {
  if (!is_csplib(text)) return std::nullopt;
  Parameters parameters = parameters_in(std::string(text));
  if (!parameters.contains("N")) refuse("these CSPLib parameters lack n");
  const int n = number_of(parameters["N"]);
  Contents contents;
  const auto add_squares = [&](const std::string& name, char letter, int base) {
    for_each_pair(parameters[name], [&](int row, int column) {
      if (std::min(row, column) < base || std::max(row, column) >= n + base) {
        refuse("[{}, {}] is off the board: this list counts from {} to {}", row, column, base,
               n + base - 1);
      }
      contents.add(letter, {row - base, column - base});
    });
  };
  add_squares("BLOCKS", '#', 1);
  add_squares("INIT", 'Q', 0);
  ban_diagonals(parameters, n, contents);
  return std::move(contents).board(n);
}

}  // namespace nqueens::notation
