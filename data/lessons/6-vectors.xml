<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Vectors</title>

  <lesson>
    <title>VEX: A Third Operand</title>
    <p>A vector register such as xmm1 holds several numbers side by side, and one instruction works on all of them. The older `paddd` overwrites one of its inputs. `vpaddd` has a VEX prefix, with room to name a third register.</p>
    <code>
    mov    eax, 21
    vmovd  xmm1, eax
    vmovd  xmm2, eax
    vpaddd xmm0, xmm1, xmm2
    paddd  xmm1, xmm2
    vmovd  eax, xmm0
    ret
    </code>
    <p>The result is the lowest of the four sums in xmm0: 42.</p>
    <check value="42"/>
    <notice>Both additions have the opcode «FE», but «C5 F1» has replaced «66 0F». Its second byte is «1 1110 0 01»: 1110 is xmm1 with its bits inverted, the 0 asks for 128 bits, and 01 stands for the prefix «66».</notice>
    <check lines="vpaddd xmm0, xmm1, xmm2|paddd xmm1, xmm2"/>
    <try>Change `xmm0, xmm1, xmm2` to `ymm0, ymm1, ymm2`. One bit, L, doubles the width to 256 bits: «1 1110 1 01». The result is still 42.</try>
    <check change="xmm0, xmm1, xmm2" to="ymm0, ymm1, ymm2" lines="vpaddd ymm0, ymm1, ymm2" value="42"/>
  </lesson>

  <lesson>
    <title>EVEX and disp8*N</title>
    <p>The four-byte EVEX prefix brings zmm registers of 64 bytes. A one-byte displacement would span only four of those, so EVEX multiplies it by N, which here is the operand’s size.</p>
    <code>
    movzx  eax, byte [rel vector+6]
    ret
vector:
    vaddps zmm0, zmm1, [rdi+128]
    </code>
    <p>Many processors lack these instructions, so this program does not run the last line. It returns that line’s displacement byte instead: 2.</p>
    <check value="2"/>
    <notice>After the prefix «62 F1 74 48», the opcode «58» and the ModRM byte «47», the displacement is «02». It means 2 × 64 = 128.</notice>
    <check lines="vaddps zmm0, zmm1, [rdi+128]"/>
    <try>Change `128` to `640`. One byte still does it, «0A», and the result is 10. Then try `130`, which is no multiple of 64. It needs four bytes, and those are never multiplied: «82 00 00 00».</try>
    <check change="128" to="640" lines="vaddps zmm0, zmm1, [rdi+640]" value="10"/>
    <check change="128" to="130" lines="vaddps zmm0, zmm1, [rdi+130]"/>
  </lesson>
</chapter>
