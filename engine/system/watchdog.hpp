// Makes the program end within a second of its time-out, or of SIGINT or SIGTERM.
//
// A run normally stops by itself, at its next poll. One that cannot, because it waits for input or
// output or is in a long step, is ended half a second later by the handler of a timer.
// That harms a journal no more than `kill -9` does, which journals are made to
// survive.
//
// Signals and timers belong to the whole process, so only the programs have this, not the library.
#pragma once

#include "nqueens/run.hpp"

namespace nqueens::watchdog {

/// Says why the watchdog ends the program. It is called in a signal handler, and may block.
using LastWords = void (*)(bool is_by_signal);

/// Catches SIGINT and SIGTERM, unless they are being ignored. A closed pipe and a file over its
/// size limit become errors of the write. `last_words` may be null.
void start(int timeout_code, LastWords last_words);

/// SIGINT and SIGTERM cancel this.
const Cancellation& cancellation();

void time_out_after(double seconds);

/// Lifts or enforces the time-out while it lives. SIGINT and SIGTERM are enforced always.
class Deadline {
 public:
  enum State : bool { kLifted, kEnforced };

  explicit Deadline(State state);
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();

 private:
  State before_;
};

/// Tells the watchdog that the outcome is known and the results are written. If the time-out must
/// still end the program, it does so with this code and no last words.
void settle(int code);

/// Stops watching. If a signal was caught, the program now dies by it, since only that makes a
/// shell leave the loop or script that it is running.
void finish();

}  // namespace nqueens::watchdog
