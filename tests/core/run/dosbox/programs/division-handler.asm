; A handler sees every kind of failed division, with the address of the instruction.
org 100h
    mov ax, 2500h
    mov dx, skip
    int 21h
    xor si, si
    xor bl, bl
    div bl
    mov ax, 1000
    mov bl, 2
    div bl
    mov dx, 5
    mov bx, 5
    div bx
    mov ax, -256
    mov bl, 1
    idiv bl
    mov ax, -100
    idiv bl
    mov dx, 1
    lea di, [one]
    div word [di]
    xor dx, dx
    div word [di]
    mov ax, si
    mov ah, 4ch
    int 21h
skip:
    mov bp, sp
    push ax
    mov ax, [bp]
    call show
    pop ax
    add word [bp], 2
    inc si
    iret
one: dw 1

%include "show.inc"
