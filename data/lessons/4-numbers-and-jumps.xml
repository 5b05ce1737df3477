<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Numbers, Jumps and Oddities</title>

  <lesson>
    <title>Sign-Extended Immediates</title>
    <p>A number inside an instruction is called an immediate. Most are small, so the opcode «83» stores just one byte. The processor widens it by copying its top bit, the sign, into all the bits above.</p>
    <check lines="add rcx, -1"/>
    <code>
    mov   ecx, 1000
    add   rcx, -1
    add   rcx, 127
    mov   rax, rcx
    ret
    </code>
    <p>The result is 1126.</p>
    <check value="1126"/>
    <notice>«FF» starts with a 1 bit, so it widens to sixty-four 1 bits, which is −1 and not 255. «7F» starts with a 0 bit. It is 127, the most that a signed byte holds.</notice>
    <check lines="add rcx, -1|add rcx, 127"/>
    <try>Change `127` to `128`. As one byte that would mean −128, so the opcode becomes «81» and the immediate takes four bytes: «80 00 00 00». The result is 1127.</try>
    <check change="127" to="128" lines="add rcx, 128" value="1127"/>
  </lesson>

  <lesson>
    <title>Jump Distances</title>
    <p>A jump does not store where it goes, but how far, counted from its own end. `jnz` jumps if the last result was not zero.</p>
    <code>
    mov   eax, 0
    mov   ecx, 4
again:
    add   eax, ecx
    dec   ecx
    jnz   again
    jmp   done
    times 127 nop
done:
    ret
    </code>
    <p>The loop adds 4 + 3 + 2 + 1, so the result is 10. `times` repeats an instruction, here to give the last jump something to cross.</p>
    <check value="10"/>
    <notice>`jnz again` is «75 FA». That is −6: back over three instructions of two bytes each, itself included. `jmp done` is «EB 7F», as far forward as one signed byte reaches.</notice>
    <check lines="jnz again|jmp done"/>
    <try>Change `127` to `128`. The short jump no longer reaches, and becomes a near jump with four bytes of distance: «E9 80 00 00 00».</try>
    <check change="127" to="128" lines="jmp done"/>
  </lesson>

  <lesson>
    <title>Why 90 Is Not xchg eax, eax</title>
    <p>One byte is enough to exchange eax with another register: «91» for ecx, «92» for edx, and so on. By that pattern «90» would exchange eax with itself, and so it became `nop`, which does nothing.</p>
    <check lines="xchg eax, ecx|xchg eax, edx|nop"/>
    <code>
    xchg  eax, ecx
    xchg  eax, edx
    mov   rax, -1
    nop
    ret
    </code>
    <p>rax keeps all its 1 bits, so the result is -1.</p>
    <check value="-1"/>
    <notice>In 64-bit mode, writing to eax clears the upper half of rax. A true exchange of eax with itself would do that, so «90» is an exception: it writes nothing.</notice>
    <check lines="nop"/>
    <try>Change `nop` to `xchg eax, eax`. The assembler must take the longer form, «87 C0». The upper half is cleared, and the result is 4294967295.</try>
    <check change="nop" to="xchg eax, eax" lines="xchg eax, eax" value="4294967295"/>
  </lesson>

  <lesson>
    <title>Ignored Prefixes</title>
    <p>Some prefixes are legal but have no effect. `db` writes bytes as they are, which lets us give one addition two prefixes that disagree: «48» for 64 bits and «66» for 16.</p>
    <check lines="db 0x48, 0x66, 0x01, 0xC8"/>
    <code>
    mov   eax, 0
    mov   ecx, 0x10005
    db    0x48, 0x66, 0x01, 0xC8
    rep ret
    </code>
    <p>Only the low 16 bits are added, so the result is 5.</p>
    <check value="5"/>
    <notice>A REX prefix counts only directly before the opcode, so this «48» is ignored. So is the «F3» on the last line: `rep` repeats string instructions, and `ret` is none.</notice>
    <check lines="db 0x48, 0x66, 0x01, 0xC8|rep ret"/>
    <try>Change `0x48, 0x66` to `0x66, 0x48`. Now REX.W counts and overrules the «66». All of rcx is added, and the result is 65541.</try>
    <check change="0x48, 0x66" to="0x66, 0x48" lines="db 0x66, 0x48, 0x01, 0xC8" value="65541"/>
  </lesson>
</chapter>
