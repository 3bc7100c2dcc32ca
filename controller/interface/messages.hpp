#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "controller/config/config.hpp"
#include "feeder/messages.hpp"

// Everything that passes between the controller and whatever drives it: the host or the simulator.
namespace gfpulse::controller {

// The controller names its files by role. One that the host has no path for reads as missing, and a write
// to it succeeds.
enum class File {
  config,          // forgefirm.conf
  verdict,         // cooling.state
  switches,        // The switch bits as one integer, whether they come from a file or from the input device.
  store,           // EEPROM.DAT
  store_beside,    // Where our store goes if `store` holds another format.
  lens_mark,       // lens.home
  motors_marker,   // motors.released
  tray_marker,     // tray.out
  anchor,          // grblhal.homed
  state_report,    // grbl.state
  settings_report  // grbl.settings
};

enum class LogLevel { error, warning, notice, info, debug };

// Events.

// A new sender, which displaces any other.
struct SenderConnected {
  std::string peer;
  bool loopback;
};
struct SenderBytes {
  std::string_view bytes;
};
struct SenderGone {};

struct PortConnected {};
struct PortBytes {
  std::string_view bytes;
};
struct PortGone {};

struct FileRead {
  File file;
  std::int64_t serial;
  std::optional<std::string> text;
};
struct FileWritten {
  File file;
  bool succeeded;
};
struct CoolingAnswered {
  std::int64_t serial;
};
struct HomingEnded {
  bool succeeded;
};

// SIGINT or SIGTERM.
struct Terminate {};

using Event = std::variant<SenderConnected, SenderBytes, SenderGone, PortConnected, PortBytes, PortGone,
                           FileRead, FileWritten, CoolingAnswered, HomingEnded, Terminate, feeder::Report>;

// Effects, to be carried out in order.

struct Send {
  std::string text;
};
// Flush and close. The controller already counts the sender, or the port's client, as gone.
struct DropSender {};
struct DropPort {};

struct PortReply {
  std::string text;
};

// Answered by a FileRead with the same serial.
struct ReadFile {
  File file;
  std::int64_t serial;
};
// Replaces the file atomically, or deletes it if there is no text. Answered by FileWritten, in order.
struct WriteFile {
  File file;
  std::optional<std::string> text;
};

// Answered by CoolingAnswered, or not at all.
struct PostCooling {
  std::int64_t serial;
  std::string query;  // mode=idle&armed=0&model=density
};

// Answered by HomingEnded, once the command has been reaped.
struct StartHoming {
  std::string command;
  Duration share;  // GFHOME_DEADLINE is this long from now.
  int park_half_steps;
};
struct SignalHoming {
  bool kill;  // SIGKILL in place of SIGTERM, to the command's process group.
};

struct Log {
  LogLevel level;
  std::string text;
};

// The feeder has finished. Flush the output and end the process.
struct Exit {};

using Effect = std::variant<Send, DropSender, DropPort, PortReply, ReadFile, WriteFile, PostCooling,
                            StartHoming, SignalHoming, Log, Exit, feeder::Command>;

}  // namespace gfpulse::controller
