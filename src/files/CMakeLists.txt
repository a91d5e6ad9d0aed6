find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(flac REQUIRED IMPORTED_TARGET GLOBAL flac)

bandwright_layer(files
  SOURCES
    coefficient_rows.cpp
    coefficient_text.cpp
    coefficients.cpp
    file_name.cpp
    flac_sink.cpp
    flac_source.cpp
    input_file.cpp
    npy_dictionary.cpp
    npy_file.cpp
    npy_header.cpp
    number_type.cpp
    output_file.cpp
    pcm_header.cpp
    pcm_sink.cpp
    samples.cpp
    signature.cpp
    sndfile_source.cpp
    sound_file.cpp
    sound_faults.cpp
    text.cpp
    truncation.cpp
    wav_layout.cpp
    wav_source.cpp
  USES bandwright_core PkgConfig::sndfile PkgConfig::flac)
