#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "controller/interface/options.hpp"
#include "controller/link/outbox.hpp"

namespace gfpulse::link {

using controller::File;

// Asks the host for files and remembers what is still out. It also keeps the configuration as last read.
class Files {
 public:
  Files(Outbox& outbox, const controller::BootFiles& boot, bool hardware);

  // Returns the serial of the request; later ones are higher.
  std::int64_t read(File file);
  bool reading(File file) const { return traffic(file).reads > 0; }
  void on_read(const controller::FileRead& read);

  // No text deletes the file. While one write is out only the newest text waits, so a slow disk costs no
  // memory.
  void write(File file, std::optional<std::string> text);
  bool writing(File file) const { return traffic(file).writing; }
  bool writing_any() const;
  bool last_write_succeeded(File file) const { return traffic(file).succeeded; }
  void on_written(const controller::FileWritten& written);

  const config::Config& config() const { return config_; }

 private:
  struct Traffic {
    int reads = 0;
    bool writing = false;
    bool succeeded = true;
    std::optional<controller::WriteFile> waiting;
  };

  static constexpr auto file_count = static_cast<std::size_t>(File::settings_report) + 1;

  Traffic& traffic(File file) { return traffic_.at(static_cast<std::size_t>(file)); }
  const Traffic& traffic(File file) const { return traffic_.at(static_cast<std::size_t>(file)); }
  void take_config(const std::string& text);

  Outbox& outbox_;
  bool hardware_;
  std::int64_t serial_ = 0;
  std::array<Traffic, file_count> traffic_{};
  std::string config_text_;
  config::Config config_;
};

}  // namespace gfpulse::link
