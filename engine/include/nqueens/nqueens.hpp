// The whole C++ interface.
#pragma once

// IWYU pragma: begin_exports
#include "nqueens/approx.hpp"
#include "nqueens/board.hpp"
#include "nqueens/count.hpp"
#include "nqueens/error.hpp"
#include "nqueens/journal.hpp"
#include "nqueens/machine.hpp"
#include "nqueens/measure.hpp"
#include "nqueens/notation.hpp"
#include "nqueens/problem.hpp"
#include "nqueens/run.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/study.hpp"
// IWYU pragma: end_exports
