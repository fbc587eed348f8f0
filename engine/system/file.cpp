#include "engine/system/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "engine/base/fail.hpp"
#include "engine/base/path.hpp"
#include "engine/system/descriptors.hpp"

namespace nqueens {
namespace {

int flags_for(const std::filesystem::path& path, File::Use use) {
  if (use == File::Use::kRead) return O_RDONLY;
  if (use == File::Use::kCreate) return O_RDWR | O_CREAT | O_APPEND;
  return (may_write(path) ? O_RDWR : O_RDONLY) | O_APPEND;
}

}  // namespace

File::File(const std::filesystem::path& path, Use use)
    : name_(use == Use::kRead && path == "-" ? "stdin" : path.string()) {
  const int flags = flags_for(path, use);
  is_writable_ = (flags & O_ACCMODE) != O_RDONLY;
  descriptor_ = open_descriptor(path, flags);
  if (descriptor_ >= 0) return;
  if (errno == ENOSPC || errno == EIO || is_over_quota()) fail_to("open");
  refuse("cannot open {}: {}", name_, std::strerror(errno));
}

File::~File() { close(descriptor_); }

bool File::is_regular() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
}

std::string File::read_all(const std::function<void()>& poll) const {
  constexpr std::size_t kLargest = std::size_t{256} << 20;
  std::string text;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t size = 0; (size = read(descriptor_, buffer.data(), buffer.size())) != 0;) {
    if (size < 0 && errno == EISDIR) refuse("{} is a directory, not a journal", name_);
    if (size < 0 && errno != EINTR) fail_to("read");
    poll();
    if (size > 0) text.append(buffer.data(), size);
    if (text.size() > kLargest) {
      refuse("{} is not a journal: it is over the limit of 256 MiB", name_);
    }
  }
  return text;
}

bool File::try_lock() const {
  // NFS refuses an exclusive lock on a file that is not open for writing.
  if (lock_descriptor(descriptor_, is_writable())) return true;
  if (errno != EWOULDBLOCK) fail_to("lock");
  return false;
}

void File::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t size = ::write(descriptor_, text.data(), text.size());
    if (size < 0 && errno != EINTR) fail_to("write");
    if (size > 0) text.remove_prefix(size);
  }
}

void File::truncate(std::size_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail_to("shorten");
}

void File::sync() const {
  // EINVAL: this file system has no such thing.
  if (!sync_descriptor(descriptor_) && errno != EINVAL) fail_to("sync");
}

void File::sync_name() const {
  if (!sync_folder(std::filesystem::absolute(path_named(name_)).parent_path())) {
    fail_to("sync the folder of");
  }
}

void File::fail_to(std::string_view action) const {
  fail(Failure::kSystem, "cannot {} {}: {}", action, name_, std::strerror(errno));
}

}  // namespace nqueens
