#include "engine/tools/notation/line.hpp"

#include <utility>

namespace nqueens::notation {
namespace {

constexpr std::string_view kTitleWords =
    "puzzle attempt sol* board case test problem run example try level part";

bool is_cell(const Token& token) {
  return !token.text.empty() && (has_only(token.text, "QqXxOo._") || token.is("♕ ♛"));
}
bool is_word(const Token& token) { return token.kind == Kind::kWord && !is_cell(token); }
bool is_long_word(const Token& token) { return is_word(token) && token.text.size() > 1; }

/// Such as b4, Qb4 or r1c2. "Sheet1" and "x86" are names.
bool is_likely_square(const Token& token) {
  std::string_view name = token.text;
  if (name.size() > 2 && is_any_of(name[0], "QKRBNP") && is_letter(name[1])) name.remove_prefix(1);
  if (name.size() < 2 || name.size() > 4 || !is_digit(name[1])) return false;
  if (token.kind == Kind::kWord) return upper(name[0]) == 'R' && upper(name[2]) == 'C';
  return token.kind == Kind::kSquare && upper(name[0]) <= 'H';
}

/// Whether a number that follows another has a role of its own, as in "14,200", "12:30", "7 7",
/// "May 1, 2026", "Solution 3 / 92" and "N=4, 2 solutions".
bool stands_apart(Tokens tokens, std::size_t other, std::size_t at) {
  const Token& token = tokens[at];
  const Token& name = token_at(tokens, other - 1);
  const bool is_attached =
      has_only(token.text, "0123456789") && tokens[other].text.end() + 1 == token.text.begin();
  if (is_attached && token.gap == ',') return token.text.size() == 3;
  if (is_attached && token.gap == ':') return token.text.size() == 2;
  if (token.text == tokens[other].text && (tokens.size() == 2 || name.is("size dim*"))) return true;
  return is_word(name) && (is_long_word(token_at(tokens, at + 1)) || token.text.size() > 3 ||
                           (name.is(kTitleWords) && tokens[other].gap == ' '));
}

/// Whether a token may be a part of a board, even with words around it.
bool is_stray(Tokens tokens, std::size_t at) {
  const Token token = tokens[at].plain();
  const Token before = token_at(tokens, at - 1).plain();
  if (is_likely_square(token)) return !before.is(kTitleWords) || token.gap != ' ';
  if (token.is_number()) {
    const std::size_t other = at - (before.kind == Kind::kSign ? 2 : 1);
    if (token_at(tokens, other).plain().is_number()) return !stands_apart(tokens, other, at);
    if (is_word(before) && before.text == token_at(tokens, at - 3).text &&
        tokens[at - 2].is_number()) {
      return true;
    }
    const bool is_variable = before.kind == Kind::kSquare
                                 ? is_digit(before.text[1])
                                 : !before.name().empty() && before.text.ends_with(']');
    return before.is("col column") || (is_variable && tokens[at].gap == ':');
  }
  if (token.is_group()) return !is_prose(token.items());
  if (is_cell(token) && is_cell(before)) return token.is("q* ♕ ♛") || before.is("q* ♕ ♛");
  if (token.is("true false")) return before.is("true false");
  return token.kind == Kind::kFigure && std::ranges::count(token.text, '-') > 2;
}

/// How many numbers or cells a token would be, if no word named it. "314l" is a slip.
std::size_t bare_weight(const Token& token) {
  if (is_cell(token)) return token.text[0] == '_' || token.is("♕ ♛") ? 1 : token.text.size();
  if (token.kind == Kind::kSquare) {
    return is_digit(token.text[1]) && token.text > "a" && !token.is("q*") ? 2 : 0;
  }
  if (token.kind != Kind::kFigure) return token.is_number() ? 1 : 0;
  if (is_letter(token.text.back()) && !token.text.ends_with('s')) return 2;
  return has_any(token.text, ".:") || token.text.size() > 7 ? 0 : 1;
}

/// A colon ends a run, since a label comes before it. So does the point of "1. 2 4 1 3", and the
/// comma of "2 4 1 3, 21 steps".
bool starts_run(Tokens tokens, std::size_t at) {
  const Token& token = tokens[at];
  const Token& after = token_at(tokens, at + 1);
  if (token.kind != tokens[at - 1].kind || token.gap == ':') return true;
  if (!token.is_number()) return false;
  if (at == 1) return token.gap == '.' && after.gap != '.' && tokens.size() > 3;
  return after.kind == Kind::kWord && is_stronger(token.gap, tokens[at - 1].gap);
}

/// The length of a run's text, with a lone figure or a remark in brackets counted as little.
std::size_t weight_of(Tokens run) {
  constexpr std::size_t kLongestRemark = 200;
  const std::size_t length = text_of(run).size();
  if (run[0].is_group()) return length > kLongestRemark || !is_prose(run) ? length : 1;
  if (run[0].is_number()) return run.size() > 1 ? length : 1 + static_cast<int>(length > 3);
  return run[0].kind == Kind::kSquare ? 2 * run.size() : 0;
}

Tokens heaviest_run(Tokens tokens) {
  Tokens heaviest;
  for (std::size_t start = 0, at = 1, most = 1; at <= tokens.size(); ++at) {
    if (at < tokens.size() && !starts_run(tokens, at)) continue;
    const Tokens run = tokens.subspan(start, at - start);
    if (const std::size_t weight = weight_of(run); weight >= most) {
      most = weight;
      heaviest = run;
    }
    start = at;
  }
  return heaviest;
}

/// Whether a run that has no brackets plainly starts and ends where it seems to. A slip such as
/// "2 1 x 3" must not pass for a shorter list with a remark.
bool has_plain_ends(Tokens label, Tokens run, Tokens remarks) {
  const Token& next = token_at(remarks, 0);
  const Token& second = token_at(remarks, 1);
  const bool is_named_figure = is_long_word(next) && (second.gap == ':' || second.is_number());
  const bool is_set_off = next.is_group() || next.is("> ✓ ✔ ✅ →") ||
                          (next.is("- – —") && (second.is(">") || is_long_word(second))) ||
                          (is_stronger(next.gap, run.back().gap) && next.gap != ':');
  if (!remarks.empty() && !is_named_figure && !is_set_off) return false;
  if (label.empty() || run[0].gap == ':' || run[0].gap == '.') return true;
  if (label.back().is_group() || label.back().is(") < > →")) return true;
  if (!run[0].is_number() || run.size() == 1) {
    return label.back().kind != Kind::kWord || is_long_word(label.back());
  }
  return (is_long_word(label.back()) || has_only(label.back().text, "-*")) && run.size() > 3 &&
         is_permutation(numbers_of(run));
}

}  // namespace

Line::Line(Text whole) : source(whole), below(whole) {
  if (below.items.empty()) {
    text = take_tokens(below.lines, tokens, false);
  } else {
    std::string_view item = below.items[0];
    below.items = below.items.subspan(1);
    text = take_tokens(item, tokens, true);
  }
  const Tokens run = heaviest_run(tokens);
  if (run.empty()) return;
  const Tokens before = Tokens(tokens).first(run.data() - tokens.data());
  const Tokens after = Tokens(tokens).subspan(before.size() + run.size());
  if (!run[0].is_group() && !has_plain_ends(before, run, after)) return;
  if (!is_prose(before) || !is_prose(after)) return;
  if (!before.empty() && before.back().is(kFigureWords)) return;
  if (!before.empty() && before.back().is("row rows") && counts_up(numbers_of(run))) return;
  first_ = before.size();
  last_ = first_ + run.size();
}

bool Line::is_gap() const {
  return std::ranges::all_of(tokens, [](auto& token) { return has_only(token.text, "+-*~_"); });
}

Line filled_line(Text text) {
  Line line(text);
  while (line.is_gap() && !line.below.empty()) line = Line(line.below);
  return line;
}

void take_run(const Line& first, const std::function<bool(const Line&)>& take) {
  if (!take(first)) return;
  bool is_double_spaced = false;
  for (auto [rest, is_second] = std::pair(first.below, true); !rest.empty(); is_second = false) {
    const Line line(rest);
    const bool is_blank = line.is_gap() && !has_any(line.text, "#%/");
    is_double_spaced |= is_blank && is_second;
    if (is_blank ? !is_double_spaced : !line.is_gap() && !take(line)) return;
    rest = line.below;
  }
}

bool is_prose(Tokens tokens) {
  std::size_t bare = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (is_stray(tokens, at)) return false;
    // Two numbers that are not stray make one figure.
    if (!token_at(tokens, at - 1).is_number()) bare += bare_weight(tokens[at]);
  }
  const bool is_size = tokens.size() == 3 && tokens[1].is("x ×") && tokens[0].is_number();
  return bare < 2 || is_size || std::ranges::any_of(tokens, is_word);
}

