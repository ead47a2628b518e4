#pragma once

#include <unicorn/unicorn.h>

namespace lockstep::oracle {

/// Unicorn is loaded at its first use: relocating it would be most of the time of a short command that needs none.
struct Unicorn {
  decltype(&uc_version) version;
  decltype(&uc_strerror) strerror;
  decltype(&uc_open) open;
  decltype(&uc_close) close;
  decltype(&uc_mem_map_ptr) mem_map_ptr;
  decltype(&uc_mem_unmap) mem_unmap;
  decltype(&uc_hook_add) hook_add;
  decltype(&uc_reg_read) reg_read;
  decltype(&uc_reg_write) reg_write;
  decltype(&uc_reg_read_batch) reg_read_batch;
  decltype(&uc_reg_write_batch) reg_write_batch;
  decltype(&uc_emu_start) emu_start;
  decltype(&uc_emu_stop) emu_stop;
};

/// Throws InputError if the library cannot be loaded.
const Unicorn& unicorn();

}  // namespace lockstep::oracle
