#include "engine/methods/split/counter/probe_cache.hpp"

namespace nqueens::split {

ProbeKey::ProbeKey(Pass pass, const Quarter& quarter) : pass(pass) {
  const std::span<const QuarterRow> rows = quarter.rows();
  const int sign = rows[1].diagonal > rows[0].diagonal ? 1 : -1;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    distances_and_open[i] = {sign * (rows[i].diagonal - rows[0].diagonal), rows[i].open};
  }
}

std::shared_ptr<const Probes> ProbePool::probes(const ProbeKey& key,
                                                const std::function<Probes()>& encode) {
  std::unique_lock map_lock(mutex_);
  if (entries_.size() >= size_to_sweep_at_) {
    std::erase_if(entries_, [](const auto& found) { return found.second.expired(); });
    size_to_sweep_at_ = 2 * entries_.size();
  }
  std::weak_ptr<Entry>& place = entries_[key];
  std::shared_ptr<Entry> entry = place.lock();
  if (!entry) place = entry = std::make_shared<Entry>();
  map_lock.unlock();

  const std::scoped_lock lock(entry->mutex);
  if (!entry->probes) entry->probes = encode();
  return {entry, &*entry->probes};
}

void ProbeCache::start_band(std::size_t budget_bytes) {
  budget_bytes_ = budget_bytes;
  kept_.clear();
  bytes_ = 0;
}

std::shared_ptr<const Probes> ProbeCache::probes(const Join& join, const Quarter& quarter,
                                                 int prefix_rows, std::span<const Prefix> prefixes,
                                                 bool has_all_prefixes) {
  const ProbeKey key(join.pass, quarter);
  if (const auto found = kept_.find(key); has_all_prefixes && found != kept_.end()) {
    return found->second;
  }
  const auto encode = [&](std::span<const u16> columns) {
    const int suffix_rows = quarter.size() - prefix_rows;
    const auto encoder =
        encoders_.try_emplace({suffix_rows, quarter.width()}, suffix_rows, quarter.width());
    return encoder.first->second.encode(join.pass, quarter, prefixes, columns);
  };
  if (!has_all_prefixes || bytes_ >= budget_bytes_) {
    return std::make_shared<const Probes>(
        encode(join.probe_columns.first(index_of(join.ranks.end))));
  }
  // Probes that are kept will serve other leads, which admit other ranks.
  bool is_new = false;
  if (join.limits.on_kept_probes) join.limits.on_kept_probes(nullptr, false);
  auto probes = join.pool.probes(key, [&] {
    is_new = true;
    return encode(join.probe_columns);
  });
  if (join.limits.on_kept_probes) join.limits.on_kept_probes(probes.get(), is_new);
  bytes_ += probes->bytes();
  return kept_[key] = std::move(probes);
}

}  // namespace nqueens::split
