// The card editor: row buttons take turns, an answer spares what was typed while it travelled,
// and leaving asks first.

(() => {
  const form = document.getElementById("editor");
  let dirty = "dirty" in form.dataset;
  let turn = Promise.resolve();
  let retyped = new Set();

  // Not hx-sync: its queue stalls at a button that has gone, as after a double tap on Remove.
  form.addEventListener("htmx:confirm", (event) => {
    const { elt, etc, issueRequest } = event.detail;
    if (!elt.matches("button")) return;
    event.preventDefault();
    dirty = etc.returnPromise = true;
    turn = turn.then(() => issueRequest(true)).catch(() => {}); // saving.js shows the failure
  });

  form.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== form) return;
    const [sent, now] = [detail.requestConfig.formData, new FormData(form)];
    const fields = [...form.querySelectorAll("input:not([type=hidden]), select")];
    retyped = new Set(fields.filter(({ name }) => sent.get(name) !== now.get(name)));
  });

  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node, change) => {
    if (name === "open") return change !== "remove";
    const isState = ["value", "checked", "selected"].includes(name);
    return !(isState && retyped.has(node.closest("select") ?? node));
  };

  // The preview that came with the rows knows nothing of the newer text.
  form.addEventListener("htmx:afterSettle", () => {
    if (retyped.size) form.dispatchEvent(new Event("input"));
    retyped.clear();
  });

  form.addEventListener("input", () => (dirty = true));
  form.addEventListener("submit", () => (dirty = false));
  addEventListener("beforeunload", (event) => {
    if (dirty) event.preventDefault();
  });
})();
