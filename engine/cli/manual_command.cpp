// The overview of `--help`, the man page and the shells' completions, from the table of commands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "engine/cli/commands.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

constexpr std::string_view kExamples = R"(
Examples:
  nqueens 16
  nqueens count 4..12 --unique
  nqueens count 20 --estimate
  nqueens count 17 --journal q17.journal
  nqueens bench --quick
  nqueens solve 8 --place b4 --format board
  nqueens list 6
  echo 2 4 1 3 | nqueens verify

`nqueens COMMAND --help` lists a command's options, with more examples.
)";

constexpr std::string_view kUseOfMpi = R"(Usage: mpirun nqueens-mpi count N [OPTIONS]
       mpirun nqueens-mpi dominate N --count [OPTIONS]

The ranks share one count. Rank 0 deals out the work, writes the journal and
prints the result. One rank for each machine is enough, since a rank uses every
core that it may: give mpirun --bind-to none. If a rank is lost the job ends,
and the same command with the same --journal resumes it.

The options are those of `nqueens count --help`, except --shard, --estimate,
--approx and the two checks. --threads and --memory are for each rank. For every
other command, use nqueens.
)";

constexpr std::string_view kExitCodes = R"(
Exit codes: 0 done, 1 the answer is no, 2 bad input, 3 unfinished, 4 a check or
the system failed.
)";

/// Puts a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) safe += '\\';
    safe += c;
  }
  return safe;
}

/// The words to complete after an option, separated by spaces.
std::string choices_of(const Option& option) {
  if (option.library_choices == nullptr) return std::string(option.choices);
  return fmt::format("{}", fmt::join(option.library_choices(), " "));
}

