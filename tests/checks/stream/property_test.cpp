#include <hwy/targets.h>

#include <random>

#include "checks/judge.hpp"
#include "checks/stream/stream_judge.hpp"
#include "plain_scan.hpp"
#include "property.hpp"

namespace gfpulse::tests {
namespace {

using Stretch = std::pair<std::uint32_t, std::uint32_t>;  // Its length in ticks, and its seed.

// Writes a stretch of stream of one character. Uniform noise would never hold a long gap or a steady rate.
class StretchWriter {
 public:
  explicit StretchWriter(std::uint32_t seed) : random_(seed) {}

  void write(std::uint32_t length, std::vector<pulse::Byte>& stream) {
    for (std::uint32_t tick = 0; tick < length; ++tick) {
      while (chance(power_percent_)) {
        stream.push_back(pulse::power(one_of({0, 1, 0x15, 127})));
        if (!pairs_) {
          break;
        }
      }
      pulse::Byte byte = static_cast<int>(tick) % dither_period_ < lit_ticks_ ? pulse::fire_bit : pulse::dark;
      for (const Axis axis : all_axes) {
        byte |= step(axis);
      }
      stream.push_back(byte);
    }
    stream.insert(stream.end(), static_cast<std::size_t>(one_of({0, 0, 0, 0, 0, 1, 2, 70})), pulse::power(9));
  }

 private:
  int one_of(std::initializer_list<int> values) { return values.begin()[random_() % values.size()]; }
  bool chance(int percent) { return static_cast<int>(random_() % 100) < percent; }
  int step_rate() { return one_of({0, 0, 0, 0, 3, 20, 60, 200, 378, 400, 520, 1000}); }

  pulse::Byte step(Axis axis) {
    plus_[axis] = plus_[axis] != chance(turn_percent_);
    phase_[axis] += steps_per_thousand_[axis];
    if (phase_[axis] < 1000) {
      return plus_[axis] ? pulse::direction_bits[axis] : pulse::dark;
    }
    phase_[axis] -= 1000;
    return pulse::step(axis, plus_[axis]);
  }

  std::mt19937 random_;
  int power_percent_ = one_of({0, 0, 0, 2, 10, 70});
  bool pairs_ = chance(20);
  int dither_period_ = one_of({1, 7, 20, 80, 900});
  int lit_ticks_ = one_of({0, 0, 1, 3, 19, 70, 900});
  int turn_percent_ = one_of({0, 0, 1, 30});
  PerAxis<int> steps_per_thousand_{step_rate(), chance(40) ? step_rate() : 0, chance(10) ? step_rate() : 0};
  PerAxis<int> phase_{};
  PerAxis<bool> plus_{chance(50), chance(50), chance(50)};
};

std::vector<pulse::Byte> any_stream() {
  const auto length = rc::gen::oneOf(rc::gen::inRange(0U, 200U), rc::gen::inRange(0U, 9000U));
  const auto stretch =
      rc::gen::pair(rc::gen::resize(100, length), rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  std::vector<pulse::Byte> stream;
  for (const auto& [ticks, seed] : *rc::gen::scale(0.1, rc::gen::container<std::vector<Stretch>>(stretch))) {
    StretchWriter(seed).write(ticks, stream);
  }
  return stream;
}

// Step intervals from a few ticks, which fit inside a block, to thousands.
checks::Setup any_setup() {
  checks::Setup setup{.mechanics = {.microsteps = *rc::gen::element(8, 32)}};
  setup.lowest_feed_mm_min = *rc::gen::element(20.0, 600.0, 6000.0);
  if (*rc::gen::arbitrary<bool>()) {
    setup.mechanics.acceleration_mm_s2 = {1e7, 1e7, 1e7};
  }
  return setup;
}

void require_same_findings(const checks::Case& judged, const std::vector<checks::StreamPlace>& expected) {
  RC_LOG() << judged.name << '\n';
  RC_ASSERT(judged.findings.count == std::ssize(expected));
  RC_ASSERT(judged.findings.kept.size() == std::min(expected.size(), checks::Findings::most_kept));
  for (std::size_t index = 0; index < judged.findings.kept.size(); ++index) {
    const checks::StreamPlace& place = *judged.findings.kept[index].place;
    RC_ASSERT(place.offset == expected[index].offset);
    RC_ASSERT(place.tick == expected[index].tick);
    RC_ASSERT(place.position_mm == expected[index].position_mm);
  }
}

// That rule is plain as it stands, so only the cutting of the stream is in question.
std::vector<checks::StreamPlace> jolts_in_one_piece(const checks::Setup& setup, pulse::Bytes stream) {
  const checks::Judgement judgement = checks::judge_stream(setup, stream);
  std::vector<checks::StreamPlace> places;
  for (const checks::Finding& finding : judgement["stream.within-acceleration"].findings.kept) {
    places.push_back(*finding.place);
  }
  return places;
}

void scan_agrees_with_plain_scan() {
  const checks::Setup setup = any_setup();
  const std::vector<pulse::Byte> stream = any_stream();
  std::minstd_rand cuts(*rc::gen::arbitrary<std::uint16_t>());
  const std::size_t longest_piece = *rc::gen::element(3U, 130U, 3000U, 100000U);

  checks::StreamJudge judge(setup, setup.mechanics.acceleration_mm_s2);
  for (pulse::Bytes rest = stream; !rest.empty();) {
    // Each piece is a copy that dies at once, so that the sanitizers see any look outside it.
    const pulse::Bytes piece = rest.first(std::min<std::size_t>(rest.size(), cuts() % longest_piece));
    judge.feed(std::vector(piece.begin(), piece.end()));
    rest = rest.subspan(piece.size());
  }

  PlainScan plain = plain_scan(setup, stream);
  plain.faults["stream.within-acceleration"] = jolts_in_one_piece(setup, stream);
  for (const checks::Case& judged : judge.finish()) {
    require_same_findings(judged, plain.faults[judged.name]);
  }
  RC_ASSERT(judge.figures().longest_lit_stepless_run == plain.figures.longest_lit_stepless_run);
  RC_ASSERT(judge.figures().farthest_fire_from_step == plain.figures.farthest_fire_from_step);
  RC_ASSERT(judge.figures() == plain.figures);
}

BOOST_AUTO_TEST_CASE(the_scan_agrees_with_a_plain_one_however_the_stream_is_cut) {
  check_property(400, scan_agrees_with_plain_scan);
}

// The search for gaps is skipped where each aligned part of a window has a step, which still allows this one.
BOOST_AUTO_TEST_CASE(the_longest_gap_that_brisk_steps_allow_is_found) {
  for (const std::size_t part : {8U, 32U}) {
    std::vector<pulse::Byte> stream(2 * checks::Batch::most_bytes, pulse::fire_bit);
    for (std::size_t at = 0; at < stream.size(); at += part) {
      stream[at] |= pulse::step(x_axis, true);
    }
    std::swap(stream[1024], stream[1024 + part - 2]);
    std::swap(stream[9216], stream[9216 + part - 1]);
    BOOST_TEST(checks::judge_stream({}, stream).figures.longest_lit_stepless_run ==
               static_cast<Ticks>(2 * part - 2));
  }
}

#if HWY_ARCH_X86  // The board has one instruction set.
BOOST_AUTO_TEST_CASE(the_scan_agrees_with_a_plain_one_in_each_instruction_set) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) { check_property(40, scan_agrees_with_plain_scan); }
  }
  hwy::SetSupportedTargetsForTest(0);
}
#endif

}  // namespace
}  // namespace gfpulse::tests
