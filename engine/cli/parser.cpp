#include "engine/cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace nqueens::cli {
namespace {

/// The one value of an option, which may have been typed several times.
std::string value_of(const Option& option, const std::vector<std::string>& texts) {
  std::string value = texts.front();
  for (const std::string& text : std::span(texts).subspan(1)) {
    if (text == value) continue;
    if (!option.is_list()) refuse("{} is given twice, as '{}' and '{}'", option.name, value, text);
    value += " " + text;
  }
  return value;
}

void declare(CLI::App& app, const Option& option, Arguments& arguments) {
  const std::string names =
      fmt::format("{}{}{}", option.short_name, option.short_name.empty() ? "" : ",", option.name);
  const std::string help(option.help);
  const auto store = [&option, &arguments](std::string_view text = "") {
    option.store(arguments, text, option.name);
    arguments.given.push_back(&option);
  };
  if (option.is_flag()) {
    app.add_flag_callback(names, store, help)->disable_flag_override();
    return;
  }
  const auto store_value = [&option, store](const CLI::results_t& texts) {
    store(value_of(option, texts));
    return true;
  };
  app.add_option(names, CLI::callback_t(store_value), help)
      ->type_name(std::string(option.value))
      ->take_all();
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  if (command.operands.most > 0) {
    app.add_option("ARGUMENTS", arguments.operands, std::string(command.operands.usage))
        ->type_name("");
  }
  for (const Option& option : command.options) declare(app, option, arguments);
}

void add_rules(CLI::App& app) {
  for (const option::Rule& rule : option::kRules) {
    CLI::Option* first = app.get_option_no_throw(std::string(rule.first.name));
    CLI::Option* second = app.get_option_no_throw(std::string(rule.second.name));
    if (first == nullptr || second == nullptr) continue;
    if (rule.kind == option::Rule::kExcludes) first->excludes(second);
    if (rule.kind == option::Rule::kNeeds) first->needs(second);
  }
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) {
    refuse("`{}` takes no arguments, so '{}' is one too many", command.name, word);
  }
  const std::string name = word.substr(0, word.find('='));
  for (const Command& other : commands()) {
    for (const Option& option : other.options) {
      if (option.name == name) refuse("{} does not go with `{}`", name, command.name);
    }
  }
  refuse("unknown option '{}'; see `nqueens {} --help`", name, command.name);
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  if (operands.size() < command.operands.fewest) {
    refuse("`{}` needs {}", command.name, command.operands.usage);
  }
  if (operands.size() <= command.operands.most) return;
  const std::string hint =
      command.operands.usage == "[FILE]"
          ? fmt::format("; to type a board, pipe it in: echo 2 4 1 3 | nqueens {}", command.name)
          : "";
  refuse("`{}` takes {}, so '{}' is one too many{}", command.name, command.operands.usage,
         operands[command.operands.most], hint);
}

}  // namespace

std::optional<Arguments> parse(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  CLI::App app;
  app.allow_extras();
  // Left to itself, CLI11 would refuse a bad value before it saw that help was asked for.
  app.get_help_ptr()->each([](const std::string& /*text*/) { throw CLI::CallForHelp(); });
  declare(app, command, arguments);
  add_rules(app);
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    refuse("{}", error.what());
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") refuse_extra(command, word);
  }
  check_operands(command, arguments.operands);
  return arguments;
}

std::string help_of(const Command& command) {
  Arguments unused;
  CLI::App app(std::string(command.summary), fmt::format("nqueens {}", command.name));
  declare(app, command, unused);
  std::string examples = "Examples:";
  for (const std::string_view example : command.examples) {
    examples += fmt::format("\n  {}", example);
  }
  app.footer(examples);
  return app.help();
}

}  // namespace nqueens::cli
