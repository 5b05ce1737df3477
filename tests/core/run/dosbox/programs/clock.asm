; A date that is set, impossible ones, and waiting for the ticks.
org 100h
    mov ah, 2bh
    mov cx, 2024
    mov dx, 021dh
    int 21h
    call show
    mov ah, 2ah
    int 21h
    mov ax, cx
    call show
    mov ax, dx
    call show
    mov ah, 2bh
    mov cx, 2023
    mov dx, 0d01h
    int 21h
    call show
    push 40h
    pop es
    mov bx, [es:6ch]
by_memory:
    cmp bx, [es:6ch]
    je by_memory
    mov ah, 0
    int 1ah
    mov bx, dx
by_service:
    mov ah, 0
    int 1ah
    sub dx, bx
    cmp dx, 3
    jb by_service
    mov ax, dx
    call show
    ret

%include "show.inc"
