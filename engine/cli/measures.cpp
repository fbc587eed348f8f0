#include "engine/cli/measures.hpp"

#include <nlohmann/json.hpp>

namespace nqueens::cli {
namespace {

std::string without_controls(std::string_view text, std::string_view kept) {
  std::string safe;
  for (const char sign : text) {
    const auto byte = static_cast<unsigned char>(sign);
    // UTF-8 spells the controls from U+0080 to U+009F in two bytes.
    if (safe.ends_with('\xc2') && byte >= 0x80 && byte < 0xa0) {
      safe.back() = '?';
    } else {
      const bool is_control = byte < ' ' || byte == 0x7f;
      safe += is_control && kept.find(sign) == std::string_view::npos ? '?' : sign;
    }
  }
  return safe;
}

}  // namespace

std::string cores_text(const Machine& machine) {
  return fmt::format(
      "{} physical, {} logical, {}",
      machine.physical_cores > 0 ? std::to_string(machine.physical_cores) : "unknown",
      machine.logical_cores,
      machine.cpu_quota ? fmt::format("a quota of {:g}", *machine.cpu_quota) : "no quota");
}

std::string printable(std::string_view text) { return without_controls(text, ""); }

std::string title_of(const BenchReport& report) {
  return printable(report.machine.cpu + (report.label.empty() ? "" : ", " + report.label));
}

std::string csv_text(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  const bool is_formula = start != std::string_view::npos && text.find_first_of("=+-@") == start;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char sign : without_controls(text, "\t\n")) cell.append(sign == '"' ? 2 : 1, sign);
  return cell + '"';
}

std::vector<BenchRatio> all_ratios(const BenchReport& now, const BenchReport& saved) {
  std::vector<BenchRatio> ratios = compare_scores(now, saved);
  for (const BenchRatio& ratio : compare(now, saved)) ratios.push_back(ratio);
  return ratios;
}

void print_ratios(Console& out, const std::vector<BenchRatio>& ratios) {
  out.line("kernel  threads  saved threads  ratio  interval        verdict");
  for (const BenchRatio& ratio : ratios) {
    out.line("{:6}  {:7}  {:13}  {:.3f}  {:.3f} to {:.3f}  {}", ratio.kernel, ratio.threads,
             ratio.saved_threads, ratio.ratio, ratio.low, ratio.high, to_string(ratio.verdict));
  }
}

Json json_of(const std::vector<BenchRatio>& ratios) {
  Json list = Json::array();
  for (const BenchRatio& ratio : ratios) {
    list.push_back({{"kernel", ratio.kernel},
                    {"threads", ratio.threads},
                    {"saved_threads", ratio.saved_threads},
                    {"ratio", ratio.ratio},
                    {"uncertainty", ratio.uncertainty},
                    {"low", ratio.low},
                    {"high", ratio.high},
                    {"verdict", to_string(ratio.verdict)}});
  }
  return list;
}

}  // namespace nqueens::cli
