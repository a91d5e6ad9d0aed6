# Only the header: the library is loaded when a card is wanted.
find_path(PORTAUDIO_INCLUDE_DIR portaudio.h REQUIRED)

bandwright_layer(live
  SOURCES card_stream.cpp live_chain.cpp live_stream.cpp port_audio.cpp relay.cpp sound_card.cpp sound_system.cpp
  USES bandwright_audio)
target_include_directories(bandwright_live SYSTEM PRIVATE ${PORTAUDIO_INCLUDE_DIR})
