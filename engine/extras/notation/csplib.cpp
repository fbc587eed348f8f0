// CSPLib's problems 079 and 080, as Essence parameter files: `n`, and one of `blocks` (squares from
// 1), `init` (queens from 0), or `numdiags` with `diags` (banned diagonals from 0).
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "engine/extras/notation/readers.hpp"

namespace nqueens::notation {
namespace {

constexpr std::array<std::string_view, 5> kNames{"N", "NUMDIAGS", "BLOCKS", "INIT", "DIAGS"};

struct Value {
  std::size_t line = 0;
  std::vector<int> numbers;
  std::vector<std::size_t> lines;  ///< Of each pair.
};

[[noreturn]] void refuse_parameter(std::string_view line) {
  refuse("the parameter {} is not one of CSPLib's: n, blocks, init, numdiags and diags",
         excerpt(line));
}

/// For a line such as "letting n = 8", its name. What follows the "=" stays in `line`.
std::optional<std::string> take_name(std::string_view& line) {
  constexpr std::string_view kGaps = " \t=\"";
  std::string_view rest = line;
  std::string name = in_capitals(take_word(rest, kGaps));
  const bool is_letting = name == "LETTING";
  if (is_letting) name = in_capitals(take_word(rest, kGaps));
  rest = trimmed(rest);
  const bool has_be = is_letting && in_capitals(rest.substr(0, 2)) == "BE";
  if (!rest.starts_with('=') && !has_be) return std::nullopt;
  if (std::ranges::find(kNames, name) == kNames.end()) {
    if (is_letting) refuse_parameter(line);
    return std::nullopt;
  }
  line = rest.substr(has_be ? 2 : 1);
  return name;
}

bool is_csplib(std::string_view text) {
  constexpr std::size_t kHead = 1 << 14;
  for (std::string_view head = text.substr(0, kHead); !head.empty();) {
    std::string_view line = take_line(head);
    const std::string first = in_capitals(trimmed(line).substr(0, 8));
    if (line.find('=') == std::string_view::npos && first != "LETTING ") continue;
    if (first.starts_with("LETTING") || take_name(line).value_or("N") != "N") return true;
  }
  return false;
}

class Parameters {
 public:
  explicit Parameters(std::string_view text) {
    for (number_ = 1; !text.empty(); ++number_) {
      const std::string_view line = take_line(text);
      at_line(number_, [&] { read_line(line.substr(0, line.find_first_of("$#%"))); });
    }
    if (open_ != nullptr) throw LineError(open_->line, "this value never ends");
  }

  [[nodiscard]] const Value* find(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? nullptr : &found->second;
  }

  [[nodiscard]] std::optional<int> number(const std::string& name) const {
    const Value* value = find(name);
    if (value == nullptr) return std::nullopt;
    if (value->numbers.size() != 1) throw LineError(value->line, "one whole number belongs here");
    return value->numbers.front();
  }

  /// Calls `use` with each of the first `most` pairs.
  template <class Use>
  void for_each_pair(const std::string& name, std::size_t most, Use use) const {
    const Value* value = find(name);
    for (std::size_t i = 0; value != nullptr && i < std::min(most, value->lines.size()); ++i) {
      at_line(value->lines[i], [&] { use(value->numbers[2 * i], value->numbers[2 * i + 1]); });
    }
  }

 private:
  void read_line(std::string_view line) {
    if (open_ == nullptr) {
      const auto name = take_name(line);
      if (!name) {
        if (trimmed(line).starts_with('[')) refuse("{} follows the end of its list", excerpt(line));
        if (line.find("[[") != std::string_view::npos) refuse_parameter(line);
        return;
      }
      if (values_.contains(*name)) refuse("this parameter was given before");
      open_ = &values_[*name];
      open_->line = number_;
      is_list_ = *name != "N" && *name != "NUMDIAGS";
    }
    while (!line.empty()) {
      const std::size_t digits = std::ranges::find_if_not(line, is_digit) - line.begin();
      if (digits > 0) {
        add_number(whole_number(line.substr(0, digits)).value_or(0));
      } else {
        add_sign(line);
      }
      line.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    if (depth_ == 0 && (is_list_ ? has_closed_ : !open_->numbers.empty())) open_ = nullptr;
    has_closed_ = false;
  }

  void add_number(int number) {
    if (is_list_ && depth_ != 2) refuse("a list holds pairs such as [1, 2], not bare numbers");
    open_->numbers.push_back(number);
  }

  void add_sign(std::string_view rest) {
    if (rest[0] == '[') {
      if (++depth_ > 2) refuse("lists nest only two deep here");
    } else if (rest[0] == ']') {
      if (--depth_ < 0) refuse("a ']' has no '['");
      if (depth_ == 1) open_->lines.push_back(number_);
      if (open_->numbers.size() != 2 * open_->lines.size()) {
        refuse("each item must be a pair of numbers");
      }
      has_closed_ = true;
    } else if (!is_any_of(rest[0], " \t,;\"")) {
      refuse("{} is not a whole number", excerpt(rest));
    }
  }

  std::map<std::string, Value> values_;
  std::size_t number_ = 0;
  Value* open_ = nullptr;
  bool is_list_ = false;
  bool has_closed_ = false;
  int depth_ = 0;
};

void ban_diagonals(const Parameters& parameters, int n, Contents& contents) {
  const Value* diagonals = parameters.find("DIAGS");
  const std::size_t listed = diagonals == nullptr ? 0 : diagonals->lines.size();
  const std::size_t used = parameters.number("NUMDIAGS").value_or(listed);
  if (used > listed) {
    throw LineError(parameters.find("NUMDIAGS")->line,
                    fmt::format("numdiags is {}, but {} are listed", used, listed));
  }
  std::set<std::pair<int, int>> seen;
  parameters.for_each_pair("DIAGS", used, [&](int value, int kind) {
    if (n > kMaxGridSize) refuse("banned diagonals are read up to n = {}", kMaxGridSize);
    if (kind > 1 || value > 2 * n - 2) refuse("there is no diagonal [{}, {}]", value, kind);
    if (!seen.emplace(value, kind).second) return;
    for (int row = 0; row < n; ++row) {
      const int column = kind == 1 ? value - row : row + n - 1 - value;
      if (column >= 0 && column < n) contents.add('#', {row, column});
    }
  });
}

}  // namespace

std::optional<Board> read_csplib(std::string_view text) {
  if (!is_csplib(text)) return std::nullopt;
  const Parameters parameters(text);
  const auto n = parameters.number("N");
  if (!n) throw LineError(1, "these CSPLib parameters lack n");
  Contents contents;
  const auto add_squares = [&](const std::string& name, char letter, int base) {
    parameters.for_each_pair(name, text.size(), [&](int row, int column) {
      if (std::min(row, column) < base || std::max(row, column) >= *n + base) {
        refuse("[{}, {}] is off the board: this list counts from {} to {}", row, column, base,
               *n + base - 1);
      }
      contents.add(letter, {row - base, column - base});
    });
  };
  add_squares("BLOCKS", '#', 1);
  add_squares("INIT", 'Q', 0);
  ban_diagonals(parameters, *n, contents);
  return std::move(contents).board(*n);
}

}  // namespace nqueens::notation
