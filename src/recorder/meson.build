# It is loaded into other programs, so it links nothing but libc, and has no sanitizer.
recorder = []
if has_cuda
  recorder = shared_module('cudacfg-recorder',
    'calls.c', 'cupti_search.c', 'driver.c', 'record.c', 'recorder.c',
    include_directories: includes, gnu_symbol_visibility: 'hidden',
    dependencies: [cuda_headers, cc.find_library('dl', required: false)],
    override_options: ['b_sanitize=none'],
    install: true, install_dir: recorder_folder,
  )
endif
