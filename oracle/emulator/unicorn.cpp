#include "oracle/emulator/unicorn.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "backend/support/diagnostic.hpp"

namespace lockstep::oracle {
namespace {

Unicorn load_unicorn() {
  const auto require_loaded = [](void* address) {
    if (address == nullptr) throw InputError(fmt::format("cannot load Unicorn: {}", dlerror()));
    return address;
  };
  void* handle = require_loaded(dlopen(fmt::format("libunicorn.so.{}", UC_API_MAJOR).c_str(), RTLD_LAZY));
  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(require_loaded(dlsym(handle, name)));
  };
  Unicorn library{};
  bind(library.version, "uc_version");
  bind(library.strerror, "uc_strerror");
  bind(library.open, "uc_open");
  bind(library.close, "uc_close");
  bind(library.mem_map_ptr, "uc_mem_map_ptr");
  bind(library.mem_unmap, "uc_mem_unmap");
  bind(library.hook_add, "uc_hook_add");
  bind(library.reg_read, "uc_reg_read");
  bind(library.reg_write, "uc_reg_write");
  bind(library.reg_read_batch, "uc_reg_read_batch");
  bind(library.reg_write_batch, "uc_reg_write_batch");
  bind(library.emu_start, "uc_emu_start");
  bind(library.emu_stop, "uc_emu_stop");
  return library;
}

}  // namespace

const Unicorn& unicorn() {
  static const Unicorn library = load_unicorn();
  return library;
}

}  // namespace lockstep::oracle
