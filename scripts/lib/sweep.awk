# Writes a WAV file: ten seconds of 16-bit stereo that sweep from 20 Hz to 20 kHz, and so pass through
# each way of a crossover in turn. Run it with LC_ALL=C, in which %c is one byte.

function put(value, bytes) {
  if (value < 0) value += 256 ^ bytes
  for (; bytes > 0; bytes--) {
    printf "%c", value % 256
    value = int(value / 256)
  }
}

BEGIN {
  rate = 44100; seconds = 10; lowest = 20; highest = 20000; pi = atan2(0, -1)
  frames = rate * seconds

  printf "RIFF"; put(36 + 4 * frames, 4); printf "WAVE"
  printf "fmt "; put(16, 4); put(1, 2); put(2, 2); put(rate, 4); put(4 * rate, 4); put(4, 2); put(16, 2)
  printf "data"; put(4 * frames, 4)

  growth = log(highest / lowest) / seconds
  for (frame = 0; frame < frames; frame++) {
    time = frame / rate
    phase = 2 * pi * lowest * (exp(growth * time) - 1) / growth
    # A tenth of a second of fade at each end, so that it does not click.
    fade = 10 * (time < seconds / 2 ? time : seconds - time)
    level = 8192 * (fade < 1 ? fade : 1)
    put(int(level * sin(phase)), 2)
    put(int(level * cos(phase)), 2)
  }
}
