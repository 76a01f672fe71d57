// A page whose forms go through the outbox. It shows the server's last answer, and over that
// whatever is still waiting. docs/architecture.md lists the attributes that it reads.

const live = (() => {
  const region = document.querySelector("[data-live]");
  const byId = (id) => document.getElementById(id);
  const viewForm = () => document.querySelector("form[data-view]");
  const announce = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));
  const unsettled = new Set(); // ids of forms that hold a mistake, or text not yet sent
  let known = lasting(region.innerHTML);
  let typedIn = null;
  let isGone = false;

  function lasting(html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const node of template.content.querySelectorAll("[data-fleeting]")) node.remove();
    return template.innerHTML;
  }

  function pending() {
    const commands = outbox.here();
    return commands.filter(({ key }) => !commands.some(({ undoes }) => undoes === key));
  }

  function merge(html, command) {
    const focused = document.activeElement;
    const held = new Set([...unsettled, ...pending().map(({ holds }) => holds)]);
    if (outbox.isStale()) held.add(viewForm()?.id);
    // A sheet of questions belongs to its own answers.
    const isSpared = (node) => node.matches?.("[data-asks]") && node.id !== command?.form;
    Idiomorph.morph(region, html, {
      morphStyle: "innerHTML",
      callbacks: {
        beforeNodeMorphed: (node) => !(node.matches?.("[data-keep]") || (node.id && held.has(node.id))),
        beforeNodeAdded: (node) => !(node.matches?.("[data-asks]") && command?.fleeting),
        beforeNodeRemoved: (node) => !isSpared(node),
        beforeAttributeUpdated: (name, node, change) =>
          !(name === "value" && node === typedIn && node === focused && node.tagName !== "SELECT") &&
          !(name === "open" && change === "remove"),
      },
    });
    pending().forEach(paint);
    if (document.activeElement === document.body && focused !== document.body) {
      (byId(focused.id) ?? byId("undo"))?.focus({ preventScroll: true });
    }
    announce("live:merged", command);
  }

  function paint({ control, field, mark, fleeting }) {
    if (field && byId(field.id) !== document.activeElement) Object.assign(byId(field.id) ?? {}, field);
    if (!fleeting) byId("undo")?.removeAttribute("aria-disabled");
    const button = byId(control);
    if (!button) return;
    if (!mark) return button.setAttribute("aria-busy", "true");
    const group = button.closest("[data-one-of]");
    for (const other of group?.querySelectorAll(`[${mark.name}]`) ?? []) {
      if (mark.name === "aria-current") other.removeAttribute(mark.name);
      else other.setAttribute(mark.name, "false");
    }
    group?.querySelector("output")?.replaceChildren(button.textContent.trim());
    button.setAttribute(mark.name, mark.state);
    if (!group) [button.value, button.dataset.other] = mark.values;
  }

  // What a toggle, or one of a group of choices, will look like.
  function markOf(button) {
    const name = ["aria-checked", "aria-pressed"].find((each) => button.hasAttribute(each));
    if (button.closest("[data-one-of]")) return { name: name ?? "aria-current", state: true };
    if (!("other" in button.dataset)) return null;
    const state = button.getAttribute(name) !== "true";
    return { name, state, values: [button.dataset.other, button.value] };
  }

  function commandOf(form, button) {
    const fields = [...new FormData(form)];
    if (button?.name) fields.push([button.name, button.value]);
    return {
      url: new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location).pathname,
      fields: fields.filter(([name]) => !["csrfmiddlewaretoken", "once"].includes(name)),
      form: form.id,
    };
  }

  const isSame = (one, other) => `${one.url} ${one.fields}` === `${other.url} ${other.fields}`;

  function tap(form, button) {
    const command = { ...commandOf(form, button), control: button?.id };
    const earlier = pending().filter(({ fleeting }) => !fleeting);
    const isAsking = "asks" in form.dataset;
    if (isAsking) {
      if (button && "closes" in button.dataset) return close(form);
      if (earlier.some((each) => each.form === form.id)) return;
      outbox.withdraw(form.id);
      command.holds = form.id;
    } else if ("saves" in form.dataset && !button?.name) {
      return outbox.hurry();
    } else if (button?.matches("[data-steps]")) {
      // Each further tap means the next value, as it would once the answer had come.
      if (button.id === "undo") command.undoes = earlier.findLast(({ control }) => control !== "undo")?.key;
      const asked = earlier.filter(({ control }) => control === button.id).map(({ step }) => step);
      command.step = !command.undoes && button.dataset.steps.split(" ").find((x) => !asked.includes(x));
      if (command.step) command.fields.at(-1)[1] = command.step;
      else if (!command.undoes) return;
    } else if (button && (command.mark = markOf(button))) {
      command.slot = button.closest("[data-one-of]")?.id ?? button.id;
    } else if (!button?.matches("[data-repeat]") && earlier.some((each) => isSame(each, command))) return;
    unsettled.delete(form.id);
    // A button that sets a field's value outranks a mistake typed in it.
    for (const id of unsettled) {
      const mistaken = byId(id);
      if (!mistaken || mistaken.contains(button) || mistaken.elements[button?.name]?.type === "text") {
        unsettled.delete(id);
      }
    }
    typedIn = null;
    if ("clears" in form.dataset) form.reset();
    outbox.add(command);
    if (command.undoes) merge(known);
    else paint(command);
    const needsServer = "poll" in region.dataset && !command.mark && !command.undoes;
    if (needsServer && (outbox.isFailing() || !navigator.onLine)) announce("outbox:needs-server");
    announce("live:tapped", button);
  }

  function close(sheet) {
    outbox.withdraw(sheet.id);
    sheet.remove();
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if ("view" in form.dataset) outbox.refresh();
    else if ("outbox" in form.dataset) tap(form, event.submitter);
    else return;
    event.preventDefault();
  });

  document.addEventListener("input", ({ target: field }) => {
    const { form } = field;
    if (!form) return;
    typedIn = field;
    if ("view" in form.dataset) {
      if (form.elements.page) form.elements.page.value = 1;
      return outbox.refresh(200);
    }
    if (!("saves" in form.dataset)) return void (form.matches("[data-outbox]") && unsettled.add(form.id));
    const fleeting = "asks" in form.dataset;
    if (fleeting && pending().some((each) => each.form === form.id && !each.fleeting)) return;
    const command = {
      ...commandOf(form),
      slot: form.id,
      holds: form.id,
      fleeting,
      delay: fleeting ? 250 : field.tagName === "SELECT" ? 0 : 700,
      field: fleeting ? null : { id: field.id, value: field.value },
    };
    outbox.add(command);
    paint(command);
  });

  Object.assign(outbox.page, {
    view: () => (isGone ? null : new URLSearchParams(viewForm() ? new FormData(viewForm()) : "")),
    answered({ status, text, redirect }, command) {
      if (redirect) return outbox.refresh();
      if (command?.fleeting && pending().some(({ form }) => form === command.form)) return;
      if (command?.holds) unsettled.delete(command.form);
      if (status === 200) known = lasting(text);
      merge(text, command);
      if (status === 422 && byId(command.form)?.querySelector(".field-error")) unsettled.add(command.form);
      // The next answer would take the refusal away unread.
      const refusal = region.querySelector("[data-refusal]");
      if (command && refusal && (outbox.here().length || outbox.isStale())) {
        announce("outbox:refused", { reason: refusal.textContent.trim() });
      }
      if (viewForm()?.matches("[data-in-address]")) {
        history.replaceState(null, "", `?${outbox.page.view()}`);
      }
    },
    dropped(command) {
      typedIn = null;
      unsettled.delete(command.form);
      merge(known, command);
    },
  });

  addEventListener("outbox:gone", () => (isGone = true));
  pending().forEach(paint);
  if ("copy" in document.documentElement.dataset) outbox.refresh();
  if ("poll" in region.dataset) {
    setInterval(() => !document.hidden && outbox.isIdle() && outbox.refresh(), 2000);
  }

  return { known: () => known };
})();
