<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>call-editor.ui</file>
    <file>console-view.ui</file>
    <file>run-panel.ui</file>
    <file>run-summary.ui</file>
    <file>run.css</file>
  </gresource>
</gresources>
