// Written by scripts/refit. These are nanoseconds for each Chore of cost.hpp, in its order.
#pragma once

#include <array>

namespace nqueens::split {

inline constexpr std::array kNanoseconds{
    1.4,    // kTalliedProbes
    0.9,    // kWeighedProbes
    100.0,  // kBlocks
    2.5,    // kGranules
    0.6,    // kSprouts
    2.5,    // kVisitedMatches
    0.15,   // kCells
    500.0,  // kJoins
};

}  // namespace nqueens::split
