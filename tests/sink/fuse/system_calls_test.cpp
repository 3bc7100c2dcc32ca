#include <boost/test/unit_test.hpp>

#include "mounted_model.hpp"
#include "rig/client.hpp"
#include "sink/board/glowforge_sink.hpp"
#include "sink/board/switch_device.hpp"

namespace gfpulse::sink {

BOOST_AUTO_TEST_SUITE(system_calls)

BOOST_AUTO_TEST_CASE(a_run_goes_through_write_and_the_attributes) {
  MountedModel mounted;
  GlowforgeSink sink({});
  BOOST_CHECK(sink.open() == ok);
  BOOST_CHECK(sink.state().value == State::disabled);
  BOOST_CHECK(sink.write(std::array<pulse::Byte, 4>{0xff, 0x0f, 0x6f, 0x03}) == ok);
  BOOST_TEST(sink.get(Attribute::free).value == 33'521'660);
  BOOST_CHECK(sink.set(Attribute::run, 1) == ok);
  BOOST_REQUIRE(live::eventually([&] { return sink.state().value == State::idle; }));
  sink.write(std::array{pulse::dark});

  const Counters counters = sink.counters().value;
  BOOST_CHECK(counters.steps == (PerAxis<std::int32_t>{-3, 2, 1}));
  BOOST_TEST(counters.bytes_played == 4U);
  BOOST_TEST(counters.bytes_accepted == 5U);
}

BOOST_AUTO_TEST_CASE(the_drivers_errors_come_through) {
  MountedModel mounted({.ring_bytes = 65536});
  GlowforgeSink sink({});
  sink.open();
  BOOST_CHECK(GlowforgeSink({}).open() == Error::device_or_resource_busy);
  BOOST_CHECK(sink.write(std::vector<pulse::Byte>(32769)) == Error::not_enough_memory);
  BOOST_CHECK(sink.set(Attribute::run, 1) == Error::no_message_available);
  BOOST_CHECK(sink.set(Attribute::step_freq, 999) == Error::result_out_of_range);
  BOOST_CHECK(sink.get(Attribute::hall_sensor).error == ok);

  mounted.with([](auto& machine) {
    for (const char* fault : {"no-head", "cnc/state EIO", "cnc/laser_latch EINTR 2", "flock ENODEV"}) {
      machine.model.inject(parse_fault(fault).value());
    }
  });
  BOOST_CHECK(sink.get(Attribute::hall_sensor).error == Error::no_such_file_or_directory);
  BOOST_CHECK(sink.state().error == Error::io_error);
  BOOST_CHECK(sink.set(Attribute::laser_latch, 1) == ok);
  BOOST_CHECK(sink.arm_dead_man() == Error::no_such_device);
}

BOOST_AUTO_TEST_CASE(the_switches_are_read_by_ioctl) {
  MountedModel mounted;
  const auto switches = SwitchDevice::open();
  BOOST_TEST(switches.value().read().value() == 0x0b);
  mounted.set_switches({.button_down = true, .lid_closed = false, .interlock_open = true});
  BOOST_TEST(switches.value().read().value() == 0x64);
}

BOOST_AUTO_TEST_CASE(an_opening_between_two_reads_shows_once_and_a_press_not_at_all) {
  MountedModel mounted;
  const auto switches = SwitchDevice::open();
  const auto read_after = [&](const Switches& brief) {
    for (int press = 0; press < 50; ++press) {
      mounted.set_switches({.button_down = true});
      mounted.set_switches({});
    }
    mounted.set_switches(brief);
    mounted.set_switches({});
    return switches.value().read().value();
  };
  BOOST_TEST(read_after({.lid_closed = false}) == 0x03);
  BOOST_TEST(read_after({.interlock_open = true}) == 0x2b);
  BOOST_TEST(read_after({}) == 0x0b);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::sink
