const steps = [...document.querySelectorAll(".step")];

function show(verdicts) {
  const wanted = (step) => !verdicts.length || verdicts.includes(step.dataset.verdict);
  for (const step of steps) step.hidden = !wanted(step);
  for (const part of document.querySelectorAll(".block, section")) {
    part.hidden = verdicts.length > 0 && !part.querySelector(".step:not([hidden])");
  }
}

document.addEventListener("change", (event) => show(event.target.value.split(" ").filter(Boolean)));

// A click on a mark, or on the sign under it, opens or shuts its step. A link to a step opens it.
document.addEventListener("click", (event) => {
  const sign = event.target.closest("mover")?.querySelector(":scope > mrow > [data-step]");
  const source = event.target.closest("[data-step]") ?? sign;
  if (!source) return;
  const step = document.getElementById(`step-${source.dataset.step}`);
  if (step.hidden) document.querySelector("nav input").click();
  step.open = source.matches("a") || !step.open;
  if (step.open) step.scrollIntoView({ block: "nearest" });
});
