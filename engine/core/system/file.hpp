// An open file, with every call checked.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace nqueens {

class File {
 public:
  /// `flags` are those of open(2). A path that cannot be opened is bad input.
  File(const std::filesystem::path& path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_regular() const;

  /// Refuses a file that is larger than any journal.
  [[nodiscard]] std::string read_all() const;

  /// Holds until the file is closed or the process ends. Returns false if another holds it.
  [[nodiscard]] bool try_lock() const;

  void write(std::string_view text) const;
  void truncate(std::size_t size) const;
  void sync() const;

 private:
  [[noreturn]] void fail_to(std::string_view action) const;

  std::string name_;
  int descriptor_;
};

}  // namespace nqueens
