#include "bench/drill/targets/target.hpp"
#include "controller/interface/variables.hpp"

namespace gfpulse::drill {
namespace {

bool is_unset(const Variables& variables, std::string_view name) {
  const auto found = variables.find(name);
  return found != variables.end() && found->second.empty();
}

sim::Launch launch_for(const Variables& variables, TickRate configured) {
  controller::Variables reader(variables);
  const controller::Timing timing = read_timing(reader, configured);
  sim::Launch launch{.options = timing.controller,
                     .tick_rate = timing.controller.tick_rate,
                     .stride = std::chrono::milliseconds(10),
                     .depth = timing.depth,
                     .write_stall = timing.write_stall};
  launch.options.has_verdict = !is_unset(variables, "GF_VERDICT_FILE");
  launch.options.posts_cooling = true;
  launch.options.reports_state = true;
  return launch;
}

class VirtualTarget final : public Target {
 public:
  VirtualTarget(sim::Observer& observer, Abilities needs, const sink::ModelOptions& model)
      : observer_(observer),
        has_switches_(model.has_button),
        simulator_(observer, (needs & can::null_sink) != 0 ? sim::SinkKind::null : sim::SinkKind::model,
                   model) {}

  Instant now() const override { return simulator_.now(); }
  void pass(Instant limit) override { simulator_.step(limit); }
  bool still() const override { return simulator_.at_rest(); }

  void connect(Link link) override {
    link == Link::sender ? simulator_.connect() : simulator_.connect_port();
  }
  void disconnect(Link link) override {
    link == Link::sender ? simulator_.disconnect() : simulator_.disconnect_port();
  }
  void send(Link link, std::string_view bytes) override {
    link == Link::sender ? simulator_.send(bytes) : simulator_.send_port(bytes);
  }

  void start(const Variables& variables) override {
    sim::Launch launch = launch_for(variables, simulator_.configured_mechanics().tick_rate);
    launch.options.has_switches = has_switches_ && !is_unset(variables, "GF_SWITCH_FILE");
    simulator_.start(launch);
  }

  void signal(Signal signal) override {
    if (signal != Signal::kill) {
      simulator_.terminate();
    } else if (simulator_.running()) {
      simulator_.kill();
      observer_.on_exit(killed_status);
    }
  }

  void freeze(Duration duration) override { simulator_.freeze(duration); }
  void write_file(controller::File file, const std::optional<std::string>& text) override {
    simulator_.set_file(file, text);
  }
  std::optional<std::string> read_file(controller::File file) override { return simulator_.file(file); }
  void set_homing_command(const sim::HomingCommand& command) override {
    simulator_.set_homing_command(command);
  }
  sim::Simulator* simulator() override { return &simulator_; }

 private:
  sim::Observer& observer_;
  bool has_switches_;
  sim::Simulator simulator_;
};

}  // namespace

TargetKind virtual_target() {
  return {~can::wall_clock, [](sim::Observer& observer, const Drill& drill) {
            sink::ModelOptions machine = drill.machine;
            machine.has_button = drill.has_switches();
            return std::make_unique<VirtualTarget>(observer, drill.needs, machine);
          }};
}

}  // namespace gfpulse::drill
