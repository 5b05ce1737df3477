<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>builder.css</file>
    <file>builder.ui</file>
    <file>line-bar.ui</file>
    <file>mnemonic-picker.ui</file>
    <file>register-grid.ui</file>
  </gresource>
</gresources>
