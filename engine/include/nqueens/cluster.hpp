// How the processes of one count reach each other. `nqueens-mpi` implements it with MPI.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/export.h"

namespace nqueens {

/// Messages between two ranks arrive whole and in order. Calls come from any thread, one at a time.
class NQUEENS_EXPORT Cluster {
 public:
  struct Message {
    int rank = 0;  ///< Where it goes, or where it came from.
    std::vector<std::uint64_t> words{};
  };

  virtual ~Cluster() = default;

  /// From 0. Rank 0 hands out the work, keeps the journal and gets the total.
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  virtual void send(const Message& message) = 0;

  /// Returns at once, with nothing if no message waits.
  virtual std::optional<Message> receive() = 0;
};

}  // namespace nqueens
