// Runs the built programs as a user would, from a shell in a folder of their own.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "tests/support/testing.hpp"

namespace nqueens::testing {

struct Outcome {
  int code = 0;
  std::string out;
  std::string errors;

  [[nodiscard]] bool says(std::string_view words) const {
    return errors.find(words) != std::string::npos;
  }
};

class Shell {
 public:
  [[nodiscard]] Outcome run(const std::string& script) const {
    save(folder_ / ".script", "set -o pipefail\n" + script + "\n");
    setenv("TEST_FOLDER", folder_.path().c_str(), 1);
    setenv("TEST_PROGRAMS", NQUEENS_PROGRAMS, 1);
    const int status = std::system(
        R"(cd "$TEST_FOLDER" && PATH="$TEST_PROGRAMS:$PATH" bash .script </dev/null >.out 2>.errors)");
    return {WEXITSTATUS(status), contents(folder_ / ".out"), contents(folder_ / ".errors")};
  }

  /// Checks that the script succeeds with this on stdout.
  void check_prints(const std::string& script, const std::string& expected) const {
    const Outcome outcome = run(script);
    INFO(script, "\n", outcome.errors);
    CHECK(outcome.code == 0);
    CHECK(outcome.out == expected);
  }

  /// Checks for this exit code, nothing on stdout, and one line that has these words on stderr.
  void check_stops(const std::string& script, int code, std::string_view words) const {
    const Outcome outcome = run(script);
    INFO(script, "\n", outcome.errors);
    CHECK(outcome.code == code);
    CHECK(outcome.out.empty());
    CHECK(outcome.says(words));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  }

  [[nodiscard]] const Folder& folder() const { return folder_; }

 private:
  Folder folder_;
};

}  // namespace nqueens::testing
