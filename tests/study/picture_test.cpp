#include <regex>

#include "tests/support/testing.hpp"

namespace nqueens::testing {
namespace {

TEST_SUITE_BEGIN("study");

TEST_CASE("a large board is drawn to fit a screen, with a dot that shows for each piece") {
  for (const int n : {101, 1000, kMaxGridSize}) {
    const std::string svg = to_text(solve({n}).solution.value(), {.format = Format::kSvg});
    CHECK(svg.find(R"(width="860" height="860")") != std::string::npos);
    const std::regex dot(R"re(\n<circle [^>]* r="([0-9.]+)")re");
    int dots = 0;
    for (std::sregex_iterator match(svg.begin(), svg.end(), dot), end; match != end; ++match) {
      if (std::stod((*match)[1]) >= 1.5) ++dots;
    }
    CHECK(dots == n);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace nqueens::testing
