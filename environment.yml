# A full install on Linux, macOS or Windows, with no make. In this folder: conda env create -f environment.yml
name: morphfst
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pynini>=2.1.7
  - click>=8.2
  - gensim>=4.4
  - numpy>=2
  - openpyxl>=3.1
  - regex>=2024.4
  - scipy>=1.13
  - tqdm>=4.66
  - pip
  - pip:
      - .
