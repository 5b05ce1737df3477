; The drive is in dl, and a line feed alone keeps the column.
org 7c00h
    mov ax, dx
    xor ah, ah
    call show
    mov si, text
next:
    lodsb
    test al, al
    jz done
    mov ah, 0eh
    int 10h
    jmp next
done:
    jmp $
text: db 'Booted', 10, 'stairs', 13, 10, 0

%include "show.inc"
times 510 - ($ - $$) db 0
dw 0aa55h
