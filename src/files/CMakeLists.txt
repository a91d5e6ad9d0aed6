find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(flac REQUIRED IMPORTED_TARGET GLOBAL flac)
pkg_check_modules(md REQUIRED IMPORTED_TARGET GLOBAL libmd)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET GLOBAL soxr)
pkg_check_modules(taglib REQUIRED IMPORTED_TARGET GLOBAL taglib>=1.13)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET GLOBAL libjpeg)
pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)
# Only its header: the library is loaded when a FITS file is read.
pkg_check_modules(cfitsio REQUIRED cfitsio)
find_package(nlohmann_json 3.9 REQUIRED)
# Earlier versions have only one error handler for the whole process.
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET GLOBAL libtiff-4>=4.5)

bandwright_layer(files
  SOURCES
    album.cpp
    coefficient_rows.cpp
    coefficient_text.cpp
    coefficients.cpp
    file_name.cpp
    flac_encoder.cpp
    flac_frame.cpp
    flac_metadata.cpp
    flac_sink.cpp
    flac_source.cpp
    image/deflater.cpp
    image/exif.cpp
    image/fits_checksum.cpp
    image/fits_header.cpp
    image/fits_input.cpp
    image/fits_reader.cpp
    image/fits_writer.cpp
    image/image.cpp
    image/image_faults.cpp
    image/image_file.cpp
    image/image_metadata.cpp
    image/image_output.cpp
    image/image_reader.cpp
    image/image_writer.cpp
    image/imagej_blocks.cpp
    image/imagej_description.cpp
    image/imagej_stack.cpp
    image/jpeg_reader.cpp
    image/jpeg_writer.cpp
    image/length_units.cpp
    image/npy_reader.cpp
    image/npy_writer.cpp
    image/ome_reading.cpp
    image/ome_writing.cpp
    image/orientation.cpp
    image/pfm_reader.cpp
    image/pfm_writer.cpp
    image/png_reader.cpp
    image/png_writer.cpp
    image/pnm_reader.cpp
    image/pnm_scanner.cpp
    image/pnm_writer.cpp
    image/sample_bytes.cpp
    image/tiff_chunks.cpp
    image/tiff_fields.cpp
    image/tiff_header.cpp
    image/tiff_input.cpp
    image/tiff_notes.cpp
    image/tiff_page.cpp
    image/tiff_pixels.cpp
    image/tiff_reader.cpp
    image/tiff_stack.cpp
    image/tiff_writer.cpp
    image/tifffile_description.cpp
    image/whole_resolution.cpp
    input_faults.cpp
    input_file.cpp
    memory.cpp
    mpeg_frames.cpp
    npy_dictionary.cpp
    npy_file.cpp
    npy_header.cpp
    number_type.cpp
    output_file.cpp
    pcm_header.cpp
    pcm_sink.cpp
    provisional_path.cpp
    resampler.cpp
    resampling.cpp
    samples.cpp
    signature.cpp
    sndfile_source.cpp
    sound_file.cpp
    sound_faults.cpp
    tags.cpp
    text.cpp
    truncation.cpp
    vorbis_order.cpp
    wav_layout.cpp
    wav_source.cpp
  USES bandwright_core nlohmann_json::nlohmann_json PkgConfig::sndfile PkgConfig::flac
    PkgConfig::isal PkgConfig::jpeg PkgConfig::png PkgConfig::pugixml PkgConfig::soxr PkgConfig::taglib
    PkgConfig::md PkgConfig::tiff)
target_include_directories(bandwright_files SYSTEM PRIVATE ${cfitsio_INCLUDE_DIRS})
# It parses a line of JSON, with templates that are slow to optimise.
bandwright_optimise(${BANDWRIGHT_GLUE_LEVEL} image/tifffile_description.cpp)

add_subdirectory(camilla)
