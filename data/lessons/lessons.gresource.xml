<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism/lessons">
    <file>1-first-steps.xml</file>
    <file>2-registers.xml</file>
    <file>3-memory.xml</file>
    <file>4-numbers-and-jumps.xml</file>
    <file>5-modes-and-calls.xml</file>
    <file>6-vectors.xml</file>
    <file>7-y86.xml</file>
  </gresource>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>glossary.xml</file>
  </gresource>
</gresources>
