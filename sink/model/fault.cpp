#include "sink/model/fault.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <utility>

namespace gfpulse::sink {
namespace {

template <class Value>
using Named = std::pair<std::string_view, Value>;

constexpr auto mishap_names = std::to_array<Named<Mishap>>({
    {"driver-fault", Mishap::driver_fault},
    {"foreign-stop", Mishap::foreign_stop},
    {"foreign-underrun", Mishap::foreign_underrun},
    {"foreign-bytes", Mishap::foreign_bytes},
    {"no-head", Mishap::no_head},
    {"stray-light", Mishap::stray_light},
    {"kill", Mishap::kill},
    {"mend", Mishap::mend},
});

constexpr auto device_call_names = std::to_array<Named<DeviceCall>>({
    {"open", DeviceCall::open},
    {"flock", DeviceCall::flock},
    {"write", DeviceCall::write},
    {"seek", DeviceCall::seek},
});

// Those that the driver, sysfs or the buses beneath them can give.
constexpr auto error_names = std::to_array<Named<Error>>({
    {"EACCES", Error{EACCES}},
    {"EAGAIN", Error{EAGAIN}},
    {"EBADF", Error{EBADF}},
    {"EBUSY", Error{EBUSY}},
    {"EFAULT", Error{EFAULT}},
    {"EINTR", Error{EINTR}},
    {"EINVAL", Error{EINVAL}},
    {"EIO", Error{EIO}},
    {"ENODATA", Error{ENODATA}},
    {"ENODEV", Error{ENODEV}},
    {"ENOENT", Error{ENOENT}},
    {"ENOMEM", Error{ENOMEM}},
    {"EPERM", Error{EPERM}},
    {"ERANGE", Error{ERANGE}},
    {"ETIMEDOUT", Error{ETIMEDOUT}},
});

template <class Value, std::size_t count>
std::optional<Value> value_named(const std::array<Named<Value>, count>& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Named<Value>::first);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

template <class Value, std::size_t count>
std::string name_in(const std::array<Named<Value>, count>& table, Value value) {
  const auto found = std::ranges::find(table, value, &Named<Value>::second);
  return std::string(found == table.end() ? "?" : found->first);
}

std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  return word;
}

std::optional<std::int64_t> count_in(std::string_view word) {
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), count);
  return error == ok && end == word.end() ? std::optional<std::int64_t>(count) : std::nullopt;
}

std::optional<Call> call_named(std::string_view name) {
  if (const auto attribute = attribute_at(name)) {
    return *attribute;
  }
  return value_named(device_call_names, name);
}

}  // namespace

std::optional<Fault> parse_fault(std::string_view text) {
  const std::string_view first = take_word(text);
  const std::string_view second = take_word(text);
  if (second.empty()) {
    return value_named(mishap_names, first);
  }
  std::optional<std::int64_t> times = 1;
  std::optional<std::int64_t> after = 0;
  std::string_view word = take_word(text);
  if (!word.empty() && word != "after") {
    times = word == "always" ? Refusal::always : count_in(word);
    word = take_word(text);
  }
  if (word == "after") {
    after = count_in(take_word(text));
    word = take_word(text);
  }
  const auto call = call_named(first);
  const auto error = value_named(error_names, second);
  if (!call || !error || !times || !after || !word.empty()) {
    return std::nullopt;
  }
  return Refusal{*call, *error, *times, *after};
}

std::string to_text(const Fault& fault) {
  const auto* refusal = std::get_if<Refusal>(&fault);
  if (refusal == nullptr) {
    return name_in(mishap_names, std::get<Mishap>(fault));
  }
  const auto* attribute = std::get_if<Attribute>(&refusal->call);
  std::string text = attribute ? std::string(path_of(*attribute))
                               : name_in(device_call_names, std::get<DeviceCall>(refusal->call));
  text += ' ' + name_in(error_names, refusal->error);
  if (refusal->times != 1) {
    text += ' ' + (refusal->times == Refusal::always ? "always" : std::to_string(refusal->times));
  }
  return refusal->after > 0 ? text + " after " + std::to_string(refusal->after) : text;
}

std::vector<Call> all_calls() {
  std::vector<Call> calls;
  calls.reserve(device_call_names.size() + attribute_count);
  for (const auto& [name, call] : device_call_names) {
    calls.emplace_back(call);
  }
  for (std::size_t index = 0; index < attribute_count; ++index) {
    calls.emplace_back(static_cast<Attribute>(index));
  }
  return calls;
}

std::vector<Error> all_errors() {
  std::vector<Error> errors(error_names.size());
  std::ranges::transform(error_names, errors.begin(), &Named<Error>::second);
  return errors;
}

}  // namespace gfpulse::sink
