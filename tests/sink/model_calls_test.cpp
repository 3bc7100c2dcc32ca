#include <array>

#include "model_rig.hpp"

namespace gfpulse::sink {
namespace {

void bring_to(ModelRig& rig, State state) {
  if (state == State::disabled) {
    rig.model.set(Attribute::disable, 1);
  } else if (state == State::fault) {
    rig.model.inject(Mishap::driver_fault);
    rig.model.inject(Mishap::mend);
  } else if (state != State::idle) {
    rig.model.set(Attribute::streaming, 1);
    rig.run({0x00});
    rig.wait(state == State::underrun ? 1ms : 0ms);
  }
  rig.model.write(ByteVector(10'000));
  BOOST_REQUIRE(rig.model.true_state() == state);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(the_models_calls, ModelRig)

BOOST_AUTO_TEST_CASE(the_state_table) {
  using enum State;
  constexpr std::optional<State> eperm;
  const std::array from{disabled, idle, running, underrun, fault};
  const std::vector<std::pair<Attribute, std::array<std::optional<State>, 5>>> table{
      {Attribute::run, {running, running, eperm, eperm, eperm}},
      {Attribute::stop, {disabled, idle, running, idle, eperm}},
      {Attribute::halt, {disabled, idle, idle, eperm, eperm}},
      {Attribute::enable, {idle, idle, eperm, eperm, idle}},
      {Attribute::disable, {disabled, disabled, disabled, disabled, fault}}};
  for (const auto& [command, row] : table) {
    for (std::size_t column = 0; column < from.size(); ++column) {
      BOOST_TEST_INFO_SCOPE(path_of(command) << " when " << name_of(from[column]));
      ModelRig rig;
      bring_to(rig, from[column]);
      BOOST_CHECK(rig.model.set(command, 1) == (row[column] ? ok : Error::operation_not_permitted));
      BOOST_CHECK(rig.model.true_state() == row[column].value_or(from[column]));
      BOOST_TEST(rig.model.locked() == (from[column] == disabled || row[column] == disabled));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_driver_fault_holds_until_its_line_clears_or_is_ignored) {
  run(ByteVector(100, 0x01));
  wait(1ms);
  model.inject(Mishap::driver_fault);
  wait(1s);
  BOOST_TEST(model.facts().played.ticks == 10);
  BOOST_TEST(model.get(Attribute::faults).value == 1);
  BOOST_TEST(!model.locked());
  BOOST_CHECK(model.set(Attribute::enable, 1) == Error::operation_not_permitted);
  model.set(Attribute::ignored_faults, 1);
  BOOST_CHECK(model.set(Attribute::enable, 1) == ok);
  BOOST_TEST(model.get(Attribute::faults).value == 0);
}

BOOST_AUTO_TEST_CASE(a_write_takes_everything_or_nothing) {
  BOOST_TEST(model.get(Attribute::free).value == 33'521'664);
  BOOST_CHECK(model.set(Attribute::run, 1) == Error::no_message_available);
  ModelRig small({.ring_bytes = 65536});
  BOOST_CHECK(small.model.write(ByteVector(32'000)) == ok);
  BOOST_CHECK(small.model.write(ByteVector(769)) == Error::not_enough_memory);
  BOOST_CHECK(small.model.write(ByteVector(768)) == ok);
}

BOOST_AUTO_TEST_CASE(a_seek_clears_the_ring_the_position_or_both) {
  for (const Clear what : {Clear::everything, Clear::ring, Clear::position}) {
    ModelRig rig;
    rig.run({0x2f, 0x2f});
    BOOST_CHECK(rig.model.seek(what) == Error::operation_not_permitted);
    rig.wait(1ms);
    BOOST_CHECK(rig.model.seek(what) == ok);
    const Counters counters = rig.model.counters().value;
    BOOST_TEST(counters.bytes_accepted == (what == Clear::position ? 2U : 0U));
    BOOST_TEST(counters.bytes_played == counters.bytes_accepted);
    BOOST_CHECK(counters.steps ==
                (what == Clear::ring ? PerAxis<std::int32_t>{-2, 2, -2} : PerAxis<std::int32_t>{}));
  }
}

BOOST_AUTO_TEST_CASE(bytes_played_wrap_and_bytes_accepted_saturate) {
  const Counters counters = Counters::of({}, 0x1'0000'0005, 0x1'0000'0009);
  BOOST_TEST(counters.bytes_played == 5U);
  BOOST_TEST(counters.bytes_accepted == 0xffff'ffffU);
}

BOOST_AUTO_TEST_CASE(attributes_keep_to_their_ranges) {
  BOOST_CHECK(model.set(Attribute::x_mode, 3) == Error::invalid_argument);
  BOOST_CHECK(model.set(Attribute::x_step_current, 1024) == Error::invalid_argument);
  BOOST_CHECK(model.set(Attribute::free, 1) == Error::permission_denied);
  BOOST_CHECK(model.get(Attribute::laser_latch).error == Error::permission_denied);
  model.set(Attribute::ramp_rate, 12399);
  BOOST_TEST(model.get(Attribute::ramp_rate).value == 12300);
  run({0x00});
  BOOST_CHECK(model.set(Attribute::step_freq, 999) == Error::result_out_of_range);
  BOOST_CHECK(model.set(Attribute::step_freq, 1000) == Error::device_or_resource_busy);
}

BOOST_AUTO_TEST_CASE(the_last_close_locks_and_trips_an_armed_dead_man) {
  for (const bool armed : {false, true}) {
    ModelRig rig;
    BOOST_CHECK(rig.model.open() == Error::device_or_resource_busy);
    rig.model.arm_dead_man();
    if (!armed) {
      rig.model.disarm_dead_man();
    }
    rig.model.set(Attribute::x_step_current, 135);
    rig.run(ByteVector(100));
    rig.model.close();
    BOOST_TEST(rig.model.locked());
    BOOST_CHECK(rig.model.true_state() == (armed ? State::idle : State::running));
    BOOST_TEST(rig.model.value_of(Attribute::x_step_current) == (armed ? 0 : 135));
    BOOST_TEST(rig.model.unplayed_bytes() == 100);
  }
}

BOOST_AUTO_TEST_CASE(a_refusal_skips_and_counts) {
  const Fault refusal = Refusal{DeviceCall::write, Error::not_enough_memory, 2, 1};
  BOOST_CHECK(parse_fault("write ENOMEM 2 after 1") == refusal);
  model.inject(refusal);
  for (const Error expected : {ok, Error::not_enough_memory, Error::not_enough_memory, ok}) {
    BOOST_CHECK(model.write(ByteVector(1)) == expected);
  }
  BOOST_TEST(model.unplayed_bytes() == 2);
}

BOOST_AUTO_TEST_CASE(faults_read_back_from_their_text) {
  for (const std::string text : {"kill", "driver-fault", "seek EPERM", "cnc/state EIO always",
                                 "write EINTR 3 after 20", "button_led_2/target ENOENT after 1"}) {
    BOOST_TEST(to_text(parse_fault(text).value()) == text);
  }
  for (const char* text : {"", "write", "write EWHAT", "cnc/what EIO", "write EIO -1", "write EIO 2 after",
                           "write EIO 2 3", "kill now"}) {
    BOOST_TEST(!parse_fault(text).has_value(), text);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::sink
