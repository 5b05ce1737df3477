plain_tests += {
  'core/text': {
    'sources': files(
      'cases.c',
      'dialects.c',
      'expressions.c',
      'helpers.c',
      'main.c',
      'printing.c',
      'refusals.c',
      'round-trip.c',
      'tools.c',
    ),
  },
}
