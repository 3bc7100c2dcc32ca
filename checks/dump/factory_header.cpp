#include "checks/dump/factory_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace gfpulse::checks {
namespace {

constexpr std::size_t record_bytes = 8;  // Four characters and a number. The first holds the header's length.
constexpr std::uint32_t factory_microsteps = 8;

std::uint32_t number_in(pulse::Bytes record) {
  return std::uint32_t{record[4]} | std::uint32_t{record[5]} << 8 | std::uint32_t{record[6]} << 16 |
         std::uint32_t{record[7]} << 24;
}

std::optional<std::uint32_t> find_tag(pulse::Bytes header, std::string_view tag) {
  for (std::size_t at = record_bytes; at < header.size(); at += record_bytes) {
    if (std::ranges::equal(header.subspan(at, tag.size()), tag)) {
      return number_in(header.subspan(at));
    }
  }
  return std::nullopt;
}

template <class... Values>
void require(bool holds, fmt::format_string<Values...> complaint, Values&&... values) {
  if (!holds) {
    throw std::invalid_argument("its .puls header " +
                                fmt::format(complaint, std::forward<Values>(values)...));
  }
}

}  // namespace

bool is_factory_file(pulse::Bytes start) {
  constexpr std::string_view magic = "GF1";
  return start.size() > magic.size() && std::ranges::equal(start.subspan(1, magic.size()), magic);
}

FactoryHeader parse_factory_header(pulse::Bytes start) {
  require(start.size() >= record_bytes, "is cut short");
  const std::uint32_t length = number_in(start);
  require(length <= FactoryHeader::most_bytes, "claims {} bytes, and the limit is {}", length,
          FactoryHeader::most_bytes);
  require(length >= record_bytes && length % record_bytes == 0,
          "claims {} bytes, which is no whole number of records", length);
  require(length <= start.size(), "is cut short");
  const pulse::Bytes header = start.first(length);

  const std::uint32_t format = find_tag(header, "PDfm").value_or(0);
  require(format == 0, "names data format {} (PDfm), and only 0 is known", format);

  const std::optional<std::uint32_t> hertz = find_tag(header, "STfr");
  require(hertz.has_value(), "gives no tick rate (STfr)");
  require(*hertz >= 1000 && *hertz <= 200000, "gives a tick rate of {} Hz (STfr), outside 1000 to 200000",
          *hertz);

  const std::uint32_t x_mode = find_tag(header, "XSmm").value_or(factory_microsteps);
  const std::uint32_t y_mode = find_tag(header, "YSmm").value_or(x_mode);
  require(std::has_single_bit(x_mode) && x_mode <= 32, "gives {} microsteps (XSmm), which the drives lack",
          x_mode);
  require(x_mode == y_mode, "gives X {} microsteps and Y {}; they must be the same", x_mode, y_mode);

  return {.bytes = length,
          .tags = static_cast<std::int64_t>(length / record_bytes) - 1,
          .tick_rate = {*hertz},
          .microsteps = static_cast<int>(x_mode)};
}

}  // namespace gfpulse::checks
