// Draws a table by square as an SVG heat map, or a table by column, which is its top row.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/fail.hpp"
#include "engine/tools/picture/canvas.hpp"
#include "nqueens/notation.hpp"

namespace nqueens {
namespace {

using picture::Canvas;
using picture::kSquare;

/// Evenly spaced colours of the scale viridis (Smith and van der Walt, CC0). Its lightness rises
/// steadily, so its order survives colour blindness and printing in grey.
constexpr std::array kScale{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                            0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr int kScaleSteps = kScale.size() - 1;

/// `heat` is from 0 to 1.
std::string colour_of_heat(double heat) {
  const int step = std::min(static_cast<int>(heat * kScaleSteps), kScaleSteps - 1);
  const auto channel = [&](int shift) {
    return std::lround(std::lerp(kScale[step] >> shift & 0xff, kScale[step + 1] >> shift & 0xff,
                                 heat * kScaleSteps - step));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

class HeatMap {
 public:
  explicit HeatMap(const CountTable& counts)
      : counts_(counts),
        rows_(static_cast<int>(counts.size())),
        n_(rows_ == 1 ? static_cast<int>(counts[0].size()) : rows_) {
    for (const std::vector<Count>& row : counts) {
      if (std::ssize(row) != n_) refuse("a heat map needs a table of N rows of N, or of one row");
      for (const Count count : row) {
        most_ = std::max(most_, count);
        if (count != 0 && (least_ == 0 || count < least_)) least_ = count;
        has_zero_ |= count == 0;
      }
    }
  }

  [[nodiscard]] std::string svg() const {
    constexpr int kDigitWidth = 8;
    const int digits = std::max(static_cast<int>(to_string(most_).size()), 4);
    Canvas canvas(std::max(n_ * kSquare + 90 + digits * kDigitWidth, 280), legend_height() + 70);
    canvas.add(R"(<text x="30" y="26" font-size="14" text-anchor="start">{}</text>)",
               "Solutions that use each square");
    canvas.add(R"svg(<g transform="translate(30 40)">)svg");
    for (int index = 0; index < rows_ * n_; ++index) draw_square(canvas, {index / n_, index % n_});
    for (int line = 0; line < n_; ++line) {
      canvas.label(line, n_, line * kSquare + kSquare / 2, rows_ * kSquare);
    }
    canvas.add(R"svg(</g><g class="legend" transform="translate({} 40)" text-anchor="start">)svg",
               n_ * kSquare + 50);
    draw_legend(canvas);
    canvas.add("</g>");
    return canvas.finish();
  }

 private:
  /// A square that no solution uses is off the scale. Blocked squares would otherwise squeeze all
  /// the others into its top end.
  static constexpr std::string_view kUnused = "#e4e0d8";

  [[nodiscard]] int legend_height() const { return std::max(rows_, 3) * kSquare; }

  [[nodiscard]] double heat_of(Count count) const {
    if (most_ == least_) return 1;
    return static_cast<double>(count - least_) / static_cast<double>(most_ - least_);
  }

  void draw_square(Canvas& canvas, Square at) const {
    constexpr Count kTooLongToFit = 1'000'000;
    const Count count = counts_[at.row][at.column];
    const int x = at.column * kSquare;
    const int y = at.row * kSquare;
    canvas.add(
        R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" shape-rendering="crispEdges"><title>{4}: {5}</title></rect>)",
        x, y, kSquare, count == 0 ? std::string(kUnused) : colour_of_heat(heat_of(count)),
        square_name(at, n_), to_string(count));
    if (most_ < kTooLongToFit) {
      canvas.add(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", x + kSquare / 2,
                 y + kSquare / 2 + 4, most_ < 10'000 ? 12 : 9,
                 count != 0 && heat_of(count) < 0.45 ? "#fff" : "#000", to_string(count));
    }
  }

  void draw_legend(Canvas& canvas) const {
    constexpr int kSwatch = 16;
    const int height = legend_height() - (has_zero_ ? 2 * kSwatch : 0);
    const auto add_key = [&](int top, int size, std::string_view fill) {
      canvas.add(R"(<rect y="{}" width="{}" height="{}" fill="{}"/>)", top, kSwatch, size, fill);
    };
    const auto add_label = [&](int y, Count count) {
      canvas.add(R"(<text x="22" y="{}">{}</text>)", y, to_string(count));
    };
    if (least_ < most_) {
      canvas.add(R"(<linearGradient id="heat" x1="0" y1="1" x2="0" y2="0">)");
      for (int step = 0; step <= kScaleSteps; ++step) {
        canvas.add(R"(<stop offset="{}" stop-color="#{:06x}"/>)", 1.0 * step / kScaleSteps,
                   kScale[step]);
      }
      canvas.add("</linearGradient>");
      add_key(0, height, "url(#heat)");
      add_label(height, least_);
    } else if (most_ != 0) {
      add_key(0, kSwatch, colour_of_heat(1));
    }
    if (most_ != 0) add_label(11, most_);
    if (has_zero_) {
      add_key(height + kSwatch, kSwatch, kUnused);
      add_label(height + kSwatch + 12, 0);
    }
  }

  const CountTable& counts_;
  int rows_;
  int n_;
  Count least_ = 0;  ///< Of the counts other than 0.
  Count most_ = 0;
  bool has_zero_ = false;
};

}  // namespace

std::string heat_map(const CountTable& counts) {
  return public_call([&] { return HeatMap(counts).svg(); });
}

}  // namespace nqueens
