#include "bench/drill/session/status.hpp"

#include <algorithm>
#include <vector>

#include "controller/text/text.hpp"

namespace gfpulse::drill {
namespace {

Point point_in(std::string_view field) {
  const std::vector<std::string_view> numbers = text::split(field.substr(field.find(':') + 1), ',');
  Point point{};
  for (std::size_t axis = 0; axis < std::min(numbers.size(), point.size()); ++axis) {
    point[axis] = text::to_number(numbers[axis]).value_or(0);
  }
  return point;
}

}  // namespace

bool Status::is_standing() const {
  return is("Idle") || is("Alarm") || is("Check") || is("Sleep") || is("Hold:0") || is("Door:0") ||
         is("Door:1");
}

// Grbl prints millimetres with three decimals, and inches with four.
bool Status::is_in_inches() const { return text.find(',') - text.find('.') == sizeof ".0000" - 1; }

void Status::update(std::string_view report) {
  text = report;
  const std::vector<std::string_view> fields = text::split(report.substr(1, report.size() - 2), '|');
  state = fields.front();
  bool is_work_position = false;
  for (const std::string_view field : fields) {
    if (field.starts_with("MPos:") || field.starts_with("WPos:")) {
      position = point_in(field);
      is_work_position = field.starts_with('W');
    } else if (field.starts_with("WCO:")) {
      work_offset = point_in(field);
    }
  }
  for (const Axis axis : all_axes) {
    position[axis] += is_work_position ? work_offset[axis] : 0;
  }
}

}  // namespace gfpulse::drill
