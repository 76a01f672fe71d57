// The picture that a messenger shows for a share link.
#import "common.typ": *

#let army = data.list
#let most = 14
#let clipped(string, count) = {
  let letters = string.clusters()
  if letters.len() > count { letters.slice(0, count - 1).join() + "…" } else { string }
}
#let one-line(body) = block(width: 100%, height: 1.25em, inset: (top: 0.25em), clip: true, box(width: 2000pt, body))

#set page(width: 1200pt, height: 630pt, margin: 0pt, fill: rgb("#f6f4ec"))
#show: setup

#place(block(width: 100%, height: 170pt, inset: (x: 50pt), fill: accent(army.color), text(fill: white, grid(
  columns: (1fr, auto), rows: 100%, column-gutter: 30pt, align: (left + horizon, right + horizon),
  stack(spacing: 4pt, text(54pt, one-line(bold(clipped(army.title, 30)))), text(28pt, one-line(clipped((army.side, ..army.discount).join(" · "), 64)))),
  stack(spacing: 22pt, text(54pt, bold(army.total)), text(28pt, army.verdict)),
))))

#let shown = army.rows.slice(0, if army.rows.len() > most { most - 1 } else { army.rows.len() })
#let wide = army.rows.len() <= most / 2
#let lines = shown.zip(data.photos).map(((row, picture)) => block(width: 100%, height: 54pt, stroke: (bottom: hair), grid(
  columns: (auto, 1fr, auto), rows: 100%, column-gutter: (0pt, 16pt), align: horizon,
  if picture != "" { pad(right: 12pt, photo(picture, 48pt, 48pt)) },
  one-line(clipped(row.title, if wide { 70 } else { 34 })), bold(row.cost),
)))
#if shown.len() < army.rows.len() {
  lines.push(pad(top: 18pt, text(fill: muted, data.more.replace("%s", str(army.rows.len() - shown.len())))))
}
#place(dx: 50pt, dy: 186pt, block(width: 1100pt, text(if wide { 32pt } else { 28pt }, grid(
  columns: if wide { 1fr } else { (1fr, 1fr) }, column-gutter: 50pt,
  ..lines.chunks(7).map(part => stack(..part)),
))))
#place(bottom + right, dx: -50pt, dy: -24pt, text(22pt, fill: muted, data.site))
