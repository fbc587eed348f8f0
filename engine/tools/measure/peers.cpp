#include "engine/tools/measure/peers.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace nqueens {

void judge_among_peers(std::span<StressCore> cores, std::span<const int> threads) {
  constexpr double kSlowShare = 0.85;
  std::map<int, int> threads_by_core;
  for (std::size_t at = 0; at < cores.size(); ++at) threads_by_core[cores[at].core] += threads[at];
  std::map<std::array<int, 3>, std::vector<StressCore*>> groups;
  for (std::size_t at = 0; at < cores.size(); ++at) {
    groups[{cores[at].kind, threads[at], threads_by_core[cores[at].core]}].push_back(&cores[at]);
  }
  for (auto& [likeness, peers] : groups) {
    std::ranges::sort(peers, {}, &StressCore::nodes_per_second);
    // Of two middle speeds this is the higher, so that one of a pair can be found slow.
    const double usual = peers[peers.size() / 2]->nodes_per_second;
    const auto is_on_first_core = [&first = *peers[0]](const StressCore* peer) {
      return peer->core == first.core;
    };
    if (std::ranges::all_of(peers, is_on_first_core) || usual == 0) continue;
    for (StressCore* core : peers) {
      core->share_of_peers = core->nodes_per_second / usual;
      core->is_slow = core->nodes_per_second < kSlowShare * usual;
    }
  }
}

}  // namespace nqueens
