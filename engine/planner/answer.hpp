// From the sums of a job's plan back to what was asked.
#pragma once

#include "engine/planner/planner.hpp"

namespace nqueens {

/// As in CountResult.
struct Answer {
  Count count = 0;
  CountTable counts{};
};

/// From the answers of the entries of the job's plan.
Answer answer_of(const Job& job, const std::vector<Count>& entries);

/// The answers of one count's entries, and the method or plan that gave them.
struct Testimony {
  std::string_view source;
  std::vector<Count> entries;
};

/// Fails the check, which the message calls `what`, if the two differ.
void check_agreement(std::string_view what, const Testimony& first, const Testimony& second);

}  // namespace nqueens
