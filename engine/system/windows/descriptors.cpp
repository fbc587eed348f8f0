#include "engine/system/descriptors.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <bit>
#include <cerrno>

namespace nqueens {

int open_descriptor(const std::filesystem::path& path, int flags) {
  if (flags == O_RDONLY && path == "-") return _dup(0);
  const int descriptor = _wopen(path.c_str(), flags | O_BINARY | O_NOINHERIT, _S_IREAD | _S_IWRITE);
  const int cause = errno;
  std::error_code unreachable;
  errno = descriptor < 0 && std::filesystem::is_directory(path, unreachable) ? EISDIR : cause;
  return descriptor;
}

bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

bool is_over_quota() { return false; }  // It is told as a full disk.

// A lock here keeps others from reading what it covers, so it covers one byte far past any
// journal's end.
bool lock_descriptor(int descriptor, bool is_exclusive) {
  OVERLAPPED place{};
  place.OffsetHigh = 1 << 30;
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (is_exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  auto* const file = std::bit_cast<HANDLE>(_get_osfhandle(descriptor));
  if (LockFileEx(file, flags, 0, 1, 0, &place) != 0) return true;
  errno = GetLastError() == ERROR_LOCK_VIOLATION ? EWOULDBLOCK : ENOLCK;
  return false;
}

bool sync_descriptor(int descriptor) { return _commit(descriptor) == 0; }

// Flushing a file on NTFS also flushes its name.
bool sync_folder(const std::filesystem::path& /*folder*/) { return true; }

}  // namespace nqueens
