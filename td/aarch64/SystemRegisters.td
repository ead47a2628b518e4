// The system registers of Armv8.0-A and of the GICv3 processor interface. Any other is spelled S3_0_C15_C2_0.

class Selector<int op0, int op1, int CRn, int CRm, int op2> {
  int value = !or(!shl(op0, 14), !shl(op1, 11), !shl(CRn, 7), !shl(CRm, 3), op2);
}

class Readable;
class Writable;

class SysReg<string name, int op0, int op1, int CRn, int CRm, int op2>
    : NamedValue<name, Selector<op0, op1, CRn, CRm, op2>.value>;
class RO<string name, int op0, int op1, int CRn, int CRm, int op2> : SysReg<name, op0, op1, CRn, CRm, op2>, Readable;
class WO<string name, int op0, int op1, int CRn, int CRm, int op2> : SysReg<name, op0, op1, CRn, CRm, op2>, Writable;
class RW<string name, int op0, int op1, int CRn, int CRm, int op2> : RO<name, op0, op1, CRn, CRm, op2>, Writable;

// What exists at several exception levels differs only in op1.
defvar LevelOp1 = [3, 0, 4, 6];

foreach level = 1...3 in {
  defvar op1 = LevelOp1[level];
  defvar EL = "_EL" # level;
  def : RW<"SCTLR" # EL, 3, op1, 1, 0, 0>;
  def : RW<"ACTLR" # EL, 3, op1, 1, 0, 1>;
  def : RW<"TTBR0" # EL, 3, op1, 2, 0, 0>;
  def : RW<"TCR" # EL, 3, op1, 2, 0, 2>;
  def : RW<"SPSR" # EL, 3, op1, 4, 0, 0>;
  def : RW<"ELR" # EL, 3, op1, 4, 0, 1>;
  def : RW<"AFSR0" # EL, 3, op1, 5, 1, 0>;
  def : RW<"AFSR1" # EL, 3, op1, 5, 1, 1>;
  def : RW<"ESR" # EL, 3, op1, 5, 2, 0>;
  def : RW<"FAR" # EL, 3, op1, 6, 0, 0>;
  def : RW<"MAIR" # EL, 3, op1, 10, 2, 0>;
  def : RW<"AMAIR" # EL, 3, op1, 10, 3, 0>;
  def : RW<"VBAR" # EL, 3, op1, 12, 0, 0>;
  def : RO<"RVBAR" # EL, 3, op1, 12, 0, 1>;
  def : RW<"RMR" # EL, 3, op1, 12, 0, 2>;
}

// Identification
def : RO<"MIDR_EL1", 3, 0, 0, 0, 0>;
def : RO<"MPIDR_EL1", 3, 0, 0, 0, 5>;
def : RO<"REVIDR_EL1", 3, 0, 0, 0, 6>;
def : RO<"ID_PFR0_EL1", 3, 0, 0, 1, 0>;
def : RO<"ID_PFR1_EL1", 3, 0, 0, 1, 1>;
def : RO<"ID_DFR0_EL1", 3, 0, 0, 1, 2>;
def : RO<"ID_AFR0_EL1", 3, 0, 0, 1, 3>;
def : RO<"ID_MMFR4_EL1", 3, 0, 0, 2, 6>;
foreach i = 0...3 in def : RO<"ID_MMFR" # i # "_EL1", 3, 0, 0, 1, !add(4, i)>;
foreach i = 0...5 in def : RO<"ID_ISAR" # i # "_EL1", 3, 0, 0, 2, i>;
foreach i = 0...2 in def : RO<"MVFR" # i # "_EL1", 3, 0, 0, 3, i>;
foreach i = 0...1 in {
  def : RO<"ID_AA64PFR" # i # "_EL1", 3, 0, 0, 4, i>;
  def : RO<"ID_AA64DFR" # i # "_EL1", 3, 0, 0, 5, i>;
  def : RO<"ID_AA64AFR" # i # "_EL1", 3, 0, 0, 5, !add(4, i)>;
  def : RO<"ID_AA64ISAR" # i # "_EL1", 3, 0, 0, 6, i>;
  def : RO<"ID_AA64MMFR" # i # "_EL1", 3, 0, 0, 7, i>;
}
def : RO<"CCSIDR_EL1", 3, 1, 0, 0, 0>;
def : RO<"CLIDR_EL1", 3, 1, 0, 0, 1>;
def : RO<"AIDR_EL1", 3, 1, 0, 0, 7>;
def : RW<"CSSELR_EL1", 3, 2, 0, 0, 0>;
def : RO<"CTR_EL0", 3, 3, 0, 0, 1>;
def : RO<"DCZID_EL0", 3, 3, 0, 0, 7>;
def : RW<"VPIDR_EL2", 3, 4, 0, 0, 0>;
def : RW<"VMPIDR_EL2", 3, 4, 0, 0, 5>;

