#include "bench/drill/conversation.hpp"

#include <algorithm>

#include "controller/gcode/comments.hpp"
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

std::string code_of(std::string_view text) {
  std::string code = text::squeezed(gcode::without_comments(text));
  std::ranges::replace(code, '\r', '\n');
  std::erase_if(code, [](char c) { return c != '\n' && (c <= '!' || c >= '~' || c == '?'); });
  return code;
}

bool has_word(std::string_view text, char letter, std::initializer_list<double> values) {
  const std::string code = code_of(text);
  for (auto at = code.find(letter); at != std::string::npos; at = code.find(letter, at + 1)) {
    const std::size_t start = at + (code[at + 1] == '+' ? 2 : 1);
    const std::size_t end = std::min(code.find_first_not_of("0123456789.", start), code.size());
    const auto value = text::to_number(std::string_view(code).substr(start, end - start));
    if (value && std::ranges::count(values, *value) > 0) {
      return true;
    }
  }
  return false;
}

bool Status::is_standing() const {
  return is("Idle") || is("Alarm") || is("Check") || is("Sleep") || is("Hold:0") || is("Door:0") ||
         is("Door:1");
}

void Status::update(std::string_view report) {
  text = report;
  const std::vector<std::string_view> fields = text::split(report.substr(1, report.size() - 2), '|');
  state = fields.empty() ? "" : fields.front();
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

bool Conversation::has_jog_in_flight() const {
  return std::ranges::any_of(sender_.in_flight(),
                             [](const text::Line& line) { return code_of(line.text).starts_with("$J="); });
}

std::optional<std::string_view> Conversation::admit() {
  if (queued_.empty() || !sender_.has_room(queued_.front().size() + 1)) {
    return std::nullopt;
  }
  const std::string_view line = queued_.front();
  queued_.pop_front();
  sender_.add({0, line});
  return line;
}

}  // namespace gfpulse::drill
