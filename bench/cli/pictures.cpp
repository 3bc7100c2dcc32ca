#include "bench/cli/pictures.hpp"

#include "bench/cli/outputs.hpp"
#include "checks/views/page/page.hpp"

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
  if (!options_.html.empty()) {
    write_output(options_.html, views::html_of(suite, recording, job_));
  }
  if (recorder_ && !options_.png.empty()) {
    write_output(options_.png, views::png_of(recording.picture.tones));
  }
}

}  // namespace gfpulse::cli
