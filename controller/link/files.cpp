#include "controller/link/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gfpulse::link {

Files::Files(Outbox& outbox, const controller::BootFiles& boot, bool hardware)
    : outbox_(outbox), hardware_(hardware) {
  if (boot.contains(File::config)) {
    take_config(boot.at(File::config));
  }
}

std::int64_t Files::read(File file) {
  ++traffic(file).reads;
  outbox_.emit(controller::ReadFile{file, ++serial_});
  return serial_;
}

void Files::on_read(const controller::FileRead& read) {
  --traffic(read.file).reads;
  if (read.file == File::config) {
    take_config(read.text.value_or(""));
  }
}

void Files::take_config(const std::string& text) {
  if (text == config_text_) {
    return;
  }
  config_text_ = text;
  config::ParsedConfig parsed = config::parse_config(text);
  for (const config::Complaint& complaint : parsed.complaints) {
    outbox_.log(controller::LogLevel::warning,
                fmt::format("configuration line {}: {}", complaint.line, complaint.text));
  }
  config_ = std::move(parsed.config);
  if (hardware_) {
    const config::Config defaults;
    config_.laser.model = defaults.laser.model;
    config_.home_command = defaults.home_command;
  }
}

void Files::write(File file, std::optional<std::string> text) {
  controller::WriteFile request{file, std::move(text)};
  if (std::exchange(traffic(file).writing, true)) {
    traffic(file).waiting = std::move(request);
  } else {
    outbox_.emit(std::move(request));
  }
}

bool Files::writing_any() const { return std::ranges::any_of(traffic_, &Traffic::writing); }

void Files::on_written(const controller::FileWritten& written) {
  Traffic& file = traffic(written.file);
  file.succeeded = written.succeeded;
  file.writing = file.waiting.has_value();
  if (file.writing) {
    outbox_.emit(*std::exchange(file.waiting, std::nullopt));
  }
}

}  // namespace gfpulse::link
