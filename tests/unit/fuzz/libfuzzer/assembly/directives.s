start:
.rept 2
  ldr x0, [x1, #8]
.endr
  b start
.data
.quad start + 4
