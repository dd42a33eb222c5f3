package dev.firesteel.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** A Jazzer target: any bytes are refused, or are a message that survives another round trip. */
public final class ProtocolFuzzer {
  private ProtocolFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws ProtocolException {
    Sample message;
    try {
      message = Sample.PROTOCOL.decode(ByteBuffer.wrap(input));
    } catch (ProtocolException refused) {
      return;
    }
    ByteBuffer written = Sample.PROTOCOL.encode(message, Integer.MAX_VALUE);
    assertThat(Sample.PROTOCOL.encode(Sample.PROTOCOL.decode(written), Integer.MAX_VALUE))
        .isEqualTo(written);
  }
}
