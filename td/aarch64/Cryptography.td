// The AES, SHA-1 and SHA-256 extension. Its 64-bit polynomial multiplication is with the 8-bit one.

class CryptoTwoRegister<Shape form, bits<5> opcode, string mnemonic, Shape s, bit keeps>
    : TwoRegister<form, 0, opcode, mnemonic, s, s, keeps> {
  let Inst{19} = 1;
}

let Predicates = [HasAES] in {
  def AESErr : CryptoTwoRegister<V16B, 0b00100, "aese", V16B, true>;
  def AESDrr : CryptoTwoRegister<V16B, 0b00101, "aesd", V16B, true>;
  def AESMCrr : CryptoTwoRegister<V16B, 0b00110, "aesmc", V16B, false>;
  def AESIMCrr : CryptoTwoRegister<V16B, 0b00111, "aesimc", V16B, false>;
}

// The hash instructions are all encoded as scalars of size 0.
def ScalarQ : Shape<4, 1, isScalar=true>;

class HashThreeRegister<bits<3> opcode, string mnemonic, Shape state, Shape first>
    : ThreeRegister<ScalarQ, 0, state, true, first, V4S, mnemonic> {
  let Inst{21} = 0;
  let Inst{15-10} = {0, opcode, 0b00};
}

let Predicates = [HasSHA2], SchedRW = [WriteVq] in {
  def SHA1Hrr : CryptoTwoRegister<ScalarQ, 0b00000, "sha1h", ScalarS, false>;
  def SHA1SU1rr : CryptoTwoRegister<ScalarQ, 0b00001, "sha1su1", V4S, true>;
  def SHA256SU0rr : CryptoTwoRegister<ScalarQ, 0b00010, "sha256su0", V4S, true>;

  def SHA1Crrr : HashThreeRegister<0b000, "sha1c", ScalarQ, ScalarS>;
  def SHA1Prrr : HashThreeRegister<0b001, "sha1p", ScalarQ, ScalarS>;
  def SHA1Mrrr : HashThreeRegister<0b010, "sha1m", ScalarQ, ScalarS>;
  def SHA1SU0rrr : HashThreeRegister<0b011, "sha1su0", V4S, V4S>;
  def SHA256Hrrr : HashThreeRegister<0b100, "sha256h", ScalarQ, ScalarQ>;
  def SHA256H2rrr : HashThreeRegister<0b101, "sha256h2", ScalarQ, ScalarQ>;
  def SHA256SU1rrr : HashThreeRegister<0b110, "sha256su1", V4S, V4S>;
}
