// One card becomes one or more pieces of a fixed size. It shrinks first, then continues.
#import "common.typ": *

// Typst remembers a function's results only while all that it names stays the same, so none here
// names the whole of `data`.
#let (wording, emblems) = (data.words, data.emblems)

#let (card-width, card-height) = (95mm, 86mm)
#let margin = 2mm
#let ammo-width = 5.6mm
#let ammo-color = "#cfe8f1"
#let label-height = 2.7mm
#let (mark-height, band-height) = (6mm, 4mm)
#let tones = (sound: "#b4dc98", worn: "#f7e68c", critical: "#f5b588", wrecked: "#e58a82")

#let tick-box(filled: false) = box(width: 0.85em, height: 0.85em, baseline: 0.08em, stroke: 0.6pt, fill: if filled { black })

#let gauge-cell(width, height, body, fill: none, stroke: 0.5pt) = block(
  width: width, height: height, fill: fill, stroke: stroke, align(center + horizon, body),
)

#let emblem(card, ink, side) = image(bytes(emblems.at(card.emblem).replace("currentColor", ink.to-hex())), width: side)

#let head(card, width, continued) = {
  let ink = if mono or card.blank { black } else { white }
  let plain = mono or card.blank
  let name = (card.name + " " + card.number).trim()
  let size = if name.len() == 0 { 13pt } else {
    let count = name.clusters().len()
    if count <= 20 { 13pt } else if count <= 52 { 10.5pt } else { least }
  }

  let kind = if continued { bold(wording.continued) } else {
    words((card.faction, card.heading).filter(part => part != "").join(" · "))
  }
  block(
    width: width, inset: (x: margin, y: 1.6mm),
    fill: if not plain { accent(card.color) }, stroke: if plain { (bottom: 1.2pt) },
    side-by-side(
      (if card.photo == "" { 7mm } else { 10mm }, 1fr, if continued { 0mm } else { 12.5mm }), gap: 1.6mm, sides: left,
      if card.photo == "" { emblem(card, ink, 7mm) } else { photo(card.photo, 10mm, 10mm) },
      text(fill: ink, stack(
        spacing: 1.5mm,
        text(least, kind),
        if name == "" { v(4mm) } else { text(size, weight: "bold", words(name)) },
      )),
      if not continued {
        block(
          width: 12.5mm, height: 9mm, inset: (top: 1.1mm), radius: 1mm, fill: white, stroke: if plain { 0.6pt },
          align(center + top, stack(
            spacing: 1.3mm,
            text(least, if card.listed_cost == "" { wording.cost } else { strike(card.listed_cost) }),
            text(13pt, bold(card.cost)),
          )),
        )
      },
    ),
  )
}

#let small(size, body) = text(calc.max(least, size * 0.78), body)

#let stats(card, size) = {
  let across = if card.stats.len() == 3 { 3 } else { 2 }
  let cell(stat) = block(
    width: 100%, inset: (x: 1.2mm, y: size * if card.blank { 0.5 } else if size > 8pt { 0.32 } else { 0.22 }), radius: 0.6mm,
    fill: tint("#eceae1"), stroke: if mono { hair },
    {
      small(size, stat.label)
      h(1fr)
      if stat.base != "" { small(size, stat.base + " → ") }
      bold(stat.value)
    },
  )
  let columns = if across == 3 { (1fr, 1.12fr, 0.9fr) } else { (1fr, 1fr) }
  pad(bottom: 1mm, stack(spacing: 0.7mm, ..card.stats.chunks(across).map(some => side-by-side(
    columns, gap: 0.7mm, sides: left, level: top, ..some.map(cell),
  ))))
}

// Each part below is (body, title): a title is repeated when its table continues.
#let troopers(card, size) = {
  let is-long(cell) = cell.clusters().len() > 9
  let widths = card.columns.enumerate().map(((index, name)) => {
    let lengths = card.rows.map(row => row.cells.at(index)).filter(cell => not is-long(cell)).map(cell => cell.clusters().len())
    (1.5 + calc.max(name.clusters().len(), ..lengths)) * 1fr
  })
  let line = side-by-side.with((size * (1.3 + 1.1 * card.copies), ..widths), sides: (left, ..widths.map(_ => center)))
  let title = pad(y: 1mm, text(fill: accent(card.color), line([], ..card.columns.map(name => small(size, bold(name))))))
  card.rows.map(row => {
    let long = row.cells.filter(is-long)
    let cells = row.cells.map(cell => if cell in long { "*" } else { cell })
    let remarks = long.map(cell => "* " + cell) + if row.duty != "" { (row.duty,) }
    let boxes = if row.fielded { range(card.copies).map(_ => tick-box()).join(h(0.25em)) }
    let figure(cell) = {
      let body = text(if cell.clusters().len() > 5 { least } else { size }, cell)
      if row.fielded { bold(body) } else { strike(body) }
    }
    (title: title, body: block(
      width: 100%, inset: (y: size * if remarks == () { 0.62 } else { 0.36 }), stroke: (top: hair),
      fill: if calc.odd(row.number) { tint("#f3f2ec") },
      stack(
        spacing: 1.1mm,
        line(
          [#box(width: 1.3em, align(center, small(size, str(row.number))))#boxes],
          ..cells.map(figure),
        ),
        ..remarks.map(remark => pad(left: size * 1.3, text(least, fill: accent(card.color), words(remark)))),
      ),
    ))
  })
}

