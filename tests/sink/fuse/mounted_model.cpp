#include "mounted_model.hpp"

#define FUSE_USE_VERSION 35
#include <fuse.h>
#include <linux/input.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>
#include <string>

#include "private_root.hpp"
#include "sink/board/descriptor.hpp"

namespace gfpulse::sink {
namespace {

using Machine = MountedModel::Machine;

constexpr std::string_view pulses_path = "/pulses";
constexpr std::string_view switches_path = "/switches";

template <class Use>
int with_machine(Use use) {
  return static_cast<MountedModel*>(fuse_get_context()->private_data)->with(use);
}

int result_of(Error error, std::size_t count = 0) {
  return error == ok ? static_cast<int>(count) : -static_cast<int>(error);
}

int on_getattr(const char* path, struct stat* status, fuse_file_info* /*file*/) {
  const bool is_file = path == pulses_path || path == switches_path || attribute_at(path + 1);
  bool is_folder = path == std::string_view("/");
  for (std::size_t index = 0; index < attribute_count; ++index) {
    is_folder = is_folder || path_of(static_cast<Attribute>(index)).starts_with(std::string(path + 1) + '/');
  }
  status->st_mode = is_file ? S_IFREG | 0600 : S_IFDIR | 0700;
  status->st_nlink = 1;
  return is_file || is_folder ? 0 : -ENOENT;
}

int on_open(const char* path, fuse_file_info* file) {
  file->direct_io = 1;
  return path != pulses_path ? 0 : with_machine([](Machine& machine) {
    const Error error = machine.model.open();
    machine.held_open = machine.held_open || error == ok;
    return result_of(error);
  });
}

int on_release(const char* path, fuse_file_info* /*file*/) {
  return path != pulses_path ? 0 : with_machine([](Machine& machine) {
    machine.model.close();
    machine.held_open = false;
    return 0;
  });
}

int on_flock(const char* /*path*/, fuse_file_info* /*file*/, int operation) {
  return with_machine([&](Machine& machine) {
    if ((operation & LOCK_SH) != 0) {
      return -EINVAL;
    }
    if ((operation & LOCK_EX) != 0) {
      return result_of(machine.model.arm_dead_man());
    }
    return result_of(machine.model.disarm_dead_man());
  });
}

int on_write(const char* path, const char* data, std::size_t size, off_t /*offset*/,
             fuse_file_info* /*file*/) {
  return with_machine([&](Machine& machine) {
    if (path == pulses_path) {
      return result_of(machine.model.write({reinterpret_cast<const pulse::Byte*>(data), size}), size);
    }
    std::int64_t value = 0;
    const Error error = std::from_chars(data, data + size, value).ec;
    return result_of(error == ok ? machine.model.set(attribute_at(path + 1).value(), value) : error, size);
  });
}

// Laid out byte by byte, and so not by the code that reads it.
std::string position_record(const Counters& counters) {
  std::string record;
  for (const std::int64_t field :
       std::array<std::int64_t, 5>{counters.steps[x_axis], counters.steps[y_axis], counters.steps[z_axis],
                                   counters.bytes_played, counters.bytes_accepted}) {
    for (const int shift : {0, 8, 16, 24}) {
      record += static_cast<char>(field >> shift);
    }
  }
  return record.append(12, '\x5a');
}

Reading<std::string> text_of(DeviceModel& model, Attribute attribute) {
  if (attribute == Attribute::state) {
    const auto [error, state] = model.state();
    return {error, std::string(name_of(state)) + '\n'};
  }
  if (attribute == Attribute::position) {
    const auto [error, counters] = model.counters();
    return {error, position_record(counters)};
  }
  const auto [error, value] = model.get(attribute);
  return {error, std::to_string(value) + '\n'};
}

// Bit n is switch code n.
unsigned bits_of(const Switches& switches) {
  return (switches.lid_closed ? 0x0bU : 0) | (switches.button_down ? 0x04U : 0) |
         (switches.interlock_open ? 0x60U : 0);
}

// One event for each switch that changes, and one that ends the report.
std::string events_between(unsigned before, unsigned after) {
  std::string bytes;
  const auto add = [&](const input_event& event) {
    bytes.append(reinterpret_cast<const char*>(&event), sizeof event);
  };
  for (std::uint16_t code = 0; code < 8; ++code) {
    if (((before ^ after) >> code & 1U) != 0) {
      add({.type = EV_SW, .code = code, .value = static_cast<int>(after >> code & 1U)});
    }
  }
  add({.type = EV_SYN, .code = SYN_REPORT});
  return bytes;
}

int read_switch_events(char* data, std::size_t size) {
  return with_machine([&](Machine& machine) {
    const std::size_t count = machine.switch_events.copy(data, size);
    machine.switch_events.erase(0, count);
    return count == 0 ? -EAGAIN : static_cast<int>(count);
  });
}

int on_read(const char* path, char* data, std::size_t size, off_t offset, fuse_file_info* /*file*/) {
  if (path == switches_path) {
    return read_switch_events(data, size);
  }
  const auto attribute = attribute_at(path + 1);
  return !attribute || offset > 0 ? 0 : with_machine([&](Machine& machine) {
    const auto [error, text] = text_of(machine.model, *attribute);
    return result_of(error, text.copy(data, size));
  });
}

int on_ioctl(const char* path, unsigned command, void* /*argument*/, fuse_file_info* /*file*/,
             unsigned /*flags*/, void* data) {
  const std::span answer(static_cast<char*>(data), _IOC_SIZE(command));
  if (path != switches_path || (command != EVIOCGNAME(answer.size()) && command != EVIOCGSW(2))) {
    return -ENOTTY;
  }
  std::ranges::fill(answer, '\0');
  if (command != EVIOCGSW(2)) {
    return static_cast<int>(std::string_view("switches").copy(answer.data(), answer.size()));
  }
  return with_machine([&](const Machine& machine) {
    answer[0] = static_cast<char>(bits_of(machine.switches));
    return 2;
  });
}

fuse* mount_for(MountedModel& owner) {
  enter_private_root();
  const fuse_operations operations{.getattr = on_getattr,
                                   .open = on_open,
                                   .read = on_read,
                                   .write = on_write,
                                   .release = on_release,
                                   .ioctl = on_ioctl,
                                   .flock = on_flock};
  fuse_args arguments{};
  fuse_opt_add_arg(&arguments, "gfpulse");
  fuse* mounted = fuse_new(&arguments, &operations, sizeof operations, &owner);
  fuse_opt_free_args(&arguments);
  if (mounted == nullptr || fuse_mount(mounted, mount_point) != 0) {
    throw std::runtime_error("cannot mount the model: this lane needs /dev/fuse");
  }
  return mounted;
}

}  // namespace

MountedModel::Machine::Machine(const ModelOptions& options)
    : model(std::chrono::steady_clock::now(), options, {.emitted = [this](pulse::Bytes bytes) {
              emitted.insert(emitted.end(), bytes.begin(), bytes.end());
            }}) {}

MountedModel::MountedModel(const ModelOptions& options)
    : machine_(options), fuse_(mount_for(*this)), server_(fuse_loop, fuse_) {}

// The server notices its end only after a request. One for a missing name is never cached.
MountedModel::~MountedModel() {
  fuse_exit(fuse_);
  std::thread nudge([] { const Descriptor missing(std::string(mount_point) + "/missing", O_RDONLY); });
  server_.join();
  fuse_unmount(fuse_);
  nudge.join();
  fuse_destroy(fuse_);
}

void MountedModel::set_switches(const Switches& switches) {
  with([&](Machine& machine) {
    machine.switch_events += events_between(bits_of(machine.switches), bits_of(switches));
    machine.model.set_switches(machine.switches = switches);
  });
}

}  // namespace gfpulse::sink
