// Keeps htmx edits honest: a failure is shown and can be retried, a retry never applies twice,
// an answer never wipes text being typed, and leaving the page waits for the last save.

(() => {
  const alert = document.getElementById("failure");
  const failed = [];
  const unsaved = new Set();
  let inFlight = 0;
  let afterSaving = null;
  let answered = null;
  let focused = null;

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[hx-post] :is(input:not([type]), textarea, select)")) unsaved.add(target);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post" && !detail.headers["X-Retry"]) detail.parameters.once = freshMark();
    // A button that sets a field's value outranks what was typed in it.
    if (detail.elt.matches("button[name]")) {
      for (const field of unsaved) if (field.name === detail.elt.name) unsaved.delete(field);
    }
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    inFlight += 1;
    detail.xhr.addEventListener("loadend", () => {
      inFlight -= 1;
      const { status, responseText } = detail.xhr;
      if (status === 0 || (status >= 400 && status !== 422)) {
        const plain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
        if (!("quiet" in detail.elt.dataset)) fail(detail, plain ? responseText : "");
      } else if (!failed.length) {
        alert.hidden = true;
      }
      if (!inFlight && afterSaving) {
        const proceed = afterSaving;
        afterSaving = null;
        if (!failed.length) proceed();
      }
    });
  });

  function fail({ requestConfig, target }, reason) {
    const saving = requestConfig.verb === "post";
    if (saving) failed.push({ path: requestConfig.path, values: requestConfig.formData, target });
    alert.querySelector("b").hidden = !failed.length;
    alert.querySelector("[data-retry]").hidden = !failed.length;
    alert.querySelector("span").textContent = reason || alert.dataset.offline;
    alert.hidden = false;
  }

  alert.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    alert.hidden = true;
    const requests = failed.splice(0);
    if (!("retry" in button.dataset)) return;
    for (const { path, values, target } of requests) {
      htmx.ajax("post", path, { source: target, values, headers: { "X-Retry": "1" } });
    }
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    answered = detail.requestConfig.elt;
    focused = document.activeElement;
    for (const field of unsaved) {
      const sent = detail.requestConfig.formData.get(field.name) === field.value;
      const done = detail.xhr.status === 200 && sent && detail.requestConfig.verb === "post";
      if (done || !field.isConnected) unsaved.delete(field);
    }
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (document.activeElement !== document.body || focused === document.body) return;
    const heir = document.getElementById(focused?.id) ?? document.getElementById("undo");
    heir?.focus({ preventScroll: true });
  });

  if (window.Idiomorph) {
    const { callbacks } = Idiomorph.defaults;
    const isTyping = (node) => unsaved.has(node) || node === document.activeElement;
    callbacks.beforeNodeMorphed = (node) => {
      if (node.matches?.("[data-keep]")) return false;
      // A form with unsaved text keeps it, and its error, until it is itself answered.
      return !(node.tagName === "FORM" && node !== answered && [...unsaved].some((f) => node.contains(f)));
    };
    callbacks.beforeAttributeUpdated = (name, node) =>
      !(name === "value" && node.matches("input, textarea") && isTyping(node)) &&
      !(name === "open" && node.tagName === "DETAILS");
  }

  document.addEventListener("click", (event) => {
    const way = event.target.closest("a[href], button");
    const leaves = way && (way.href || (way.form && way.type === "submit"));
    if (!inFlight || !leaves || event.defaultPrevented || way.form?.hasAttribute("hx-post")) return;
    event.preventDefault();
    afterSaving = () => way.click();
  });

  // A filter form keeps the address in step, so that Back and reload return to the same list.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.responseURL && "inAddress" in detail.elt.dataset) {
      history.replaceState(null, "", detail.xhr.responseURL);
    }
  });

  // Text waits for a pause in the typing, which Back and reload do not leave it.
  function sendUnsaved() {
    const fields = [...unsaved].filter((f) => f.isConnected && f.form?.matches("[hx-post][hx-trigger^=input]"));
    if (!fields.length) return;
    for (const form of new Set(fields.map((field) => field.form))) {
      const body = new FormData(form);
      body.set("once", freshMark());
      const request = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
      fetch(form.getAttribute("hx-post"), request).catch(() => {});
    }
    sessionStorage.unsaved = JSON.stringify(fields.map(({ id, value }) => [id, value]));
  }

  addEventListener("pagehide", sendUnsaved);

  // A reload is answered before that last request is even sent, so it shows the older text.
  addEventListener("load", () => {
    const texts = JSON.parse(sessionStorage.unsaved ?? "[]");
    delete sessionStorage.unsaved;
    if (performance.getEntriesByType("navigation")[0]?.type !== "reload") return;
    for (const [id, value] of texts) {
      const field = document.getElementById(id);
      if (field) field.value = value;
      field?.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  addEventListener("beforeunload", (event) => {
    if (failed.length) event.preventDefault();
  });
})();
