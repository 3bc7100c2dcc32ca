// The job's text. Only the rows in view are in the document, so a long job scrolls as lightly as a short one.
class CodeView {
  static rowHeight = 20;

  rows = [];  // {line, text}, or just {text} for the lines left out.
  chosenLine = null;

  constructor({total, runs}, findings, choose) {
    this.choose = choose;
    this.findingOfLine = new Map([...findings].reverse().map((finding) => [finding.line, finding]));
    let next = 1;
    for (const {first, lines} of [...runs, {first: total + 1, lines: []}]) {
      if (first > next) this.rows.push({text: `${(first - next).toLocaleString("en")} lines left out`});
      lines.forEach((text, index) => this.rows.push({line: first + index, text}));
      next = first + lines.length;
    }

    this.scroller = byId("code-scroller");
    this.holder = byId("code-rows");
    this.holder.style.height = `${this.rows.length * CodeView.rowHeight}px`;
    this.holder.style.setProperty("--gutter", `${String(total).length + 1.5}ch`);
    byId("code").hidden = total === 0;
    byId("code-readout").textContent = `${total.toLocaleString("en")} ${total === 1 ? "line" : "lines"}`;
    this.scroller.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  reveal({line}) {
    this.chosenLine = line ?? null;
    const index = this.rows.findIndex((row) => row.line === this.chosenLine);
    if (index >= 0) this.scroller.scrollTop = (index + 0.5) * CodeView.rowHeight - this.scroller.clientHeight / 2;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.scroller.scrollTop / CodeView.rowHeight);
    const count = Math.ceil(this.scroller.clientHeight / CodeView.rowHeight) + 1;
    const inView = this.rows.slice(first, first + count);
    this.holder.replaceChildren(...inView.map((row, index) => this.element(row, first + index)));
  }

  element({line, text}, index) {
    const element = document.createElement("div");
    element.textContent = text;
    element.className = line ? "row" : "row omitted";
    element.style.top = `${index * CodeView.rowHeight}px`;
    element.dataset.line = line ?? "";
    if (line === this.chosenLine) element.setAttribute("aria-current", "true");
    const finding = this.findingOfLine.get(line);
    if (finding) {
      element.classList.add("cited", finding.kind);
      element.title = finding.message;
      element.onclick = () => this.choose(finding);
    }
    return element;
  }
}
