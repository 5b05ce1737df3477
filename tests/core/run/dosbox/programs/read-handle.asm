; A read from handle 0 gives a line with CR LF, in as many parts as it takes.
; run: --input 'abc\n'
; keys: 'a', 'b', 'c', 13
; The output is not compared: DOS echoes this line past a redirection.
org 100h
    mov cx, 20
    mov dx, buffer
    xor bx, bx
    mov ah, 3fh
    int 21h
    call show
    mov ax, [buffer + 3]
    call show
    mov bx, 9
    mov ah, 40h
    int 21h
    call show
    ret
buffer: times 20 db 0

%include "show.inc"
