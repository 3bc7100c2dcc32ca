// The model's calls. What happens as time passes, and the state table, are in device_states.cpp.
#include "sink/model/device_model.hpp"

#include <bit>
#include <utility>

#include "sink/model/attribute_rules.hpp"

namespace gfpulse::sink {
namespace {

constexpr std::int64_t ring_gap_bytes = 32768;   // The driver keeps this much of the ring empty.
constexpr std::int64_t latch_locked_bit = 0x08;  // Of `interlock_circuit`.
constexpr std::int64_t x_fault_line = 0x01;

// A call that fails gives no value away.
template <class T>
Reading<T> reading_of(Error error, const T& value) {
  return {error, error == ok ? value : T{}};
}

}  // namespace

DeviceModel::DeviceModel(Instant now, const ModelOptions& options, Witness witness)
    : options_(options),
      witness_(std::move(witness)),
      now_(now),
      state_(options.supervised ? State::idle : State::disabled),
      gate_(options.has_button),
      next_publication_(now + std::chrono::seconds(1)) {
  for (std::size_t index = 0; index < attribute_count; ++index) {
    values_[index] = rule_of(static_cast<Attribute>(index)).at_load;
  }
}

void DeviceModel::set_switches(const Switches& switches) { gate_.set_switches(switches); }

void DeviceModel::inject(const Fault& fault) {
  if (const auto* refusal = std::get_if<Refusal>(&fault)) {
    refusals_.push_back(*refusal);
  } else {
    suffer(std::get<Mishap>(fault));
  }
}

void DeviceModel::suffer(Mishap mishap) {
  switch (mishap) {
    case Mishap::driver_fault:
      fault_lines_ = x_fault_line;
      check_fault_lines();
      break;
    case Mishap::foreign_stop:
      stop();
      break;
    case Mishap::foreign_underrun:
      state_ = state_ == State::idle ? State::underrun : state_;
      break;
    case Mishap::foreign_bytes:
      if (state_ != State::running) {
        ring_.append(std::vector<pulse::Byte>(100, pulse::step(x_axis, true) | pulse::fire_bit));
        ring_.mark_leftovers();
      }
      break;
    case Mishap::no_head:
      has_head_ = false;
      break;
    case Mishap::stray_light:
      stray_light_ = true;
      break;
    case Mishap::kill:
      close();
      break;
    case Mishap::mend:
      refusals_.clear();
      fault_lines_ = 0;
      has_head_ = true;
      stray_light_ = false;
      break;
  }
}

Error DeviceModel::refusal_of(Call call) {
  for (Refusal& refusal : refusals_) {
    if (refusal.call == call && refusal.times > 0 && refusal.after-- <= 0) {
      --refusal.times;
      ++facts_.calls_refused;
      return refusal.error;
    }
  }
  if (const auto* attribute = std::get_if<Attribute>(&call)) {
    return !has_head_ && is_on_head(*attribute) ? Error::no_such_file_or_directory : ok;
  }
  return open_ || call == Call(DeviceCall::open) ? ok : Error::bad_file_descriptor;
}

Error DeviceModel::open() {
  if (const Error error = refusal_of(DeviceCall::open); error != ok) {
    return error;
  }
  if (std::exchange(open_, true)) {
    return options_.supervised ? ok : Error::device_or_resource_busy;
  }
  dead_man_armed_ = false;
  return ok;
}

Error DeviceModel::arm_dead_man() {
  const Error error = refusal_of(DeviceCall::flock);
  dead_man_armed_ = dead_man_armed_ || error == ok;
  return error;
}

Error DeviceModel::disarm_dead_man() {
  const Error error = refusal_of(DeviceCall::flock);
  dead_man_armed_ = dead_man_armed_ && error != ok;
  return error;
}

void DeviceModel::close() {
  if (!std::exchange(open_, false)) {
    return;
  }
  gate_.lock();
  if (options_.supervised) {
    stop();
  } else if (dead_man_armed_ && state_ == State::running) {
    trip_dead_man();
  }
}

Error DeviceModel::write(pulse::Bytes bytes) {
  if (const Error error = refusal_of(DeviceCall::write); error != ok) {
    return error;
  }
  if (std::ssize(bytes) > value_of(Attribute::free)) {
    return Error::not_enough_memory;
  }
  ring_.append(bytes);
  return ok;
}

Error DeviceModel::seek(Clear what) {
  if (const Error error = refusal_of(DeviceCall::seek); error != ok) {
    return error;
  }
  if (state_ == State::running) {
    return Error::operation_not_permitted;
  }
  if (what != Clear::position) {
    ring_.clear();
  }
  if (what != Clear::ring) {
    position_ = {};
  }
  return ok;
}

Error DeviceModel::set(Attribute attribute, std::int64_t value) {
  if (const Error error = refusal_of(attribute); error != ok) {
    return error;
  }
  const AttributeRule rule = rule_of(attribute);
  const bool is_rate = attribute == Attribute::step_freq || attribute == Attribute::ramp_rate;
  const bool is_mode = attribute == Attribute::x_mode || attribute == Attribute::y_mode;
  if (rule.access == AttributeRule::Access::read) {
    return Error::permission_denied;
  }
  if (value < rule.lowest || value > rule.highest) {
    return is_rate ? Error::result_out_of_range : Error::invalid_argument;
  }
  if (is_mode && !std::has_single_bit(static_cast<std::uint64_t>(value))) {
    return Error::invalid_argument;
  }
  if (is_rate && state_ == State::running) {
    return Error::device_or_resource_busy;
  }
  return store(attribute, value);
}

Error DeviceModel::store(Attribute attribute, std::int64_t value) {
  switch (attribute) {
    case Attribute::run:
      return run();
    case Attribute::stop:
      return stop();
    case Attribute::halt:
      return halt();
    case Attribute::enable:
      return enable();
    case Attribute::disable:
      return disable();
    case Attribute::laser_latch:
      if (value != 0) {
        gate_.lock();
      } else {
        gate_.unlock();
      }
      break;
    case Attribute::ramp_rate:
      stored(attribute) = value / 100 * 100;
      break;
    case Attribute::motor_lock:
      stored(attribute) = value & 0x0f;
      break;
    default:
      stored(attribute) = value;
  }
  check_fault_lines();
  return ok;
}

std::int64_t DeviceModel::value_of(Attribute attribute) const {
  switch (attribute) {
    case Attribute::free:
      return options_.ring_bytes - ring_.unplayed() - ring_gap_bytes;
    case Attribute::underruns:
      return facts_.underruns;
    case Attribute::interlock_circuit:
      return gate_.locked() ? latch_locked_bit : 0;
    default:
      return values_[static_cast<std::size_t>(attribute)];
  }
}

Reading<std::int64_t> DeviceModel::get(Attribute attribute) {
  if (rule_of(attribute).access == AttributeRule::Access::write) {
    return {Error::permission_denied};
  }
  return reading_of(refusal_of(attribute), value_of(attribute));
}

Reading<State> DeviceModel::state() { return reading_of(refusal_of(Attribute::state), state_); }

Reading<Counters> DeviceModel::counters() {
  return reading_of(refusal_of(Attribute::position),
                    Counters::of(position_, ring_.played(), ring_.accepted()));
}

}  // namespace gfpulse::sink
