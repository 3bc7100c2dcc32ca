#include "bench/cli/pictures.hpp"

#include "checks/views/page/page.hpp"
#include "controller/host/posix/files.hpp"

namespace gfpulse::cli {

void Pictures::begin(const checks::Setup& setup) {
  if (!options_.html.empty()) {
    job_ = setup.job.value_or("");
  }
  if (!options_.html.empty() || !options_.png.empty()) {
    recorder_.emplace(setup);
  }
}

void Pictures::feed(pulse::Bytes bytes) {
  if (recorder_) {
    recorder_->feed(bytes);
  }
}

void Pictures::write(const checks::Suite& suite) {
  if (!recorder_ && options_.html.empty()) {
    return;
  }
  const views::Recording recording = recorder_ ? recorder_->finish() : views::record_stream({}, {});
  if (recorder_ && !options_.png.empty()) {
    posix::replace_file(options_.png, views::png_of(recording.picture.tones));
  }
  if (!options_.html.empty()) {
    posix::replace_file(options_.html, views::html_of(suite, recording, job_));
  }
}

}  // namespace gfpulse::cli
