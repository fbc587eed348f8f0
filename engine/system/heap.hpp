// The heap belongs to the whole process, so only the programs set it up, and never the library.
#pragma once

namespace nqueens {

/// Has the heap grow in a few large steps. Call it before any thread starts.
void grow_heap_in_large_steps();

}  // namespace nqueens
