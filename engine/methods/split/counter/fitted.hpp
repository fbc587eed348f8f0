// Written by scripts/refit. These are nanoseconds for each Operation of cost.hpp, in its order.
#pragma once

#include <array>

namespace nqueens::split {

inline constexpr std::array kNanoseconds{
    0.59,    // kTalliedProbes
    0.84,    // kWeighedProbes
    129.75,  // kBlocks
    0.33,    // kNarrowedGranules
    66.25,   // kListedGranules
    0.17,    // kSprouts
    1.37,    // kVisitedMatches
    0.01,    // kCells
    561.48,  // kJoins
};

}  // namespace nqueens::split