// Control, translation and faults
def : RW<"CPACR_EL1", 3, 0, 1, 0, 2>;
def : RW<"HCR_EL2", 3, 4, 1, 1, 0>;
def : RW<"MDCR_EL2", 3, 4, 1, 1, 1>;
def : RW<"CPTR_EL2", 3, 4, 1, 1, 2>;
def : RW<"HSTR_EL2", 3, 4, 1, 1, 3>;
def : RW<"HACR_EL2", 3, 4, 1, 1, 7>;
def : RW<"SCR_EL3", 3, 6, 1, 1, 0>;
def : RW<"SDER32_EL3", 3, 6, 1, 1, 1>;
def : RW<"CPTR_EL3", 3, 6, 1, 1, 2>;
def : RW<"MDCR_EL3", 3, 6, 1, 3, 1>;
def : RW<"TTBR1_EL1", 3, 0, 2, 0, 1>;
def : RW<"VTTBR_EL2", 3, 4, 2, 1, 0>;
def : RW<"VTCR_EL2", 3, 4, 2, 1, 2>;
def : RW<"DACR32_EL2", 3, 4, 3, 0, 0>;
def : RW<"IFSR32_EL2", 3, 4, 5, 0, 1>;
def : RW<"FPEXC32_EL2", 3, 4, 5, 3, 0>;
def : RW<"HPFAR_EL2", 3, 4, 6, 0, 4>;
def : RW<"PAR_EL1", 3, 0, 7, 4, 0>;
def : RO<"ISR_EL1", 3, 0, 12, 1, 0>;

// Processor state and threads
def : RW<"SP_EL0", 3, 0, 4, 1, 0>;
def : RW<"SP_EL1", 3, 4, 4, 1, 0>;
def : RW<"SP_EL2", 3, 6, 4, 1, 0>;
def : RW<"SPSel", 3, 0, 4, 2, 0>;
def : RO<"CurrentEL", 3, 0, 4, 2, 2>;
def : RW<"NZCV", 3, 3, 4, 2, 0>;
def : RW<"DAIF", 3, 3, 4, 2, 1>;
def : RW<"FPCR", 3, 3, 4, 4, 0>;
def : RW<"FPSR", 3, 3, 4, 4, 1>;
def : RW<"DSPSR_EL0", 3, 3, 4, 5, 0>;
def : RW<"DLR_EL0", 3, 3, 4, 5, 1>;
def : RW<"SPSR_irq", 3, 4, 4, 3, 0>;
def : RW<"SPSR_abt", 3, 4, 4, 3, 1>;
def : RW<"SPSR_und", 3, 4, 4, 3, 2>;
def : RW<"SPSR_fiq", 3, 4, 4, 3, 3>;
def : RW<"CONTEXTIDR_EL1", 3, 0, 13, 0, 1>;
def : RW<"TPIDR_EL0", 3, 3, 13, 0, 2>;
def : RW<"TPIDRRO_EL0", 3, 3, 13, 0, 3>;
def : RW<"TPIDR_EL1", 3, 0, 13, 0, 4>;
def : RW<"TPIDR_EL2", 3, 4, 13, 0, 2>;
def : RW<"TPIDR_EL3", 3, 6, 13, 0, 2>;

// Timers
def : RW<"CNTFRQ_EL0", 3, 3, 14, 0, 0>;
def : RO<"CNTPCT_EL0", 3, 3, 14, 0, 1>;
def : RO<"CNTVCT_EL0", 3, 3, 14, 0, 2>;
def : RW<"CNTKCTL_EL1", 3, 0, 14, 1, 0>;
def : RW<"CNTVOFF_EL2", 3, 4, 14, 0, 3>;
def : RW<"CNTHCTL_EL2", 3, 4, 14, 1, 0>;
foreach i = 0...2 in {
  defvar part = ["TVAL", "CTL", "CVAL"][i];
  def : RW<"CNTP_" # part # "_EL0", 3, 3, 14, 2, i>;
  def : RW<"CNTV_" # part # "_EL0", 3, 3, 14, 3, i>;
  def : RW<"CNTHP_" # part # "_EL2", 3, 4, 14, 2, i>;
  def : RW<"CNTPS_" # part # "_EL1", 3, 7, 14, 2, i>;
}

