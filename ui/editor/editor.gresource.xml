<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>find-bar.ui</file>
    <file>problem-bar.ui</file>
  </gresource>
</gresources>
