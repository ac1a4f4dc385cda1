# Everything that builds, tests and runs Bitpress. `./run` creates it outside the checkout.
name: bitpress
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx_linux-64=14.4
  - sysroot_linux-64=2.34
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  # Engine
  - libtorch=2.13.0=cpu_generic*
  - onnxruntime-cpp=1.24.2  # for its headers; `./run` takes the library from onnxruntime below
  - libonnx=1.22.0
  - nlohmann_json=3.12.0
  - yaml-cpp=0.8.0
  - cli11=2.7.2
  - minizip=4.2.2
  - zlib=1.3
  - reproc-cpp=14.2.8
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libtiff=4.7.2
  - libwebp-base=1.6.0
  - libexif=0.6
  - libsndfile=1.2.2
  - soxr=0.1.3
  - icu=78.3
  - openssl=3.6.5
  # Window
  - qt6-main=6.12.0
  - libgl-devel=1.7.0
  # Bridge, and the judges in the tests
  - python=3.11
  - pytorch=2.13.0=cpu_generic*
  - torchvision=0.28.0
  - timm=1.0.27
  - transformers=5.17.0
  - sentencepiece=0.2.1
  - peft=0.18.1
  - pillow=12.3.0
  - numpy=2.4.6
  - pyarrow-core=25.0.0
  - libparquet=25.0.0
  - openpyxl=3.1.5
  - onnx=1.22.0
  - onnxruntime=1.26.0
  - pytorch-lightning=2.6.6
  - pycocotools=2.0.11
  - jiwer=4.0.0
  - sacrebleu=2.6.0
  - scipy=1.17.1
  - pysoundfile=0.14.0
  - soxr-python=1.0.0
  - pytest=9.1
  - pytest-xdist=3.8
  # Linters
  - clang-format=22.1
  - clang-tools=22.1
  - clang-22=22.1  # clang-tidy needs its built-in headers
  - ruff=0.16.9
  - mypy=2.3.0
  - shellcheck=0.11
