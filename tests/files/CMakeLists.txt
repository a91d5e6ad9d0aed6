bandwright_test(files
  SOURCES
    coefficient_text_test.cpp
    coefficients_test.cpp
    flac_input_test.cpp
    npy_test.cpp
    output_file_test.cpp
    sample_files_test.cpp
    sndfile_input_test.cpp
    sound_output_test.cpp
    support.cpp
    wav_input_test.cpp
  USES bandwright_files)
