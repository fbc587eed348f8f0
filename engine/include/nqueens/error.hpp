// Every failure of the library is one exception type. No call returns a partial answer.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "nqueens/export.h"

namespace nqueens {

enum class Failure : std::uint8_t {
  kBadInput,     ///< Malformed, unsupported, or past a stated limit.
  kUnfinished,   ///< Timed out, gave up, or parts are missing.
  kCancelled,    ///< Stopped through a Cancellation.
  kCheckFailed,  ///< A self-check found a wrong result.
  kSystem,       ///< Input, output or memory failed.
};

class NQUEENS_EXPORT Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message)
      : std::runtime_error(message), failure_(failure) {}

  [[nodiscard]] Failure failure() const noexcept { return failure_; }

 private:
  Failure failure_;
};

}  // namespace nqueens
