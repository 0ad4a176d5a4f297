scdoc = find_program('scdoc', required: get_option('man'))
foreach page : scdoc.found() ? ['cudacfg.1', 'libcudacfg.3'] : []
  custom_target(
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach
