// Written by scripts/refit. These are nanoseconds for each Operation of cost.hpp, in its order.
#pragma once

#include <array>

namespace nqueens::split {

inline constexpr std::array kNanoseconds{
    0.56,    // kTalliedProbes
    0.79,    // kWeighedProbes
    124.23,  // kBlocks
    0.73,    // kNarrowedGranules
    115.54,  // kListedGranules
    0.18,    // kSprouts
    1.30,    // kVisitedMatches
    0.01,    // kCells
    319.70,  // kJoins
};

}  // namespace nqueens::split
