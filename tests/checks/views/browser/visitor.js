// Uses the page as a person would, and leaves what it saw in <output>, as JSON.

const seen = {errors: []};
addEventListener("error", (event) => seen.errors.push(event.message));

const settled = () => new Promise((resolve) => setTimeout(resolve, 100));
const one = (selector) => document.querySelector(selector);
const canvas = one("#burn-canvas");

// The element that is on top at a point, which is the one that a real click would reach.
function fire(type, x, y, more = {}) {
  const Kind = {wheel: WheelEvent, click: MouseEvent}[type] ?? PointerEvent;
  document.elementFromPoint(x, y).dispatchEvent(new Kind(type, {clientX: x, clientY: y, bubbles: true, ...more}));
}

function middle(element) {
  const {left, top, width, height} = element.getBoundingClientRect();
  return [left + Math.min(width / 2, 60), top + height / 2];
}

function visibleLine() {
  const row = one(".row[aria-current]");
  return row && document.elementFromPoint(...middle(row)) === row ? `${row.dataset.line}: ${row.textContent}` : null;
}

// Where the picture's pixels satisfy `test`, in the window's coordinates.
function pixelsWhere(test) {
  const {left, top} = canvas.getBoundingClientRect();
  const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const found = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] > 60 && test(...data.subarray(at, at + 3))) {
      found.push([left + at / 4 % width, top + Math.floor(at / 4 / width)]);
    }
  }
  return found;
}

const isMark = (red, green, blue) => red > 180 && green < 60 && blue < 70;
const isTravel = (red, green, blue) => blue > red + 40;

function bedPosition(x, y) {
  fire("pointermove", x, y);
  return one("#burn-readout").textContent.match(/-?[\d.]+/g).map(Number);
}

async function visit() {
  await settled();
  seen.title = one("h1").textContent;
  seen.injected = one("#injected") !== null;
  seen.rowsInDocument = document.querySelectorAll(".row").length;

  fire("click", ...middle(one("#finding-2")));
  await settled();
  seen.lineFromList = visibleLine();

  fire("click", ...pixelsWhere(isMark)[0]);
  await settled();
  seen.lineFromMark = visibleLine();
  seen.findingFromMark = one(".finding[aria-current]").id;

  seen.travelPixels = [pixelsWhere(isTravel).length];
  fire("click", ...middle(one("#show-travel")));
  await settled();
  seen.travelPixels.push(pixelsWhere(isTravel).length);

  const [x, y] = middle(canvas).map(Math.round);
  const probe = () => ({under: bedPosition(x, y), beside: bedPosition(x + 50, y + 50)});
  seen.beforeZoom = probe();
  fire("wheel", x, y, {deltaY: -400});
  seen.afterZoom = probe();
  fire("pointerdown", x, y, {pointerId: 1, buttons: 1});
  fire("pointermove", x + 50, y + 50, {pointerId: 1, buttons: 1});
  fire("pointerup", x + 50, y + 50, {pointerId: 1});
  seen.afterDrag = probe();

  fire("click", ...middle(one("#flip-y")));
  seen.flipped = probe();

  const chart = one("#chart-canvas").getBoundingClientRect();
  seen.chartReadings = [];
  for (let at = chart.left + 60; at < chart.right - 20; at += 4) {
    fire("pointermove", at, chart.top + 60);
    seen.chartReadings.push(one("#chart-readout").textContent);
  }
}

// The browser's virtual clock drives timers and not frames.
window.requestAnimationFrame = (callback) => setTimeout(callback, 0);

visit().catch((error) => seen.errors.push(error.stack)).finally(() => {
  document.body.replaceChildren(Object.assign(document.createElement("output"), {
    textContent: JSON.stringify(seen).replace(/[<>&]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`),
  }));
});
