<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>document-bar.ui</file>
    <file>job-bar.ui</file>
    <file>page.ui</file>
  </gresource>
</gresources>
