// Draws diagrams as one SVG sheet. A square is 40 units wide.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/board/names.hpp"
#include "engine/tools/picture/picture.hpp"

namespace nqueens::picture {
namespace {

constexpr int kSquare = 40;
constexpr int kMargin = 30;
constexpr int kCaption = 26;

struct Figure {
  char sign;
  std::string_view id;
  std::string_view shapes;
  bool has_base = true;
};

constexpr std::array kFigures{
    Figure{
        'Q', "queen",
        R"(<path d="M11 30 6.5 13 13 22 13 9.5 17.5 21 20 8 22.5 21 27 9.5 27 22 33.5 13 29 30Z"/>)"
        R"(<circle cx="6.5" cy="12" r="2"/><circle cx="13" cy="8.5" r="2"/><circle cx="20" cy="7" r="2"/>)"
        R"(<circle cx="27" cy="8.5" r="2"/><circle cx="33.5" cy="12" r="2"/>)"},
    Figure{'K', "king",
           R"(<path d="M18.5 4h3v3h3v3h-3v7h-3v-7h-3V7h3Z"/>)"
           R"(<path d="M12 30C3 21 9 10 20 17 31 10 37 21 28 30Z"/>)"},
    Figure{'R', "rook", R"(<path d="M12 30 14 16 11 14V7h4v3h3V7h4v3h3V7h4v7l-3 2 2 14Z"/>)"},
    Figure{
        'B', "bishop",
        R"(<path d="M13 30 16 25C9 20 14 13 20 9 22 10.5 23 11.5 24 12.5L20 18 22 19 25.5 14.5C28 18 28 22 24 25L27 30Z"/>)"
        R"(<circle cx="20" cy="7" r="2.3"/>)"},
    Figure{'N', "knight",
           R"(<path d="M13 30C13 24 19 23 19.5 18L12 23 8 19 14 10 15 5 18 8C28 8 31 18 29 30Z"/>)"
           R"(<circle cx="16" cy="13" r=".8" fill="#fbf5e6"/>)"},
    Figure{
        'P', "pawn",
        R"(<path d="M14 30C17 26 18 23 17.5 19h5C22 23 23 26 26 30Z" fill="#fbf5e6" stroke="#23283a"/>)"
        R"(<circle cx="20" cy="15.5" r="4.5" fill="#fbf5e6" stroke="#23283a"/>)"},
    Figure{
        '#', "blocked",
        R"(<rect x="3" y="3" width="34" height="34" rx="4" fill="#5d5a58" stroke="none" opacity=".85"/>)",
        false},
    Figure{
        'x', "attacked",
        R"(<path d="M15 15 25 25M25 15 15 25" stroke="#a31d1d" stroke-width="2.5" stroke-linecap="round"/>)",
        false},
    Figure{
        'o', "left",
        R"(<circle cx="20" cy="20" r="10" fill="none" stroke="#23283a" stroke-width="2" stroke-dasharray="4 3"/>)",
        false},
};

class Sheet {
 public:
  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    // fmt::format_to would compile all of fmt's formatting here, while its library has this ready.
    text_ += fmt::format(format, std::forward<Args>(args)...);
    text_ += '\n';
  }

  std::string take() { return std::move(text_); }

  void define_figures(std::span<const Diagram> diagrams) {
    add("<defs>");
    for (const Figure& figure : kFigures) {
      const auto shows_it = [&](const Diagram& diagram) {
        return std::ranges::find(diagram.cells, figure.sign, &Cell::sign) != diagram.cells.end();
      };
      if (std::ranges::none_of(diagrams, shows_it)) continue;
      add(R"(<g id="{}" fill="#23283a" stroke="#fbf5e6" stroke-width=".7" stroke-linejoin="round">{}{}</g>)",
          figure.id, figure.shapes,
          figure.has_base ? R"(<rect x="9.5" y="30" width="21" height="4.5" rx="2"/>)" : "");
    }
    add("</defs>");
  }

  void draw(const Diagram& diagram, int x, int y) {
    const int side = diagram.n * kSquare;
    add(R"svg(<g transform="translate({} {})">)svg", x, y);
    draw_caption(diagram.caption, side);
    add(R"(<rect x="-4" y="-4" width="{0}" height="{0}" rx="5" fill="#4a3728"/>)", side + 8);
    add(R"(<rect width="{0}" height="{0}" fill="#f0dcb8"/>)", side);
    draw_dark_squares(diagram.n);
    if (diagram.attack) draw_attack(*diagram.attack);
    draw_cells(diagram);
    for (int line = 0; line < diagram.n; ++line) {
      const int middle = line * kSquare + kSquare / 2;
      add(R"(<text x="-16" y="{}">{}</text><text x="{}" y="{}">{}</text>)", middle + 4,
          diagram.n - line, middle, side + 19, file_name(line));
    }
    add("</g>");
  }

 private:
  /// A second line is a smaller one.
  void draw_caption(std::string_view caption, int side) {
    const std::size_t end = std::min(caption.find('\n'), caption.size());
    const bool has_two = end < caption.size();
    if (caption.empty()) return;
    add(R"(<text x="{}" y="{}" font-size="14">{}</text>)", side / 2, has_two ? -25 : -13,
        caption.substr(0, end));
    if (has_two) {
      add(R"(<text x="{}" y="-11" font-size="9">{}</text>)", side / 2, caption.substr(end + 1));
    }
  }

  /// A dashed line as wide as a square is a row of them.
  void draw_dark_squares(int n) {
    std::string rows;
    for (int row = 0; row < n; ++row) {
      rows += fmt::format("M{} {}H{}", (n - 1 - row) % 2 * kSquare, row * kSquare + kSquare / 2,
                          n * kSquare);
    }
    add(R"(<path d="{0}" stroke="#b98b62" stroke-width="{1}" stroke-dasharray="{1}"/>)", rows,
        kSquare);
  }

  void draw_attack(const Attack& attack) {
    const auto middle = [](int line) { return line * kSquare + kSquare / 2; };
    add(R"(<path class="attack" d="M{} {}L{} {}" stroke="#a31d1d" stroke-width="4" stroke-linecap="round"/>)",
        middle(attack.first.column), middle(attack.first.row), middle(attack.second.column),
        middle(attack.second.row));
  }

  void draw_cells(const Diagram& diagram) {
    for (int index = 0; const Cell cell : diagram.cells) {
      const int x = index % diagram.n * kSquare;
      const int y = index++ / diagram.n * kSquare;
      if (cell.tint != Tint::kNone) {
        add(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" {3}/>)", x, y, kSquare,
            cell.tint == Tint::kGreen ? R"(fill="#3fae55" opacity=".9")"
                                      : R"(fill="#e5484d" opacity=".45")");
      }
      const auto* figure = std::ranges::find(kFigures, cell.sign, &Figure::sign);
      if (figure != kFigures.end()) {
        add(R"(<use xlink:href="#{}" x="{}" y="{}"/>)", figure->id, x, y);
      }
    }
  }

  std::string text_;
};

}  // namespace

void check_sheet(std::size_t diagrams, int n) {
  constexpr std::size_t kMostDiagrams = 3000;
  constexpr double kMostSquares = 4e6;
  if (diagrams > kMostDiagrams || static_cast<double>(diagrams) * n * n > kMostSquares) {
    refuse("an SVG sheet holds at most {} boards and 4 million squares", kMostDiagrams);
  }
}

std::string as_svg(std::span<const Diagram> diagrams) {
  const int count = static_cast<int>(diagrams.size());
  const int n = diagrams.empty() ? 0 : std::ranges::max_element(diagrams, {}, &Diagram::n)->n;
  const bool has_captions =
      std::ranges::any_of(diagrams, [](auto& one) { return !one.caption.empty(); });
  const int across =
      std::max(count <= 5 ? count : static_cast<int>(std::ceil(std::sqrt(1.3 * count))), 1);
  const int tile_width = n * kSquare + 2 * kMargin;
  const int tile_height = tile_width + (has_captions ? kCaption : 0);
  Sheet sheet;
  sheet.add(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12" )"
      R"(text-anchor="middle" fill="#4a3728">)",
      across * tile_width, std::max(1, (count + across - 1) / across) * tile_height);
  sheet.add(R"(<rect width="100%" height="100%" rx="8" fill="#fffdf8"/>)");
  sheet.define_figures(diagrams);
  for (int i = 0; i < count; ++i) {
    sheet.draw(diagrams[i], i % across * tile_width + kMargin,
               i / across * tile_height + kMargin + (has_captions ? kCaption : 0) - 4);
  }
  sheet.add("</svg>");
  return sheet.take();
}

}  // namespace nqueens::picture
