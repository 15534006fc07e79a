// The look of the PDF. The exporter writes one call of these functions for each part of a notebook.

#import "maths.typ": *
#import "page.typ": *

#let accent-colour = rgb("#1f4e79")
#let quiet = luma(90)
// A length of the report's pages, or its match in the compact layout.
#let scaled(length) = length * (text-size / 10.5pt)

#let spare-fonts = ("New Computer Modern Math", "DejaVu Sans", "STIXGeneral")

// floats.py reads the marks, and writes the plan of where figures go. It is read during layout, so that a new
// plan does not make Typst evaluate the document again.
#let planned(name) = json("plan.json").at(name, default: false)
// Its trial layouts skip what depends on page numbers, which would make Typst go over the pages again.
#let when-final(body) = context if planned("final") { body }
#let mark(kind, name) = place[#metadata((kind, name))<mark>]

// Pages

#let running-head = context {
  let page-number = here().page()
  let chapters = query(heading.where(level: 1))
  let opens-page = chapters.any(it => it.location().page() == page-number and it.location().position().y < 1.6in)
  let begun = chapters.filter(it => it.location().page() < page-number)
  if not opens-page and begun.len() > 0 {
    set text(9pt, fill: quiet, style: "italic")
    block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.4pt + luma(190)), begun.last().body)
  }
}

#let book(title, author, body) = {
  set document(title: title, author: if author == "" { () } else { author }, date: none)
  set page(
    width: page-width, height: page-height,
    margin: (x: (page-width - text-width) / 2, top: top-margin, bottom: page-height - top-margin - text-height),
    header: if not compact { when-final(running-head) },
    footer: when-final(context if not hand-in or here().page() > 1 {
      align(center, text(9.5pt, fill: quiet, counter(page).display()))
    }),
  )
  set text(text-size, font: ("Libertinus Serif", ..spare-fonts), lang: "en")
  set par(justify: true, leading: if compact { 0.5em } else { 0.6em }, spacing: if compact { 0.7em } else { 0.95em })
  set list(spacing: 0.8em, indent: 0.6em, body-indent: 0.6em)
  set enum(numbering: "1.A.a.i.", spacing: 0.8em, indent: 0.4em, body-indent: 0.6em)
  set place(clearance: if compact { 0.7em } else { 0.95em })
  show math.equation: set text(font: ("New Computer Modern Math", "Libertinus Serif", ..spare-fonts), weight: 400)
  // A bold symbol is another symbol, so bold text leaves its maths alone.
  show strong: it => { show math.equation: set text(weight: 100); it }
  show raw: set text(font: ("DejaVu Sans Mono", ..spare-fonts), hyphenate: false)
  show link: set text(fill: accent-colour)

  show heading: set text(fill: accent-colour, hyphenate: false, size: text-size)
  show heading: set par(justify: false)
  show heading: set block(above: if compact { 1.1em } else { 1.5em }, below: if compact { 0.6em } else { 0.8em })
  show heading.where(level: 1): set text(if compact { 13pt } else { 19pt })
  show heading.where(level: 2): set text(if compact { 10pt } else { 13pt })
  show heading.where(level: 3): set text(scaled(11.5pt))
  show heading.where(level: 1): it => block(
    width: 100%, above: 2.2em, below: 0.9em, inset: (bottom: 8pt), stroke: (bottom: 0.8pt + accent-colour),
    sticky: true, breakable: false, it.body,
  )
  body
}

// Text

// Checksums and other long runs may break anywhere, with nothing added to the text.
#let long-run = regex("[!-~]{48,}")
#let breaking(string, style) = if long-run not in string { style(string) } else {
  for (plain, run) in string.split(long-run).zip((..string.matches(long-run), none)) {
    style(plain)
    if run != none [#run.text.clusters().chunks(8).map(chunk => box(style(chunk.join()))).join()<long-run>]
  }
}
// A space at either end is Typst's own kind, which vanishes beside a display or a line's end.
#let words(string) = {
  if string.starts-with(" ") [ ]
  if string != " " { breaking(string.trim(" "), plain => plain) }
  if string.ends-with(" ") [ ]
}
#let inline-code(string) = breaking(string, raw)
#let paragraph(body) = { parbreak(); body; parbreak() }
#let lead-in(body) = block(width: 100%, sticky: true, paragraph(body))
// Unlike `pagebreak`, this is allowed inside a list or a box.
#let new-page() = colbreak(weak: true)
#let labelled(name, body) = paragraph[#strong(name) #body]
#let students-own(body) = { set text(fill: rgb("#1436a8")); body }
#let smaller(body) = text(0.9em, body)
#let term(body) = block(sticky: true, strong(body))
#let indented(body) = pad(left: 1.5em, body)
#let note(body) = text(fill: quiet, emph(words(body)))
#let rule() = block(spacing: 1.2em, line(length: 100%, stroke: 0.4pt + luma(170)))
#let anchor(name) = [#metadata(none)#label(name)]

