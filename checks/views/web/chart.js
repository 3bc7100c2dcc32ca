// Speed and power over the stream's time. Each sample holds the least and the most of its interval.
class Chart extends Surface {
  static left = 54;
  static right = 12;
  static top = 22;
  static bottom = 20;

  from = 0;  // The seconds in view.
  span = 1;
  chosen = null;
  pointer = null;

  constructor({trace, events}, findings, choose, showHead) {
    super("chart");
    Object.assign(this, {trace, findings, choose, showHead});
    this.events = events.sort((a, b) => a.seconds - b.seconds);
    this.seconds = Math.max(trace.seconds, this.events.at(-1)?.seconds ?? 0, trace.sampleSeconds);
    const fastest = trace.speed.reduce((a, b) => Math.max(a, b), 10) / 10;
    this.lanes = [
      {values: trace.speed, per: 10, most: fastest * 1.05, unit: "mm/s", colour: "speed"},
      {values: trace.power, per: 1, most: 105, unit: "% power", colour: "power"},
    ];
    byId("chart").hidden = false;
    this.hover(null);
  }

  get plotWidth() { return this.width - Chart.left - Chart.right; }
  get plotHeight() { return this.height - Chart.top - Chart.bottom; }
  pixel(seconds) { return Chart.left + (seconds - this.from) / this.span * this.plotWidth; }
  time(pixel) { return this.from + (pixel - Chart.left) / this.plotWidth * this.span; }
  sampleAt(pixel) { return Math.floor(this.time(pixel) / this.trace.sampleSeconds); }

  look(from, span) {
    this.span = span;
    this.from = clamp(from, 0, this.seconds - span);
  }

  fit() { this.look(0, this.seconds); }
  pan(dx) { this.look(this.time(Chart.left - dx), this.span); }

  zoom(factor, x) {
    const span = clamp(this.span / factor, 20 * this.trace.sampleSeconds, this.seconds);
    this.look(this.time(x) - (this.time(x) - this.from) * span / this.span, span);
  }

  hover(x) {
    const {position, gaps} = this.trace;
    const index = x === null ? -1 : this.sampleAt(x);
    this.pointer = index >= 0 && 2 * index < position.length ? x : null;
    if (this.pointer === null) {
      this.readout.textContent = gaps.length > 0 ? "Grey: the head stands dark" : "";
      this.showHead(null);
      return;
    }
    const readings = this.lanes.map(({values, per, unit}) => {
      const extremes = new Set(values.slice(2 * index, 2 * index + 2).map((value) => value / per));
      return `${[...extremes].join(" to ")} ${unit}`;
    });
    const labels = this.events.filter(({seconds}) => Math.abs(this.pixel(seconds) - x) < 6).map(({label}) => label);
    this.readout.textContent = [`${this.time(x).toFixed(2)} s`, ...readings, ...labels].join("  ·  ");
    this.showHead({x: position[2 * index] / 100, y: position[2 * index + 1] / 100});
  }

  click(x) {
    const finding = nearest(this.findings, (each) => Math.abs(this.pixel(each.seconds) - x));
    if (finding) this.choose(finding);
  }

  reveal(finding) {
    this.chosen = finding.seconds === undefined ? null : finding;
    if (this.chosen) this.look(finding.seconds - this.span / 2, this.span);
    this.redraw();
  }

  draw(pen) {
    const between = 10;
    const height = (this.plotHeight - between) / 2;
    this.drawGaps(pen);
    this.lanes.forEach((lane, index) => {
      const floor = Chart.top + height + index * (height + between);
      const level = (value) => floor - value / lane.most * height;
      this.drawScale(pen, lane, level, height);
      this.drawLane(pen, lane, level);
    });
    this.drawEvents(pen);
    this.drawFindings(pen);
    if (this.pointer !== null) this.drawRule(pen, this.pointer, themed("faint"));

    pen.fillStyle = themed("faint");
    pen.textAlign = "center";
    for (const seconds of roundValues(this.from, this.time(this.width - 24), 80 * this.span / this.plotWidth)) {
      pen.fillText(`${seconds} s`, this.pixel(seconds), this.height - 9);
    }
  }

