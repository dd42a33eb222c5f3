package dev.firesteel.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the fuzz targets on their seeds, damaged at every byte, and on what fuzzing has found. */
class FuzzReplayTest {
  private static String token() throws IOException {
    return Files.readString(Path.of("src/test/resources/fuzz/sasl/token"));
  }

  private static List<byte[]> damaged(byte[] seed) {
    List<byte[]> inputs = new ArrayList<>();
    for (int i = 0; i < seed.length; i++) {
      inputs.add(Arrays.copyOf(seed, i));
      for (int value : new int[] {0, '"', '9', 0xFF}) {
        byte[] input = seed.clone();
        input[i] = (byte) value;
        inputs.add(input);
      }
    }
    return inputs;
  }

  @Test
  void frames() {
    damaged(FrameDecoderTest.EVERY_FRAME).forEach(FrameFuzzer::fuzzerTestOneInput);
  }

  @ParameterizedTest
  @ValueSource(strings = {"maxbuf=", "maxbuf=x", "maxbuf=99999999999"})
  void aTokenThatTripsTheJdksParser(String directive) throws IOException {
    SaslFuzzer.fuzzerTestOneInput(token().replace("maxbuf=65536", directive).getBytes(UTF_8));
  }

  @Test
  void saslMessages() throws IOException {
    List<byte[]> inputs = damaged(token().getBytes(UTF_8));
    inputs.addAll(damaged(new SaslMessage("sparkSaslUser", new byte[0]).encode().array()));
    for (byte[] input : inputs) {
      SaslFuzzer.fuzzerTestOneInput(input);
    }
  }
}
