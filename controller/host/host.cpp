#include "controller/host/host.hpp"

#include <sys/signalfd.h>

#include <asio/post.hpp>
#include <csignal>

#include "controller/controller.hpp"
#include "controller/host/clock.hpp"
#include "controller/host/console_link.hpp"
#include "controller/host/cooling_link.hpp"
#include "controller/host/feeder_thread.hpp"
#include "controller/host/file_service.hpp"
#include "controller/host/homing_command.hpp"
#include "controller/host/port_link.hpp"
#include "controller/host/recorded_sink.hpp"
#include "controller/host/scheduling.hpp"
#include "controller/host/tcp_link.hpp"

namespace gfpulse::host {
namespace {

constexpr Duration last_words_patience = std::chrono::milliseconds(500);

// The signals stay blocked in every thread, for good: they interrupt no call, and a second one does nothing.
int exit_signals() {
  sigset_t signals{};
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGINT);
  ::sigaddset(&signals, SIGTERM);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return posix::checked(::signalfd(-1, &signals, SFD_CLOEXEC), "signalfd");
}

// Carries events to the controller and its effects out. It decides nothing.
class Host {
 public:
  Host(const Setup& setup, const Logger& log)
      : setup_(setup),
        log_(log),
        sender_(open_sender_link()),
        sink_(setup, log),
        signals_(io_, exit_signals()),
        files_(loop_, setup, log),
        port_(loop_, setup.state_folder, log),
        cooling_(loop_, setup.cooling),
        homing_(loop_, setup, log),
        boot_files_(files_.read_boot_files()),
        controller_(Clock::now(), controller_options(), boot_files_, queue_),
        feeder_(feeder_options(), sink_.get(), queue_, [this] { asio::post(io_, loop_.catch_up); }) {}

  void run() {
    claim_priority(feeder_.handle(), log_);
    signals_.async_wait(asio::posix::stream_descriptor::wait_read,
                        [this](std::error_code /*never*/) { loop_.deliver(controller::Terminate{}); });
    asio::post(io_, loop_.catch_up);
    io_.run();

    port_.drop({});
    sender_->drop(last_words_patience);
    if (const auto failure = feeder_.finish()) {
      throw std::runtime_error(*failure);
    }
    if (const auto failure = sink_.incomplete_record()) {
      throw RecordError(*failure);
    }
  }

 private:
  std::unique_ptr<TextLink> open_sender_link() {
    if (setup_.port) {
      return std::make_unique<TcpLink>(loop_, setup_, [this] { return controller_.keep_out_notice(); });
    }
    return std::make_unique<ConsoleLink>(loop_, [this] { return controller_.input_room(); });
  }

  controller::Options controller_options() const {
    controller::Options options = setup_.controller;
    options.has_switches = options.has_switches || files_.has_switch_device();
    return options;
  }

  feeder::Options feeder_options() const {
    feeder::Options options = setup_.feeder;
    options.inherited = setup_.device && setup_.pulse_descriptor;
    options.motors_released = boot_files_.contains(controller::File::motors_marker);
    return options;
  }

  void read_clock_and_reports() {
    const std::vector<feeder::Report> reports = feeder_.take_reports();
    now_ = Clock::now();
    for (const feeder::Report& report : reports) {
      controller_.handle(now_, report);
    }
  }

  void catch_up() {
    read_clock_and_reports();
    settle();
  }

  void follow_up(const controller::Event& event) {
    controller_.handle(now_, event);
    settle();
  }

  void deliver(const controller::Event& event) {
    read_clock_and_reports();
    follow_up(event);
  }

  // Lets the controller do all that it can up to `now_`.
  void settle() {
    carry_out_effects();
    for (bool behind = true; behind && !io_.stopped();) {
      behind = controller_.advance(now_) < now_;
      carry_out_effects();
    }
    sender_->flush();
    port_.flush();
    wake_by(controller_.next_deadline(setup_.controller.lead));
  }

  // A timer that is set too early is left alone: waking for nothing is rarer than a deadline that moves.
  void wake_by(Instant deadline) {
    if (deadline >= wake_at_) {
      return;
    }
    wake_at_ = deadline;
    timer_.expires_at(std::max(deadline, now_));
    timer_.async_wait([this](std::error_code moved) {
      if (!moved) {
        wake_at_ = never;
        catch_up();
      }
    });
  }

  void carry_out_effects() {
    while (auto effect = controller_.next_effect()) {
      std::visit([this](auto& each) { this->carry_out(each); }, *effect);
    }
  }

  void carry_out(const controller::Send& send) { sender_->send(send.text); }
  void carry_out(controller::DropSender /*effect*/) { sender_->drop({}); }
  void carry_out(const controller::PortReply& reply) { port_.send(reply.text); }
  void carry_out(controller::DropPort /*effect*/) { port_.drop({}); }
  void carry_out(controller::WriteFile& write) { files_.write(std::move(write)); }
  void carry_out(const controller::PostCooling& report) { cooling_.post(report); }
  void carry_out(const controller::StartHoming& homing) { homing_.start(now_, homing); }
  void carry_out(const controller::SignalHoming& signal) { homing_.signal(signal); }
  void carry_out(const controller::Log& line) { log_.write(line.level, line.text); }
  void carry_out(controller::Exit /*effect*/) { io_.stop(); }
  void carry_out(const feeder::Command& command) { feeder_.submit(now_, command); }

  void carry_out(const controller::ReadFile& read) {
    if (auto answer = files_.read(read)) {
      // A verdict stamped after the turn began would seem to come from the future.
      now_ = Clock::now();
      controller_.handle(now_, std::move(*answer));
    }
  }

  const Setup& setup_;
  const Logger& log_;
  asio::io_context io_{1};
  Loop loop_{.io = io_,
             .deliver = [this](const controller::Event& event) { deliver(event); },
             .catch_up = [this] { catch_up(); },
             .follow_up = [this](const controller::Event& event) { follow_up(event); }};
  asio::steady_timer timer_{io_};
  Instant now_;
  Instant wake_at_ = never;

  // The port comes first, so that a second controller gives up before it touches the files of the first.
  std::unique_ptr<TextLink> sender_;
  RecordedSink sink_;
  asio::posix::stream_descriptor signals_;  // Before any thread starts.
  FileService files_;
  PortLink port_;
  CoolingLink cooling_;
  HomingCommand homing_;
  controller::BootFiles boot_files_;
  feeder::TickQueue queue_;
  controller::Controller controller_;
  FeederThread feeder_;
};

}  // namespace

void run(const Setup& setup, const Logger& log) {
  // A reader that has left, or a file at its size limit, is an error of that one write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  use_small_stacks();
  Host(setup, log).run();
}

}  // namespace gfpulse::host
