#pragma once

#include <asio/thread_pool.hpp>
#include <optional>
#include <set>
#include <string>

#include "controller/host/logger.hpp"
#include "controller/host/loop.hpp"
#include "controller/host/setup.hpp"
#include "sink/board/switch_device.hpp"

namespace gfpulse::host {

// Reads and writes the controller's files. Whatever may wait for flash is done in order on a thread of its
// own. The verdict and the switches are in memory and guard the beam, so they are read at once instead.
class FileService {
 public:
  FileService(Loop& loop, const Setup& setup, const Logger& log);
  FileService(const FileService&) = delete;
  FileService& operator=(const FileService&) = delete;
  ~FileService() { slow_work_.join(); }

  bool has_switch_device() const { return switches_.has_value(); }
  controller::BootFiles read_boot_files() const;

  // Returns the answer if it is there at once. If not, it is delivered later.
  std::optional<controller::FileRead> read(const controller::ReadFile& request);
  void write(controller::WriteFile request);

 private:
  std::optional<std::string> read_at_once(controller::File file) const;
  std::optional<std::string> read_slowly(controller::File file) const;
  bool write_slowly(const controller::WriteFile& request);
  void answer(controller::Event event);

  Loop& loop_;
  const Logger& log_;
  const FilePaths paths_;
  std::optional<sink::SwitchDevice> switches_;
  std::set<controller::File> failing_;  // So that a full disk is logged once a file.
  asio::thread_pool slow_work_{1};
};

}  // namespace gfpulse::host
