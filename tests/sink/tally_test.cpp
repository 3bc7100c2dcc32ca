#include "sink/pulse/tally.hpp"

#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <vector>

#include "property.hpp"

namespace gfpulse::pulse {
namespace {

Tally plain_tally(Bytes bytes) {
  Tally sum;
  for (const Byte byte : bytes) {
    ++(is_power(byte) ? sum.power_bytes : sum.ticks);
    sum.fire_ticks += fires(byte) ? 1 : 0;
    for (const Axis axis : all_axes) {
      sum.net_steps[axis] += motion_of(byte, axis);
      sum.total_steps[axis] += std::abs(motion_of(byte, axis));
    }
  }
  return sum;
}

// With each instruction set that this build holds and this processor has.
template <class Test>
void on_every_target(Test test) {
#if HWY_TARGETS == HWY_STATIC_TARGET
  test();
#else
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    BOOST_TEST_INFO_SCOPE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_tally)

BOOST_AUTO_TEST_CASE(reads_each_bit_as_the_machine_is_wired) {
  const std::vector<Byte> bytes{0x01, 0x03, 0x03, 0x0c, 0x1c, 0x04, 0x60, 0x4a, 0xff, 0x95, 0x10};
  const Tally expected{
      .ticks = 9, .power_bytes = 2, .fire_ticks = 2, .net_steps = {-1, 1, 1}, .total_steps = {3, 3, 1}};
  BOOST_CHECK(tally(bytes) == expected);
}

BOOST_AUTO_TEST_CASE(does_not_overflow_on_long_stretches_of_one_byte) {
  on_every_target([] {
    for (int byte = 0; byte < 256; ++byte) {
      const std::vector<Byte> bytes(2051, static_cast<Byte>(byte));
      BOOST_TEST((tally(bytes) == plain_tally(bytes)), "byte " << byte);
    }
  });
}

BOOST_AUTO_TEST_CASE(agrees_with_the_plain_version) {
  on_every_target([] {
    tests::check_property(100, [] {
      const auto size = *rc::gen::inRange<std::size_t>(1, 1200);
      const auto bytes =
          *rc::gen::container<std::vector<Byte>>(size, rc::gen::resize(100, rc::gen::arbitrary<Byte>()));
      const Bytes unaligned = Bytes(bytes).subspan(1);
      RC_ASSERT(tally(unaligned) == plain_tally(unaligned));
    });
  });
}

BOOST_AUTO_TEST_CASE(stripping_fire_spares_the_duty) {
  std::vector<Byte> bytes{0x11, 0x9f, 0x7f, 0x01};
  strip_fire(bytes);
  BOOST_CHECK(bytes == (std::vector<Byte>{0x01, 0x9f, 0x6f, 0x01}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::pulse
