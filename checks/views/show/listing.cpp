#include <algorithm>
#include <optional>

#include "checks/views/show/output.hpp"
#include "checks/views/straight.hpp"

namespace gfpulse::views {
namespace {

// The density model leaves up to 1.4 ms of dark between the pulses of one cut.
constexpr Duration shortest_dark = std::chrono::milliseconds(3);

// Cuts the stream into rows. That a row has ended is known only some ticks later, so the places where it may
// have ended are remembered.
class Listing {
 public:
  Listing(const checks::Setup& setup, const Mark& first, const Write& write)
      : setup_(setup),
        plane_(setup),
        dark_ticks_(setup.mechanics.tick_rate.ticks_in(shortest_dark)),
        stand_ticks_(setup.mechanics.tick_rate.ticks_in(shortest_stand)),
        first_offset_(first.offset),
        start_(first),
        stepped_(first),
        corner_(first),
        line_(plane_.at(first.moved)),
        output_(write) {
    output_.print("{:>10} {:>11} {:>10}  {:<6} {:>9} {:>9} {:>7} {:>9} {:>9} {:>7} {:>6} {:>4}\n", "seconds",
                  "offset", "tick", "what", "to X", "to Y", "to Z", "ms", "mm", "mm/s", "FIRE %", "duty");
    begin_row(first, "start");
    put_position(first);
    output_.put('\n');
  }

  void take(const Mark& mark, pulse::Byte byte) {
    notice_dark(mark);
    if (pulse::is_power(byte)) {
      end_all(mark);
      begin_row(mark, "power");
      output_.print(" {:>67}{}\n", pulse::duty_of(byte), mark.after_power ? "  discarded" : "");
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

  std::int64_t finish(const Mark& end) {
    if (dark_since_) {
      end_all(*dark_since_);
    }
    end_all(end);
    output_.flush();
    return end.offset - first_offset_;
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
    const char* const dark_name = moved ? "travel" : "gap";
    const char* const lit_name = moved ? "cut" : "spot";
    begin_row(start_, fire_ticks > 0 ? lit_name : dark_name);
    put_position(end);

    const double seconds = static_cast<double>(ticks) / static_cast<double>(setup_.mechanics.tick_rate.hertz);
    const Point from = setup_.position_mm(start_.moved);
    const Point to = setup_.position_mm(end.moved);
    const double mm =
        std::hypot(to[x_axis] - from[x_axis], to[y_axis] - from[y_axis], to[z_axis] - from[z_axis]);
    output_.print(" {:9.2f}", seconds * 1000);
    if (moved || fire_ticks > 0) {
      output_.print(" {:9.3f} {:7.1f}", mm, mm / seconds);
    }
    if (fire_ticks > 0) {
      output_.print(" {:6.1f} {:4}", 100 * static_cast<double>(fire_ticks) / static_cast<double>(ticks),
                    end.duty);
    }
    output_.put('\n');
    start_ = end;
  }

  void begin_row(const Mark& mark, std::string_view what) {
    output_.flush_if_large();
    const checks::StreamPlace place = setup_.place(mark.offset, mark.tick, mark.moved);
    output_.print("{:10.5f} {:11} {:10}  {:<6}", place.seconds, place.offset, place.tick, what);
  }

  void put_position(const Mark& mark) {
    const Point position = setup_.position_mm(mark.moved);
    output_.print(" {:9.3f} {:9.3f} {:7.3f}", position[x_axis], position[y_axis], position[z_axis]);
  }

  const checks::Setup& setup_;
  Plane plane_;
  Ticks dark_ticks_;
  Ticks stand_ticks_;
  std::int64_t first_offset_;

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
  std::optional<Listing> listing;
  const Mark end = play(next, window, [&](const Mark& mark, pulse::Byte byte) {
    if (!listing) {
      listing.emplace(setup, mark, write);
    }
    listing->take(mark, byte);
  });
  return listing ? listing->finish(end) : 0;
}

}  // namespace gfpulse::views
