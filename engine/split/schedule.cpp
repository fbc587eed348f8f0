#include "engine/split/schedule.hpp"

#include <algorithm>

namespace nqueens::split {

Schedule::Schedule(const Layers& layers, int n) : layers_(layers) {
  for (const Layer& layer : layers.all()) {
    const auto& [even, odd] = layer.axes;
    const LayerCost cost = costs_.emplace_back(layer_cost(n, layer.dark_queens));
    std::vector<Lead>& leads = leads_.emplace_back();
    for (const LineSet& lead : even.rows) {
      const double work =
          cost.of_task(admitted(even.columns, lead.key), admitted(odd.columns, lead.key));
      leads.push_back({admitted(odd.rows, lead.key), work, work});
    }
    for (std::size_t i = leads.size() - 1; i > 0; --i) {
      leads[i - 1].work_after += leads[i].work_after;
    }
    const u64 sets = leads.back().odd_row_sets;
    const u64 bands = divide_up(sets, widest_band(n));
    for (u64 band = 0; band < bands; ++band) {
      const auto first = static_cast<u32>(sets * band / bands);
      add_band(leads_.size() - 1, first, static_cast<u32>(sets * (band + 1) / bands) - first);
    }
  }
}

void Schedule::add_band(std::size_t layer, u32 first_set, u32 size) {
  const std::vector<Lead>& leads = leads_[layer];
  const auto first_admitting = [&](u32 sets) {
    return static_cast<u32>(std::ranges::lower_bound(leads, sets, {}, &Lead::odd_row_sets) -
                            leads.begin());
  };
  const Band band{layer,
                  first_set,
                  size,
                  first_admitting(first_set + 1),
                  first_admitting(first_set + size),
                  tasks_,
                  work_,
                  costs_[layer].of_band((first_set + size / 2.0) / leads.back().odd_row_sets)};
  double work = 0;
  for (u32 lead = band.first_partial; lead < band.first_whole; ++lead) {
    tasks_ += leads[lead].odd_row_sets - first_set;
    work += leads[lead].work * (leads[lead].odd_row_sets - first_set);
  }
  tasks_ += u64{size} * (leads.size() - band.first_whole);
  work += size * leads[band.first_whole].work_after;
  work += size * costs_[layer].per_odd_set +
          static_cast<double>(leads.size() - band.first_partial) * costs_[layer].per_lead;
  work_ += band.work_factor * work;
  bands_.push_back(band);
}

Schedule::Location Schedule::locate(u64 number) const {
  const Band& band = *std::prev(std::ranges::upper_bound(bands_, number, {}, &Band::first_task));
  const std::vector<Lead>& leads = leads_[band.layer];
  u64 rest = number - band.first_task;
  double work = 0;
  u32 lead = band.first_partial;
  for (; lead < band.first_whole; ++lead) {
    const u32 size = leads[lead].odd_row_sets - band.first_set;
    if (rest < size) break;
    rest -= size;
    work += size * leads[lead].work;
  }
  if (lead == band.first_whole) {
    lead += static_cast<u32>(rest / band.size);
    rest %= band.size;
    work += band.size * (leads[band.first_whole].work_after - leads[lead].work_after);
  }
  const u32 seen_by_earlier =
      lead == band.first_partial ? 0 : leads[lead - 1].odd_row_sets - band.first_set;
  const u32 sets_seen = std::clamp(seen_by_earlier, static_cast<u32>(rest), band.size);
  const u32 leads_seen = lead - band.first_partial + (rest > 0 ? 1 : 0);
  work += sets_seen * costs_[band.layer].per_odd_set + leads_seen * costs_[band.layer].per_lead;
  const u32 odd_set = band.first_set + static_cast<u32>(rest);
  const u32 end_set = std::min(band.first_set + band.size, leads[lead].odd_row_sets);
  return {
      {&layers_.all()[band.layer], {lead, odd_set}, band.first_set, end_set - odd_set - 1},
      band.work_before + band.work_factor * (work + static_cast<double>(rest) * leads[lead].work)};
}

}  // namespace nqueens::split
