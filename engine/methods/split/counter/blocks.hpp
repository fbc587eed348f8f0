// Lays granules of targets out as blocks, a granule to a byte, in the way that a join's kernel
// needs. kernels/join/join.hpp describes a block.
#pragma once

#include "engine/methods/split/counter/join.hpp"

namespace nqueens::split {

/// Makes a block of as many granules from `first` as fit one, and returns the next granule.
std::size_t fill_block(const kernels::Joins& joins, const Join& join,
                       const kernels::Granules& granules, std::size_t first, kernels::Block& block);

}  // namespace nqueens::split
