# The tools of `./run package`. What the installers carry comes from ../environment.yml.
name: bitpress-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - conda-pack=0.9.2
  - patchelf=0.19.2
