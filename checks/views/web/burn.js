// The bed from above: X runs to the right and Y downward, toward the front of the machine.
class BurnView extends Surface {
  static rulerLeft = 38;
  static rulerTop = 20;

  scale = 1;  // Pixels a millimetre.
  originX = 0;
  originY = 0;
  chosen = null;
  head = null;

  constructor({picture, travel}, findings, choose) {
    super("burn");
    Object.assign(this, {picture, travel, findings, choose});
    this.image = byId("picture");
    this.image.hidden = true;
    this.image.onload = () => this.redraw();
    this.canvas.hidden = document.querySelector("#burn .tools").hidden = false;

    this.showTravel = byId("show-travel");
    this.showMarks = byId("show-marks");
    this.flipY = byId("flip-y");
    this.showTravel.checked = !picture.fullDose;
    this.showTravel.onchange = this.showMarks.onchange = () => {
      this.hover(null, null);
      this.resize();
    };
    this.flipY.onchange = () => {
      this.originY = this.height + BurnView.rulerTop - this.originY;
      this.hover(null, null);
      this.redraw();
    };
    byId("marks-switch").hidden = findings.length === 0;

    byId("legend").hidden = !picture.fullDose;
    byId("legend-tick").style.left = `${picture.fullShare * 100}%`;
    byId("legend-text").textContent = `${Number((picture.fullDose * 1000).toPrecision(2))} ms of full power per mm²`;
    this.hover(null, null);
  }

  get scaleY() { return this.flipY.checked ? -this.scale : this.scale; }
  pixelX(mm) { return this.originX + mm * this.scale; }
  pixelY(mm) { return this.originY + mm * this.scaleY; }
  mmX(pixel) { return (pixel - this.originX) / this.scale; }
  mmY(pixel) { return (pixel - this.originY) / this.scaleY; }

  fit() {
    const {left, top, width, height, fullDose} = this.picture;
    const box = {left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity};
    const include = (x, y) => Object.assign(box, {
      left: Math.min(box.left, x), top: Math.min(box.top, y),
      right: Math.max(box.right, x), bottom: Math.max(box.bottom, y),
    });
    const ends = this.showTravel.checked ? this.travel.ends : [];
    for (let at = 0; at < ends.length; at += 2) include(ends[at] / 100, ends[at + 1] / 100);
    for (const {x, y} of this.findings) include(x, y);
    if (fullDose || box.left > box.right) {
      include(left, top);
      include(left + width, top + height);
    }

    const padding = 28;
    this.scale = Math.min((this.width - BurnView.rulerLeft - padding) / Math.max(box.right - box.left, 5),
                          (this.height - BurnView.rulerTop - 2 * padding) / Math.max(box.bottom - box.top, 5));
    this.fittedScale = this.scale;
    this.centre((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  }

  centre(x, y) {
    this.originX = (this.width + BurnView.rulerLeft) / 2 - x * this.scale;
    this.originY = (this.height + BurnView.rulerTop) / 2 - y * this.scaleY;
  }

  pan(dx, dy) {
    this.originX += dx;
    this.originY += dy;
  }

  zoom(factor, x, y) {
    const scale = clamp(this.scale * factor, Math.min(this.fittedScale / 2, 1), 500);
    this.pan((this.originX - x) * (scale / this.scale - 1), (this.originY - y) * (scale / this.scale - 1));
    this.scale = scale;
  }

  markAt(x, y) {
    const distance = (each) => Math.hypot(this.pixelX(each.x) - x, this.pixelY(each.y) - y);
    return this.showMarks.checked ? nearest(this.findings, distance) : undefined;
  }

  hover(x, y) {
    const finding = x === null ? undefined : this.markAt(x, y);
    this.canvas.style.cursor = finding ? "pointer" : "";
    if (finding) {
      this.readout.textContent = finding.message;
    } else if (x !== null) {
      this.readout.textContent = `X ${this.mmX(x).toFixed(2)}  Y ${this.mmY(y).toFixed(2)} mm`;
    } else if (!this.picture.fullDose) {
      this.readout.textContent = "Nothing burned";
    } else if (this.flipY.checked) {
      this.readout.textContent = "Flipped: not as the machine burns it";
    } else if (this.showTravel.checked && this.travel.thinned) {
      this.readout.textContent = "Only the longest travel moves are drawn";
    } else {
      this.readout.textContent = "Drag to pan, scroll to zoom";
    }
  }

  click(x, y) {
    const finding = this.markAt(x, y);
    if (finding) this.choose(finding);
  }

  reveal(finding) {
    this.chosen = finding.x === undefined ? null : finding;
    if (this.chosen && this.moved) this.centre(finding.x, finding.y);
    this.redraw();
  }

  showHead(position) {
    this.head = position;
    this.redraw();
  }

  draw(pen) {
    const {left, top, width, height} = this.picture;
    pen.save();
    pen.transform(this.scale, 0, 0, this.scaleY, this.originX, this.originY);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.image, left, top, width, height);
    pen.restore();
    if (this.showTravel.checked) this.drawTravel(pen);
    if (this.showMarks.checked) {
      const colours = findingColours();
      for (const finding of this.findings) this.drawRing(pen, finding, 5, colours[finding.kind]);
      if (this.chosen) this.drawRing(pen, this.chosen, 12, colours[this.chosen.kind]);
    }
    if (this.head) this.drawRing(pen, this.head, 7, themed("speed"));
    this.drawRulers(pen);
  }

  // Many moves are drawn fainter, or the run-ups of an engraving would hide it.
  drawTravel(pen) {
    const {ends} = this.travel;
    pen.strokeStyle = themed("speed");
    pen.lineWidth = 1 / devicePixelRatio;
    pen.globalAlpha = ends.length > 2000 ? clamp(this.scale / 25, 0.3, 0.8) : 0.8;
    for (let at = 0; at < ends.length; at += 4) {
      pen.beginPath();
      pen.moveTo(this.pixelX(ends[at] / 100), this.pixelY(ends[at + 1] / 100));
      pen.lineTo(this.pixelX(ends[at + 2] / 100), this.pixelY(ends[at + 3] / 100));
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  // The white edge keeps a ring visible on a dark engraving.
  drawRing(pen, {x, y}, radius, colour) {
    pen.beginPath();
    pen.arc(this.pixelX(x), this.pixelY(y), radius, 0, 2 * Math.PI);
    for ([pen.strokeStyle, pen.lineWidth] of [["#fff", 4.5], [colour, 2]]) pen.stroke();
  }

  drawRulers(pen) {
    const {rulerLeft, rulerTop} = BurnView;
    const spacing = 56 / this.scale;
    pen.fillStyle = themed("panel");
    pen.fillRect(0, 0, this.width, rulerTop);
    pen.fillRect(0, 0, rulerLeft, this.height);
    pen.fillStyle = themed("faint");
    pen.textAlign = "center";
    pen.fillText("mm", rulerLeft / 2, rulerTop / 2);
    for (const mm of roundValues(this.mmX(rulerLeft + 10), this.mmX(this.width), spacing)) {
      pen.fillText(mm, this.pixelX(mm), 9);
      pen.fillRect(Math.floor(this.pixelX(mm)), rulerTop - 4, 1, 4);
    }
    pen.textAlign = "right";
    const ends = [this.mmY(rulerTop + 6), this.mmY(this.height - 6)];
    for (const mm of roundValues(Math.min(...ends), Math.max(...ends), spacing)) {
      pen.fillText(mm, rulerLeft - 7, this.pixelY(mm));
      pen.fillRect(rulerLeft - 4, Math.floor(this.pixelY(mm)), 4, 1);
    }
  }
}
