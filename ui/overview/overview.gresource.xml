<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>overview.css</file>
    <file>function-row.ui</file>
    <file>function-view.ui</file>
    <file>path-bar.ui</file>
    <file>sidebar.ui</file>
    <file>size-details.ui</file>
    <file>size-panel.ui</file>
    <file>size-row.ui</file>
  </gresource>
</gresources>
