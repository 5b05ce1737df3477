; into and int3 with and without a handler, and single steps.
org 100h
    mov al, 127
    inc al
    into
    int3
    mov dx, count
    mov ax, 2504h
    int 21h
    mov al, 3
    int 21h
    mov al, 1
    int 21h
    xor si, si
    mov al, 127
    inc al
    into
    inc al
    into
    int3
    mov ax, si
    call show
    pushf
    pop ax
    or ah, 1
    push ax
    popf
    nop
    mov bx, 2
    jmp short on
on:
    and ah, 0feh
    push ax
    popf
    nop
    mov ax, si
    call show
    ret
count:
    inc si
    iret

%include "show.inc"
