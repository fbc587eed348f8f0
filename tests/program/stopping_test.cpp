// The other end of each pipe here stays silent for as long as the program runs, so a program that
// failed to stop would wait until `timeout` killed it. No test measures a time.
#include "tests/program/shell.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("program");

/// Opens descriptor 3 on a pipe that nobody else reads or writes.
const std::string kWithPipe = "rm -f pipe; mkfifo pipe; exec 3<>pipe; ";

/// Likewise, and fills the pipe.
const std::string kWithFullPipe =
    kWithPipe + "dd if=/dev/zero of=pipe bs=4096 oflag=nonblock 2>/dev/null; ";

const std::string kGuarded = "timeout -s KILL 60 nqueens ";

TEST_CASE("a time-out ends a wait for input") {
  const Shell shell;
  for (const char* command : {"merge - <&3", "verify <&3", "count --board - --estimate <&3"}) {
    shell.check_stops(kWithPipe + kGuarded + command + " --timeout 0.05", 3, "timed out");
  }
  // Without a writer, even opening the pipe waits.
  shell.check_stops("mkfifo unopened; " + kGuarded + "show unopened --timeout 0.05", 3,
                    "timed out");
}

TEST_CASE("a time-out ends a wait for output") {
  const Shell shell;
  for (const char* command : {"list 16", "count 8", "count 4 --estimate", "stress"}) {
    shell.check_stops(kWithFullPipe + kGuarded + command + " --timeout 0.05 >&3", 3, "timed out");
  }
  CHECK(shell.run(kWithFullPipe + kGuarded + "list 16 --timeout 0.05 >&3 2>&3").code == 3);
  CHECK(shell.run(kWithFullPipe + kGuarded + "33 --timeout 0.05 2>&3").code == 2);
}

TEST_CASE("a list that timed out in a pipe has only whole lines") {
  // This prints the exit code, and then any line that is broken.
  Shell().check_prints(kWithPipe + "exec 4<pipe; " + kGuarded +
                           "list 14 --timeout 0.5 >&3; echo $?; exec 3>&-; awk 'NF != 14' <&4",
                       "3\n");
}

TEST_CASE("the journal of a run that had to be ended resumes") {
  const Shell shell;
  const std::string count = "count 17 --journal j";
  // It is ended once the journal has a record, and then has no room to say so.
  const std::string stuck =
      " --isa scalar >&3 2>&3 & "
      "until [[ -f j && $(wc -l <j) -gt 1 ]] || ! kill -0 $!; do sleep 0.01; done; "
      "kill $!; wait $!; echo $?; test -s j";
  shell.check_prints(kWithFullPipe + kGuarded + count + stuck, "143\n");
  shell.check_prints("nqueens " + count + " --quiet 2>&1", "95815104\n");
}

TEST_CASE("reaching a time-out that is a duration is no failure") {
  // Together these run for longer than the watchdog would wait, and each needs only microseconds.
  Shell().check_prints("nqueens count 14..16 --approx --timeout 0.4 --json | wc -l", "3\n");
}

TEST_CASE("a time-out ends a run on any number of threads") {
  const Shell shell;
  for (const std::string command : {"count 30 --approx", "count 24", "list 24", "stress"}) {
    const Outcome outcome =
        shell.run(kGuarded + command + " --timeout 0.2 --threads 4096 >/dev/null");
    INFO(command, "\n", outcome.errors);
    CHECK((outcome.code == 0 || outcome.code == 3));
  }
}

/// Starts `command`, which must open the pipe once it is running, and sends it `signal`. The script
/// prints the status as Python gives it, which is negative for a death by a signal.
std::string signalled(const std::string& command, const std::string& signal,
                      const std::string& disposition = "SIG_DFL") {
  return "rm -f pipe; mkfifo pipe; python3 -c \"import signal, subprocess, sys\n"
         "signal.signal(signal." +
         signal + ", signal." + disposition +
         ")\n"
         "child = subprocess.Popen(sys.argv[1:])\n"
         "with open('pipe', 'wb', 0) as pipe:\n"
         "  pipe.write(b'2 4 1 3')\n"
         "  child.send_signal(signal." +
         signal +
         ")\n"
         "print(child.wait(60))\" nqueens " +
         command;
}

TEST_CASE("the program dies by the signal that stopped it") {
  const Shell shell;
  shell.check_prints(signalled("verify pipe", "SIGINT"), "-2\n");
  shell.check_prints(signalled("verify pipe", "SIGTERM"), "-15\n");
  // With no room for its last message, the program cannot end by itself.
  shell.check_prints(kWithFullPipe + signalled("verify pipe", "SIGINT") + " 2>&3", "-2\n");
}

TEST_CASE("a signal that was ignored at the start stays ignored") {
  for (const char* signal : {"SIGINT", "SIGTERM"}) {
    Shell().check_prints(signalled("verify pipe", signal, "SIG_IGN"), "valid\n0\n");
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
