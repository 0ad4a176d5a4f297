table_texts = []
foreach name, tables : {
  'basic_tables': files('tables/compiler.hpp', 'tables/numbers.hpp'),
  'other_tables': files(
    'tables/c.hpp',
    'tables/std_traits.hpp',
    'tables/std_algorithms.hpp',
    'tables/std_containers.hpp',
    'tables/std_streams.hpp',
    'tables/cuda_types.hpp',
    'tables/cuda_calls.hpp',
    'tables/cuda_launches.hpp',
    'tables/cuda_device.hpp',
    'tables/cub.hpp',
    'tables/cublas.hpp',
    'tables/torch.hpp',
    'tables/torch_macros.hpp',
  ),
}
  table_texts += custom_target(
    input: tables,
    output: name + '.inc',
    command: [find_program('embed'), '@INPUT@'],
    capture: true,
  )
endforeach
library_tables = static_library('library', 'library.c', table_texts, include_directories: includes)
