; Windows, repeated characters, strings, and reading back.
; The output is not compared: DOS cannot redirect these.
org 100h
    mov ax, 0600h
    mov bh, 1eh
    mov cx, 0205h
    mov dx, 0a30h
    int 10h
    mov ah, 2
    xor bh, bh
    mov dx, 032ch
    int 10h
    mov ax, 0900h + '#'
    mov bl, 4fh
    mov cx, 50
    int 10h
    mov ax, 0a00h + '-'
    mov cx, 3
    int 10h
    mov ax, 1301h
    mov bl, 2ah
    mov bp, plain
    mov cx, 8
    mov dx, 0507h
    int 10h
    mov ax, 1302h
    mov bp, mixed
    mov cx, 3
    mov dx, 0807h
    int 10h
    mov ax, 0601h
    mov bh, 70h
    mov cx, 0406h
    mov dx, 0920h
    int 10h
    mov ax, 0702h
    mov bh, 50h
    mov cx, 0228h
    mov dx, 06ffh
    int 10h
    mov ah, 3
    xor bh, bh
    int 10h
    push dx
    push cx
    mov ah, 2
    mov dx, 0707h
    int 10h
    mov ah, 8
    int 10h
    push ax
    mov ah, 2
    mov dx, 1400h
    int 10h
    pop ax
    call show
    pop ax
    call show
    pop ax
    call show
    mov ah, 0fh
    int 10h
    call show
    ret
plain: db 'one', 13, 10, 'two'
mixed: db 'r', 4, 'g', 2, 'b', 1

%include "show.inc"
