; A program owns all memory until it gives some back.
org 100h
    mov ah, 4ah
    mov bx, 1000h
    int 21h
    sbb ax, ax
    call show
    mov ah, 48h
    mov bx, 0ffffh
    int 21h
    call show
    mov ah, 48h
    mov bx, 100h
    int 21h
    mov es, ax
    mov ah, 48h
    mov bx, 10h
    int 21h
    mov bx, es
    sub ax, bx
    call show
    mov ah, 49h
    int 21h
    sbb ax, ax
    call show
    mov ah, 48h
    mov bx, 20h
    int 21h
    mov bx, es
    sub ax, bx
    call show
    ret

%include "show.inc"
