#include "engine/system/heap.hpp"

#include <cstdlib>  // Defines __GLIBC__.

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace nqueens {

// Left alone, glibc asks the kernel each time that a thread's heap needs another page. Those calls
// take a lock of the whole process, and they come when all threads start to count.
void grow_heap_in_large_steps() {
#ifdef __GLIBC__
  constexpr int kStepBytes = 4 << 20;
  mallopt(M_TOP_PAD, kStepBytes);
  mallopt(M_MMAP_THRESHOLD, kStepBytes / 2);
#endif
}

}  // namespace nqueens