void print_man_page(Console& out) {
  const auto roff = [](std::string_view text) { return escaped(text, "-"); };
  out.line(R"(.TH NQUEENS 1 "" "nqueens {}" "User Commands")", version());
  out.line(".SH NAME\nnqueens \\- count N\\-Queens solutions exactly");
  out.line(
      ".SH SYNOPSIS\n.B nqueens\n.I N\n.RI [ options ]\n.br\n.B nqueens\n.I command\n.RI [ "
      "arguments \"] [\" options ]");
  out.line(".br\n.B mpirun nqueens\\-mpi count\n.I N\n.RI [ options ]");
  out.line(".SH DESCRIPTION\n{}\nResults go to stdout; progress, times and errors go to stderr.",
           roff(kDescription));
  out.line(
      "Rows count from the top and columns from the left, from 1; the square a1 is bottom left.\nA "
      "FILE may be \\- for stdin.");
  out.line(".SH COMMANDS");
  for (const Command& command : commands()) {
    out.line(".SS \"{} {}\"\n{}.", command.name, command.operands.usage, roff(command.summary));
    for (const Option& option : command.options) {
      out.line(".TP\n\\fB{}{}{}\\fR \\fI{}\\fR\n{}", roff(option.short_name),
               option.short_name.empty() ? "" : ", ", roff(option.name), option.value,
               roff(option.help));
    }
    out.line(".PP\n.EX");
    for (const std::string_view example : command.examples) out.line("{}", roff(example));
    out.line(".EE");
  }
  out.line(".SH EXIT STATUS");
  for (const auto& [code, meaning] :
       {std::pair("0", "Done. A count of 0 is an answer."),
        std::pair("1", "The answer is no: the placement is invalid, or there is no solution."),
        std::pair("2", "Bad usage or input, or past a stated limit."),
        std::pair("3", "Unfinished: timed out, or parts are missing. No count is printed."),
        std::pair("4", "A self-check failed, or input, output or memory did."),
        std::pair("130, 143",
                  "Stopped by SIGINT or SIGTERM, and ended by that signal. No partial count is "
                  "printed.")}) {
    out.line(".TP\n.B {}\n{}", code, roff(meaning));
  }
  out.line(
      ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set and not empty, boards are drawn without colour.");
}

/// What to offer after an option that takes a value: files, words, or nothing.
std::string bash_action(const Option& option) {
  if (option.value == "FILE") return "files=1";
  return fmt::format("words='{}'", choices_of(option));
}

void print_bash_completions(Console& out) {
  std::string names;
  for (const Command& command : commands()) names += fmt::format("{} ", command.name);
  out.write(R"(# bash completion for nqueens
_nqueens() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local command=${COMP_WORDS[1]} words='' files=''
  [[ $command == [0-9]* ]] && command=count
  # Bash makes three words of --option=value.
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=''
  case "$COMP_CWORD $command $before" in
)");
  out.line("    '1 '*) words='{}--help --version' ;;", names);
  out.line(
      "    '2 square '*) words='magic latin queens' ;;\n    '2 manual '*) words='man bash zsh' ;;");
  for (const Command& command : commands()) {
    std::string options = "--help";
    for (const Option& option : command.options) {
      options += fmt::format(" {}", option.name);
      for (const std::string_view name : {option.name, option.short_name}) {
        if (option.is_flag() || name.empty()) continue;
        out.line("    *' {} {}') {} ;;", command.name, name, bash_action(option));
      }
    }
    const bool takes_files = command.operands.usage.find("FILE") != std::string_view::npos ||
                             command.operands.usage.find("RESULT") != std::string_view::npos;
    out.line("    *' {} '*) if [[ $word == -* ]]; then words='{}'; else files={}; fi ;;",
             command.name, options, takes_files ? "1" : "");
  }
  out.write(R"(  esac
  if [[ $files ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
  else
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  fi
}
complete -F _nqueens nqueens nqueens-mpi
)");
}

void print_zsh_completions(Console& out) {
  out.line("#compdef nqueens nqueens-mpi\nif ((CURRENT == 2)); then\n  local -a commands=(");
  for (const Command& command : commands()) {
    out.line("    \"{}:{}\"", command.name, escaped(command.summary, "`$\""));
  }
  out.line("  )\n  _describe command commands\n  return\nfi");
  out.line("local command=$words[2]\n[[ $command == [0-9]* ]] && command=count");
  out.line("shift words\n((CURRENT--))\ncase $command in");
  for (const Command& command : commands()) {
    out.line("  {}) _arguments \\", command.name);
    for (const Option& option : command.options) {
      std::string action = option.value == "FILE" ? "_files" : " ";
      if (const std::string choices = choices_of(option); !choices.empty()) {
        action = fmt::format("({})", choices);
      }
      out.line(R"(    "{}[{}]{}" \)", option.name, escaped(option.help, "`$\"[]:"),
               option.is_flag() ? "" : fmt::format(":{}:{}", option.value, action));
    }
    out.line("    '*:argument:_files' ;;");
  }
  out.line("esac");
}

}  // namespace

std::string overview(bool is_for_mpi) {
  std::string text = fmt::format("{}\n\n", kDescription);
  if (is_for_mpi) return text.append(kUseOfMpi).append(kExitCodes);
  text += "Usage: nqueens N [OPTIONS]\n       nqueens COMMAND [ARGUMENTS] [OPTIONS]\n";
  for (const Group& group : groups()) {
    text += fmt::format("\n{}:\n", group.heading);
    for (const Command& command : group.commands) {
      text += fmt::format("  {:10}{}\n", command.name, command.summary);
    }
  }
  return text.append(kExamples).append(kExitCodes);
}

ExitCode run_manual(Invocation& call) {
  const std::map<std::string, void (*)(Console&)> kinds{
      {"man", print_man_page}, {"bash", print_bash_completions}, {"zsh", print_zsh_completions}};
  const auto kind = kinds.find(call.arguments.operands[0]);
  if (kind == kinds.end()) {
    refuse("`manual` takes man, bash or zsh, not '{}'", call.arguments.operands[0]);
  }
  kind->second(call.console);
  return kDone;
}

}  // namespace nqueens::cli
