# The demangler, without all of libstdc++.
supcxx = cc.find_library('supc++', static: true, required: false)
if not supcxx.found()
  supcxx = declare_dependency(link_args: '-l:libsupc++.a')
endif
binary_needs = [
  jansson_headers,
  dependency('libelf').partial_dependency(compile_args: true),
  cc.find_library('dl', required: false),
  dependency('threads'),
  linked['zstd'],
  linked['lz4'],
  supcxx,
]
binary = static_library('binary',
  'arch.c',
  'binary.c',
  'choice.c',
  'container.c',
  'cubin.c',
  'cubin_arch.c',
  'elf_file.c',
  'fatbin.c',
  'jobs.c',
  'kernel_name.c',
  'libelf_calls.c',
  'match.c',
  'ptx.c',
  'triton.c',
  'unpack.c',
  include_directories: includes, dependencies: binary_needs,
)