// A weapon's own ammo, to cross out from the left.
#let (track-cells, track-cell) = (6, 3.7mm)
#let track(card, ammo) = {
  let cell(mark) = gauge-cell(
    track-cell, track-cell, fill: if not card.blank { tint(ammo-color) }, if not card.blank { text(least, str(mark)) },
  )
  stack(..range(ammo, 0, step: -1).map(cell).chunks(track-cells).map(some => stack(dir: ltr, ..some)))
}

#let arsenal(card, size) = {
  let marked = card.boxes.any(item => not item.mounted)
  let tracked = card.boxes.any(item => item.ammo > 0)
  // A weapon that shoots has a range, a power, and then its track or perhaps one more figure.
  let shoots(item) = item.figures.len() >= 2 and item.figures.first().label == wording.range
  let ranged = card.boxes.filter(shoots)
  let tabled = calc.min(if tracked { 2 } else { 3 }, ..ranged.map(item => item.figures.len()))
  let labels = if ranged == () { () } else { ranged.first().figures.slice(0, tabled).map(stat => stat.label) }
  if tracked { labels.push(pad(left: 1.2mm, wording.ammo)) }
  let long-dice = card.boxes.any(item => item.figures.any(stat => stat.value.clusters().len() > 6))
  let dice-width = calc.max(size * 3.3, if long-dice { 13mm } else { 0mm })
  let widths = (dice-width, dice-width, if tracked { track-cells * track-cell + 1.2mm } else { calc.max(size * 2.6, 8mm) })
  let sides = (center, center, if tracked { left } else { center })
  let heading = side-by-side((1fr, ..widths), sides: (left, ..sides), wording.arsenal, ..labels)
  let title = pad(y: 0.9mm, text(least, fill: accent(card.color), weight: "bold", heading))
  card.boxes.map(item => {
    let tabular = shoots(item)
    let others = item.figures.slice(if tabular { tabled } else { 0 })
    let listed = others.map(stat => [#small(size, stat.label) #bold(stat.value)]).join([, ])
    let figure(stat) = text(if stat.value.clusters().len() > 6 { least } else { size }, bold(stat.value))
    let name = {
      if marked [#tick-box(filled: item.mounted) ]
      text(calc.max(least, size * 0.9), words(item.name))
    }
    let note = if item.note != "" { (text(least, fill: muted, words(item.note)),) } else { () }
    // A blast goes below its figures, where a long name beside it costs no further line.
    let is-beside = tracked and tabular and item.note.clusters().len() <= 28
    let cells = item.figures.slice(0, if tabular { tabled } else { 0 }).map(figure)
    if tracked { cells.push(pad(left: 1.2mm, track(card, item.ammo))) }
    let columns = if tabular {
      stack(spacing: if size > least { 1.1mm } else { 0.6mm }, side-by-side(widths, sides: sides, ..cells), ..if is-beside { note.map(each => align(left, pad(left: 1.2mm, each))) })
    } else { align(right, pad(right: 1em, listed)) }
    let gap = if card.blank and not tracked { 0.8 } else if size > 8pt { 0.42 } else if size > least { 0.27 } else { 0.2 }
    (title: title, body: block(
      width: 100%, inset: (y: size * gap), stroke: (top: hair),
      stack(
        spacing: 1mm,
        side-by-side((1fr, widths.sum()), sides: left, name, columns),
        ..if tabular and others != () { (listed,) },
        ..if not is-beside { note },
      ),
    ))
  })
}

#let parts(card, size) = {
  let plain(body, gap: 1.4mm) = (title: none, body: block(width: 100%, inset: (top: gap), body))
  let found = ()
  if card.nickname != "" { found.push(plain(gap: 0mm, pad(bottom: 1.6mm, bold(words(card.nickname))))) }
  if card.stats != () { found.push(plain(gap: 0mm, stats(card, size))) }
  found += troopers(card, size) + arsenal(card, size)
  found += card.remark.map(piece => plain(small(size, words(piece))))
  found += card.crew.map(post => plain(small(size)[#bold(post.label + ":") #words(post.value)]))
  found += card.note.map(piece => plain(small(size, words(piece))))
  if card.working != "" or card.badge != "" {
    found.push(plain(gap: 1.8mm, text(least)[#card.working #h(1fr) #if card.badge != "" { badge(card.badge) }]))
  }
  found.map(part => (title: if part.title != none { text(size, part.title) }, body: text(size, part.body)))
}

#let ammo-gauge(card) = stack(dir: ltr, ..card.ammo.map(marks => stack(..marks.map(mark => gauge-cell(
  ammo-width, card-height / marks.len(), fill: tint(ammo-color), text(8.5pt, weight: "bold", str(mark)),
)))))

#let hull-gauge(card, width) = stack(
  ..card.gauge.rows.map(bands => {
    let count = bands.map(band => band.marks.len()).sum()
    let heading(key) = bands.map(band => gauge-cell(band.marks.len() * width / count, band-height, stroke: (x: 1.2pt, top: 0.5pt), if band.at(key) != none {
      let (room, (word, short)) = (band.marks.len() * width / count, wording.at(key))
      if card.blank { align(left, pad(left: margin, text(least, if room > 16mm { word } else { "" }))) } else {
        if room > 16mm { text(least, word + " ") } else if room > 8mm { text(least, short + " ") }
        text(8.5pt, weight: "bold", str(band.at(key)))
      }
    }))
    let marks(band) = band.marks.enumerate().map(((index, mark)) => gauge-cell(
      width / count, mark-height,
      fill: if not card.blank { tint(tones.at(band.tone)) },
      stroke: (left: if index == 0 { 1.2pt } else { 0.5pt }, rest: 0.5pt),
      text(if width / count > 4mm { 8.5pt } else { least }, weight: "bold", str(mark)),
    ))
    let rows = (..card.gauge.headings.map(heading), bands.map(marks).flatten())
    stack(..rows.map(cells => stack(dir: ltr, ..cells)))
  }),
)

#let flow(found) = stack(..found.enumerate().map(((index, part)) => {
  let opens = index == 0 or found.at(index - 1).title != part.title
  if opens and part.title != none { (part.title, part.body) } else { (part.body,) }
}).flatten())

