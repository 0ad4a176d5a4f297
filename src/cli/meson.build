option_sources = files('commands.c', 'options.c')
cli = static_library('cli',
  option_sources,
  'arguments.c',
  'batch.c',
  'batch_header.c',
  'batch_output.c',
  'cases.c',
  'device.c',
  'help.c',
  'kernels.c',
  'listing.c',
  'map.c',
  'occupancy.c',
  'probe.c',
  'request.c',
  'settings.c',
  'subject_memo.c',
  'subjects.c',
  'validate.c',
  include_directories: includes, dependencies: jansson_headers,
)

# Everything but main() and CUDA.
parts = declare_dependency(
  link_with: [cli, report, table, binary, device, core],
  include_directories: includes,
  dependencies: [linked['jansson'], binary_needs],
)
program_parts = [parts, declare_dependency(link_with: cuda_calls), has_cuda ? cudart : []]
