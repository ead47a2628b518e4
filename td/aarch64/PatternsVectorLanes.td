// What moves the lanes of vectors, or combines them. These all work on integers, whatever the lanes hold.

// A constant has 128 bits, and the narrowest lanes that are all equal, or else 64-bit ones that make a byte mask.

def : Pat<(v16i8 imm:$value), (MOVIv16b_ns (Compute<"Imm & 0xff"> $value))>;
def : Pat<(v2i64 byte_mask:$value), (MOVIv2d_ns $value)>;

foreach s = [V8H, V4S] in foreach inverts = [false, true] in {
  defvar T = TypesOf<s>.integer;
  defvar instruction = Shaped<!if(inverts, "MVNI", "MOVI"), s>.I;
  defvar start = "let lane = " # !if(inverts, "~", "") # "Imm & mask(" # s.element_bits # "); let shift = ctz(lane) & 24; ";
  def : Pat<(T ImmLeaf<T, start # "lane >> shift < 256">:$value),
            (instruction (Compute<start # "lane >> shift"> $value), (Compute<start # "shift"> $value))>;
}

def : Pat<(v8i16 imm:$value), (DUPv8i16gpr (MOVi32imm $value))>;
def : Pat<(v4i32 imm:$value), (DUPv4i32gpr (MOVi32imm $value))>;
def : Pat<(v2i64 imm:$value), (DUPv2i64gpr (MOVi64imm $value))>;

// One lane. It is always in a 128-bit vector.

foreach s = [V16B, V8H, V4S, V2D] in {
  defvar T = TypesOf<s>.integer;
  defvar R = TypesOf<s>.gpr;
  defvar Scalar = R.RegTypes[0];
  defvar Lane = !cast<Operand>("lane" # s.element_bits);
  defvar UMOV = !cast<Instruction>("UMOVvi" # s.element_bits);
  defvar INSgpr = !cast<Instruction>("INSvi" # s.element_bits # "gpr");
  defvar INSlane = !cast<Instruction>("INSvi" # s.element_bits # "lane");
  defvar ST1 = !cast<Instruction>("ST1i" # s.element_bits);
  defvar access = !cast<SDPatternOperator>("truncstorei" # s.element_bits);
  defvar extracted = (Scalar (extract_lane T:$b, Lane:$from));

  def : Pat<extracted, (UMOV $b, $from)>;
  def : Pat<(insert_lane T:$a, R:$value, Lane:$lane), (INSgpr $a, $lane, $value)>;
  def : Pat<(insert_lane T:$a, extracted, Lane:$lane), (INSlane $a, $lane, $b, $from)>;
  def : Pat<(copy_lane T:$a, T:$b, Lane:$lane, Lane:$from), (INSlane $a, $lane, $b, $from)>;
  // An address with an offset is worth more than the move that this saves.
  let AddedComplexity = -1 in
  def : Pat<(access extracted, GPR64:$address), (ST1 $b, $from, $address)>;
  if !lt(s.size, 2) then {
    defvar SMOV = !cast<Instruction>("SMOVvi" # s.element_bits # "to32");
    def : Pat<(sext_inreg extracted, s.element_bits), (SMOV $b, $from)>;
  }
}

// Rearrangements. The stems are in the order of Permutation, and for two lanes the first two are all there are.

defvar PermutationStems = ["ZIP1", "ZIP2", "UZP1", "UZP2", "TRN1", "TRN2"];

foreach s = Vectors in {
  defvar T = TypesOf<s>.integer;
  defvar Whole = !cast<ValueType>("v" # !div(128, s.element_bits) # "i" # s.element_bits);
  defvar DUPgpr = Shaped<"DUP", s, "gpr">.I;
  defvar DUPlane = Shaped<"DUP", s, "lane">.I;
  def : Pat<(T (splat_vector TypesOf<s>.gpr:$value)), (DUPgpr $value)>;
  def : Pat<(T (splat_lane Whole:$a, !cast<Operand>("lane" # s.element_bits):$lane)), (DUPlane $a, $lane)>;

  foreach kind = !range(!if(!eq(T.nElem, 2), 2, !size(PermutationStems))) in {
    defvar instruction = Shaped<PermutationStems[kind], s>.I;
    def : Pat<(permute T:$a, T:$b, kind), (instruction $a, $b)>;
  }
  foreach group = [16, 32, 64] in if !gt(group, s.element_bits) then {
    defvar REV = Shaped<"REV" # group, s>.I;
    def : Pat<(reverse_lanes T:$a, group), (REV $a)>;
  }
  if !not(s.q) then def : Pat<(T (high_half Whole:$a)), (DUPi64 $a, 1)>;
}

def : Pat<(byte_window v8i8:$a, $b, extract_position64:$first), (EXTv8i8 $a, $b, $first)>;
def : Pat<(byte_window v16i8:$a, $b, imm0_15:$first), (EXTv16i8 $a, $b, $first)>;

foreach s = VectorsB in {
  defvar T = TypesOf<s>.integer;
  defvar TBL = Shaped<"TBL", s, "One">.I;
  defvar TBX = Shaped<"TBX", s, "One">.I;
  def : Pat<(lookup v16i8:$table, T:$indices), (TBL $table, $indices)>;
  def : Pat<(lookup_or T:$fallback, v16i8:$table, T:$indices), (TBX $fallback, $table, $indices)>;
}

// Reductions leave their result in the lowest lane.

defvar ReductionNodes = [vecreduce_add, vecreduce_smin, vecreduce_smax, vecreduce_umin, vecreduce_umax];

foreach s = !listremove(VectorsBHS, [V2S]) in foreach i = !range(ReductionNodes) in {
  defvar T = TypesOf<s>.integer;
  defvar reduction = ReductionNodes[i];
  defvar acrossName = ["ADDV", "SMINV", "SMAXV", "UMINV", "UMAXV"][i];
  defvar across = Shaped<acrossName, s, "v">.I;
  defvar UMOV = !cast<Instruction>("UMOVvi" # s.element_bits);
  def : Pat<(i32 (reduction T:$a)), (UMOV (COPY (across $a)), 0)>;
}
def : Pat<(i64 (vecreduce_add v2i64:$a)), (FMOVDXr (ADDPv2i64p $a))>;
