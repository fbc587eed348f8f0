#include <unistd.h>

#include "engine/system/descriptors.hpp"

namespace nqueens {

bool sync_descriptor(int descriptor) { return fsync(descriptor) == 0; }

}  // namespace nqueens
