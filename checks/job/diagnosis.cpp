#include "checks/job/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gfpulse::checks::job {
namespace {

// Rounding to another grid changes a count of steps by a few, and a little more with each reversal.
constexpr double few_steps = 6;
constexpr double rounding_share = 0.02;

// A stream that keeps to this much of a job is that job's, whatever it does afterwards.
constexpr double telling_share = 0.25;

// So many pulses do not fall on the dither's beat by chance.
constexpr std::int64_t telling_pulses = 4;

bool is_scaled(const Journey& stream, const Journey& job, double scale) {
  return std::ranges::all_of(std::array{x_axis, y_axis}, [&](Axis axis) {
    const auto off = [&](const Steps& seen, const Steps& asked) {
      return std::abs(static_cast<double>(seen[axis]) - scale * static_cast<double>(asked[axis]));
    };
    return off(stream.net, job.net) <= few_steps &&
           off(stream.total, job.total) <=
               few_steps + rounding_share * static_cast<double>(stream.total[axis]);
  });
}

double on_the_bed(const Steps& steps) { return static_cast<double>(steps[x_axis] + steps[y_axis]); }

}  // namespace

std::optional<Mismatch> other_microsteps(const Setup& setup, const Journey& stream, const Journey& job) {
  const int configured = setup.mechanics.microsteps;
  if (on_the_bed(stream.total) <= 4 * few_steps || is_scaled(stream, job, 1)) {
    return std::nullopt;
  }
  for (const int microsteps : {8, 16, 32}) {
    if (is_scaled(stream, job, static_cast<double>(microsteps) / configured)) {
      return Mismatch{
          Mismatch::Cause::microsteps,
          fmt::format(
              "the stream has the steps of this job at xy_microsteps = {}, but the configuration says {}",
              microsteps, configured)};
    }
  }
  return std::nullopt;
}

std::optional<Mismatch> other_job(const Journey& stream, const Journey& job, std::int64_t steps_followed) {
  const double shorter = std::min(on_the_bed(stream.total), on_the_bed(job.total));
  const auto totals_differ = [&](Axis axis) {
    return static_cast<double>(std::abs(stream.total[axis] - job.total[axis])) >
           few_steps + 2 * rounding_share * on_the_bed(job.total);
  };
  if (static_cast<double>(steps_followed) >= telling_share * shorter ||
      !(totals_differ(x_axis) || totals_differ(y_axis))) {
    return std::nullopt;
  }
  return Mismatch{
      Mismatch::Cause::job,
      fmt::format("the stream is of another job, or began at another place: "
                  "it takes {} X and {} Y steps where the job has {} and {}",
                  stream.total[x_axis], stream.total[y_axis], job.total[x_axis], job.total[y_axis])};
}

std::optional<Mismatch> other_power_model(const Setup& setup, const PowerTraits& traits) {
  const bool dithered = traits.pulses_on_beat >= telling_pulses && 2 * traits.pulses_on_beat >= traits.pulses;
  if (setup.laser.model == config::PowerModel::density && traits.partial_duty && !dithered) {
    return Mismatch{Mismatch::Cause::power_model,
                    "the stream sets its power by duty, as laser_power_model = analog does, "
                    "but the configuration says density"};
  }
  if (setup.laser.model == config::PowerModel::analog && !traits.partial_duty && dithered) {
    return Mismatch{Mismatch::Cause::power_model,
                    "the stream pulses at full duty, as laser_power_model = density does, "
                    "but the configuration says analog"};
  }
  return std::nullopt;
}

}  // namespace gfpulse::checks::job
