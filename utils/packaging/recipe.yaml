# Repacks the release archive, so that every package holds the same executable.
# `utils/dev package` sets the two variables.
package:
  name: cfgc
  version: ${{ env.get("CFGC_VERSION") }}

source:
  path: ${{ env.get("CFGC_ARCHIVE") }}

build:
  number: 0
  script: cp -R bin share "$PREFIX"
  dynamic_linking:
    binary_relocation: false # It is static.

requirements:
  # For cfgc-lit. llvmdev is where conda-forge keeps FileCheck.
  run:
    - lit
    - llvmdev
    - python >=3.9

tests:
  - script:
      - cfgc --version
      - |
        printf '# RUN: cfgc --schema=infer %%s | FileCheck %%s\n# CHECK: "a": 1\na: 1\n' > a.txtpb
        cfgc-lit a.txtpb

about:
  summary: A compiler for the config files of ML infrastructure
  license: Apache-2.0
  license_file:
    - share/doc/cfgc/LICENSE
    - share/doc/cfgc/NOTICE
    - share/doc/cfgc/licenses/
