// The sparse join: it visits each match, which pays when a vector holds about one or none.
//
// A batch of probes goes through three loops, none with a branch on the data: pack the 32-bit words
// that hold a match, take the words apart into single matches, and look each match up.
#if defined(NQUEENS_SIEVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIEVE_INL
#undef NQUEENS_SIEVE_INL
#else
#define NQUEENS_SIEVE_INL
#endif

#include <algorithm>

#include "kernels/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

inline constexpr std::size_t kSieveBatch = 256;
inline constexpr int kLaneBits = 4;
static_assert(kMaxLanes <= 1 << kLaneBits);

class Sieve {
 public:
  /// Packs the words in which `probes` match anything.
  template <int kParts>
  HWY_NOINLINE void find(const u32* planes, const PlaneOffset* parts, int parts_each,
                         std::span<const u32> tags) {
    const int each = kParts == 0 ? parts_each : kParts;
    const u32* tag = tags.data();
    const u32* const end = tag + tags.size();
    std::size_t size = 0;
    // Four at a time, loads first: a load may have to wait for the address of any earlier store.
    for (; tag + 4 <= end; tag += 4, parts += 4 * each) {
      const Vec a = matches_of<kParts>(planes, parts, each);
      const Vec b = matches_of<kParts>(planes, parts + each, each);
      const Vec c = matches_of<kParts>(planes, parts + 2 * each, each);
      const Vec d = matches_of<kParts>(planes, parts + 3 * each, each);
      size = keep(size, a, tag[0]);
      size = keep(size, b, tag[1]);
      size = keep(size, c, tag[2]);
      size = keep(size, d, tag[3]);
    }
    for (; tag != end; ++tag, parts += each) {
      size = keep(size, matches_of<kParts>(planes, parts, each), *tag);
    }
    size_ = size;
  }

  /// Each round takes the lowest match out of every word, and packs the words that have more.
  HWY_NOINLINE u64 sum(const u32* target_tags, const u32* values) {
    u64 total = 0;
    for (std::size_t size = size_; size != 0;) {
      std::size_t left = 0;
      store(all(0), &words_[size]);
      for (std::size_t i = 0; i < size; i += lanes()) {
        const Vec words = load(&words_[i]);
        const Vec origins = load(&origins_[i]);
        const Vec match = lowest_bits(words);
        const Vec bit = hn::ShiftLeftSame(bit_index(match), std::countr_zero(lanes()));
        store(hn::Or(bit, hn::ShiftRight<32 - kLaneBits>(origins)), &targets_[i]);
        store(hn::And(origins, all(low_bits(32 - kLaneBits))), &probe_tags_[i]);

        const Vec others = hn::Xor(words, match);
        const Mask spent = is_zero(others);
        const auto order = packing(spent);
        store(packed(others, order), &words_[left]);
        store(packed(origins, order), &origins_[left]);
        left += kept_count(spent);
      }
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < size; ++i) {
        total += values[target_tags[targets_[i]] + probe_tags_[i]];
      }
      size = left;
    }
    return total;
  }

 private:
  using Array = std::array<u32, (kSieveBatch + 1) * hn::MaxLanes(Words())>;

  HWY_INLINE std::size_t keep(std::size_t size, Vec matches, u32 probe_tag) {
    const Mask none = is_zero(matches);
    const auto order = packing(none);
    store(packed(matches, order), &words_[size]);
    store(hn::Or(hn::ShiftLeft<32 - kLaneBits>(packed_lanes(order)), all(probe_tag)),
          &origins_[size]);
    return size + kept_count(none);
  }

  HWY_ALIGN Array words_;    ///< One bit for each target of a lane that matched a probe.
  HWY_ALIGN Array origins_;  ///< That lane in the top bits, and that probe's tag.
  HWY_ALIGN Array targets_;
  HWY_ALIGN Array probe_tags_;
  std::size_t size_;
};

inline u64 sieve(const u32* block, const u32* target_tags, const Probes& probes,
                 const MatchValues& matches, u32* planes) {
  follow_recipe(block, probes, planes);
  Sieve batch;
  u64 sum = 0;
  const int each = probes.parts_each;
  for (std::size_t first = 0; first < matches.probe_tags.size(); first += kSieveBatch) {
    const auto tags =
        matches.probe_tags.subspan(first, std::min(kSieveBatch, matches.probe_tags.size() - first));
    const PlaneOffset* parts = probes.parts + first * each;
    switch (each) {
      case 2: batch.find<2>(planes, parts, each, tags); break;
      case 3: batch.find<3>(planes, parts, each, tags); break;
      case 4: batch.find<4>(planes, parts, each, tags); break;
      case 5: batch.find<5>(planes, parts, each, tags); break;
      default: batch.find<0>(planes, parts, each, tags);
    }
    sum += batch.sum(target_tags, matches.values);
  }
  return sum;
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
