<?xml version="1.0" encoding="UTF-8"?>
<chapter>
  <title>First Steps</title>

  <lesson>
    <title>Your First Program</title>
    <p>A processor follows instructions, one after another. Here are two, written in assembly language. Lines that start with a semicolon, like this one, are only for people.</p>
    <code>
    mov   eax, 42
    ret
    </code>
    <p>The first puts 42 into eax. That is a register: one of a few named places inside the processor that hold a number. The second returns to whoever started the program.</p>
    <p>Press Run. The result is 42, because by custom a caller looks for the answer in the register rax, and eax is its lower half.</p>
    <check value="42"/>
    <notice>The processor never sees this text, only the coloured bytes beside it. They are shown in hex, which counts 0 to 9 and then A to F. «B8» means “put a number into eax”, and «2A» is that number: 2 × 16 + 10 = 42.</notice>
    <check lines="mov eax, 42"/>
    <try>Change `42` to `255`. The byte «2A» becomes «FF», the most that one byte can hold. Run it to get 255. Any new word is explained in the Glossary, above the text.</try>
    <check lines="mov eax, 42"/>
    <check change="42" to="255" lines="mov eax, 255" value="255"/>
  </lesson>

  <lesson>
    <title>Where an Instruction Ends</title>
    <p>An instruction takes from 1 to 15 bytes, and nothing marks its end. The processor learns from the first bytes how many more belong to it.</p>
    <code>
    mov   eax, 0
    jmp   here
here:
    mov   ecx, 0xC3C0FF90
    ret
    </code>
    <p>`jmp` continues at the label `here`. 0x starts a number in hex. Nothing changes eax again, so the result is 0.</p>
    <check value="0"/>
    <notice>«B9» is an opcode, the byte that says what to do. This one also says that four bytes of a number follow. That alone makes «90 FF C0 C3» a number, and not more instructions.</notice>
    <check lines="mov ecx, 0xC3C0FF90"/>
    <try>Change `jmp here` to `jmp here+1`, which skips the «B9». Now the same bytes are read as «90» (do nothing), «FF C0» (add one to eax) and «C3» (return), and the result is 1.</try>
    <check change="jmp here" to="jmp here+1" lines="mov ecx, 0xC3C0FF90" value="1"/>
  </lesson>

  <lesson>
    <title>Reading the Manual’s Notation</title>
    <p>The processor’s manual gives a recipe for each form of an instruction. Click a line to see its recipe above the coloured bytes.</p>
    <code>
    mov   eax, 20
    mov   ecx, 10
    add   ecx, 5
    add   eax, ecx
    ret
    </code>
    <p>`add ecx, 5` has the form `ADD r/m32, imm8`: its operands, the things it works on, are a 32-bit register or memory, and an 8-bit number. Its recipe is `83 /0 ib`. The result is 35.</p>
    <check quotes="form" lines="add ecx, 5" value="35"/>
    <notice>«83» is the opcode. `/0` asks for a ModRM byte, which names the operands, with 0 in the middle one of its three fields. Bit by bit it is «11 000 001», where 11 means “a register” and 001 is ecx. `ib` is the number, as one byte: «05». On the next line, `/r` puts a second register into that middle field.</notice>
    <check lines="add ecx, 5"/>
    <try>Change `add ecx, 5` to `sub ecx, 5`. Its recipe is `83 /5 ib`, so only the middle field changes: «11 101 001». The result is 25.</try>
    <check change="add ecx, 5" to="sub ecx, 5" quotes="recipe" lines="sub ecx, 5" value="25"/>
  </lesson>
</chapter>