// Performance monitors
def : RW<"PMCR_EL0", 3, 3, 9, 12, 0>;
def : RW<"PMCNTENSET_EL0", 3, 3, 9, 12, 1>;
def : RW<"PMCNTENCLR_EL0", 3, 3, 9, 12, 2>;
def : RW<"PMOVSCLR_EL0", 3, 3, 9, 12, 3>;
def : WO<"PMSWINC_EL0", 3, 3, 9, 12, 4>;
def : RW<"PMSELR_EL0", 3, 3, 9, 12, 5>;
def : RO<"PMCEID0_EL0", 3, 3, 9, 12, 6>;
def : RO<"PMCEID1_EL0", 3, 3, 9, 12, 7>;
def : RW<"PMCCNTR_EL0", 3, 3, 9, 13, 0>;
def : RW<"PMXEVTYPER_EL0", 3, 3, 9, 13, 1>;
def : RW<"PMXEVCNTR_EL0", 3, 3, 9, 13, 2>;
def : RW<"PMUSERENR_EL0", 3, 3, 9, 14, 0>;
def : RW<"PMINTENSET_EL1", 3, 0, 9, 14, 1>;
def : RW<"PMINTENCLR_EL1", 3, 0, 9, 14, 2>;
def : RW<"PMOVSSET_EL0", 3, 3, 9, 14, 3>;
def : RW<"PMCCFILTR_EL0", 3, 3, 14, 15, 7>;
foreach i = 0...30 in {
  def : RW<"PMEVCNTR" # i # "_EL0", 3, 3, 14, !add(8, !srl(i, 3)), !and(i, 7)>;
  def : RW<"PMEVTYPER" # i # "_EL0", 3, 3, 14, !add(12, !srl(i, 3)), !and(i, 7)>;
}

// Debug
def : RW<"OSDTRRX_EL1", 2, 0, 0, 0, 2>;
def : RW<"MDCCINT_EL1", 2, 0, 0, 2, 0>;
def : RW<"MDSCR_EL1", 2, 0, 0, 2, 2>;
def : RW<"OSDTRTX_EL1", 2, 0, 0, 3, 2>;
def : RW<"OSECCR_EL1", 2, 0, 0, 6, 2>;
def : RO<"MDRAR_EL1", 2, 0, 1, 0, 0>;
def : WO<"OSLAR_EL1", 2, 0, 1, 0, 4>;
def : RO<"OSLSR_EL1", 2, 0, 1, 1, 4>;
def : RW<"OSDLR_EL1", 2, 0, 1, 3, 4>;
def : RW<"DBGPRCR_EL1", 2, 0, 1, 4, 4>;
def : RW<"DBGCLAIMSET_EL1", 2, 0, 7, 8, 6>;
def : RW<"DBGCLAIMCLR_EL1", 2, 0, 7, 9, 6>;
def : RO<"DBGAUTHSTATUS_EL1", 2, 0, 7, 14, 6>;
def : RW<"TEECR32_EL1", 2, 2, 0, 0, 0>;
def : RW<"TEEHBR32_EL1", 2, 2, 1, 0, 0>;
def : RO<"MDCCSR_EL0", 2, 3, 0, 1, 0>;
def : RW<"DBGDTR_EL0", 2, 3, 0, 4, 0>;
def : RO<"DBGDTRRX_EL0", 2, 3, 0, 5, 0>;
def : WO<"DBGDTRTX_EL0", 2, 3, 0, 5, 0>;
def : RW<"DBGVCR32_EL2", 2, 4, 0, 7, 0>;
foreach i = 0...15 in {
  def : RW<"DBGBVR" # i # "_EL1", 2, 0, 0, i, 4>;
  def : RW<"DBGBCR" # i # "_EL1", 2, 0, 0, i, 5>;
  def : RW<"DBGWVR" # i # "_EL1", 2, 0, 0, i, 6>;
  def : RW<"DBGWCR" # i # "_EL1", 2, 0, 0, i, 7>;
}

