<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Y86</title>

  <lesson records="yes">
    <title>Y86: A Simpler Machine</title>
    <p>Y86 is a small relative of x86, made for teaching. Each line of its object files gives an address and bytes. What follows the bar is only a comment.</p>
    <code>
0x000: 30f01400000000000000 | irmovq $20, %rax
0x00a: 30f11600000000000000 | irmovq $22, %rcx
0x014: 6010                 | addq %rcx, %rax
0x016: 00                   | halt
    </code>
    <p>The destination is written last. The program halts with 42 in %rax.</p>
    <check value="42"/>
    <notice>Every field is a whole number of hex digits. In «60 10», 6 means arithmetic, 0 chooses addition, and 1 and 0 are the registers %rcx and %rax.</notice>
    <check lines="6010"/>
    <try>Change `6010` to `6110`. The comment still says addq, but function 1 is subtraction, and the result is -2.</try>
    <check change="6010" to="6110" value="-2"/>
  </lesson>

  <lesson>
    <title>From Y86 to x86</title>
    <p>Here is the previous lesson’s program in x86, with the destination written first. The registers have the same numbers, and one `mov` does the work of irmovq, rrmovq, rmmovq and mrmovq.</p>
    <code>
    mov   rax, 20
    mov   rcx, 22
    add   rax, rcx
    ret
    </code>
    <p>The result is 42 here too.</p>
    <check value="42"/>
    <notice>The addition is «48 01 C8». Where Y86 has rA:rB, x86 has the ModRM byte «11 001 000», with only three bits for each register. The two bits saved say whether one operand is in memory.</notice>
    <check lines="add rax, rcx"/>
    <try>Y86 always spends eight bytes on a constant, and x86 only if it must or is told to. Change `mov rax, 20` to `movabs rax, 20`. That is the twin of irmovq, ten bytes long: «48 B8 14 00 00 00 00 00 00 00».</try>
    <check change="mov rax, 20" to="movabs rax, 20" lines="movabs rax, 20"/>
  </lesson>
</chapter>
