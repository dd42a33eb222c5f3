package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A Jazzer target: any bytes decode to frames or are refused, alike wherever they are split. */
public final class FrameFuzzer {
  private FrameFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    int cut = input.length == 0 ? 0 : Math.floorMod(Arrays.hashCode(input), input.length);
    assertThat(decode(input, cut)).isEqualTo(decode(input, 0));
  }

  /** The frames, each byte of a stream on its own, and then the refusal if there is one. */
  static List<Object> decode(byte[] input, int cut) {
    EmbeddedChannel channel = new EmbeddedChannel(new FrameDecoder());
    Throwable refusal =
        catchThrowable(
            () ->
                channel.writeInbound(
                    Unpooled.wrappedBuffer(input, 0, cut),
                    Unpooled.wrappedBuffer(input, cut, input.length - cut)));
    List<Object> seen = new ArrayList<>();
    for (Object frame : channel.inboundMessages()) {
      if (frame instanceof Frame.StreamBytes stream) {
        while (stream.bytes().hasRemaining()) {
          seen.add(stream.bytes().get());
        }
      } else {
        seen.add(frame);
      }
    }
    if (refusal != null) {
      assertThat(refusal).isInstanceOf(ProtocolException.class);
      seen.add(refusal.getMessage());
    }
    return seen;
  }
}
