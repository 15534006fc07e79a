// What mathml.py needs beyond Typst's own maths, and how tex.py fits a formula to the page.

#import "page.typ": *

#let tall(maths) = text(top-edge: "bounds", bottom-edge: "bounds", maths)
#let sized(factor, body) = text(factor * 1em, body)
// Typst ends a line of maths only after an operator, so a long list's commas pass for one.
// The empty space takes the place of the gap that an operator would have before it.
#let breaking-comma = $#h(0pt)class("binary", \,)$

// The letters of maths are spaced as symbols, so bold and italic words come from the text font.
#let worded(string, ..style) = context box(text(font: ("New Computer Modern", text.font).flatten(), ..style, string))

// A box that is as wide as the maths, even where there is less room.
#let whole(body) = {
  set par(leading: 0pt)  // or Typst lets the maths reach out of the box, into the gap between lines
  box(width: measure($#body$).width + 0.01pt, tall($#body$))
}

#let framed(body, stroke: auto, ..style) = context box(
  stroke: if stroke == auto { 0.5pt + text.fill } else if stroke != none { 0.5pt + stroke },
  inset: 0.38em, ..style, whole(body),
)

#let edged(matrix, dashes) = context box(
  stroke: dashes.pairs().map(((side, dash)) => (side, (paint: text.fill, thickness: 0.05em, dash: dash))).to-dict(),
  whole(matrix),
)

// The maths with some of its sides taking no room. `slide` is the share of its width that it moves to the right.
#let padded(body, wide: true, high: true, deep: true, slide: 0, lift: 0em) = context {
  let shown = whole(body)
  let (width, height) = measure(shown)
  let depth = measure([#box(height: 100em)#shown]).height - 100em.to-absolute()
  box(baseline: -lift, shown, inset: (
    left: slide * width,
    right: if wide { 0pt } else { -(1 + slide) * width },
    top: if high { 0pt } else { depth - height },
    bottom: if deep { 0pt } else { -depth },
  ))
}

// Takes no width, and reaches `gap` below the maths.
#let deeper(body, gap) = context box(inset: (bottom: gap), padded(hide(body), wide: false))

#let inked(width, height, depth) = context box(width: width, height: height + depth, baseline: depth, fill: text.fill)

#let arrowed(body) = context {
  let shown = box(inset: (x: 0.15em, y: 0.2em), whole(body))
  let (width, height) = measure(shown)
  let turn = calc.atan2(width.pt(), -height.pt())
  let barb(angle) = place(dx: width, line(length: -0.35em, angle: turn + angle, stroke: 0.5pt + text.fill))
  let shaft = place(line(start: (0pt, height), end: (width, 0pt), stroke: 0.5pt + text.fill))
  box(shaft + barb(20deg) + barb(-20deg) + shown)
}

#let row-tag(tag) = context {
  let to-margin = (page-width + text-width) / 2 - here().position().x
  let shown = text(font: "Libertinus Serif", tag)
  box(width: 0pt, align(left, move(dx: to-margin - 1in, box(width: 1in, align(right, shown)))))
}

// `fault` is a formula's place, a colon and its source.
#let too-wide(fault, advice) = {
  let (place, ..source) = fault.split(": ")
  unprintable(place, source.join(": ") + " is too wide for the page." + advice, "")
}

#let inline-maths(maths, pieces, fault) = context {
  let widest = calc.max(1pt, ..pieces.map(piece => measure(piece).width))
  let factor = calc.min(1, 0.92 * text-width / widest)
  if factor < smallest-scale { too-wide(fault, "") } else { text(factor * 1em, maths) }
}

// Shrinks to fit, or else wraps like text if it is one line, which `pieces` then holds.
#let display-maths(maths, pieces, tags, on-lines, fault) = block(width: 100%, spacing: 0.9em, layout(room => {
  let equation = math.equation(block: true, maths.body)
  let size = measure(equation)
  let tag-room = calc.max(0pt, ..tags.map(tag => measure(tag).width + 1em.to-absolute()))
  let factor = calc.min(1, (room.width - tag-room) / calc.max(size.width, 1pt))
  let wraps = factor < 0.8 and pieces != none
  if not wraps and factor < smallest-scale { return too-wide(fault, " Break it into more lines.") }
  set par(justify: false)
  let shown = if wraps { tall(inline-maths($display(#maths.body)$, pieces, fault)) } else { text(factor * 1em, equation) }
  show math.equation.where(block: true): set block(breakable: size.height > text-height / 3)
  // Centred on the page where the tag leaves room for that, and otherwise in the space beside the tag.
  let left-room = calc.max(0pt, calc.min(tag-room, room.width - tag-room - size.width))
  grid(
    columns: (left-room, 1fr, tag-room),
    align: (left, center, right + horizon),
    [], shown, if not on-lines { tags.join() },
  )
}))
