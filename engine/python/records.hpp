// The library's results as named plain values, of which the package makes its typed ones.
#pragma once

#include <map>
#include <variant>

#include "nqueens/nqueens.hpp"

namespace nqueens::python {

using Words = std::vector<std::string>;
using Value = std::variant<std::monostate, bool, Count, double, std::string, Words,
                           std::vector<int>, CountTable>;
using Record = std::map<std::string, Value>;

inline Value whole(std::uint64_t number) { return Count{number}; }

template <class Number>
Value or_none(const std::optional<Number>& number) {
  return number ? Value(*number) : Value();
}

inline std::vector<int> numbers_of(const std::vector<Shard>& shards) {
  std::vector<int> numbers;
  numbers.reserve(shards.size());
  for (const Shard shard : shards) numbers.push_back(shard.index);
  return numbers;
}

inline Record record_of(const CountResult& result) {
  return {{"count", result.count}, {"counts", result.counts}};
}

inline Record record_of(const ShardResult& result) {
  return {{"units", whole(result.units)},
          {"total_units", whole(result.total_units)},
          {"plan", result.plan},
          {"seconds", result.seconds}};
}

inline Record record_of(const Approximation& result) {
  return {{"log10", or_none(result.log10)},
          {"log10_error", result.log10_error},
          {"met_solution", result.met_solution},
          {"runs", whole(result.runs)}};
}

inline Record record_of(const Estimate& result) {
  return {{"seconds", result.seconds},
          {"least_seconds", result.least_seconds},
          {"most_seconds", result.most_seconds},
          {"core_hours", result.core_hours},
          {"memory_bytes", whole(result.memory_bytes)},
          {"count", result.has_count ? Value(result.count) : Value()},
          {"count_error", result.has_count ? Value(result.count_error) : Value()},
          {"plan", result.plan},
          {"threads", whole(result.threads)}};
}

inline Record record_of(const CountStatus& result) {
  return {{"description", result.description},
          {"plan", result.plan},
          {"finished", result.is_finished},
          {"units", whole(result.units)},
          {"total_units", whole(result.total_units)},
          {"fraction", result.has_fraction ? Value(result.fraction) : Value()},
          {"core_hours_spent", or_none(result.core_hours_spent)},
          {"core_hours_left", or_none(result.core_hours_left)},
          {"unfinished_shards", numbers_of(result.unfinished_shards)},
          {"versions", result.versions}};
}

inline Record record_of(const MergeResult& result) {
  return {{"count", or_none(result.count)},
          {"counts", result.counts},
          {"plan", result.plan},
          {"units", whole(result.units)},
          {"total_units", whole(result.total_units)},
          {"unfinished_shards", numbers_of(result.unfinished_shards)},
          {"agreeing_plans", result.agreeing_plans}};
}

inline Record record_of(const AuditResult& result) {
  return {{"checked", whole(result.checked)},
          {"recorded", whole(result.recorded)},
          {"isas", result.isas},
          {"faults", result.faults},
          {"finished", result.is_finished}};
}

}  // namespace nqueens::python
