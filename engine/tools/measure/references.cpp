// The results that ship with the library. references.jsonl has one on each line, as `bench --json`
// printed it, and the build turns that file into a list of bytes.
#include "engine/base/fail.hpp"
#include "engine/base/scan.hpp"
#include "nqueens/measure.hpp"

namespace nqueens {

std::vector<BenchReport> reference_results() {
  return public_call([&] {
    static constexpr char kLines[] = {// NOLINT(modernize-avoid-c-arrays): the file sets the size.
#include "references.inc"
                                      '\0'};
    std::vector<BenchReport> results;
    for (std::string_view lines = kLines; !lines.empty();) {
      const std::string_view line = take_line(lines);
      if (!line.empty()) results.push_back(read_bench_report(line));
    }
    return results;
  });
}

}  // namespace nqueens
