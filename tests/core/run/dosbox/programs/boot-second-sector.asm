; Only the first sector is loaded, and it reads the next.
org 7c00h
    mov ax, [second]
    cmp ax, 'C2'
    setz al
    cbw
    call show
    mov ax, 0201h
    mov bx, second
    mov cx, 2
    xor dh, dh
    int 13h
    sbb ax, ax
    call show
    jmp second + 2

%include "show.inc"
times 510 - ($ - $$) db 0
dw 0aa55h

second:
    db 'C2'
    mov ax, [second]
    call show
    jmp $
