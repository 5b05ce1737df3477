; Forty columns, a second page, and the BIOS data area.
org 100h
    mov ax, 1
    int 10h
    mov ax, 0e00h + 'x'
    xor bh, bh
    int 10h
    mov ax, 0501h
    int 10h
    push 40h
    pop ds
    mov ax, [49h]
    call show
    mov ax, [4ch]
    call show
    mov ax, [4eh]
    call show
    mov ax, [50h]
    call show
    mov ax, [52h]
    call show
    mov ax, [60h]
    call show
    mov ax, [62h]
    call show
    mov ax, [84h]
    call show
    mov ax, [13h]
    call show
    ret

%include "show.inc"
