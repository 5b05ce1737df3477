<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>learn.css</file>
    <file>glossary.ui</file>
    <file>lesson-bar.ui</file>
    <file>practice-page.ui</file>
  </gresource>
</gresources>
