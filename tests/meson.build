cmocka = dependency('cmocka', required: get_option('tests').disable_auto_if(not meson.can_run_host_binaries()))
if not cmocka.found()
  subdir_done()
endif

test_env = environment({'CUDACFG': program.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
test_includes = include_directories('.')
if has_cuda
  test_env.prepend('PATH', import('fs').parent(nvcc.full_path()))
  gpu_support = declare_dependency(
    link_with: static_library('gpu-support', 'support/gpu.c', include_directories: test_includes,
                              dependencies: program_parts),
    include_directories: test_includes,
    dependencies: program_parts,
  )

  # The recorder looks for the driver by its soname.
  pretended = shared_library('cuda', 'support/pretended_cupti.c', soversion: '1',
    include_directories: [test_includes, includes], dependencies: [cuda_headers, cudart_needs],
    override_options: ['b_sanitize=none'])
  executable('pretended-program', 'support/pretended_program.c', link_with: pretended,
    include_directories: test_includes, override_options: ['b_sanitize=none'],
    # libdw finds lines through a table that clang writes only when asked.
    c_args: ['-g', cc.get_supported_arguments('-gdwarf-aranges')])
endif

subdir('unit')
subdir('cli')
subdir('fuzz')
subdir('gpu')
subdir('bench')
