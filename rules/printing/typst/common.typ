#let data = json("data.json")
#let mono = data.at("mono", default: false)

#let palette = (
  red: "#a8261f", blue: "#24509b", green: "#3d6a27", ochre: "#7d5a0c",
  orange: "#a34608", teal: "#12676b", violet: "#66399a", grey: "#50565c",
)
#let accent(name) = if mono { black } else { rgb(palette.at(name)) }
#let tint(color) = if mono { none } else { rgb(color) }
#let muted = if mono { black } else { luma(70) }
#let hair = 0.4pt + luma(130)
#let least = 7pt // no text is smaller

// A player's text. A word too long for its line may break anywhere.
#let long-word = regex("\\S{19,}")
#let words(string) = if string.contains(long-word) {
  string.split(" ").map(word => if word.contains(long-word) { word.clusters().map(box).join() } else { word }).join(" ")
} else { string }

// Inputs are text, so a photo comes as a data: address. An SVG can hold one, and crop it.
#let photo(address, width, height, fit: "slice") = image(width: width, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(width.pt()) + " " + str(height.pt()) + "'>"
    + "<image width='100%' height='100%' preserveAspectRatio='xMidYMid " + fit + "' href='" + address + "'/></svg>",
))

// One row of a grid. Typst lays out a real grid's cells anew wherever they stand, while it
// remembers these, and most of them recur.
#let side-by-side(widths, ..cells, sides: center, gap: 0mm, level: horizon) = {
  let fixed = widths.filter(width => type(width) != fraction).sum(default: 0mm) + gap * (widths.len() - 1)
  let shares = widths.filter(width => type(width) == fraction).sum(default: 0fr)
  let sides = if type(sides) == array { sides } else { (sides,) * widths.len() }
  stack(dir: ltr, spacing: gap, ..cells.pos().zip(widths, sides).map(((cell, width, side)) => align(level, block(
    width: if type(width) == fraction { (100% - fixed) * (width / shares) } else { width },
    align(side, cell),
  ))))
}

#let bold(body) = text(weight: "bold", body)
#let badge(label) = box(stroke: 0.5pt, inset: (x: 2pt), outset: (y: 1.8pt), radius: 1pt, text(least, words(label)))

#let setup(body) = {
  set text(font: ("Fira Sans", "Noto Sans Symbols 2", "Noto Emoji"), stretch: 75%, lang: data.language, number-width: "tabular", ligatures: false, overhang: false)
  set par(leading: 0.42em, spacing: 0pt)
  body
}
