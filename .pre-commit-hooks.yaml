# pre-commit builds cfgc from this checkout with pip, once for all the hooks.
- id: cfgc-check
  name: cfgc check
  description: Check the configs that a commit changes.
  language: python
  # The project file says which files are configs, so cfgc gets them all.
  entry: cfgc check --changed
  exclude: (^|/)Inputs/
  require_serial: true
- id: cfgc-fix
  name: cfgc check --fix
  description: Check the configs that a commit changes, and apply the safe fixes.
  language: python
  entry: cfgc check --fix --changed
  exclude: (^|/)Inputs/
  require_serial: true
- id: cfgc-fmt
  name: cfgc fmt
  description: Format the configs that a commit changes.
  language: python
  entry: cfgc fmt --changed
  exclude: (^|/)Inputs/
  require_serial: true
- id: cfgc-lit
  name: cfgc-lit
  description: Run the config tests of the directories given as args.
  language: python
  entry: cfgc-lit
  args: [.]
  pass_filenames: false
  # A schema, an overlay or a golden file changes a result as much as a config does.
  always_run: true
