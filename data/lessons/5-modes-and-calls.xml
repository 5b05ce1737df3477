<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Modes and Calls</title>

  <lesson>
    <title>16-Bit Addresses and Segments</title>
    <p>16-bit code has no SIB byte. Its r/m field picks one of eight fixed addresses, made of bx or bp and si or di. In real mode, as under DOS, the processor then adds 16 times a segment register, usually ds.</p>
    <code>
bits 16
org 0x100
    mov   ax, ds
    inc   ax
    mov   es, ax
    mov   bx, table
    mov   si, 2
    mov   ax, [bx+si]
    hlt
table:
    dw    10, 20, 30, 40, 50
    dw    60, 70, 80, 90, 100
    </code>
    <p>Each entry of the table takes two bytes, so the result is the second one: 20.</p>
    <check value="20"/>
    <notice>`mov ax, [bx+si]` is just «8B 00», since r/m 000 stands for bx+si. The Tables page lists all eight.</notice>
    <check lines="mov ax, [bx+si]"/>
    <try>Change `[bx+si]` to `[es:bx+si]`. The prefix «26» chooses es, which the program made one larger than ds. So it reads 16 bytes further on, and the result is 100.</try>
    <check change="[bx+si]" to="[es:bx+si]" lines="mov ax, [es:bx+si]" value="100"/>
  </lesson>

  <lesson>
    <title>Calling Conventions: Registers</title>
    <p>A calling convention is an agreement on where a function finds its arguments. On 64-bit Linux, the first two come in rdi and rsi. The comment below passes 50 and 8.</p>
    <code>
    ; run: --arg 50 --arg 8
    mov   rax, rdi
    sub   rax, rsi
    ret
    </code>
    <p>The answer goes back in rax: 42.</p>
    <check value="42"/>
    <notice>Nothing in the bytes says “argument”. «48 89 F8» only copies one register to another. The convention is kept by people and compilers, not by the processor.</notice>
    <check lines="mov rax, rdi"/>
    <try>Windows uses other registers. Change `--arg 8` to `--arg 8 --convention win64`, then `rdi` to `rcx` and `rsi` to `rdx`. The result is 42 again.</try>
    <check change="--arg 8|rdi|rsi" to="--arg 8 --convention win64|rcx|rdx" value="42"/>
  </lesson>

  <lesson>
    <title>Calling Conventions: The Stack</title>
    <p>32-bit code has few registers, so arguments come on the stack. The return address is at [esp], and the arguments follow it at higher addresses. Step through this and watch the stack.</p>
    <code>
    ; run: --convention cdecl --arg 50 --arg 8
bits 32
    mov   eax, [esp+4]
    sub   eax, [esp+8]
    ret
    </code>
    <p>The result is 42.</p>
    <check value="42"/>
    <notice>`ret` is the single byte «C3», and takes only the return address off the stack. With cdecl, the caller removes the arguments.</notice>
    <check lines="ret"/>
    <try>With stdcall, the function removes them. Change `cdecl` to `stdcall` and `ret` to `ret 8`. That is «C2 08 00»: return, and drop eight more bytes. The result is still 42.</try>
    <check change="cdecl|ret" to="stdcall|ret 8" lines="ret 8" value="42"/>
  </lesson>
</chapter>
