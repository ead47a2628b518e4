#include "backend/mc/object/section.hpp"

namespace lockstep::mc {

Section standard_section(std::string_view name) {
  using namespace section_flag;
  static constexpr Section conventions[] = {
      {".text", SectionType::ProgramBits, allocate | execute},
      {".init", SectionType::ProgramBits, allocate | execute},
      {".fini", SectionType::ProgramBits, allocate | execute},
      {".rodata", SectionType::ProgramBits, allocate},
      {".rodata1", SectionType::ProgramBits, allocate},
      {".data", SectionType::ProgramBits, allocate | write},
      {".data1", SectionType::ProgramBits, allocate | write},
      {".bss", SectionType::NoBits, allocate | write},
      {".tdata", SectionType::ProgramBits, allocate | write | thread_local_storage},
      {".tbss", SectionType::NoBits, allocate | write | thread_local_storage},
      {".init_array", SectionType::InitArray, allocate | write},
      {".fini_array", SectionType::FiniArray, allocate | write},
      {".preinit_array", SectionType::PreinitArray, allocate | write},
      {".note.GNU-stack", SectionType::ProgramBits, 0},
      {".note", SectionType::Note, 0},
  };
  for (const Section& convention : conventions) {
    const size_t length = convention.name.size();
    if (name.starts_with(convention.name) && (name.size() == length || name[length] == '.')) {
      return {.name = name, .type = convention.type, .flags = convention.flags};
    }
  }
  return {.name = name};
}

}  // namespace lockstep::mc