// Interrupt controller
foreach group = 0...1 in {
  defvar CRm = !if(group, 12, 8);
  def : RO<"ICC_IAR" # group # "_EL1", 3, 0, 12, CRm, 0>;
  def : WO<"ICC_EOIR" # group # "_EL1", 3, 0, 12, CRm, 1>;
  def : RO<"ICC_HPPIR" # group # "_EL1", 3, 0, 12, CRm, 2>;
  def : RW<"ICC_BPR" # group # "_EL1", 3, 0, 12, CRm, 3>;
  def : RW<"ICC_IGRPEN" # group # "_EL1", 3, 0, 12, 12, !add(6, group)>;
}
foreach i = 0...3 in {
  def : RW<"ICC_AP0R" # i # "_EL1", 3, 0, 12, 8, !add(4, i)>;
  def : RW<"ICC_AP1R" # i # "_EL1", 3, 0, 12, 9, i>;
  def : RW<"ICH_AP0R" # i # "_EL2", 3, 4, 12, 8, i>;
  def : RW<"ICH_AP1R" # i # "_EL2", 3, 4, 12, 9, i>;
}
foreach i = 0...15 in def : RW<"ICH_LR" # i # "_EL2", 3, 4, 12, !add(12, !srl(i, 3)), !and(i, 7)>;
def : RW<"ICC_PMR_EL1", 3, 0, 4, 6, 0>;
def : WO<"ICC_DIR_EL1", 3, 0, 12, 11, 1>;
def : RO<"ICC_RPR_EL1", 3, 0, 12, 11, 3>;
def : WO<"ICC_SGI1R_EL1", 3, 0, 12, 11, 5>;
def : WO<"ICC_ASGI1R_EL1", 3, 0, 12, 11, 6>;
def : WO<"ICC_SGI0R_EL1", 3, 0, 12, 11, 7>;
def : RW<"ICC_CTLR_EL1", 3, 0, 12, 12, 4>;
def : RW<"ICC_SRE_EL1", 3, 0, 12, 12, 5>;
def : RW<"ICC_SRE_EL2", 3, 4, 12, 9, 5>;
def : RW<"ICC_CTLR_EL3", 3, 6, 12, 12, 4>;
def : RW<"ICC_SRE_EL3", 3, 6, 12, 12, 5>;
def : RW<"ICC_IGRPEN1_EL3", 3, 6, 12, 12, 7>;
def : RW<"ICH_HCR_EL2", 3, 4, 12, 11, 0>;
def : RO<"ICH_VTR_EL2", 3, 4, 12, 11, 1>;
def : RO<"ICH_MISR_EL2", 3, 4, 12, 11, 2>;
def : RO<"ICH_EISR_EL2", 3, 4, 12, 11, 3>;
def : RO<"ICH_ELRSR_EL2", 3, 4, 12, 11, 5>;
def : RW<"ICH_VMCR_EL2", 3, 4, 12, 11, 7>;

// Later registers whose names llvm-mc reads for any architecture. They are printed in the generic spelling.
let Printed = false in {
  def : RO<"ID_DFR1_EL1", 3, 0, 0, 3, 5>;
  def : RO<"ID_MMFR5_EL1", 3, 0, 0, 3, 6>;
  def : RO<"ID_AA64PFR2_EL1", 3, 0, 0, 4, 2>;
  def : RO<"ID_AA64DFR2_EL1", 3, 0, 0, 5, 2>;
  foreach i = 2...3 in def : RO<"ID_AA64ISAR" # i # "_EL1", 3, 0, 0, 6, i>;
  foreach i = 2...4 in def : RO<"ID_AA64MMFR" # i # "_EL1", 3, 0, 0, 7, i>;
  def : RO<"PMMIR_EL1", 3, 0, 9, 14, 6>;
  def : RW<"POR_EL0", 3, 3, 10, 2, 4>;
  def : RW<"S2POR_EL1", 3, 0, 10, 2, 5>;
  def : RW<"S2PIR_EL2", 3, 4, 10, 2, 5>;
  foreach level = [1, 2, 12, 3] in {
    defvar op1 = !if(!eq(level, 12), 5, LevelOp1[!and(level, 3)]);
    defvar EL = "_EL" # level;
    defvar isHigher = !or(!eq(level, 2), !eq(level, 3));
    def : RW<"SCTLR2" # EL, 3, op1, 1, 0, 3>;
    def : RW<"MAIR2" # EL, 3, op1, 10, !if(isHigher, 1, 2), 1>;
    def : RW<"AMAIR2" # EL, 3, op1, 10, 3, 1>;
    def : RW<"PIR" # EL, 3, op1, 10, 2, 3>;
    def : RW<"POR" # EL, 3, op1, 10, 2, 4>;
    if !ne(level, 3) then {
      def : RW<"TCR2" # EL, 3, op1, 2, 0, 3>;
      def : RW<"PIRE0" # EL, 3, op1, 10, 2, 2>;
    }
  }
}
