// What each system does in its own way with a file's descriptor. A failure leaves its cause in
// errno.
#pragma once

#include <filesystem>

namespace nqueens {

/// Takes the flags of POSIX. The path "-" is standard input, if it is only to be read.
int open_descriptor(const std::filesystem::path& path, int flags);

bool may_write(const std::filesystem::path& path);

/// Whether that is the cause in errno.
bool is_over_quota();

/// Never waits. The cause is EWOULDBLOCK if another process is in the way.
bool lock_descriptor(int descriptor, bool is_exclusive);

/// Returns once the file is on the disk itself.
bool sync_descriptor(int descriptor);

/// Likewise for the names in a folder.
bool sync_folder(const std::filesystem::path& folder);

}  // namespace nqueens
