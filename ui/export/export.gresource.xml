<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>figure-dialog.ui</file>
    <file>preview.ui</file>
    <file>worksheet-dialog.ui</file>
  </gresource>
</gresources>
