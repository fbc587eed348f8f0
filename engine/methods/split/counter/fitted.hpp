// Written by scripts/refit. These are nanoseconds for each Operation of cost.hpp, in its order.
#pragma once

#include <array>

namespace nqueens::split {

inline constexpr std::array kNanoseconds{
    0.50,    // kTalliedProbes
    0.77,    // kWeighedProbes
    246.62,  // kBlocks
    2.00,    // kGranules
    0.46,    // kSprouts
    3.78,    // kVisitedMatches
    0.01,    // kCells
    282.03,  // kJoins
};

}  // namespace nqueens::split