const Token& token_at(Tokens tokens, std::size_t at) {
  static constexpr Token kNothing{""};
  return at < tokens.size() ? tokens[at] : kNothing;
}

Numbers numbers_of(Tokens tokens) {
  Numbers numbers;
  for (const Token& token : tokens) {
    const Token plain = token.is_number() ? token : token.plain();
    if (!plain.is_number()) return {};
    numbers.reserve(tokens.size());
    numbers.push_back(plain.number);
  }
  return numbers;
}

bool is_permutation(std::span<const int> numbers) {
  if (numbers.empty()) return false;
  const int base = std::min(1, std::ranges::min(numbers));
  std::vector<bool> is_taken(numbers.size());
  for (const int number : numbers) {
    if (number - base >= std::ssize(numbers) || is_taken[number - base]) return false;
    is_taken[number - base] = true;
  }
  return true;
}

bool is_every_other_a_row(const Numbers& numbers) {
  const int rows = static_cast<int>(numbers.size() / 2);
  if (rows < 4 || numbers.size() % 2 != 0 || numbers[0] > 1) return false;
  for (int at = 0; at < 2 * rows; at += 2) {
    if (numbers[at] != numbers[0] + at / 2 || numbers[at + 1] >= numbers[0] + rows) return false;
  }
  return true;
}

bool counts_up(const Numbers& numbers) {
  return numbers.size() > 2 && std::ranges::is_sorted(numbers) && is_permutation(numbers);
}

}  // namespace nqueens::notation
