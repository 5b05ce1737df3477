; Prints ax in hex, and a space.
show:
    pusha
    mov bx, ax
    mov cx, 4
.digit:
    rol bx, 4
    mov al, bl
    and al, 15
    add al, 90h
    daa
    adc al, 40h
    daa
    mov ah, 0eh
    int 10h
    loop .digit
    mov al, ' '
    int 10h
    popa
    ret
