ui_sources += files(
  'call-chain.c',
  'changes.c',
  'facts.c',
  'figure-view.c',
  'highlight.c',
  'inspector.c',
  'line-card.c',
  'overlap-card.c',
  'presentation.c',
  'region-child.c',
  'region-focus.c',
  'selection.c',
)
ui_resources += gnome.compile_resources('inspector-resources', 'inspector.gresource.xml', c_name: 'prism_inspector')
