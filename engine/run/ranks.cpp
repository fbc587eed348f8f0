#include "engine/run/ranks.hpp"

#include <algorithm>
#include <bit>
#include <thread>

#include "engine/base/fail.hpp"

namespace nqueens {
namespace {

/// The first word of each message to rank 0. Its own first message is the fingerprint and the
/// letters of the plan's name. Each later one is the units of a stretch.
enum Kind : u8 {
  kHello,    ///< Then the rank's threads, and the letters of its instruction set.
  kRequest,  ///< For a stretch. An empty one means that none is left.
  kResult,   ///< Then the unit, the low and high words of its sum, and the bits of its seconds.
  kGoodbye,
};

constexpr double kServicePeriod = 200e-6;

void pause_briefly() { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

std::vector<u64> with_letters(std::vector<u64> words, std::string_view text) {
  words.insert(words.end(), text.begin(), text.end());
  return words;
}

std::string text_of(std::span<const u64> letters) { return {letters.begin(), letters.end()}; }

}  // namespace

Leader::Leader(Cluster& cluster, Session& session, const Plan& plan, std::span<const u32> units,
               UnitSink sink)
    : cluster_(cluster),
      session_(session),
      plan_(plan),
      sink_(std::move(sink)),
      waiting_(units),
      is_owed_(plan.units()),
      owed_(units.size()),
      isas_(cluster.size()),
      threads_(session.threads()),
      ranks_working_(cluster.size() - 1),
      sums_(plan) {
  for (const u32 unit : units) is_owed_[unit] = true;
  session_.add_chore(this, kServicePeriod, [this] { serve(); });
}

Leader::~Leader() { session_.remove_chore(this); }

Sums Leader::run(std::string_view plan, u32 fingerprint) {
  session_.call_back([&] {
    for (int rank = 1; rank < cluster_.size(); ++rank) {
      cluster_.send({rank, with_letters({fingerprint}, plan)});
    }
  });
  Runner runner(plan_, session_);
  session_.for_each_index(session_.threads(), [&](std::size_t /*thread*/) {
    for (auto stretch = take_stretch(); !stretch.empty(); stretch = take_stretch()) {
      for (const u32 unit : stretch) accept(runner.run_unit(unit));
    }
  });
  while (ranks_working_ > 0) {
    session_.poll()();
    pause_briefly();
  }
  if (owed_ != 0) fail(Failure::kCheckFailed, "the ranks ended with {} units not counted", owed_);
  return sums_;
}

/// Stretches are long while much is left, since neighbours share set-up, and short near the end.
/// Linked units stay together.
std::span<const u32> Leader::take_stretch() {
  constexpr std::size_t kLongestStretch = 256;
  const std::scoped_lock lock(mutex_);
  const std::size_t takers = std::max<std::size_t>(threads_, isas_.size() * session_.threads());
  std::size_t size = std::min<u64>(kLongestStretch, divide_up(waiting_.size(), 8 * takers));
  while (size < waiting_.size() && waiting_[size] % plan_.facts().linked_units != 0) ++size;
  const auto stretch = waiting_.first(size);
  waiting_ = waiting_.subspan(stretch.size());
  return stretch;
}

void Leader::accept(const UnitResult& result) {
  const std::scoped_lock lock(mutex_);
  if (result.unit >= is_owed_.size() || !is_owed_[result.unit]) {
    fail(Failure::kCheckFailed, "a rank reported unit {}, which was not owed", result.unit);
  }
  is_owed_[result.unit] = false;
  --owed_;
  if (sink_) sink_(result);
  sums_.add(result.unit, result.sum);
  session_.advance(plan_.work_of_unit(result.unit));
}

void Leader::serve() {
  const std::scoped_lock lock(mutex_);
  while (const auto message = cluster_.receive()) answer(*message);
}

void Leader::answer(const Cluster::Message& message) {
  const std::vector<u64>& words = message.words;
  std::string& isa = isas_.at(message.rank);
  if (words.at(0) == kHello) {
    threads_ += static_cast<int>(words.at(1));
    isa = text_of(std::span(words).subspan(2));
  } else if (words[0] == kRequest) {
    const auto stretch = take_stretch();
    cluster_.send({message.rank, {stretch.begin(), stretch.end()}});
  } else if (words[0] == kResult) {
    accept({static_cast<u32>(words.at(1)), Count{words.at(3)} << 64 | words.at(2), isa,
            std::bit_cast<double>(words.at(4))});
  } else {
    --ranks_working_;
  }
}

Follower::Follower(Cluster& cluster, Session& session) : cluster_(cluster), session_(session) {
  const std::vector<u64> words = await();
  fingerprint_ = words.at(0);
  plan_ = text_of(std::span(words).subspan(1));
}

void Follower::work(const Plan& plan, u32 fingerprint) {
  if (fingerprint != fingerprint_) {
    refuse("rank {} has another problem or plan than rank 0: check its files and version",
           cluster_.rank());
  }
  send(with_letters({kHello, static_cast<u64>(session_.threads())}, session_.kernels().isa));

  // Any thread may take any answer: there is one for each request.
  const auto next_stretch = [&] {
    send({kRequest});
    return await();
  };
  Runner runner(plan, session_);
  session_.for_each_index(session_.threads(), [&](std::size_t /*thread*/) {
    for (auto stretch = next_stretch(); !stretch.empty(); stretch = next_stretch()) {
      for (const u64 unit : stretch) {
        const UnitResult result = runner.run_unit(static_cast<u32>(unit));
        send({kResult, unit, static_cast<u64>(result.sum), static_cast<u64>(result.sum >> 64),
              std::bit_cast<u64>(result.seconds)});
      }
    }
  });
  send({kGoodbye});
}

void Follower::send(std::vector<u64> words) {
  session_.call_back([&] { cluster_.send({0, std::move(words)}); });
}

std::vector<u64> Follower::await() {
  for (;; pause_briefly()) {
    session_.poll()();
    auto message = session_.call_back([&] { return cluster_.receive(); });
    if (message) return std::move(message->words);
  }
}

}  // namespace nqueens
