#include "bench/speed/live_controller.hpp"

#include <fmt/core.h>

#include <ctime>

#include "controller/config/mechanics.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::speed {
namespace {

// The number after `name` in a status file of /proc.
double status_field(const std::string& status, std::string_view name) {
  const std::string label = fmt::format("\n{}:", name);
  return std::stod(status.substr(status.find(label) + label.size()));
}

}  // namespace

LiveController::LiveController(const std::string& program, Dump dump)
    : program_(program), target_(drill::spawn_target(program).make(*this, {})) {
  drill::Variables variables{{"GFSINK_RATE", std::to_string(config::Mechanics{}.tick_rate.hertz)},
                             {"GFSINK_LATCH_LOG", ""},
                             {"GFSINK_ATTR_LOG", ""}};
  if (dump == Dump::none) {
    variables["GFSINK_DUMP"] = "";
  }
  pass(now());  // The first verdict.
  target_->start(variables);
  target_->connect(drill::Link::sender);
  await_state("Idle");
  match_resolution();
}

// A controller that does not take its resolution from the machine's configuration takes it as a setting.
void LiveController::match_resolution() {
  const std::string wanted = fmt::format("{:.3f}", config::Mechanics{}.steps_per_mm(x_axis));
  queue("$100\n");
  await_answers();
  if (!resolution_.starts_with(wanted)) {
    queue(fmt::format("$100={0}\n$101={0}\n", wanted));
    await_answers();
  }
}

void LiveController::queue(std::string job) {
  text::Lines lines(jobs_.emplace_back(std::move(job)));
  while (const auto line = lines.next()) {
    conversation_.queue(line->text);
  }
}

void LiveController::pass(Instant limit) {
  if (const auto verdict = cooling_.publish(now())) {
    target_->write_file(controller::File::verdict, verdict);
  }
  while (conversation_.admit()) {
  }
  if (const std::string lines = conversation_.take_output(); !lines.empty()) {
    send_now(lines);
  }
  target_->pass(std::min(limit, cooling_.next_deadline()));
  if (!trouble_.empty()) {
    throw std::runtime_error(fmt::format("{}: {}", program_, trouble_));
  }
}

void LiveController::sleep(Duration duration) {
  for (const Instant end = now() + duration; now() < end;) {
    pass(end);
  }
}

void LiveController::await(const std::function<bool()>& done) {
  const Instant end = now() + drill::default_wait_time;
  while (!done()) {
    pass(now() + std::chrono::microseconds(500));
    if (now() > end) {
      throw std::runtime_error(fmt::format("{}: timed out; its last status was {}", program_, status_.text));
    }
  }
}

void LiveController::await_answers() {
  await([&] { return conversation_.unanswered() == 0; });
}

void LiveController::await_state(std::string_view state) {
  await([&] {
    sleep(std::chrono::milliseconds(20));
    return status().is(state);
  });
}

void LiveController::await_end_of_stream() {
  await([&] { return conversation_.unanswered() == 0 && !stream_.empty() && target_->still(); });
  await([&] { return status().is_standing() && target_->still(); });
}

const drill::Status& LiveController::status() {
  status_owed_ = true;
  send_now("?");
  await([&] { return !status_owed_; });
  return status_;
}

Usage LiveController::usage() const {
  const int process = target_->process_id().value_or(-1);
  const std::filesystem::path folder = fmt::format("/proc/{}", process);
  Usage usage{.at = now(),
              .peak_mb = status_field(posix::read_file(folder / "status"), "VmHWM") * 1024 / 1e6};
  for (const auto& thread : std::filesystem::directory_iterator(folder / "task")) {
    const std::string text = posix::read_file(thread.path() / "status");
    usage.context_switches +=
        status_field(text, "voluntary_ctxt_switches") + status_field(text, "nonvoluntary_ctxt_switches");
  }
  clockid_t clock{};
  timespec cpu{};
  posix::checked(::clock_getcpuclockid(process, &clock) == 0 ? ::clock_gettime(clock, &cpu) : -1, program_);
  usage.cpu = std::chrono::seconds(cpu.tv_sec) + Duration(cpu.tv_nsec);
  return usage;
}

void LiveController::on_output(std::string_view text) {
  output_.read(text, [this](std::string_view line) {
    if (line == "ok") {
      conversation_.take_answered();
    } else if (line.starts_with('<')) {
      status_.update(line);
      status_owed_ = false;
    } else if (line.starts_with("$100=")) {
      resolution_ = line.substr(line.find('=') + 1);
    } else if (line.starts_with("error:") || line.starts_with("ALARM:")) {
      trouble_ = line;
    }
  });
}

std::optional<Duration> LiveController::on_cooling_report(std::string_view query) {
  return cooling_.hear(now(), query);
}

}  // namespace gfpulse::speed
