// The address holds the state, so that Back and a reload restore it: ?show= is the filter, and # the open step.
const steps = [...document.querySelectorAll(".step")];
const filters = [...document.querySelectorAll("nav input")];
const filter = () => filters.find((input) => input.checked).value;
const target = () => document.getElementById(location.hash.slice(1));

function show(kind) {
  (filters.find((input) => input.value === kind) ?? filters[0]).checked = true;
  kind = filter();
  for (const step of steps) step.hidden = kind !== "" && !step.dataset.kinds.split(" ").includes(kind);
  for (const part of document.querySelectorAll("main :is(.block, li, section)")) {
    part.hidden = kind !== "" && !part.querySelector(".step:not([hidden])");
  }
}

function choose(kind) {
  show(kind);
  history.replaceState(null, "", location.pathname + (kind && `?show=${kind}`) + location.hash);
}

// Opens a step, with the formula that it stands in if both fit on the screen. Its panel repeats the step in any case.
function reveal(element) {
  if (element.closest("[hidden]")) choose("");
  document.querySelectorAll(".current").forEach((other) => other.classList.remove("current"));
  let first = element;
  if (element.matches(".step")) {
    const mark = document.querySelector(`[data-for="${element.id}"]`);
    element.open = true;
    element.classList.add("current");
    mark?.classList.add("current");
    mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const isNear = (above) => above && topOf(element) - topOf(above) < innerHeight * 0.6;
    first = [element.closest(".block"), mark].find(isNear) ?? element;
    element.querySelector("summary").focus({ preventScroll: true });
  }
  scrollBy(0, topOf(first) - document.querySelector("nav").offsetHeight - 16);
}

function topOf(element) {
  return element.getBoundingClientRect().top;
}

function restore() {
  show(new URLSearchParams(location.search).get("show") ?? "");
  if (target()) reveal(target());
}

// Goes to the next or the previous remark or, under a filter, step. Back still returns to the list.
function move(direction) {
  const stops = steps.filter((step) => !step.hidden && (filter() !== "" || step.matches(".loud")));
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (direction < 0) stops.reverse();
  const next = stops.find((step) => target()?.compareDocumentPosition(step) & side) ?? stops[0];
  if (!next) return;
  history[location.hash ? "replaceState" : "pushState"](null, "", `#${next.id}`);
  reveal(next);
}

document.addEventListener("change", (event) => choose(event.target.value));
document.addEventListener("keydown", (event) => {
  const direction = { n: 1, p: -1 }[event.key];
  if (direction && !(event.ctrlKey || event.metaKey || event.altKey)) move(direction);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const mark = event.target.closest(".mark") ?? event.target.closest(".marked")?.querySelector(".mark");
  if (event.target.matches("nav button")) {
    move(Number(event.target.value));
  } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    reveal(target());
  } else if (mark) {
    const step = document.getElementById(mark.dataset.for);
    if (step.hidden) choose("");
    step.open = !step.open;
    if (step.open) step.scrollIntoView({ block: "nearest" });
  }
});
addEventListener("popstate", restore);
addEventListener("pageshow", restore);
