# Indirect functions, a name in two versions, and calls through the PLT and the GOT.
        .intel_syntax noprefix
        .text
        .globl  fast, old_copy, new_copy, user
        .type   fast, @gnu_indirect_function
fast:   lea     rax, [rip+chosen]
        ret
        .type   chosen, @function
chosen: ret

        .type   old_copy, @function
old_copy:
        mov     eax, 1
        ret
        .size   old_copy, .-old_copy
        .type   new_copy, @function
new_copy:
        mov     eax, 2
        ret
        .size   new_copy, .-new_copy
        .symver old_copy, copy@OLD, remove
        .symver new_copy, copy@@NEW, remove

        .type   own, @gnu_indirect_function
own:    xor     eax, eax
        ret

        .type   user, @function
user:   call    fast@PLT
        call    own@PLT
        call    [rip+puts@GOTPCREL]
        jmp     [rip+fast@GOTPCREL]
        .size   user, .-user

        .section .note.GNU-stack, "", @progbits
