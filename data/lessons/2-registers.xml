<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>Registers</title>

  <lesson>
    <title>A Register Inside the Opcode</title>
    <p>Registers have numbers: rax is 0, rcx 1, rdx 2, rbx 3, rsp 4, rbp 5, rsi 6 and rdi 7. A few common instructions keep that number in the last three bits of the opcode.</p>
    <code>
    mov   ecx, 7
    mov   r9d, 9
    push  rcx
    pop   rax
    ret
    </code>
    <p>`push` puts a value on the stack and `pop` takes it off again, so the result is 7.</p>
    <check value="7"/>
    <notice>`push rcx` is the single byte «51», or «01010 001»: five bits for push, and three for register 1.</notice>
    <check lines="push rcx"/>
    <try>Change `push rcx` to `push r9`. Register 9 is 1001 in binary, one bit too many. The opcode is still «51», and an extra byte before it, the REX prefix «41», brings the fourth bit. The result is 9.</try>
    <check change="push rcx" to="push r9" lines="push r9" value="9"/>
  </lesson>

  <lesson>
    <title>Two Encodings of One Move</title>
    <p>The ModRM byte has two places for a register, called reg and r/m. One bit of the opcode, d, says which of them is the destination. So a move between registers can be encoded in two ways.</p>
    <code>
    mov   ecx, 5
    mov   eax, ecx
    {load} mov eax, ecx
    ret
    </code>
    <p>`{load}` asks for the less usual way. Both lines do exactly the same, and the result is 5.</p>
    <check value="5"/>
    <notice>«89 C8» copies reg to r/m, and «8B C1» copies r/m to reg. The two registers have changed places: «11 001 000» against «11 000 001».</notice>
    <check lines="mov eax, ecx|{load} mov eax, ecx"/>
    <try>Change `{load} mov eax, ecx` to `{load} mov ecx, eax`. That gives «8B C8», which differs from the opposite move, «89 C8», only in the d bit.</try>
    <check change="{load} mov eax, ecx" to="{load} mov ecx, eax" lines="mov eax, ecx|{load} mov ecx, eax"/>
  </lesson>

  <lesson>
    <title>Operand Size: 66 and REX.W</title>
    <p>al, ax, eax and rax are the lowest 8, 16, 32 and all 64 bits of one register. They share a number, so other bits must give the size.</p>
    <code>
    mov   rax, 0
    mov   ecx, 1
    add   al, cl
    add   ax, cx
    add   eax, ecx
    add   rax, rcx
    ret
    </code>
    <p>Each `add` adds one, so the result is 4.</p>
    <check value="4"/>
    <notice>32 bits is the default: «01 C8». The prefix «66» makes that 16 bits, and «48», a REX prefix with its W bit set, makes it 64. Bytes have an opcode of their own: «00 C8».</notice>
    <check lines="add al, cl|add ax, cx|add eax, ecx|add rax, rcx"/>
    <try>Change `mov rax, 0` to `mov rax, -10`. You might expect −6, but the result is 4294967290. Step through it: writing to eax clears the upper half of rax, while writing to al or ax leaves the rest alone.</try>
    <check change="mov rax, 0" to="mov rax, -10" value="4294967290"/>
  </lesson>

  <lesson>
    <title>ah Against spl</title>
    <p>ah is the second byte of rax, and spl is the lowest byte of rsp. They have nothing in common but their number: both are byte register 4.</p>
    <code>
    mov   eax, 0x1234
    mov   cl, spl
    mov   cl, ah
    movzx eax, cl
    ret
    </code>
    <p>`movzx` widens a byte with zeros. The result is what ah held: 0x12, or 18.</p>
    <check value="18"/>
    <notice>Both moves are «88 E1». The REX prefix «40» sets none of its bits W, R, X and B. Just by being there, it turns ah, ch, dh and bh into spl, bpl, sil and dil.</notice>
    <check lines="mov cl, spl|mov cl, ah"/>
    <try>Change `mov cl, ah` to `mov r8b, ah`. It is refused: r8b needs a REX prefix, and with one there is no way to say ah.</try>
    <check change="mov cl, ah" to="mov r8b, ah" refused="yes"/>
  </lesson>
</chapter>
