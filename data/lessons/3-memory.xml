<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Memory</title>

  <lesson>
    <title>Base, Index and Scale</title>
    <p>Memory is a long row of bytes, and an address is the number of one. Square brackets hold an address: base + index × scale + displacement. `lea` works it out without touching memory.</p>
    <code>
    mov   ecx, 100
    mov   edx, 5
    lea   eax, [rcx+rdx*4+3]
    ret
    </code>
    <p>The result is 100 + 5 × 4 + 3 = 123.</p>
    <check value="123"/>
    <notice>ModRM has room for only one address register, so its r/m field, 100, says that a SIB byte follows. Its bits are «10 010 001»: scale 4, index rdx, base rcx. The displacement «03» comes last.</notice>
    <check lines="lea eax, [rcx+rdx*4+3]"/>
    <try>Change `*4` to `*8`. The SIB byte becomes «11 010 001», and the result 143. Two bits give only the scales 1, 2, 4 and 8, so `*3` is refused.</try>
    <check change="*4" to="*8" lines="lea eax, [rcx+rdx*8+3]" value="143"/>
    <check change="*4" to="*3" refused="yes"/>
  </lesson>

  <lesson>
    <title>rsp, r12, rbp and r13 as Base</title>
    <p>Two values of the r/m field are set aside. 100 means “a SIB byte follows”, and 101 with mod 00 means “a distance from the next instruction”. The registers whose numbers end in those bits need a detour.</p>
    <code>
    lea   rax, [rbx]
    lea   rax, [rsp]
    lea   rax, [r12]
    lea   rax, [rbp]
    lea   rax, [r13]
    sub   rax, r13
    ret
    </code>
    <p>A detour costs a byte but changes nothing: the last address is just r13, so the result is 0.</p>
    <check value="0"/>
    <notice>rbx needs only the ModRM byte «03». rsp and r12 go into a SIB byte with no index: «04 24». rbp and r13 take a displacement of zero: «45 00».</notice>
    <check lines="lea rax, [rbx]|lea rax, [rsp]|lea rax, [rbp]"/>
    <try>Change `[rbx]` to `[rbx+rsp*2]`. It is refused, because index 100 means “no index”. `[rbx+r12*2]` works: the X bit in the REX prefix «4A» makes its index 1100.</try>
    <check change="[rbx]" to="[rbx+rsp*2]" refused="yes"/>
    <check change="[rbx]" to="[rbx+r12*2]" lines="lea rax, [rbx+r12*2]"/>
  </lesson>

  <lesson>
    <title>Absolute and RIP-Relative</title>
    <p>An instruction can find its data by the address itself, or by the distance from rip, which points at the next instruction. `dd` puts a 32-bit number into memory.</p>
    <code>
    mov   eax, [rel number]
    add   eax, [abs number]
    ret
number:
    dd    21
    </code>
    <p>Both lines read the same number, so the result is 42.</p>
    <check value="42"/>
    <notice>The first stores a distance, «08 00 00 00»: the number lies eight bytes past that instruction’s end. The second stores the address, «0E 00 00 00», and needs the SIB byte «25» to say “no base and no index”.</notice>
    <check lines="mov eax, [rel number]|add eax, [abs number]"/>
    <try>Put a line with `nop` before the first instruction. Everything moves by one byte, so the address becomes «0F 00 00 00», but the distance is still «08 00 00 00». That is why relative code can be loaded anywhere.</try>
    <check before="mov eax, [rel number]" to="nop" lines="mov eax, [rel number]|add eax, [abs number]"/>
  </lesson>

  <lesson>
    <title>Little-Endian and Negative Numbers</title>
    <p>This stores a dword, which is four bytes, just below the stack pointer. Then it reads back only the first of them.</p>
    <code>
    mov   dword [rsp-8], 0x12345678
    movzx eax, byte [rsp-8]
    ret
    </code>
    <p>The result is 0x78, or 120. x86 is little-endian: a number’s lowest byte comes first.</p>
    <check value="120"/>
    <notice>The same holds inside an instruction, where the number is «78 56 34 12». The displacement −8 is «F8», which is 256 − 8. This way of writing negative numbers is called two’s complement.</notice>
    <check lines="mov dword [rsp-8], 0x12345678"/>
    <try>Change `byte [rsp-8]` to `byte [rsp-5]`. The displacement becomes «FB», and you read the last of the four bytes: 0x12, or 18.</try>
    <check change="byte [rsp-8]" to="byte [rsp-5]" lines="movzx eax, byte [rsp-5]" value="18"/>
  </lesson>
</chapter>
