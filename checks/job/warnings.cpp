#include "checks/job/warnings.hpp"

#include "checks/job/move_reader.hpp"

namespace gfpulse::checks {

std::vector<Finding> job_warnings(const Setup& setup) {
  job::MoveReader reader(setup);
  reader.skip_to_end();
  return reader.survey().warnings();
}

}  // namespace gfpulse::checks
