; A handler for a free interrupt, and one that passes calls on to DOS.
org 100h
    mov ax, 2560h
    mov dx, double
    int 21h
    mov ax, 21
    int 60h
    call show
    mov ax, 3521h
    int 21h
    mov [old], bx
    mov [old + 2], es
    mov ax, 2521h
    mov dx, shout
    int 21h
    mov ah, 2
    mov dl, 'a'
    int 21h
    mov ah, 40h
    mov bx, 9
    clc
    int 21h
    sbb ax, ax
    call show
    lds dx, [old]
    mov ax, 2521h
    int 21h
    mov ah, 2
    mov dl, 'b'
    int 21h
    ret
double:
    add ax, ax
    pushf
    pop bx
    and bh, 3
    add ah, bh
    iret
shout:
    cmp ah, 2
    jne .pass
    and dl, 0dfh
.pass:
    jmp far [cs:old]
old: dd 0

%include "show.inc"