#let goto(targets, names, body) = {
  let name = names.find(name => name in targets)
  if name == none { body } else { link(label(targets.at(name)), body) }
}

// Pale text was meant for a dark background, and only a table's cells keep theirs.
#let is-pale(colour) = luma(colour).components().first() > 75%
#let tinted(colour, body) = if is-pale(colour) { body } else { text(fill: colour, body) }

#let section(level, body, name, question, extra) = {
  if level <= 2 { place.flush() } // a figure stays in its section
  if question != none { body = [#body #box(text(0.8em, weight: "regular", fill: quiet)[(#question)])] }
  let made = [#heading(level: level, body)#label(name)]
  let badge = box(fill: accent-colour, inset: (x: 4pt, y: 3pt), radius: 2pt, text(7pt, white, tracking: 0.8pt)[*EXTRA*])
  let row = grid(columns: (1fr, auto), column-gutter: 1em, align: horizon, made, badge)
  if extra { block(above: 1.9em, below: 1em, sticky: true, breakable: false, row) } else { made }
}

// A box stays on one page, unless it is taller than this share of one.
#let set-apart(body, whole-up-to: 0.15, ..style) = context {
  let whole = measure(block(width: text-width, ..style, body)).height < whole-up-to * text-height
  block(width: 100%, spacing: if compact { 0.7em } else { 1.15em }, breakable: not whole, ..style, body)
}

#let answer(body) = set-apart(
  { show strong: set text(fill: accent-colour); body },
  fill: accent-colour.lighten(93%), stroke: (left: 2pt + accent-colour), inset: if compact { 5pt } else { (x: 10pt, y: 8pt) },
  whole-up-to: 0.7,
)
#let question(body) = set-apart(
  context text(scaled(10pt), fill: if text.fill == black { luma(60) } else { text.fill }, body), // a student's edit stays blue
  inset: (x: if compact { 5pt } else { 14pt }), sticky: true, whole-up-to: 0.3,
)
#let algorithm(body) = set-apart(
  {
    show strong: set text(fill: accent-colour)
    set enum(spacing: 0.65em)
    show enum: set block(above: 0.8em)
    body
  },
  stroke: (y: 0.8pt + accent-colour), inset: if compact { 5pt } else { (x: 10pt, y: 8pt) }, whole-up-to: 0.5,
)
#let quotation(body) = set-apart(body, stroke: (left: 2pt + luma(200)), inset: (left: 10pt, y: 3pt))
#let banner(body) = set-apart(
  { show strong: set text(fill: alarm); body },
  fill: alarm.lighten(92%), stroke: 1.5pt + alarm, inset: 10pt,
)
#let proof(body) = block(
  width: 100%, spacing: 1.15em, stroke: (left: 0.6pt + luma(170)), inset: (left: 10pt, y: 2pt), body,
)
#let end-of-proof() = [#box()#h(1fr)#sym.wj$square.filled$]
#let checked(body) = { set text(scaled(9.5pt), fill: luma(60)); paragraph(body) }

// Code and printed output

#let glyph-width = 0.603
// Type shrinks to keep lines whole, until 120 characters fit. Longer lines wrap.
#let verbatim(string, language, longest: none, indent: 0, ..style) = layout(room => {
  let lines = string.split("\n")
  let longest = if longest == none { calc.max(..lines.map(line => line.clusters().len())) } else { longest }
  let pitch = calc.min(calc.max(room.width / (longest + 0.1), text-width / 120.1), 8.2pt * glyph-width)
  let full-line = calc.floor(room.width / pitch)
  let wrapped = string.replace(regex("\\S{" + str(full-line + 1) + ",}"), run => {
    run.text.clusters().chunks(full-line - indent).map(array.join).join("\n")
  })
  show raw: set text(pitch / glyph-width)
  set par(justify: false, leading: 0.55em)
  // What wraps hangs under its line, so that it is not taken for a statement. A box cannot span pages.
  show raw.line: it => if indent > 0 and full-line < it.text.len() and it.text.len() < 10 * full-line {
    let margin = calc.min(it.text.len() - it.text.trim(at: start).len(), 40)
    box(width: 100%, par(hanging-indent: (margin + indent) * pitch, it.body))
  } else { it }
  let body = raw(wrapped, lang: language, block: true)
  block(width: 100%, inset: (y: 6pt), outset: (x: 5pt), breakable: string.len() > 600 or lines.len() > 6, ..style, body)
})
#let listing = verbatim.with(indent: 4, fill: luma(246), radius: 2pt)
#let printout = verbatim.with(inset: (y: 2pt))
#let complaint = verbatim.with(fill: alarm.lighten(94%))

