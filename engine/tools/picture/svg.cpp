// Draws diagrams as one SVG sheet.
#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/tools/picture/canvas.hpp"
#include "engine/tools/picture/picture.hpp"

namespace nqueens::picture {
namespace {

constexpr int kMargin = 30;
constexpr int kCaption = 26;

/// On a screen, the squares and figures of a wider board would be too small to see. So it is drawn
/// at a fixed size, with no squares and a dot for each piece.
constexpr int kWidestWithSquares = 100;

int side_of(int n) { return n <= kWidestWithSquares ? n * kSquare : 800; }

double middle_of(int line, int n) { return (line + 0.5) * side_of(n) / n; }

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

class Sheet : public Canvas {
 public:
  using Canvas::Canvas;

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
    const int side = side_of(diagram.n);
    add(R"svg(<g transform="translate({} {})">)svg", x, y);
    draw_caption(diagram.caption, side);
    add(R"(<rect x="-4" y="-4" width="{0}" height="{0}" rx="5" fill="#4a3728"/>)", side + 8);
    add(R"(<rect width="{0}" height="{0}" fill="#f0dcb8"/>)", side);
    const int n = diagram.n;
    const bool has_squares = n <= kWidestWithSquares;
    if (has_squares) draw_dark_squares(n);
    if (diagram.attack) draw_attack(*diagram.attack, n);
    has_squares ? draw_cells(diagram) : draw_dots(diagram);
    for (int line = 0; line < n; line += has_squares ? 1 : n - 1) {
      label(line, n, static_cast<int>(middle_of(line, n)), side);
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

  void draw_attack(const Attack& attack, int n) {
    const auto middle = [n](int line) { return middle_of(line, n); };
    add(R"(<path class="attack" d="M{:g} {:g}L{:g} {:g}" stroke="#a31d1d" stroke-width="4" stroke-linecap="round"/>)",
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

  /// Pieces come after blocked squares and are never tiny, so that they show among any number.
  void draw_dots(const Diagram& diagram) {
    const int n = diagram.n;
    const double half_square = middle_of(0, n);
    for (const bool is_blocked : {true, false}) {
      for (int index = 0; index < n * n; ++index) {
        const auto [sign, tint] = diagram.cells[index];
        if (sign == '.' || (sign == '#') != is_blocked) continue;
        const char* fill = is_blocked ? "#8a8580" : "#23283a";
        double radius = is_blocked ? half_square : std::max(half_square, 1.5);
        if (tint == Tint::kRed) {
          fill = "#e5484d";
          radius = 6;
        }
        add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>)", middle_of(index % n, n),
            middle_of(index / n, n), radius, fill);
      }
    }
  }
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
  int side = 0;
  for (const Diagram& diagram : diagrams) side = std::max(side, side_of(diagram.n));
  const bool has_captions =
      std::ranges::any_of(diagrams, [](auto& one) { return !one.caption.empty(); });
  const int across =
      std::max(count <= 5 ? count : static_cast<int>(std::ceil(std::sqrt(1.3 * count))), 1);
  const int tile_width = side + 2 * kMargin;
  const int tile_height = tile_width + (has_captions ? kCaption : 0);
  Sheet sheet(across * tile_width, std::max(1, (count + across - 1) / across) * tile_height);
  sheet.define_figures(diagrams);
  for (int i = 0; i < count; ++i) {
    sheet.draw(diagrams[i], i % across * tile_width + kMargin,
               i / across * tile_height + kMargin + (has_captions ? kCaption : 0) - 4);
  }
  return sheet.finish();
}

}  // namespace nqueens::picture
