<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>base.css</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.asmprism.AsmPrism.svg">icons/org.asmprism.AsmPrism.svg</file>
  </gresource>
</gresources>