// Figures and tables

#let fitted(image, room) = {
  if image.func() != std.image { return image } // a note stands in for it
  let size = measure(image)
  let largest = if compact { 0.8 } else { 1 }
  let factor = calc.min(largest, calc.min(room.width, text-width) / size.width, (text-height - 1.2in) / size.height)
  if factor == 1 { image } else { scale(factor * 100%, reflow: true, box(width: size.width, image)) }
}
#let picture(image) = layout(room => block(width: 100%, breakable: false, align(center, fitted(image, room))))
#let inline-picture(image) = box(layout(room => fitted(image, room)))

#let caption(anchor, name, body) = block(inset: (x: 0.2in), {
  set text(scaled(9.5pt))
  set align(left)
  [#anchor#text(fill: accent-colour, strong(name))#body]
})

// A figure stays where it was made if it fits there, and otherwise floats to the top of the next page.
// It waits for the one before it, so figures neither pile up nor change their order.
#let floating(name, body) = {
  let whole(body) = block(width: 100%, breakable: false, inset: (y: if compact { 2pt } else { 6pt }), body)
  if name == none { return place.flush() + whole(body) }
  place.flush()
  let marked = whole({ body; mark("landed", name) })
  mark("made", name)
  context if planned(name) { marked } else { place(top, float: true, marked) }
}

#let captioned-figure(name, image, caption) = floating(name, {
  picture(image)
  v(0.7em, weak: true)
  align(center, caption)
})

#let cell-padding = 5.5pt

#let ruled(rows, head, widths) = {
  let cells(rows) = rows.flatten().filter(cell => cell != none)
  let plain(cell) = table.cell(colspan: cell.span, align: cell.align, fill: cell.fill, {
    set text(fill: white) if cell.fill != none and luma(cell.fill).components().first() < 55%
    cell.body
  })
  let bold(cell) = plain(cell + (align: cell.align + bottom, body: strong(cell.body)))
  let gap(beside-rule) = if beside-rule { scaled(4.8pt) } else if compact { 1.8pt } else { 2.8pt }
  table(
    columns: widths,
    stroke: none,
    inset: (x, y) => (x: cell-padding, top: gap(y in (0, head)), bottom: gap(y + 1 in (head, rows.len()))),
    table.hline(stroke: 0.8pt),
    ..if head > 0 { (table.header(..cells(rows.slice(0, head)).map(bold), table.hline(stroke: 0.4pt)),) },
    ..cells(rows.slice(head)).map(plain),
    table.hline(stroke: 0.8pt),
  )
}

// Each column's width with no line broken, or with every line broken.
#let column-widths(rows, broken) = range(rows.first().len()).map(x => {
  let width(cell) = measure(strong({
    show: body => if not broken { body } else {
      show regex(" .*"): it => it.text.split(" ").join(linebreak())
      show <long-run>: box(width: 12em)
      show image: box(width: 0.6in, height: 0.6in)
      body
    }
    cell.body
  })).width
  let single = rows.map(row => row.at(x)).filter(cell => cell != none and cell.span == 1)
  calc.max(0pt, ..single.map(width)) + 2 * cell-padding + 0.1pt
})

// Wrap the text, then shrink it, and at last continue with the other columns below, as pandas does.
#let fitted-table(rows, head, room, cell) = {
  let natural = ruled(rows, head, rows.first().len())
  if measure(natural).width <= room { return natural }
  let (least, most) = (column-widths(rows, true), column-widths(rows, false))
  if least.sum() <= room {
    let share = calc.min(1, (room - least.sum()) / calc.max(most.sum() - least.sum(), 1pt))
    return ruled(rows, head, least.zip(most).map(((low, high)) => low + (high - low) * share))
  }
  let padding = 2 * cell-padding
  let factor = (room - least.len() * padding) / (least.sum() - least.len() * padding)
  if factor >= 0.8 or (factor >= smallest-scale and least.len() <= 2) {
    return text(factor * 1em, ruled(rows, head, least.map(width => (width - padding) * factor + padding)))
  }
  if least.len() <= 2 {
    let cells = rows.flatten().filter(it => it != none).map(it => paragraph(it.body))
    return unprintable(cell, "a table holds something too wide for the page.", "") + cells.join()
  }
  let count = range(2, least.len()).rev().find(count => least.slice(0, count).sum() <= room)
  let count = if count == none { 2 } else { count }
  let single = rows.map(row => row.map(it => if it == none { (body: [], align: left, fill: none) } else { it } + (span: 1)))
  fitted-table(single.map(row => row.slice(0, count)), head, room, cell)
  fitted-table(single.map(row => (row.first(), ..row.slice(count))), head, room, cell)
}

