; NASM gives no symbol a size or a type.
        global  first, last
        extern  other
        common  shared 8
        section .text
first:  mov     ecx, 3
again:  dec     ecx
        jnz     again
        call    .here
.here:  call    called
        jmp     over
inline: db      "text", 0
over:   ret
called: mov     eax, [number]
        mov     [shared], eax
        ret
lonely: inc     eax
        ret
last:   jmp     other

        section .data
        dd      0
number: dd      65