// Needs context, to measure.
#let pieces(card) = {
  let frame(continued) = {
    let ammo = if continued { 0 } else { card.ammo.len() }
    let width = card-width - ammo * ammo-width
    let top = head(card, width, continued)
    let bottom = if card.gauge != none and not continued { hull-gauge(card, width) }
    let start = measure(top).height + 1.6mm
    let foot = if bottom == none { 0mm } else {
      card.gauge.rows.len() * (mark-height + card.gauge.headings.len() * band-height)
    }
    (
      top: top, bottom: bottom, ammo: ammo > 0, start: start, outer: width,
      width: width - 2 * margin, foot: foot,
      height: card-height - start - foot - 1.6mm - if ammo > 0 or bottom != none { label-height } else { 0mm },
    )
  }
  let spare(found, room) = room.height - measure(block(width: room.width, flow(found))).height
  let draw(found, room, free: 0mm) = block(width: card-width, height: card-height, {
    place(room.top)
    // Where the printed card has the model's picture, a sparse one has the player's, or its emblem.
    if free > 14mm and card.photo != "" {
      let panel = photo(card.photo, room.width, free - 2mm, fit: "meet")
      place(dx: margin, dy: room.start + room.height - free + 2mm, panel)
    } else if free > 18mm and not mono and not card.blank {
      let side = calc.min(free - 4mm, 28mm)
      place(dx: (room.outer - side) / 2, dy: room.start + room.height - (free + side) / 2 + 1mm, emblem(card, luma(222), side))
    }
    place(dx: margin, dy: room.start, block(width: room.width, flow(found)))
    let label(side, dx, name) = place(bottom + side, dx: dx, dy: -room.foot - 1mm, text(least, fill: muted, name))
    if room.bottom != none {
      place(bottom + left, room.bottom)
      label(left, margin, card.gauge.label + " ↓")
    }
    if room.ammo {
      place(top + right, ammo-gauge(card))
      label(right, room.outer - card-width - 0.8mm, wording.ammo + " →")
    }
    place(rect(width: 100%, height: 100%, stroke: 0.6pt))
  })

  let room = frame(false)
  // Measuring is most of the work, so a crowded card skips the sizes that it cannot fit.
  let lines = card.boxes.map(item => if item.note == "" { 1 } else { 1.5 }).sum(default: 0) + card.stats.len() / 2
  for size in (11pt, 9.5pt, 8pt, least).slice(if lines > 9 { 2 } else if lines > 7 { 1 } else { 0 }) {
    let found = parts(card, size)
    let free = spare(found, room)
    if free >= 0mm { return (draw(found, room, free: free),) }
  }
  let (done, taken) = ((), ())
  for part in parts(card, 8pt) {
    if spare(taken + (part,), room) < 0mm and (taken != () or done == ()) {
      done.push(draw(taken, room))
      (taken, room) = ((), frame(true))
    }
    taken.push(part)
  }
  done + (draw(taken, room),)
}