#let data-table(name, rows, head, caption, cell) = context {
  let whole = layout(room => align(center, {
    set text(scaled(9.5pt))
    if caption != none { block(sticky: true, below: 0.8em, caption) }
    set par(justify: false, leading: 0.5em)
    fitted-table(rows, head, room.width, cell)
  }))
  // A short table moves whole to the next page, a taller one floats there, and a very tall one breaks.
  let share = measure(whole, width: text-width).height / text-height
  if name != none and 0.17 < share and share < 0.6 {
    floating(name, whole)
  } else {
    block(width: 100%, spacing: 1.35em, breakable: share > 0.25, whole)
  }
}

// Front matter

// A hand-in leaves the page open, so that its answer index follows on it if there is room.
#let title-page(title: "", subtitle: "", author: "", collaborators: (), note: "", offline: ()) = {
  show: body => if hand-in { body } else { page(header: none, footer: none, body) }
  set par(justify: false)
  set text(hyphenate: false)
  v(2fr)
  text(30pt, fill: accent-colour, strong(title))
  block(spacing: 1.6em, line(length: 100%, stroke: 1pt + accent-colour))
  paragraph(text(15pt, subtitle))
  v(3em)
  paragraph(text(14pt, author))
  if collaborators != () { paragraph(text(12pt, fill: quiet)[With #collaborators.join(", ", last: " and ")]) }
  if note != "" { v(2em); for line in note.split("\n") { paragraph(text(11pt, line)) } }
  v(1fr)
  if offline != () { banner({ paragraph(text(14pt)[*Offline edition*]); offline.map(paragraph).join() }) }
  v(2fr)
}

#let title-block(title: "", subtitle: "", author: "", collaborators: (), note: "", offline: ()) = {
  set par(justify: false)
  if title != "" { block(below: 0.9em, text(scaled(21pt), fill: accent-colour, hyphenate: false, strong(title))) }
  let others = if collaborators != () { "With " + collaborators.join(", ", last: " and ") }
  for line in (subtitle, author, others, note) { if line not in ("", none) { paragraph(text(1.1em, line)) } }
  if offline != () { banner({ paragraph[*Offline edition*]; offline.map(paragraph).join() }) }
}

#let front-heading(title) = heading(level: 1, outlined: false, bookmarked: true, title)
#let summary-title(body) = block(above: 1.4em, below: 0.7em, sticky: true, strong(body))

// Here and in the lists below, slightly smaller type is better than a page with a few lines on it.
#let summary(body) = {
  context {
    let fits(factor) = measure(text(factor * 1em, body), width: text-width).height < text-height
    let factor = (1, 0.95, 0.9).find(fits)
    if factor == none { body } else { text(factor * 1em, body) }
  }
  pagebreak(weak: true)
}

// A list that would overrun its page is set in two columns, of about equal length if they fit one page.
#let listed(title, body) = context {
  let room = text-height - 0.6in
  let whole(body) = block(breakable: false, above: 2.2em, { front-heading(title); body })
  if measure(body, width: text-width).height <= room { return whole(body) }
  let half(factor) = measure(text(factor * 1em, body), width: (text-width - 20pt) / 2).height / 2 + 0.6in
  let both(factor) = columns(2, gutter: 20pt, text(factor * 1em, body))
  let factor = (0.95, 0.9, 0.85, 0.8).find(factor => half(factor) <= room)
  if factor != none { return whole(block(height: half(factor), both(factor))) }
  pagebreak(weak: true)
  front-heading(title)
  both(0.95)
}

#let contents() = {
  set par(justify: false, leading: 0.5em)
  set text(10pt)
  show link: set text(fill: black)
  set outline.entry(fill: line(length: 100%, stroke: (paint: luma(150), thickness: 1pt, cap: "round", dash: (0pt, 5pt))))
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  show outline.entry.where(level: 1): set block(above: 1.3em, sticky: true)
  show outline.entry.where(level: 2): set block(above: 0.75em, breakable: false)
  show outline.entry.where(level: 1): strong
  when-final(listed([Contents], outline(title: none, depth: 2, indent: 0.9em)))
  pagebreak(weak: true)
}

// A hand-in has this in place of the contents.
#let answer-index(answers) = {
  if answers != () {
    set par(justify: false, leading: 0.5em)
    set text(10pt)
    set table.cell(breakable: false)
    when-final(context listed([Answer index], table(
      columns: (auto, 1fr, auto), align: (left, left, right), stroke: none, inset: (x: 5pt, y: 3.6pt),
      fill: (_, y) => if y > 0 and calc.even(y) { luma(247) },
      table.header([*Question*], [*Answered under*], [*Page*], table.hline(stroke: 0.4pt)),
      ..answers.map(((id, title, name)) => {
        let target = label(name)
        (link(target, id), link(target, text(fill: black, title)), link(target, str(locate(target).page())))
      }).flatten(),
    )))
  }
  pagebreak(weak: true)
}
