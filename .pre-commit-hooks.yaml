# The hooks call the cfgc that is installed on PATH.
- id: cfgc-check
  name: cfgc check
  description: Check the configs that a commit changes.
  language: system
  # The project file says which files are configs, so cfgc gets them all.
  entry: cfgc check --changed
  exclude: (^|/)Inputs/
  require_serial: true
- id: cfgc-fmt
  name: cfgc fmt
  description: Format the configs that a commit changes.
  language: system
  entry: cfgc fmt --changed
  exclude: (^|/)Inputs/
  require_serial: true
- id: cfgc-lit
  name: cfgc-lit
  description: Run the config tests of the directories given as args.
  language: system
  entry: cfgc-lit
  args: [.]
  pass_filenames: false
  # A schema, an overlay or a golden file changes a result as much as a config does.
  always_run: true
