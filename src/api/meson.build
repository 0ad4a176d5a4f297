api = static_library('api', 'cudacfg.c', live_source,
  include_directories: includes, dependencies: [jansson_headers, has_cuda ? cuda_headers : []],
)

# One object in which only cudacfg_* is global. So the archive too hides our names, and its copy of
# cudart meets neither the user's own nor the need for a toolkit path in cudacfg.pc.
sealed = custom_target(
  input: [api, judge, binary, device, parse, formula, core, util],
  output: 'cudacfg.o',
  command: [files('seal'), find_program('ld'), find_program('objcopy'), '@OUTPUT@', '@INPUT@',
            has_cuda ? cudart_archive : []],
)
library_needs = [jansson, has_cuda ? cudart_needs : []]
libcudacfg = library('cudacfg', sealed,
  dependencies: library_needs,
  link_language: 'c',
  version: '0.2.0',
  soversion: '0',
  install: true,
)
install_headers('../../include/cudacfg.h')
import('pkgconfig').generate(libcudacfg,
  name: 'cudacfg',
  description: 'Computes and checks CUDA launch configurations',
)

cudacfg_dep = declare_dependency(link_with: libcudacfg, include_directories: public_includes)
meson.override_dependency('cudacfg', cudacfg_dep)
