// What most tests of the engine need.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "nqueens/nqueens.hpp"
#include "tests/support/published.hpp"
#include "tests/support/reference.hpp"

template <>
struct doctest::StringMaker<nqueens::Count> {
  static String convert(nqueens::Count count) { return nqueens::to_string(count).c_str(); }
};

namespace nqueens::testing {

inline Problem problem_of(const reference::Masks& masks) {
  Problem problem{static_cast<int>(masks.size())};
  for (int row = 0; row < problem.n; ++row) {
    for (int column = 0; column < problem.n; ++column) {
      if ((masks[row] >> column & 1) == 0) problem.blocked.push_back({row, column});
    }
  }
  return problem;
}

inline std::vector<Board> all_solutions(const Problem& problem, const ListOptions& options = {}) {
  std::vector<Board> boards;
  const auto keep = [&](const Board& board) {
    boards.push_back(board);
    return true;
  };
  list(problem, keep, options);
  return boards;
}

/// Checks that `call` fails in this way, with these words in its message.
inline void check_fails(Failure failure, std::string_view words,
                        const std::function<void()>& call) {
  INFO("expected a failure with: ", std::string(words));
  try {
    call();
    FAIL_CHECK("nothing was thrown");
  } catch (const Error& error) {
    const std::string message = error.what();
    INFO(message);
    CHECK(error.failure() == failure);
    CHECK(message.find(words) != std::string::npos);
  }
}

inline void check_refused(std::string_view words, const std::function<void()>& call) {
  check_fails(Failure::kBadInput, words, call);
}

inline std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

inline void save(const std::filesystem::path& file, std::string_view text) {
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
}

/// A folder that is removed with all in it.
class Folder {
 public:
  Folder() {
    path_ = std::filesystem::temp_directory_path() /
            ("nqueens-test-" + std::to_string(std::random_device()()));
    REQUIRE(std::filesystem::create_directory(path_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace nqueens::testing
