// Published values, from the OEIS (https://oeis.org, CC BY-SA 4.0). Each list starts at the size
// that its comment gives.
#pragma once

#include <cstdint>
#include <vector>

namespace published {

using Values = std::vector<std::uint64_t>;

// clang-format off
/// A000170, from 0.
inline const Values kQueens{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596,
                            2279184, 14772512, 95815104, 666090624};
/// The same, from 19.
inline const Values kMoreQueens{4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
                                227514171973736, 2207893435808352, 22317699616364044, 234907967154122528};
inline std::uint64_t queens(std::size_t n) {
  return n < kQueens.size() ? kQueens[n] : kMoreQueens.at(n - kQueens.size());
}
/// A002562, from 1.
inline const Values kUniqueQueens{1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955};
/// A032522 and A033148: unchanged by a half turn, and by a quarter turn. From 1.
inline const Values kHalfTurn{1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104};
inline const Values kQuarterTurn{1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704};
/// A319283: nodes of the backtracking tree, from 0.
inline const Values kNodes{1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394, 35539, 166926, 856189};

/// A099152: semiqueens, from 0.
inline const Values kSemiqueens{1, 1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297, 596483};
/// A225740: no queen on either long diagonal, from 1.
inline const Values kOffDiagonals{0, 0, 0, 2, 0, 4, 0, 12, 8, 12, 64, 760, 2080, 11524, 77672};
/// A269133: for 1 to 10 columns, a queen in each of 1, 2, ... rows.
inline const Values kRectangles{
    1, 2, 0, 3, 2, 0, 4, 6, 4, 2, 5, 12, 14, 12, 10, 6, 20, 36, 46, 40, 4, 7, 30, 76, 140, 164, 94,
    40, 8, 42, 140, 344, 568, 550, 312, 92, 9, 56, 234, 732, 1614, 2292, 2038, 1066, 352, 10, 72,
    364, 1400, 3916, 7552, 9632, 7828, 4040, 724};

// All of these start at 1.
/// A051906.
inline const Values kTorus{1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0, 820496};
/// A051223 and A051224.
inline const Values kAmazons{1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516};
inline const Values kUniqueAmazons{1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 22, 239, 653};
/// A102388.
inline const Values kQueenNightriders{1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 6, 78, 8, 16, 18};
/// A189864.
inline const Values kQueenCamels{1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 56, 176, 1932, 4188};
/// A137774.
inline const Values kEmpresses{1, 2, 2, 8, 20, 94, 438, 2766, 19480, 163058, 1546726};
/// A201513, A201540 and A002465: N pieces.
inline const Values kKings{1, 0, 8, 79, 1974, 62266, 2484382, 119138166, 6655170642};
inline const Values kKnights{1, 6, 36, 412, 9386, 257318, 8891854};
inline const Values kBishops{1, 4, 26, 260, 3368, 53744, 1022320, 22522960, 565532992};
/// A000903.
inline const Values kUniqueRooks{1, 1, 2, 7, 23, 115, 694, 5282, 46066, 456454, 4999004, 59916028};
/// A018807, with the one way of each odd size between its terms, and A289203.
inline const Values kWaysOfMostKings{1, 4, 1, 79, 1, 3600, 1, 281571, 1, 32572756};
inline const Values kWaysOfMostKnights{1, 1, 2, 6, 1, 2, 1, 2, 1, 2};
/// A190394 and A068940: the most that fit.
inline const Values kMostNightriders{1, 4, 5, 8, 10, 16};
inline const Values kMostInCube{1, 1, 4, 7};
/// A103330, A103331, A129551, A129552 and A129553.
inline const Values kOnePawn{0, 0, 0, 0, 0, 16, 20, 128, 396, 2288};
inline const Values kUniqueOnePawn{0, 0, 0, 0, 0, 2, 3, 16, 52, 286};
inline const Values kTwoPawns{0, 0, 0, 0, 0, 0, 4, 44, 280};
inline const Values kUniqueTwoPawns{0, 0, 0, 0, 0, 0, 1, 6, 37};
inline const Values kThreePawns{0, 0, 0, 0, 0, 0, 0, 8};
/// A075458, A002564 and A002563: the fewest dominating queens, their ways, and their classes.
inline const Values kDominators{1, 1, 1, 2, 3, 3, 4, 5, 5, 5};
inline const Values kDominations{1, 4, 1, 12, 186, 4, 86, 4860, 114, 8};
inline const Values kUniqueDominations{1, 1, 1, 3, 37, 1, 13, 638, 21};
/// A075324 and A002568: likewise, when independent.
inline const Values kIndependentDominators{1, 1, 1, 3, 3, 4, 4, 5, 5, 5};
inline const Values kIndependentDominations{1, 4, 1, 16, 16, 120, 8, 728, 92, 8};

/// A348129, row 8: by the number of queens, from 0.
inline const Values kQueensOnEight{1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92};
/// A348129, row 3, and A193580, row 4: likewise.
inline const Values kQueensOnThree{1, 9, 8, 0};
inline const Values kKingsOnFour{1, 16, 78, 140, 79};
/// A059963: by the column of the first row's queen, from size 1.
inline const std::vector<Values> kByColumn{
    {1},
    {0, 0},
    {0, 0, 0},
    {0, 1, 1, 0},
    {2, 2, 2, 2, 2},
    {0, 1, 1, 1, 1, 0},
    {4, 7, 6, 6, 6, 7, 4},
    {4, 8, 16, 18, 18, 16, 8, 4},
    {28, 30, 47, 44, 54, 44, 47, 30, 28},
    {64, 48, 65, 93, 92, 92, 93, 65, 48, 64},
    {96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96}};
/// A319284, row 8: nodes by depth, from 0.
inline const Values kNodesOfEight{1, 8, 42, 140, 344, 568, 550, 312, 92};
// clang-format on

}  // namespace published
