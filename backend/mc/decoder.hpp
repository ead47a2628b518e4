#pragma once

#include <memory>
#include <vector>

#include "backend/mc/decode.hpp"

namespace lockstep::mc {

class FormDecoder;

/// `decode` for many words. It keeps what it works out about each form that it meets, so each thread needs its own, and
/// the tables must not change while it lives.
class Decoder {
 public:
  explicit Decoder(const InstructionSet& set, unsigned size = 4);
  ~Decoder();

  DecodeStatus decode(uint32_t word, Inst& inst);

 private:
  DecodeStatus decode_by_search(uint32_t word, Inst& inst);

  InstructionSet set_;
  unsigned size_;
  const tables::DecoderNode* nodes_;
  /// Unless there is just one namespace, a leaf that is too long to be settled without a search.
  tables::DecoderNode only_root_ = {.count = 2};
  /// By row of decoder_candidates.
  std::vector<std::unique_ptr<FormDecoder>> forms_;
};

}  // namespace lockstep::mc
