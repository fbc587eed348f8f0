#include "engine/cli/measures.hpp"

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

std::string setting_text(const BenchSetting& setting) {
  const auto state = [](std::optional<bool> is_on) {
    if (!is_on) return "unknown";
    return *is_on ? "on" : "off";
  };
  std::string text = fmt::format("governor {}, SMT {}, boost {}",
                                 setting.governor.empty() ? "unknown" : setting.governor,
                                 state(setting.has_smt), state(setting.has_boost));
  if (setting.is_virtual.value_or(false)) {
    text += ", a virtual machine";
    if (setting.stolen_seconds) {
      text += fmt::format(" with {:.2f} s stolen", *setting.stolen_seconds);
    }
  }
  return text;
}

}  // namespace

std::string cores_text(const Machine& machine) {
  return fmt::format(
      "{} physical, {} logical, {}",
      machine.physical_cores > 0 ? std::to_string(machine.physical_cores) : "unknown",
      machine.logical_cores,
      machine.cpu_quota ? fmt::format("a quota of {:g}", *machine.cpu_quota) : "no quota");
}

std::string cpu_text(const Machine& machine) {
  if (!machine.family || !machine.model) return printable(machine.cpu);
  return fmt::format("{}, family {}, model {}", printable(machine.cpu), *machine.family,
                     *machine.model);
}

std::string caches_text(const Machine& machine) {
  constexpr std::uint64_t kMebibyte = 1 << 20;
  std::string text;
  for (int level = 1; const std::uint64_t bytes : machine.cache_bytes) {
    const bool is_large = bytes % kMebibyte == 0;
    text += fmt::format(", L{} {} {}", level++, bytes >> (is_large ? 20 : 10),
                        is_large ? "MiB" : "KiB");
  }
  return text.empty() ? "unknown" : text.substr(2);
}

std::string gigahertz_text(std::optional<double> gigahertz) {
  return gigahertz ? fmt::format("{:.2f}", *gigahertz) : "";
}

void print_conditions(Console& out, const BenchReport& report) {
  constexpr std::size_t kIndent = 10;
  const auto print = [&](std::string_view name, const std::string& text) {
    out.paragraph(fmt::format("{:{}}{}", name, kIndent, printable(text)), kIndent);
  };
  print("cpu", cpu_text(report.machine));
  print("cores", cores_text(report.machine));
  print("caches", caches_text(report.machine));
  print("program",
        fmt::format("nqueens {}, {}, vectors of {}{}", report.version, report.machine.compiler,
                    report.isa, report.is_pinned ? ", pinned" : ""));
  print("os", report.setting.os);
  print("setting", setting_text(report.setting));
  print("date", report.setting.date);
  if (!report.label.empty()) print("label", report.label);
}

std::string printable(std::string_view text) { return without_controls(text, ""); }

std::string title_of(const BenchReport& report) {
  return cpu_text(report.machine) + (report.label.empty() ? "" : ", " + printable(report.label));
}

std::string csv_text(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  const bool is_formula = start != std::string_view::npos && text.find_first_of("=+-@") == start;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char sign : without_controls(text, "\t\n")) cell.append(sign == '"' ? 2 : 1, sign);
  return cell + '"';
}

std::string setting_cells(const BenchReport& report) {
  return fmt::format("{},{},{},{},{},{},{}", csv_text(report.label), report.setting.date,
                     csv_text(report.machine.cpu), csv_text(report.setting.os),
                     csv_text(report.machine.compiler), report.isa, report.is_pinned);
}

std::string machine_cells(const Machine& machine, const BenchRun& run) {
  const auto cell = [](std::optional<int> number) { return number ? std::to_string(*number) : ""; };
  return fmt::format("{},{},{},{}", gigahertz_text(run.gigahertz), cell(machine.family),
                     cell(machine.model), csv_text(caches_text(machine)));
}

std::vector<BenchRatio> all_ratios(const BenchReport& now, const BenchReport& saved) {
  std::vector<BenchRatio> ratios = compare_scores(now, saved);
  for (const BenchRatio& ratio : compare(now, saved)) ratios.push_back(ratio);
  return ratios;
}

void print_ratios(Console& out, const std::vector<BenchRatio>& ratios, bool shows_all) {
  out.line("kernel  threads  saved threads  ratio  interval        verdict");
  for (const BenchRatio& ratio : ratios) {
    const bool is_headline = ratio.threads == 1 || ratio.threads == ratios.back().threads;
    if (!shows_all && ratio.kernel != "count" && !(ratio.kernel == "score" && is_headline)) {
      continue;
    }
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
