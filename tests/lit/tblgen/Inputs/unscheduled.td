include "aarch64/AArch64.td"

def SLOPPY : A64<(outs GPR32:$Rd), (ins), "sloppy", "$Rd"> { let Inst{30-0} = 0x02000000; }
