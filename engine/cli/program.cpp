#include "engine/cli/program.hpp"

#include <algorithm>
#include <thread>

#include "engine/cli/commands.hpp"
#include "engine/cli/parser.hpp"
#include "engine/system/heap.hpp"
#include "engine/system/streams.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

int dispatch(std::vector<std::string> words, Console& console, const Ranks* ranks) {
  if (words.empty()) refuse("give N or a command, as in `nqueens 8`; `nqueens --help` lists them");
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    console.write(overview(ranks != nullptr));
    return kDone;
  }
  if (words[0] == "--version") {
    console.line("nqueens {}", version());
    return kDone;
  }
  // Options may come before the command, and with no command it is `count`.
  auto word = words.begin();
  if (words[0].starts_with('-')) word = std::ranges::find_if(words, find_command);
  const Command* command = word == words.end() ? nullptr : find_command(*word);
  if (command != nullptr) {
    words.erase(word);
  } else if (!words[0].empty() && std::isalpha(static_cast<unsigned char>(words[0][0])) != 0) {
    refuse("'{}' is neither a number nor a command; `nqueens --help` lists them", words[0]);
  } else {
    command = find_command("count");
  }
  if (ranks != nullptr && command->name != "count" && command->name != "dominate") {
    refuse("nqueens-mpi only counts; use nqueens for `{}`", command->name);
  }
  const std::optional<Arguments> arguments = parse(*command, std::move(words));
  if (!arguments) {
    console.write(help_of(*command));
    return kDone;
  }
  Invocation call(*arguments, console, ranks);
  const ExitCode code = command->run(call);
  if (arguments->time && (ranks == nullptr || ranks->cluster.rank() == 0)) {
    console.flush();
    console.note(fmt::format("time: {:.3f} s", console.seconds()));
  }
  return code;
}

/// A run that was cancelled needs no code, since it ends by its signal.
int code_of(Failure failure) {
  switch (failure) {
    case Failure::kBadInput: return kBadUsage;
    case Failure::kUnfinished: return kUnfinished;
    default: return kFailed;
  }
}

void say_why_ended(bool is_by_signal) { note_from_handler(is_by_signal ? kStopped : kTimedOut); }

void complain(Console& console, std::string complaint, const Ranks* ranks) {
  if (ranks != nullptr && ranks->cluster.rank() != 0) {
    // If all ranks fail alike, rank 0 says so and ends the job first.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    complaint = fmt::format("rank {}: {}", ranks->cluster.rank(), complaint);
  }
  console.note(complaint);
}

}  // namespace

int run_program(std::span<char*> words, const Ranks* ranks) {
  const bool speaks = ranks == nullptr || ranks->cluster.rank() == 0;
  grow_heap_in_large_steps();
  watchdog::start(kUnfinished, speaks ? say_why_ended : nullptr);
  const std::vector<std::string> typed = streams::start(words);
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
  attempt([&] { code = dispatch({typed.begin() + 1, typed.end()}, console, ranks); });
  attempt([&] { console.flush(); });  // Whole results from before a failure still count.
  watchdog::settle(code);
  console.erase_bar();
  if (!complaint.empty()) complain(console, complaint, ranks);
  watchdog::finish();
  return code;
}

}  // namespace nqueens::cli
