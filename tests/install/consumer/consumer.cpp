#include <checks/judge.hpp>
#include <vector>

int main() {
  using namespace gfpulse;
  const std::vector<pulse::Byte> sound{pulse::power(127), pulse::step(x_axis, true), pulse::dark};
  const std::vector<pulse::Byte> ends_lit{pulse::power(127), pulse::step(x_axis, true), pulse::fire_bit};
  return checks::judge_stream({}, sound).passed() && !checks::judge_stream({}, ends_lit).passed() ? 0 : 1;
}
