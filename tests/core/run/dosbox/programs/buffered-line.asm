; Two lines through function 0Ah.
; run: --input 'ab\nwxyz\n'
; keys: 'a', 'b', 13, 'w', 'x', 'y', 'z', 13
org 100h
    call read
    call read
    ret
read:
    mov dx, buffer
    mov ah, 0ah
    int 21h
    mov dl, 10
    mov ah, 2
    int 21h
    mov si, buffer
    mov cx, 4
.word:
    lodsw
    call show
    loop .word
    ret
buffer: db 6, 0, '......'

%include "show.inc"
