<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>tables.css</file>
    <file>form-list.ui</file>
    <file>reference.ui</file>
    <file>table-slide.ui</file>
    <file>table-view.ui</file>
    <file>tables-page.ui</file>
  </gresource>
</gresources>
