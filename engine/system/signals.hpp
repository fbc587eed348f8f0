// The interruptions that the watchdog is built on. Only the programs have this, not the library.
#pragma once

#include <chrono>

namespace nqueens::signals {

/// Has SIGINT and SIGTERM, or their like, call `handler`, unless they are being ignored. A closed
/// pipe and a file over its size limit become errors of the write.
void catch_stops(void (*handler)(int signal));

/// Calls `handler` after a time, and from then on once a `period`, even if its last call is still
/// blocked.
void tick(std::chrono::microseconds after, std::chrono::microseconds period, void (*handler)());

/// Undoes both.
void release();

/// Ends the process in the way that tells its parent of the signal.
[[noreturn]] void die_by(int signal);

}  // namespace nqueens::signals
