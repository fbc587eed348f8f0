#include "engine/methods/split/schedule.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::split {

Schedule::Schedule(const Layers& layers, int n) : layers_(layers) {
  for (const Layer& layer : layers.all()) add_layer(layer, n);
}

void Schedule::add_layer(const Layer& layer, int n) {
  const auto& [even, odd] = layer.axes;
  auto& [cost, leads, factors_before] =
      works_.emplace_back(LayerWork{layer_cost(n, layer.dark_queens)});
  factors_before.reserve(odd.rows.size() + 1);
  for (const LineSet& rows : odd.rows) {
    factors_before.push_back(factors_before.back() + cost.of_rows(rows.lines, 1));
  }
  leads.reserve(even.rows.size() + 1);
  Lead next{};
  std::array<u32, 2> columns{};
  for (const LineSet& lead : even.rows) {
    next.odd_row_sets = admitted(odd.rows, lead.key, next.odd_row_sets);
    columns = {admitted(even.columns, lead.key, columns[0]),
               admitted(odd.columns, lead.key, columns[1])};
    next.work = cost.of_task(columns[0], columns[1]) * cost.of_rows(lead.lines, 0);
    leads.push_back(next);
    next.sets_before += next.odd_row_sets;
    next.one_before += next.work;
    next.all_before += next.work * factors_before[next.odd_row_sets];
  }
  leads.push_back(next);

  const u64 sets = next.odd_row_sets;
  const u64 bands = divide_up(sets, widest_band(n));
  for (u64 band = 0; band < bands; ++band) {
    const auto first = static_cast<u32>(sets * band / bands);
    add_band(works_.size() - 1, first, static_cast<u32>(sets * (band + 1) / bands) - first);
  }
}

void Schedule::add_band(std::size_t layer, u32 first_set, u32 size) {
  const std::vector<Lead>& leads = works_[layer].leads;
  const LayerCost& cost = works_[layer].cost;
  const auto first_admitting = [&](u32 sets) {
    return static_cast<u32>(std::ranges::lower_bound(leads, sets, {}, &Lead::odd_row_sets) -
                            leads.begin());
  };
  const Band& band =
      bands_.emplace_back(Band{layer, first_set, size, first_admitting(first_set + 1),
                               first_admitting(first_set + size), tasks_, work_});
  const auto end = static_cast<u32>(leads.size() - 1);
  const Progress all = before(band, end);
  tasks_ += all.tasks;
  work_ += all.work + size * cost.per_odd_set + (end - band.first_partial) * cost.per_lead;
}

Schedule::Progress Schedule::before(const Band& band, u32 lead) const {
  const auto& [cost, leads, factors_before] = works_[band.layer];
  const u32 turn = std::min(lead, band.first_whole);
  const Lead& first = leads[band.first_partial];
  const u64 in_earlier_bands = u64{band.first_set} * (turn - band.first_partial);
  const u64 partial = leads[turn].sets_before - first.sets_before - in_earlier_bands;
  const double partial_work =
      leads[turn].all_before - first.all_before -
      factors_before[band.first_set] * (leads[turn].one_before - first.one_before);
  const double factors =
      factors_before[band.first_set + band.size] - factors_before[band.first_set];
  return {partial + u64{band.size} * (lead - turn),
          partial_work + factors * (leads[lead].one_before - leads[turn].one_before)};
}

Schedule::Location Schedule::locate(u64 number) const {
  const Band& band = *std::prev(std::ranges::upper_bound(bands_, number, {}, &Band::first_task));
  const auto& [cost, leads, factors_before] = works_[band.layer];
  u32 lead = band.first_partial;
  for (auto end = static_cast<u32>(leads.size() - 1); end - lead > 1;) {
    const u32 middle = std::midpoint(lead, end);
    (band.first_task + before(band, middle).tasks <= number ? lead : end) = middle;
  }
  const Progress earlier = before(band, lead);
  const auto rest = static_cast<u32>(number - band.first_task - earlier.tasks);

  const u32 seen_by_earlier =
      lead == band.first_partial ? 0 : leads[lead - 1].odd_row_sets - band.first_set;
  const u32 sets_seen = std::clamp(seen_by_earlier, rest, band.size);
  const u32 leads_seen = lead - band.first_partial + (rest > 0 ? 1 : 0);
  const u32 odd_set = band.first_set + rest;
  const double work = leads[lead].work * (factors_before[odd_set] - factors_before[band.first_set]);
  const double set_up = sets_seen * cost.per_odd_set + leads_seen * cost.per_lead;

  return {{&layers_.all()[band.layer], {lead, odd_set}, band.first_set},
          band.work_before + earlier.work + work + set_up};
}

std::optional<u64> Schedule::first_light_task() const {
  if (works_.size() < 2) return std::nullopt;
  const std::size_t last = works_.size() - 1;
  if (works_[last].cost.per_lead > works_[last - 1].cost.per_lead / 2) return std::nullopt;
  const auto band = std::ranges::lower_bound(bands_, last, {}, &Band::layer);
  return band == bands_.end() ? std::nullopt : std::optional(band->first_task);
}

}  // namespace nqueens::split
