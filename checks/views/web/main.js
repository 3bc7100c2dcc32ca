// Joins the panels: choosing a finding in any one of them shows it in all.

function findingOf(element) {
  const numbers = Object.entries(element.dataset).map(([name, value]) => [name, Number(value)]);
  const kind = ["warning", "error"].find((name) => element.closest(`.${name}`)) ?? "failure";
  return {element, kind, message: element.firstChild.textContent, ...Object.fromEntries(numbers)};
}

function choose(finding) {
  document.querySelector(".finding[aria-current]")?.removeAttribute("aria-current");
  finding.element.setAttribute("aria-current", "true");
  finding.element.closest("details").open = true;
  finding.element.scrollIntoView({block: "nearest"});
  for (const panel of [burn, chart, code]) panel.reveal(finding);
}

const data = JSON.parse(byId("data").textContent);
const findings = [...document.querySelectorAll(".finding")].map(findingOf);
const placed = findings.filter((finding) => "x" in finding);

const code = new CodeView(data.job, findings.filter((finding) => "line" in finding), choose);
const burn = new BurnView(data, placed, choose);
const chart = new Chart(data, placed, choose, (position) => burn.showHead(position));
burn.resize();
chart.resize();
code.draw();

for (const finding of findings) finding.element.onclick = () => choose(finding);
const linked = findings.find(({element}) => location.hash === `#${element.id}`);
if (linked) choose(linked);
