// Measures the clock speed. Many systems do not tell it, or tell only what it should be.
#pragma once

namespace nqueens::kernels {

/// That of the calling thread's core, just now. It takes some tens of microseconds.
double gigahertz();

}  // namespace nqueens::kernels
