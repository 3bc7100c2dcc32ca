// What the picture and the chart share: a canvas that follows its size, the wheel and the pointer.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const themed = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const findingColours = () => ({failure: themed("failure"), error: themed("error"), warning: themed("warning")});

// The multiples of 1, 2 or 5 times a power of ten between `from` and `to`, at least `spacing` apart.
function roundValues(from, to, spacing) {
  const decade = 10 ** Math.floor(Math.log10(spacing));
  const step = decade * [1, 2, 5, 10].find((factor) => factor * decade >= spacing);
  const values = [];
  for (let count = Math.ceil(from / step); count * step <= to; ++count) {
    values.push(Number((count * step).toPrecision(10)));
  }
  return values;
}

// A subclass supplies fit(), draw(pen), pan(dx, dy), zoom(factor, x, y), hover(x, y) and click(x, y), in CSS
// pixels. Until the user moves the view, it is fitted again at each change of size.
class Surface {
  width = 0;
  height = 0;
  moved = false;
  #drag = null;
  #drawPending = false;

  constructor(name) {
    this.canvas = byId(`${name}-canvas`);
    this.readout = byId(`${name}-readout`);
    byId(`${name}-in`).onclick = () => this.#zoom(2, this.width / 2, this.height / 2);
    byId(`${name}-out`).onclick = () => this.#zoom(0.5, this.width / 2, this.height / 2);
    byId(`${name}-fit`).onclick = this.canvas.ondblclick = () => {
      this.moved = false;
      this.resize();
    };
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.#zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
    };
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.#drag = {x: event.offsetX, y: event.offsetY, distance: 0};
    };
    this.canvas.onpointermove = (event) => this.#follow(event);
    this.canvas.onpointerleave = () => {
      this.hover(null, null);
      this.redraw();
    };
    this.canvas.onclick = (event) => {
      if (!(this.#drag?.distance > 4)) this.click(event.offsetX, event.offsetY);
      this.#drag = null;
    };
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  resize() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    if (!this.moved) this.fit();
    this.#paint();
  }

  redraw() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    requestAnimationFrame(() => {
      this.#drawPending = false;
      this.#paint();
    });
  }

  #paint() {
    if (this.width < 100 || this.height < 100) return;
    const pen = this.canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = `11px ${themed("sans")}`;
    pen.textBaseline = "middle";
    this.draw(pen);
  }

  #zoom(factor, x, y) {
    this.moved = true;
    this.zoom(factor, x, y);
    this.redraw();
  }

  #follow({offsetX: x, offsetY: y, buttons}) {
    const drag = this.#drag;
    if (drag && buttons) {
      this.moved = true;
      this.pan(x - drag.x, y - drag.y);
      this.#drag = {x, y, distance: drag.distance + Math.hypot(x - drag.x, y - drag.y)};
    }
    this.hover(x, y);
    this.redraw();
  }
}

// The finding that `distance` puts nearest, if it is within reach of the pointer.
function nearest(findings, distance) {
  const reach = 12;
  return findings.filter((each) => distance(each) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}
