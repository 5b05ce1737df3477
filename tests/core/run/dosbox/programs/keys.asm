; Characters and scan codes, through the BIOS and through DOS.
; run: --input 'aZ1 \n[Aq[Dxy\n'
; keys: 1e61h, 2c5ah, 0231h, 3920h, 1c0dh, 4800h, 1071h, 4b00h, 2d78h, 1579h, 1c0dh
; The output is not compared: DOSBox echoes a key past a redirection.
org 100h
    mov ah, 1
    int 16h
    call show
    mov cx, 6
next:
    mov ah, 0
    int 16h
    call show
    loop next
    mov ah, 1
    int 21h
    call show
    mov ah, 8
    int 21h
    call show
    mov ah, 7
    int 21h
    call show
    mov ah, 0bh
    int 21h
    call show
    mov ah, 6
    mov dl, 0ffh
    int 21h
    call show
    mov ah, 8
    int 21h
    call show
    mov ah, 1
    int 21h
    call show
    mov ah, 0bh
    int 21h
    call show
    ret

%include "show.inc"
