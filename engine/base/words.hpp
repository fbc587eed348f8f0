// Words for messages, and the choices that users name by a word.
#pragma once

#include <fmt/ranges.h>

#include <concepts>
#include <string>
#include <vector>

#include "engine/base/fail.hpp"

namespace nqueens {

/// Such as "1 thread" or "2 threads".
std::string counted(std::integral auto number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

/// The one of the choices whose `to_string` is `name`. A refusal calls it `what`.
template <class Choice>
Choice named(std::string_view name, std::string_view what, std::initializer_list<Choice> choices) {
  std::vector<std::string_view> names;
  for (const Choice choice : choices) {
    if (to_string(choice) == name) return choice;
    names.push_back(to_string(choice));
  }
  refuse("{} must be {}{}, not '{}'", what, names.size() == 1 ? "" : "one of ",
         fmt::join(names, ", "), name);
}

}  // namespace nqueens
