// From the words on the command line to an exit code.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <thread>

#include "engine/cli/commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

std::string overview() {
  std::string text = fmt::format(
      "{}\n\nUsage: nqueens N [OPTIONS]\n       nqueens COMMAND [ARGUMENTS] "
      "[OPTIONS]\n\nCommands:\n",
      kDescription);
  for (const Command& command : commands()) {
    text += fmt::format("  {:10}{}\n", command.name, command.summary);
  }
  text += "\nExamples:\n";
  for (const Command& command : commands()) {
    for (const std::string_view example : command.examples) text += fmt::format("  {}\n", example);
  }
  return text +
         "\n`nqueens COMMAND --help` lists a command's options, such as --threads, --timeout and "
         "--json.\n"
         "Exit codes: 0 done, 1 the answer is no, 2 bad input, 3 unfinished, 4 a check or the "
         "system failed.\n";
}

void refuse_extra(const Command& command, const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  const bool is_known = std::ranges::any_of(commands(), [&](const Command& other) {
    return std::ranges::find(other.options, name, &Option::name) != other.options.end();
  });
  if (is_known) reject("{} does not go with `{}`", name, command.name);
  reject("unknown option '{}'; see `nqueens {} --help`", name, command.name);
}

/// Nothing if help was asked for, which is then printed.
std::optional<Arguments> parse(const Command& command, std::vector<std::string> words,
                               Console& console) {
  CLI::App app(std::string(command.summary), fmt::format("nqueens {}", command.name));
  app.allow_extras();
  Arguments arguments;
  if (command.most_operands > 0) {
    app.add_option("ARGUMENTS", arguments.operands, std::string(command.operands))->type_name("");
  }
  for (const Option& option : command.options) {
    const std::string names =
        fmt::format("{}{}{}", option.short_name, option.short_name.empty() ? "" : ",", option.name);
    const std::string help(option.help);
    if (option.value.empty()) {
      app.add_flag(names, help)->disable_flag_override();
    } else {
      app.add_option(names, CLI::callback_t(), help)
          ->type_name(std::string(option.value))
          ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }
  std::string examples = "Examples:";
  for (const std::string_view example : command.examples) {
    examples += fmt::format("\n  {}", example);
  }
  app.footer(examples);
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    console.write(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    reject("{}", error.what());
  }
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with('-')) {
      reject("`{}` takes no arguments, so '{}' is one too many", command.name, word);
    }
    if (word != "--") refuse_extra(command, word);
  }
  for (const Option& option : command.options) {
    for (const std::string& value : app.get_option(std::string(option.name))->results()) {
      const auto [known, is_new] = arguments.options.try_emplace(std::string(option.name), value);
      if (is_new || option.value.empty() || known->second == value) continue;
      if (option.value != "SQUARES") {
        reject("{} is given twice, as '{}' and '{}'", option.name, known->second, value);
      }
      known->second += " " + value;
    }
  }
  if (arguments.operands.size() < command.fewest_operands) {
    reject("`{}` needs {}", command.name, command.operands);
  }
  if (arguments.operands.size() > command.most_operands) {
    const std::string hint =
        command.operands == "[FILE]"
            ? fmt::format("; to type a board, pipe it in: echo 2 4 1 3 | nqueens {}", command.name)
            : "";
    reject("`{}` takes {}, so '{}' is one too many{}", command.name, command.operands,
           arguments.operands[command.most_operands], hint);
  }
  return arguments;
}

int dispatch(std::vector<std::string> words, Console& console, const Ranks* ranks) {
  if (words.empty()) reject("give N or a command, as in `nqueens 8`; `nqueens --help` lists them");
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    console.write(overview());
    return kDone;
  }
  if (words[0] == "--version") {
    console.line("nqueens {}", version());
    return kDone;
  }
  // Options may come before the command, and with no command it is `count`.
  auto named = words.begin();
  if (words[0].starts_with('-')) named = std::ranges::find_if(words, find_command);
  const Command* command = named == words.end() ? nullptr : find_command(*named);
  if (command != nullptr) {
    words.erase(named);
  } else if (!words[0].empty() && std::isalpha(static_cast<unsigned char>(words[0][0])) != 0) {
    reject("'{}' is neither a number nor a command; `nqueens --help` lists them", words[0]);
  } else {
    command = find_command("count");
  }
  if (ranks != nullptr && command->name != "count" && command->name != "dominate") {
    reject("nqueens-mpi only counts; use nqueens for `{}`", command->name);
  }
  const std::optional<Arguments> arguments = parse(*command, std::move(words), console);
  if (!arguments) return kDone;
  Invocation call(*arguments, console, ranks);
  const ExitCode code = command->run(call);
  if (arguments->has("--time") && (ranks == nullptr || ranks->cluster.rank() == 0)) {
    console.flush();
    console.note(fmt::format("time: {:.3f} s", console.seconds()));
  }
  return code;
}

int code_of(Failure failure) {
  switch (failure) {
    case Failure::kBadInput: return kBadUsage;
    case Failure::kUnfinished: return kUnfinished;
    case Failure::kCancelled: return signal_status();
    default: return kFailed;
  }
}

}  // namespace

int run_program(std::span<char*> words, const Ranks* ranks) {
  cancel_on_signals();
  Console console;
  int code = kDone;
  std::string complaint;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const PipeClosed&) {
      return;
    } catch (const Error& error) {
      code = code_of(error.failure());
      complaint = error.what();
    } catch (const std::bad_alloc&) {
      code = kFailed;
      complaint = "out of memory";
    } catch (const std::exception& error) {
      code = kFailed;
      complaint = error.what();
    }
  };
  attempt([&] { code = dispatch({words.begin() + 1, words.end()}, console, ranks); });
  attempt([&] { console.flush(); });  // Whole results from before a failure still count.
  console.erase_bar();
  if (complaint.empty()) return code;
  if (ranks != nullptr && ranks->cluster.rank() != 0) {
    // If all ranks fail alike, rank 0 says so and ends the job first.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    complaint = fmt::format("rank {}: {}", ranks->cluster.rank(), complaint);
  }
  console.note(complaint);
  return code;
}

}  // namespace nqueens::cli
