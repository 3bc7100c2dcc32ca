#include "controller/gcode/commands.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace gfpulse::gcode {
namespace {

struct Command {
  Code code;
  Group group;
  bool claims_axes = false;
};

constexpr bool with_axes = true;

// The commonest come first.
constexpr auto g_commands = std::to_array<Command>({
    {g_code(1), Group::motion, with_axes},
    {g_code(0), Group::motion, with_axes},
    {g_code(2), Group::motion, with_axes},
    {g_code(3), Group::motion, with_axes},
    {g_code(90), Group::distance},
    {g_code(91), Group::distance},
    {g_code(4), Group::non_modal},
    {g_code(5), Group::motion, with_axes},
    {g_code(5, 1), Group::motion, with_axes},
    {g_code(10), Group::non_modal, with_axes},
    {g_code(17), Group::plane},
    {g_code(18), Group::plane},
    {g_code(19), Group::plane},
    {g_code(20), Group::units},
    {g_code(21), Group::units},
    {g_code(28), Group::non_modal, with_axes},
    {g_code(28, 1), Group::non_modal},
    {g_code(30), Group::non_modal, with_axes},
    {g_code(30, 1), Group::non_modal},
    {g_code(40), Group::cutter_compensation},
    {g_code(43, 1), Group::tool_offset, with_axes},
    {g_code(49), Group::tool_offset},
    {g_code(50), Group::scaling, with_axes},
    {g_code(51), Group::scaling, with_axes},
    {g_code(53), Group::non_modal},
    {g_code(54), Group::coordinate_system},
    {g_code(55), Group::coordinate_system},
    {g_code(56), Group::coordinate_system},
    {g_code(57), Group::coordinate_system},
    {g_code(58), Group::coordinate_system},
    {g_code(59), Group::coordinate_system},
    {g_code(59, 1), Group::coordinate_system},
    {g_code(59, 2), Group::coordinate_system},
    {g_code(59, 3), Group::coordinate_system},
    {g_code(61), Group::path_control},
    {g_code(65), Group::macro},
    {g_code(73), Group::motion, with_axes},
    {g_code(80), Group::motion},
    {g_code(81), Group::motion, with_axes},
    {g_code(82), Group::motion, with_axes},
    {g_code(83), Group::motion, with_axes},
    {g_code(85), Group::motion, with_axes},
    {g_code(86), Group::motion, with_axes},
    {g_code(89), Group::motion, with_axes},
    {g_code(91, 1), Group::arc_distance},
    {g_code(92), Group::non_modal, with_axes},
    {g_code(92, 1), Group::non_modal},
    {g_code(92, 2), Group::non_modal},
    {g_code(92, 3), Group::non_modal},
    {g_code(93), Group::feed_mode},
    {g_code(94), Group::feed_mode},
    {g_code(98), Group::retract},
    {g_code(99), Group::retract},
});

constexpr auto m_commands = std::to_array<Command>({
    {3, Group::laser},      {4, Group::laser},      {5, Group::laser},       {0, Group::stop},
    {1, Group::stop},       {2, Group::stop},       {6, Group::tool_change}, {8, Group::coolant},
    {9, Group::coolant},    {30, Group::stop},      {48, Group::overrides},  {49, Group::overrides},
    {50, Group::overrides}, {51, Group::overrides}, {60, Group::stop},       {61, Group::tool_change},
    {98, Group::machine},   {102, Group::machine},  {103, Group::machine},
});

// G-codes that have dotted forms in some dialect. An unknown one is unsupported, where G1.5 is malformed.
constexpr std::array dotted_families{5, 28, 30, 43, 59, 61, 90, 91, 92};

// The fraction is rounded, but never up to the next whole number: M2.999 is no M3.
int hundredths_of(double value) {
  constexpr double no_command = 1000;
  const double number = value < 0 ? no_command : std::min(value, no_command);
  const int rounded = static_cast<int>(number * 1000 + 5) / 10;
  return std::min(rounded, static_cast<int>(number) * 100 + 99);
}

std::optional<Command> find_in(std::span<const Command> commands, int code) {
  const auto found = std::ranges::find(commands, code, &Command::code);
  return found == commands.end() ? std::nullopt : std::optional{*found};
}

std::optional<Command> find_command(char letter, int hundredths, PackageCodes package_codes) {
  if (letter == 'G') {
    return hundredths % 10 == 0 ? find_in(g_commands, hundredths / 10) : std::nullopt;
  }
  if (hundredths % 100 != 0) {
    return std::nullopt;
  }
  const int code = hundredths / 100;
  const auto package = static_cast<std::size_t>(code - first_package_code);
  if (package < package_codes.size() && package_codes[package]) {
    return Command{static_cast<Code>(code), Group::machine};
  }
  return find_in(m_commands, code);
}

bool has_stray_fraction(char letter, int hundredths, PackageCodes package_codes) {
  const int whole = hundredths / 100;
  const bool dotted = letter == 'G' && std::ranges::count(dotted_families, whole) > 0;
  return !dotted && find_command(letter, whole * 100, package_codes);
}

}  // namespace

void add_command(char letter, double value, PackageCodes package_codes, Block& block, Refusal& refusal) {
  const int hundredths = hundredths_of(value);
  const std::optional<Command> command = find_command(letter, hundredths, package_codes);
  if (!command) {
    refusal.require(false,
                    has_stray_fraction(letter, hundredths, package_codes) ? Error::not_an_integer
                                                                          : Error::unsupported_command,
                    "This controller has no {}{}.", letter, value);
    return;
  }
  if (command->claims_axes) {
    // Senders restore the modes by sending back the words of `$G`, where G50 follows a motion code.
    const bool is_g50 = command->group == Group::scaling && command->code == g_code(50);
    refusal.require(!block.axis_command || is_g50, Error::axis_command_conflict,
                    "{}{} and an earlier command on the line both want its axis words.", letter, value);
    block.axis_command = command->group;
  }
  refusal.require(!block.has(command->group), Error::modal_group_conflict,
                  "{}{} and an earlier command on the line exclude each other.", letter, value);
  block.add(command->group, command->code);
}

}  // namespace gfpulse::gcode
