"""Whether a finger can reach every control, in any browser that runs a script."""

PHONES = [(360, 640), (390, 664)]  # what two small phones leave under their browsers' bars

# Gives the faults within `selector`: an open sheet, or the whole page.
FAULTS = """(selector) => {
  const root = document.querySelector(selector);
  const width = document.documentElement.clientWidth;
  const name = (node) => node?.outerHTML.replace(/\\s+/g, " ").slice(0, 140) ?? "nothing";
  const isDrawn = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    !node.closest(".unseen, .skip, [inert]") &&
    node.getBoundingClientRect().width > 1;
  const swipes = (node) =>
    node !== document.body &&
    (node.matches(swipeable) || swipes(node.parentElement));
  const swipeable = ".scrolls, .sides .cards, #first-options";
  const faults = [];

  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const node of [...root.querySelectorAll("*")].filter(isDrawn)) {
    const { left, right } = node.getBoundingClientRect();
    if ((left < -1 || right > width + 1) && !swipes(node)) faults.push(`too wide: ${name(node)}`);
  }

  const selectors = "a[href], button, input:not([type=hidden]), select, textarea, summary";
  const controls = [...root.querySelectorAll(selectors)].filter(isDrawn);
  if (!controls.length) faults.push("no controls");
  for (const control of controls) {
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const [box] = control.getClientRects(); // a link may wrap
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isHit = [control, ...(control.labels ?? [])].some((node) => node.contains(hit));
    if (!isHit) faults.push(`${name(control)} is under ${name(hit)}`);
  }
  return faults.slice(0, 10);
}"""


def assert_within_reach(page, selector="body"):
    """On each phone. The page keeps the first one's size."""
    for width, height in reversed(PHONES):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS, selector) == [], (page.url, selector, width)
