#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/host/posix/files.hpp"
#include "controller/host/posix/process.hpp"
#include "rig/client.hpp"
#include "sink/pulse/axes.hpp"

namespace gfpulse::live {

// The real gfcontroller on the null sink, in a scratch folder that is also its state folder. It writes
// `dump`, `latch`, `output` and `errors` there, and reads `conf`.
class Rig {
 public:
  Rig();

  // Replaces the running controller, if there is one, after a SIGKILL.
  void launch(const std::vector<std::string>& flags, int input = -1, int output = -1);

  // Launches it on `port`, and returns a sender that has had its banner.
  Client start();

  Client connect() const;
  Client connect_port() const;

  void signal(int number) const { process->signal_group(number); }
  int exit_status() const;
  int stop() const;

  std::string text_of(const char* name) const {
    return posix::read_file_if_present(folder / name).value_or("");
  }
  void write(const char* name, std::string_view text) const { posix::replace_file(folder / name, text); }

  // Runs gfpulse in the folder. What it prints is in `verdict`.
  int gfpulse(std::vector<std::string> arguments) const;

  posix::ScratchFolder folder;
  posix::Environment variables;
  std::vector<int> inherited;
  std::uint16_t port = Listener().port();
  std::optional<posix::Process> process;
};

// What a dump does on one axis, step by step: `+` and `-` in the dark, `>` and `<` with FIRE.
std::string steps_of(std::string_view dump, Axis axis);

// CLOCK_MONOTONIC.
double seconds_now();

// A fresh cooling verdict that permits fire.
std::string healthy_verdict(bool armed);

}  // namespace gfpulse::live
