<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>inspector.css</file>
    <file>call-chain.ui</file>
    <file>call-link.ui</file>
    <file>inspector.ui</file>
    <file>line-card.ui</file>
    <file>overlap-card.ui</file>
    <file>presentation.ui</file>
    <file>selection.ui</file>
  </gresource>
</gresources>
