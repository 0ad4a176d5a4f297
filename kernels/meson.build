# Meson's own CUDA support links the shared cudart and libstdc++, so nvcc is driven by hand.
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda').disable_auto_if(meson.is_cross_build()))
has_cuda = nvcc.found()
cuda_support = 'built without CUDA'
if not has_cuda
  subdir_done()
endif

# Headers and cudart must be nvcc's own: another version's link too, with other struct layouts.
toolkit = run_command(files('find-toolkit'), nvcc.full_path(), check: false)
has_cuda = get_option('cuda').require(
  toolkit.returncode() == 0, error_message: toolkit.stderr().strip(),
).allowed()
if not has_cuda
  warning(toolkit.stderr().strip())
  subdir_done()
endif
found = toolkit.stdout().strip().split('\n')
cuda_version = found[0]
cuda_support = 'CUDA ' + cuda_version
cudart_archive = found[2]
cuda_headers = declare_dependency(
  compile_args: found[1] == '/usr/include' ? [] : ['-isystem', found[1]],
)
cudart_needs = [
  dependency('threads'),
  cc.find_library('dl', required: false),
  cc.find_library('rt', required: false),
]
cudart = declare_dependency(link_args: cudart_archive, dependencies: [cuda_headers, cudart_needs])

nvcc_architectures = ['-arch=all-major']
if get_option('architectures').length() > 0
  nvcc_architectures = []
  foreach architecture : get_option('architectures')
    nvcc_architectures += '-gencode=arch=compute_@0@,code=[sm_@0@,compute_@0@]'.format(architecture)
  endforeach
endif
nvcc_compile = [
  nvcc, '-c', '-O2', '-Wno-deprecated-gpu-targets', '-MD', '-MF', '@DEPFILE@',
  '-Xcompiler=-fPIC,-fno-exceptions,-fno-threadsafe-statics,-Wall,-Wextra',
  get_option('werror') ? ['-Werror=all-warnings', '-Xcompiler=-Werror'] : [],
  '@INPUT@', '-o', '@OUTPUT@',
]

# At 32 registers, every GPU can launch the largest block, and fill its SMs.
probe_object = custom_target(
  input: 'probe_kernel.cu',
  output: 'probe_kernel.o',
  depfile: 'probe_kernel.d',
  command: [nvcc_compile, nvcc_architectures, '-maxrregcount=32'],
)
