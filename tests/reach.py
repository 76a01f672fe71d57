"""Whether a finger can reach every control, in any browser that runs a script."""

PHONES = [(360, 640), (390, 664)]  # what two small phones leave under their browsers' bars

# Gives the faults within `selector`: an open sheet, or the whole page.
FAULTS = """(selector) => {
  const root = document.querySelector(selector);
  const width = document.documentElement.clientWidth;
  const swipeable = ".scrolls, .pdf-pages, #view .chips, .sides .cards, #first-options";
  const name = (node) => node?.outerHTML.replace(/\\s+/g, " ").slice(0, 140) ?? "nothing";
  const isDrawn = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    !node.closest(".unseen, .skip, [inert]") &&
    node.getBoundingClientRect().width > 1;
  const around = (node) =>
    node.parentElement ? [node.parentElement, ...around(node.parentElement)] : [];
  const endsInDots = (node) => getComputedStyle(node).textOverflow === "ellipsis";
  const scrollsSideways = (node) =>
    /auto|scroll/.test(getComputedStyle(node).overflowX) && node.scrollWidth > node.clientWidth + 1;
  // A script can scroll a box that hides its overflow, but a finger cannot.
  const isForced = (node) =>
    (node.scrollLeft && getComputedStyle(node).overflowX === "hidden") ||
    (node.scrollTop && getComputedStyle(node).overflowY === "hidden");
  const faults = [];

  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const isTooWide = scrollsSideways(root) || root.getBoundingClientRect().width > width + 1;
  if (isTooWide) faults.push(`too wide: ${name(root)}`);
  const drawn = [...root.querySelectorAll("*")].filter(isDrawn);
  for (const node of drawn.filter((node) => !node.closest(swipeable))) {
    const { left, right } = node.getBoundingClientRect();
    const sticksOut = (left < -1 || right > width + 1) && !around(node).some(endsInDots);
    if (sticksOut || scrollsSideways(node)) faults.push(`too wide: ${name(node)}`);
  }

  const selectors = "a[href], button, input:not([type=hidden]), select, textarea, summary";
  const controls = drawn.filter((node) => node.matches(selectors));
  if (!controls.length) faults.push("no controls");
  for (const control of controls) {
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    for (const box of around(control).filter(isForced)) box.scrollTo(0, 0);
    const [box] = control.getClientRects(); // a link may wrap
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isHit = [control, ...(control.labels ?? [])].some((node) => node.contains(hit));
    if (!isHit) faults.push(`${name(control)} is under ${name(hit)}`);
  }
  return faults.slice(0, 10);
}"""


def assert_within_reach(page, selector="body"):
    """On each phone. The page keeps the first one's size."""
    page.evaluate("document.fonts.ready")
    for width, height in reversed(PHONES):
        page.set_viewport_size({"width": width, "height": height})
        faults = page.evaluate(FAULTS, selector)
        assert not faults, "\n".join([f"{selector} of {page.url}, {width} wide:", *faults])
