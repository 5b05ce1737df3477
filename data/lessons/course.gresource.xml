<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism/course">
    <file>README.md</file>
    <file>1-first-steps/README.md</file>
    <file>1-first-steps/1-first-program.md</file>
    <file>1-first-steps/2-instruction-ends.md</file>
    <file>1-first-steps/3-notation.md</file>
    <file>2-registers/README.md</file>
    <file>2-registers/1-register-in-opcode.md</file>
    <file>2-registers/2-two-encodings.md</file>
    <file>2-registers/3-operand-size.md</file>
    <file>2-registers/4-ah-against-spl.md</file>
    <file>3-memory/README.md</file>
    <file>3-memory/1-base-index-scale.md</file>
    <file>3-memory/2-special-bases.md</file>
    <file>3-memory/3-rip-relative.md</file>
    <file>3-memory/4-little-endian.md</file>
    <file>4-numbers-and-jumps/README.md</file>
    <file>4-numbers-and-jumps/1-sign-extension.md</file>
    <file>4-numbers-and-jumps/2-jump-distances.md</file>
    <file>4-numbers-and-jumps/3-nop.md</file>
    <file>4-numbers-and-jumps/4-ignored-prefixes.md</file>
    <file>5-modes-and-calls/README.md</file>
    <file>5-modes-and-calls/1-16-bit-addresses.md</file>
    <file>5-modes-and-calls/2-arguments-in-registers.md</file>
    <file>5-modes-and-calls/3-arguments-on-the-stack.md</file>
    <file>6-vectors/README.md</file>
    <file>6-vectors/1-vex.md</file>
    <file>6-vectors/2-evex.md</file>
    <file>7-y86/README.md</file>
    <file>7-y86/1-y86.md</file>
    <file>7-y86/2-from-y86-to-x86.md</file>
  </gresource>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file alias="glossary.md">../glossary.md</file>
  </gresource>
</gresources>
