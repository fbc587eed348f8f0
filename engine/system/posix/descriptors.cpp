#include "engine/system/descriptors.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace nqueens {

// A journal that is to be appended to must not wait for the other end of a pipe.
int open_descriptor(const std::filesystem::path& path, int flags) {
  if (flags == O_RDONLY) return open(path == "-" ? "/dev/stdin" : path.c_str(), flags | O_CLOEXEC);
  return open(path.c_str(), flags | O_NONBLOCK | O_CLOEXEC, 0666);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool is_over_quota() { return errno == EDQUOT; }

bool lock_descriptor(int descriptor, bool is_exclusive) {
  return flock(descriptor, (is_exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0;
}

bool sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open_descriptor(folder, O_RDONLY);
  // EINVAL: this file system has no such thing.
  const bool is_done = descriptor >= 0 && (sync_descriptor(descriptor) || errno == EINVAL);
  if (descriptor >= 0) close(descriptor);
  return is_done;
}

}  // namespace nqueens
