figure_sources += files(
  'card.c',
  'chips.c',
  'comparison.c',
  'diagram.c',
  'differences.c',
  'fields.c',
  'grid.c',
  'headline.c',
  'listing.c',
  'lit.c',
  'reasons.c', 'staircase.c',
  'ties.c',
)
