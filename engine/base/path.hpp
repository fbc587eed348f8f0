#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace nqueens {

/// Our text is UTF-8. On Windows, a path that is made straight from it may read it by a code page.
inline std::filesystem::path path_named(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

}  // namespace nqueens
