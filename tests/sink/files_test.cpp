// The Glowforge sink on plain files. These show the seeks, which the FUSE lane cannot.
#include <boost/test/unit_test.hpp>

#include "controller/host/posix/files.hpp"
#include "sink/board/glowforge_sink.hpp"
#include "sink/board/switch_device.hpp"
#include "sink/null_sink.hpp"

namespace gfpulse::sink {

struct PlainFiles {
  PlainFiles() {
    for (const char* name : {"device", "cnc/state", "cnc/position", "cnc/free", "button_led_3/target"}) {
      create_directories((folder / name).parent_path());
      posix::replace_file(folder / name, "");
    }
  }

  GlowforgePaths paths(std::optional<int> inherited = {}) const {
    return {folder / "device", inherited, folder.path(), folder.path()};
  }

  posix::ScratchFolder folder;
};

BOOST_FIXTURE_TEST_SUITE(sinks_on_plain_files, PlainFiles)

BOOST_AUTO_TEST_CASE(each_clear_is_a_seek_to_its_number_on_the_inherited_descriptor) {
  const Descriptor held(folder / "device", O_WRONLY);
  GlowforgeSink sink(paths(held.get()));
  BOOST_CHECK(sink.open() == ok);
  sink.close();
  for (const auto& [what, offset] :
       {std::pair(Clear::ring, 1), {Clear::position, 2}, {Clear::everything, 0}}) {
    BOOST_CHECK(sink.seek(what) == ok);
    BOOST_TEST(::lseek(held.get(), 0, SEEK_CUR) == offset);
  }
}

BOOST_AUTO_TEST_CASE(without_one_the_path_is_opened_and_after_a_close_opened_again) {
  GlowforgeSink sink(paths());
  BOOST_CHECK(sink.open() == ok);
  BOOST_CHECK(sink.write(std::array<pulse::Byte, 2>{'o', 'k'}) == ok);
  BOOST_TEST(posix::read_file(folder / "device") == "ok");

  remove(folder / "device");
  sink.close();
  BOOST_CHECK(sink.open() == Error::no_such_file_or_directory);
}

BOOST_AUTO_TEST_CASE(an_answer_that_makes_no_sense_is_an_error) {
  for (const char* name : {"cnc/state", "cnc/position", "cnc/free"}) {
    posix::replace_file(folder / name, "runnin\n");
  }
  GlowforgeSink sink(paths());
  BOOST_TEST(!sink.state());
  BOOST_TEST(!sink.counters());
  BOOST_TEST(!sink.get(Attribute::free));
  BOOST_TEST(!SwitchDevice::open(folder / "device").has_value());
}

BOOST_AUTO_TEST_CASE(the_null_sink_writes_the_lamp_and_nothing_else) {
  NullSink sink(folder.path());
  sink.set(Attribute::blue_led, 255);
  sink.set(Attribute::blue_led, 0);
  sink.set(Attribute::free, 1);
  BOOST_TEST(posix::read_file(folder / "button_led_3/target") == "0");
  BOOST_TEST(posix::read_file(folder / "cnc/free").empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace gfpulse::sink
