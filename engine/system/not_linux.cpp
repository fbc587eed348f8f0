// The answers of every other system to what only Linux tells or does.
#include "engine/system/limits.hpp"
#include "engine/system/setting.hpp"

namespace nqueens {

std::string governors_of(std::span<const int> /*cpus*/, const std::string& /*root*/) { return ""; }
std::optional<bool> boost_is_allowed(const std::string& /*root*/) { return std::nullopt; }
std::optional<double> stolen_seconds_of(std::span<const int> /*cpus*/,
                                        const std::string& /*root*/) {
  return std::nullopt;
}
std::optional<double> cpu_celsius(const std::string& /*root*/) { return std::nullopt; }
std::optional<double> cpu_quota() { return std::nullopt; }
int current_thread() { return 0; }
void allow_cpus(int /*thread*/, const std::vector<int>& /*cpus*/) {}

}  // namespace nqueens
