import { INK, PAPER, SOFT_INK } from "../../diagram/palette";
import { PORTABLE_FONT } from "../../diagram/renderer";

export const STYLE = `
* { box-sizing: border-box; }
body { margin: 0; height: 100vh; display: flex; flex-direction: column; color: ${INK}; background: ${PAPER};
  font: 14px/1.4 system-ui, sans-serif; }
header { display: flex; flex-wrap: wrap; gap: 8px 24px; align-items: center; justify-content: space-between;
  padding: 14px 24px; border-bottom: 1px solid #d8dee4; background: #f6f8fa; }
h1 { margin: 0; font-size: 20px; overflow-wrap: anywhere; }
header p { margin: 2px 0 0; }
ul, dl, dd { margin: 0; padding: 0; list-style: none; }
header ul { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 6px; max-height: 20vh; overflow: auto; }
nav span, p, .rule, .aside { color: ${SOFT_INK}; }
.swatch { width: 12px; height: 12px; margin-right: 6px; vertical-align: -1px; }
button { min-width: 34px; height: 30px; margin-left: 4px; padding: 0 10px; font: inherit; color: inherit;
  background: ${PAPER}; border: 1px solid #c4ccd4; border-radius: 6px; cursor: pointer; }
button:hover { background: #eaeef2; }
main { flex: 1; display: flex; overflow: auto; padding: 24px; cursor: grab; user-select: none; }
main svg { flex: none; margin: 0 auto; overflow: visible; font-family: ${PORTABLE_FONT.family}; }
.node { cursor: default; outline: none; }
.node.opens { cursor: pointer; }
.node:hover > :first-child, .node:focus > :first-child { stroke: ${INK}; stroke-opacity: 1; stroke-width: 2; }
[role="tooltip"] { position: fixed; width: 350px; max-width: calc(100vw - 16px); max-height: calc(100vh - 16px);
  overflow: hidden; padding: 12px 14px; font-size: 13px; overflow-wrap: anywhere; pointer-events: none;
  background: ${PAPER}; border: 1px solid #c4ccd4; border-radius: 8px; box-shadow: 0 6px 24px #0003; }
h2 { margin: 0; font-size: 14px; }
[role="tooltip"] p { margin: 4px 0 0; }
dl { margin-top: 8px; padding-top: 6px; border-top: 1px solid #d8dee4; }
dl > div { display: flex; gap: 8px; }
dt { margin-right: auto; }
dd { flex: none; text-align: right; font-variant-numeric: tabular-nums; }
.value { min-width: 5em; }
.part dt { padding-left: 10px; }
.result { font-weight: 600; }
@media print {
  body { height: auto; }
  nav, [role="tooltip"] { display: none; }
  main > svg { width: 100%; height: auto; }
}`;

/** Zoom, drag, hover and opening folded nodes. It holds no user text. */
export const SCRIPT = `
const stage = document.querySelector("main");
const panel = document.querySelector('[role="tooltip"]');
const back = document.getElementById("back");
const trail = [];
let drawing, width, height, scale;
const fitting = () => Math.min(1.25, (stage.offsetWidth - 50) / width, (stage.offsetHeight - 50) / height);

function zoom(to) {
  const [x, y] = [stage.clientWidth / 2, stage.scrollTop && stage.clientHeight / 2];
  const before = drawing.getBoundingClientRect();
  const ratio = Math.min(3, Math.max(Math.min(0.2, fitting()), to)) / scale;
  scale *= ratio;
  drawing.setAttribute("width", width * scale);
  drawing.setAttribute("height", height * scale);
  const after = drawing.getBoundingClientRect();
  const middle = stage.offsetTop + y;
  stage.scrollBy(after.left + (x - before.left) * ratio - x, y && after.top + (middle - before.top) * ratio - middle);
}
document.getElementById("in").onclick = () => zoom(scale * 1.3);
document.getElementById("out").onclick = () => zoom(scale / 1.3);
document.getElementById("fit").onclick = () => zoom(fitting());
stage.onpointermove = (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") stage.scrollBy(-event.movementX, -event.movementY);
};

function show(node, figures) {
  panel.replaceChildren(figures.content.cloneNode(true));
  panel.hidden = false;
  const { left, right, top } = node.getBoundingClientRect();
  const x = right + 18 + panel.offsetWidth < innerWidth ? right + 10 : left - 10 - panel.offsetWidth;
  panel.style.left = Math.max(8, x) + "px";
  panel.style.top = Math.max(8, Math.min(top, innerHeight - panel.offsetHeight - 8)) + "px";
}
const hide = () => void (panel.hidden = true);
onkeydown = (event) => void (event.key === "Escape" && hide());

function attach(node) {
  const name = node.dataset.id;
  const figures = document.getElementById("figures-" + name);
  if (!figures) return;
  node.setAttribute("tabindex", 0);
  node.setAttribute("aria-describedby", panel.id);
  for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => show(node, figures));
  for (const type of ["mouseleave", "blur"]) node.addEventListener(type, hide);
  if (!node.querySelector(".fold")) return;
  if (!document.getElementById("view-" + name)) {
    if (!figures.content.querySelector(".cut"))
      figures.content.append(Object.assign(document.createElement("p"), { className: "cut", textContent: CUT }));
    return;
  }
  node.classList.add("opens");
  node.onclick = () => openView(name);
  node.onkeydown = (event) => void (event.key === "Enter" && openView(name));
}
const CUT = "The tree is too large for this page to hold what lies below.";

function openView(name) {
  trail.push(name);
  back.hidden = trail.length === 1;
  stage.replaceChildren(document.getElementById("view-" + name).content.cloneNode(true));
  hide();
  drawing = stage.querySelector("svg");
  ({ width, height } = drawing.viewBox.baseVal);
  drawing.querySelectorAll(".node").forEach(attach);
  scale = 1;
  // A large drawing opens readable and at its first node, rather than whole.
  zoom(Math.max(0.85, fitting()));
  drawing.querySelector('.node[data-id="' + name + '"]').scrollIntoView({ inline: "center", block: "center" });
}
back.onclick = () => openView(trail.splice(-2)[0]);
openView("n0");`;
