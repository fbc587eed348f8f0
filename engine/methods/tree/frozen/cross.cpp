#include "engine/methods/tree/frozen/cross.hpp"

#include <algorithm>

namespace nqueens {
namespace {

class CrossFiller {
 public:
  CrossFiller(const RowBoard& board, int width)
      : n_(board.n()), width_(width), group_(board.symmetries()) {
    fill(board, 0);
  }

  std::vector<Prefix> take() { return std::move(prefixes_); }

 private:
  /// Lines are numbered rows first, then columns.
  void fill(const RowBoard& board, int line) {
    if (line == 2 * width_) {
      keep_if_least();
      return;
    }
    const bool is_column = line >= width_;
    const int index = (n_ - width_) / 2 + line % width_;
    if (is_column ? board.is_column_filled(index) : board.is_filled(index)) {
      fill(board, line + 1);
      return;
    }
    for (int along = 0; along < n_; ++along) {
      const Square square = is_column ? Square{along, index} : Square{index, along};
      if (!board.is_open(square)) continue;
      pieces_.push_back(square);
      if (line + 1 == 2 * width_) {
        keep_if_least();
      } else {
        RowBoard next = board;
        next.fill(square);
        fill(next, line + 1);
      }
      pieces_.pop_back();
    }
  }

  /// A placement as the sorted numbers of its squares.
  void encode(Symmetry symmetry, std::vector<int>& numbers) const {
    numbers.clear();
    for (const Square piece : pieces_) {
      const Square image = symmetry.image(piece, n_);
      numbers.push_back(image.row * n_ + image.column);
    }
    std::ranges::sort(numbers);
  }

  void keep_if_least() {
    encode(kIdentity, own_);
    int unchanged = 1;
    for (std::size_t i = 1; i < group_.size(); ++i) {
      encode(group_[i], image_);
      if (image_ < own_) return;
      if (image_ == own_) ++unchanged;
    }
    prefixes_.push_back({pieces_, static_cast<int>(group_.size()) / unchanged});
  }

  int n_;
  int width_;
  std::vector<Symmetry> group_;
  std::vector<Square> pieces_;
  std::vector<int> own_;
  std::vector<int> image_;
  std::vector<Prefix> prefixes_;
};

}  // namespace

std::vector<Prefix> cross_prefixes(const RowBoard& board, int width) {
  return CrossFiller(board, width).take();
}

}  // namespace nqueens
