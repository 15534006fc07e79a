// The page's measures, and what stands in for anything that cannot be printed. typeset.py writes the options.

#let options = json("options.json")
#let compact = options.layout == "key"
#let hand-in = options.layout == "hand-in"

#let (page-width, page-height) = (letter: (8.5in, 11in), a4: (210mm, 297mm)).at(options.paper)
#let top-margin = if compact { 0.6in } else { 0.95in }
#let text-width = if compact { page-width - 1.3in } else { 6.3in }
#let text-height = page-height - top-margin - if compact { 0.7in } else { 0.85in }
#let text-size = if compact { 9.5pt } else { 10.5pt }
// Anything that must shrink below this share of its size to fit would be unreadable.
#let smallest-scale = 0.65

#let alarm = rgb("#b3261e")

#let unprintable(place, problem, written) = {
  assert(options.keep-going, message: place + ": " + problem)
  [#metadata(place + ": " + problem)<unprintable>]
  highlight(fill: alarm.lighten(92%), {
    text(fill: alarm, emph("[Not printed: " + problem + "]"))
    if written != "" and written.split().join(" ") not in problem [ #raw(written)]
  })
}
