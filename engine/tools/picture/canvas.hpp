// An SVG picture as it is written: what sheets of boards and heat maps have in common.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>

#include "engine/board/names.hpp"

namespace nqueens::picture {

inline constexpr int kSquare = 40;  ///< Its width, in the picture's units.

class Canvas {
 public:
  Canvas(int width, int height) {
    add(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" )"
        R"(text-anchor="middle" fill="#4a3728">)",
        width, height);
    add(R"(<rect width="100%" height="100%" rx="8" fill="#fffdf8"/>)");
  }

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    // fmt::format_to would compile all of fmt's formatting here, while its library has this ready.
    text_ += fmt::format(format, std::forward<Args>(args)...);
    text_ += '\n';
  }

  /// Names the rank and the file numbered `line`, beside a grid that is `height` high. The middle
  /// of that line is at `middle`, and a rank below the grid is left out.
  void label(int line, int n, int middle, int height) {
    const std::string rank = fmt::format(R"(<text x="-16" y="{}">{}</text>)", middle + 4, n - line);
    add(R"({}<text x="{}" y="{}">{}</text>)", middle < height ? rank : "", middle, height + 19,
        file_name(line));
  }

  std::string finish() { return std::move(text_) + "</svg>\n"; }

 private:
  std::string text_;
};

}  // namespace nqueens::picture
