#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

// A line of G-code after scanning: its commands and its value words, with no meaning given to them yet.
namespace gfpulse::gcode {

// A line may hold one command from each group.
enum class Group : std::uint8_t {
  motion,
  non_modal,
  plane,
  units,
  distance,
  arc_distance,
  feed_mode,
  coordinate_system,
  tool_offset,
  scaling,
  retract,
  cutter_compensation,
  path_control,
  macro,
  laser,
  coolant,
  stop,
  tool_change,
  overrides,
  machine,
};
inline constexpr std::size_t group_count = static_cast<std::size_t>(Group::machine) + 1;

// A command within its group: ten times the number of a G-code, or the number of an M-code.
using Code = std::uint16_t;

constexpr Code g_code(int number, int tenths = 0) { return static_cast<Code>(number * 10 + tenths); }
constexpr Code m_code(int number) { return static_cast<Code>(number); }

// Sets of groups and of capital letters, as bits.
using Groups = std::uint32_t;
using Letters = std::uint32_t;

constexpr Groups group_bit(Group group) { return 1U << static_cast<unsigned>(group); }
constexpr Letters letter_bit(char letter) { return 1U << static_cast<unsigned>(letter - 'A'); }

consteval Groups group_set(std::initializer_list<Group> groups) {
  Groups set = 0;
  for (const Group group : groups) {
    set |= group_bit(group);
  }
  return set;
}

consteval Letters letter_set(std::string_view letters) {
  Letters set = 0;
  for (const char letter : letters) {
    set |= letter_bit(letter);
  }
  return set;
}

class Block {
 public:
  void add(Group group, Code code) {
    groups_ |= group_bit(group);
    codes_[static_cast<std::size_t>(group)] = code;
  }
  void add(char letter, double value) {
    letters_ |= letter_bit(letter);
    values_[static_cast<std::size_t>(letter - 'A')] = value;
  }

  Groups groups() const { return groups_; }
  Letters letters() const { return letters_; }

  bool has(Group group) const { return (groups_ & group_bit(group)) != 0; }
  bool has(Group group, Code wanted) const { return has(group) && code(group) == wanted; }
  bool has(char letter) const { return (letters_ & letter_bit(letter)) != 0; }

  // Only for what the block has. The rest is never written, as clearing it would slow every line.
  Code code(Group group) const { return codes_[static_cast<std::size_t>(group)]; }
  double value(char letter) const { return values_[static_cast<std::size_t>(letter - 'A')]; }

  std::optional<Group> axis_command;        // The command that claims X, Y and Z.
  std::optional<std::string_view> message;  // The text of a (MSG,...) comment.

 private:
  Groups groups_ = 0;
  Letters letters_ = 0;
  std::array<Code, group_count> codes_;
  std::array<double, 'Z' - 'A' + 1> values_;
};

}  // namespace gfpulse::gcode
