// An open file, with every call checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace nqueens {

class File {
 public:
  enum class Use : std::uint8_t {
    kRead,    ///< Also for a pipe. The path "-" is standard input.
    kResume,  ///< To read, and to append if its permissions allow. It never waits for a pipe.
    kCreate,  ///< To read and to append. It is made if it is missing.
  };

  /// A path that cannot be opened is bad input.
  File(const std::filesystem::path& path, Use use);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_regular() const;
  [[nodiscard]] bool is_writable() const { return is_writable_; }

  /// Refuses a file that is larger than any journal.
  [[nodiscard]] std::string read_all(const std::function<void()>& poll) const;

  /// Holds until the file is closed or the process ends. Readers share the lock, and a writer has
  /// it alone. Returns false if another is in the way.
  [[nodiscard]] bool try_lock() const;

  void write(std::string_view text) const;
  void truncate(std::size_t size) const;
  void sync() const;

  /// Makes a new file's name last through a power cut.
  void sync_name() const;

 private:
  [[noreturn]] void fail_to(std::string_view action) const;

  std::string name_;
  int descriptor_ = -1;
  bool is_writable_ = false;
};

}  // namespace nqueens
