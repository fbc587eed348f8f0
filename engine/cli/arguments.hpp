// A command's operands and options as typed, and their values. Every refusal names the option.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/error.hpp"

namespace nqueens::cli {

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Failure::kBadInput, fmt::format(format, std::forward<Args>(args)...));
}

/// `what` names it in a refusal.
std::uint64_t parse_number(std::string_view text, std::string_view what, std::uint64_t least,
                           std::uint64_t most);
int parse_int(std::string_view text, std::string_view what, int least, int most);

struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> options;  ///< By long name, with its dashes.

  [[nodiscard]] bool has(std::string_view option) const { return options.contains(option); }
  [[nodiscard]] std::optional<std::string> text(std::string_view option) const;
  [[nodiscard]] std::optional<int> integer(std::string_view option, int least, int most) const;
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view option,
                                                    std::uint64_t least = 0) const;

  /// Such as 0.5, 30s, 10m or 2h.
  [[nodiscard]] std::optional<double> seconds(std::string_view option) const;

  /// Such as 4096, 500M or 2GiB. Units are powers of 1024.
  [[nodiscard]] std::optional<std::uint64_t> bytes(std::string_view option) const;

  /// The one of `choices` whose `to_string` was given, or `fallback` if the option was not.
  template <class Choice>
  [[nodiscard]] Choice choice(std::string_view option, std::initializer_list<Choice> choices,
                              Choice fallback) const {
    const auto given = text(option);
    std::string names;
    for (const Choice one : choices) {
      if (given == to_string(one)) return one;
      names += fmt::format("{}{}", names.empty() ? "" : ", ", to_string(one));
    }
    if (given) reject("{} must be one of {}, not '{}'", option, names, *given);
    return fallback;
  }

  /// Refuses any of `others` that was given, since it does not go with `what`.
  void exclude(std::string_view what, std::initializer_list<std::string_view> others) const;
};

}  // namespace nqueens::cli
