; What a .com program finds, and ret as its end.
org 100h
    call show
    mov ax, bx
    call show
    mov ax, cx
    call show
    mov ax, si
    call show
    mov ax, di
    call show
    mov ax, bp
    call show
    mov ax, sp
    call show
    mov ax, cs
    sub ax, dx
    call show
    mov ax, ss
    sub ax, dx
    call show
    mov ax, es
    sub ax, dx
    call show
    mov ah, 62h
    int 21h
    mov ax, ds
    sub ax, bx
    call show
    mov ax, [0]
    call show
    mov ax, [50h]
    call show
    mov ax, [5dh]
    call show
    mov ax, [80h]
    call show
    mov ax, [0fffeh]
    call show
    mov ah, 30h
    int 21h
    call show
    int 12h
    call show
    mov ax, 77
    ret

%include "show.inc"
