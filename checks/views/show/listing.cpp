#include <algorithm>
#include <cmath>
#include <optional>

#include "checks/views/show/output.hpp"
#include "checks/views/show/playhead.hpp"
#include "checks/views/straight.hpp"

namespace gfpulse::views {
namespace {

// The density model leaves up to 1.4 ms of dark between the pulses of one cut.
constexpr Duration shortest_dark = std::chrono::milliseconds(3);

constexpr std::string_view heading =
    "   seconds      offset       tick  what        to X      to Y    to Z        ms        mm    mm/s FIRE "
    "% duty\n";

// A power byte has nothing for the columns from X to FIRE.
constexpr std::string_view power_row =
    "power                                                                ";

// Cuts the stream into rows. That a row has ended is known only some ticks later, so the places where it may
// have ended are remembered.
class Listing {
 public:
  Listing(const checks::Setup& setup, const Mark& first, const Write& write)
      : setup_(setup),
        plane_(setup),
        dark_ticks_(setup.mechanics.tick_rate.ticks_in(shortest_dark)),
        stand_ticks_(setup.mechanics.tick_rate.ticks_in(shortest_stand)),
        start_(first),
        stepped_(first),
        corner_(first),
        line_(plane_.at(first.moved)),
        output_(write) {
    output_.put(heading);
    begin_row(first, "start ");
    put_position(setup.position_mm(first.moved));
    output_.put('\n');
  }

  void take(const Mark& mark, pulse::Byte byte) {
    notice_dark(mark);
    if (pulse::is_power(byte)) {
      end_all(mark);
      begin_row(mark, power_row);
      output_.put_count(5, pulse::duty_of(byte));
      output_.put(mark.after_power ? "  discarded\n" : "\n");
      start_.pass(byte);
      return;
    }
    if (pulse::fires(byte) && !lit_) {
      end_all(mark);
      lit_ = true;
    }
    if (pulse::fires(byte)) {
      dark_since_.reset();
    } else if (lit_ && !dark_since_) {
      dark_since_ = mark;
    }
    if (pulse::steps(byte)) {
      step(mark, byte);
    }
  }

  void finish(const Mark& end) {
    if (dark_since_) {
      end_all(*dark_since_);
    }
    end_all(end);
    output_.flush();
  }

 private:
  void notice_dark(const Mark& now) {
    if (dark_since_ && now.tick - dark_since_->tick > dark_ticks_) {
      end_all(*dark_since_);
      dark_since_.reset();
      lit_ = false;
    }
  }

  void step(const Mark& before, pulse::Byte byte) {
    if (stood(before)) {
      end_all(before);
    }
    stepped_ = before;
    stepped_.pass(byte);
    const Xy point = plane_.at(stepped_.moved);
    Straight::Fit fit = line_.offer(point);
    if (fit == Straight::Fit::breaks) {
      end_row(corner_);
      line_ = Straight(plane_.at(start_.moved));
      fit = line_.offer(point);
    }
    if (fit == Straight::Fit::extends) {
      corner_ = stepped_;
    }
  }

  bool stood(const Mark& now) const {
    return now.tick - std::max(stepped_.tick, start_.tick) >= stand_ticks_;
  }

  // Ends the row at `mark`, and gives a stand before it a row of its own.
  void end_all(const Mark& mark) {
    if (stood(mark)) {
      end_row(stepped_);
    }
    end_row(mark);
    line_ = Straight(plane_.at(start_.moved));
  }

  void end_row(const Mark& end) {
    if (end.offset <= start_.offset) {
      return;
    }
    const Ticks ticks = end.tick - start_.tick;
    const Ticks fire_ticks = end.fire_ticks - start_.fire_ticks;
    const bool moved = end.moved != start_.moved;
    const std::string_view dark_name = moved ? "travel" : "gap   ";
    const std::string_view lit_name = moved ? "cut   " : "spot  ";
    begin_row(start_, fire_ticks > 0 ? lit_name : dark_name);

    const double seconds = seconds_in(ticks);
    const Point from = setup_.position_mm(start_.moved);
    const Point to = setup_.position_mm(end.moved);
    const double mm =
        std::hypot(to[x_axis] - from[x_axis], to[y_axis] - from[y_axis], to[z_axis] - from[z_axis]);
    put_position(to);
    put_column(9, seconds * 1000, 2);
    if (moved || fire_ticks > 0) {
      put_column(9, mm, 3);
      put_column(7, mm / seconds, 1);
    }
    if (fire_ticks > 0) {
      put_column(6, 100 * static_cast<double>(fire_ticks) / static_cast<double>(ticks), 1);
      output_.put_count(5, end.duty);
    }
    output_.put('\n');
    start_ = end;
  }

  void begin_row(const Mark& mark, std::string_view what) {
    output_.put_fixed(10, seconds_in(mark.tick), 5);
    output_.put(' ');
    output_.put_count(11, mark.offset);
    output_.put(' ');
    output_.put_count(10, mark.tick);
    output_.put("  ");
    output_.put(what);
  }

  void put_position(const Point& position) {
    put_column(9, position[x_axis], 3);
    put_column(9, position[y_axis], 3);
    put_column(7, position[z_axis], 3);
  }

  void put_column(std::size_t width, double value, int decimals) {
    output_.put(' ');
    output_.put_fixed(width, value, decimals);
  }

  double seconds_in(Ticks ticks) const {
    return static_cast<double>(ticks) / static_cast<double>(setup_.mechanics.tick_rate.hertz);
  }

  const checks::Setup& setup_;
  Plane plane_;
  Ticks dark_ticks_;
  Ticks stand_ticks_;

  Mark start_;    // Of the row that has not ended yet.
  Mark stepped_;  // After the latest step.
  Mark corner_;   // At the end of line_.
  Straight line_;
  bool lit_ = false;
  std::optional<Mark> dark_since_;  // Only while lit_.
  Output output_;
};

}  // namespace

std::int64_t write_listing(const NextBytes& next, const checks::Setup& setup, const Window& window,
                           const Write& write) {
  return play_to<Listing>(next, setup, window, write);
}

}  // namespace gfpulse::views
