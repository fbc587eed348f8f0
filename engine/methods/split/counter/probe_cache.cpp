#include "engine/methods/split/counter/probe_cache.hpp"

namespace nqueens::split {

void ProbeCache::start_band(std::size_t budget_bytes) {
  budget_bytes_ = budget_bytes;
  kept_.clear();
  bytes_ = 0;
}

ProbeCache::Key ProbeCache::key_of(const Join& join, const Quarter& quarter, int prefix_rows) {
  const std::span<const QuarterRow> rows = quarter.rows();
  const int sign = rows[1].diagonal > rows[0].diagonal ? 1 : -1;
  Key key{join.colour, join.pass, prefix_rows};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    key.distances_and_open[i] = {sign * (rows[i].diagonal - rows[0].diagonal), rows[i].open};
  }
  return key;
}

std::shared_ptr<const Probes> ProbeCache::probes(const Join& join, const Quarter& quarter,
                                                 int prefix_rows, std::span<const Prefix> prefixes,
                                                 bool has_all_prefixes) {
  const Key key = key_of(join, quarter, prefix_rows);
  if (const auto found = kept_.find(key); has_all_prefixes && found != kept_.end()) {
    return found->second;
  }
  const int suffix_rows = quarter.size() - prefix_rows;
  ProbeEncoder& encoder =
      encoders_.try_emplace({suffix_rows, quarter.width()}, suffix_rows, quarter.width(), words_)
          .first->second;
  // Probes that are kept will serve other leads, which admit other ranks.
  const bool is_kept = has_all_prefixes && bytes_ < budget_bytes_;
  const auto columns =
      join.probe_columns.first(is_kept ? join.probe_columns.size() : index_of(join.ranks.end));
  auto probes =
      std::make_shared<const Probes>(encoder.encode(join.pass, quarter, prefixes, columns));
  if (is_kept) {
    bytes_ += probes->bytes();
    kept_.emplace(key, probes);
  }
  return probes;
}

}  // namespace nqueens::split