  inView(seconds) { return seconds >= this.from && seconds <= this.from + this.span; }

  drawRule(pen, x, colour) {
    pen.fillStyle = colour;
    pen.fillRect(Math.floor(x), Chart.top, 1, this.plotHeight);
  }

  drawGaps(pen) {
    pen.fillStyle = themed("page");
    for (const gap of this.trace.gaps) {
      const [begin, end] = gap.map((seconds) => this.pixel(clamp(seconds, this.from, this.from + this.span)));
      if (end > begin) pen.fillRect(begin, Chart.top, Math.max(end - begin, 1), this.plotHeight);
    }
  }

  drawScale(pen, {most, unit, colour}, level, height) {
    pen.textAlign = "right";
    for (const value of roundValues(0, most, most * 20 / height)) {
      pen.fillStyle = themed("rule");
      pen.fillRect(Chart.left, Math.round(level(value)), this.plotWidth, 1);
      pen.fillStyle = themed("faint");
      pen.fillText(value, Chart.left - 6, level(value));
    }
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.textAlign = "center";
    pen.fillStyle = themed(colour);
    pen.fillText(unit, -level(most / 2), 12);
    pen.restore();
  }

  // Each column of pixels spans the extremes of its samples, and reaches back to the column before.
  drawLane(pen, {values, per, colour}, level) {
    pen.fillStyle = themed(colour);
    let previous = null;
    for (let x = Chart.left; x < Chart.left + this.plotWidth; ++x) {
      const first = this.sampleAt(x);
      const samples = values.slice(2 * first, 2 * Math.max(first + 1, this.sampleAt(x + 1)));
      if (samples.length === 0) break;
      const column = {top: level(Math.max(...samples) / per), bottom: level(Math.min(...samples) / per)};
      const top = Math.min(column.top, previous?.bottom ?? Infinity);
      const bottom = Math.max(column.bottom, previous?.top ?? 0);
      pen.globalAlpha = 0.13;
      pen.fillRect(x, bottom, 1, level(0) - bottom);
      pen.globalAlpha = 0.45;
      pen.fillRect(x, top, 1, bottom - top);
      pen.globalAlpha = 1;
      pen.fillRect(x, column.top - 0.5, 1, 1.5);
      previous = column;
    }
  }

  // Events too close together to be labelled apart share a label.
  drawEvents(pen) {
    const colour = themed("event");
    const flags = [];
    for (const {seconds, label} of this.events.filter((event) => this.inView(event.seconds))) {
      const x = this.pixel(seconds);
      const last = flags.at(-1);
      this.drawRule(pen, x, colour);
      if (!last || x > last.x + pen.measureText(last.text).width + 10) {
        flags.push({x, text: label});
      } else if (last.text.length + label.length < 40) {
        last.text += `, ${label}`;
      } else if (!last.text.endsWith("…")) {
        last.text += "…";
      }
    }
    pen.textAlign = "right";
    let limit = this.width - 4;
    for (const {x, text} of flags.reverse()) {
      const width = pen.measureText(text).width;
      const end = Math.min(x + width, limit);
      pen.fillText(text, end, Chart.top - 11);
      limit = end - width - 10;
    }
  }

  drawFindings(pen) {
    const colours = findingColours();
    for (const finding of this.findings.filter((each) => this.inView(each.seconds))) {
      const x = this.pixel(finding.seconds);
      if (finding === this.chosen) this.drawRule(pen, x, colours[finding.kind]);
      pen.fillStyle = colours[finding.kind];
      pen.fill(new Path2D(`M${x} ${Chart.top + 5} l-4.5 -8 h9 z`));
    }
  }
}
