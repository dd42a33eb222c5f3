package dev.firesteel.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ResourceLeakDetector;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameDecoderTest {
  static final byte[] EVERY_FRAME =
      Bytes.join(
          FrameHeaders.rpcRequest(1, 2),
          Bytes.of("hi"),
          FrameHeaders.rpcResponse(-2, 0),
          FrameHeaders.rpcFailure(3, "défaut"),
          FrameHeaders.streamRequest("s"),
          FrameHeaders.streamResponse("s", 1),
          Bytes.of("x"),
          FrameHeaders.streamResponse("empty", 0),
          FrameHeaders.streamFailure("t", "gone"),
          FrameHeaders.oneWayMessage(3),
          Bytes.of("bye"));

  private final ResourceLeakDetector.Level levelBefore = ResourceLeakDetector.getLevel();
  private final FrameDecoder decoder = new FrameDecoder();
  private final EmbeddedChannel channel = new EmbeddedChannel(decoder);
  private final List<ByteBuf> fed = new ArrayList<>();

  @BeforeEach
  void detectLeaks() {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
  }

  @AfterEach
  void everyBufferWasReleased() {
    ResourceLeakDetector.setLevel(levelBefore);
    assertThat(fed).allMatch(buffer -> buffer.refCnt() == 0);
  }

  private void feed(byte[] bytes, int from, int to) {
    ByteBuf buffer = channel.alloc().directBuffer().writeBytes(bytes, from, to - from);
    fed.add(buffer);
    channel.writeInbound(buffer);
  }

  private void feed(String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
    feed(bytes, 0, bytes.length);
  }

  @Test
  void writesSparksBytes() {
    assertThat(Bytes.join(FrameHeaders.rpcRequest(1, 2), Bytes.of("hi")))
        .asHexString()
        .isEqualTo("0000000000000017" + "03" + "0000000000000001" + "00000002" + "6869");
  }

  @Test
  void readsEveryFrameSplitAtEveryByte() {
    for (int cut = 0; cut <= EVERY_FRAME.length; cut++) {
      feed(EVERY_FRAME, 0, cut);
      feed(EVERY_FRAME, cut, EVERY_FRAME.length);
      expectEveryFrame();
    }
  }

  @Test
  void readsEveryFrameAByteAtATime() {
    for (int i = 0; i < EVERY_FRAME.length; i++) {
      feed(EVERY_FRAME, i, i + 1);
    }
    expectEveryFrame();
  }

  private void expectEveryFrame() {
    assertThat(channel.inboundMessages())
        .containsExactly(
            new Frame.RpcRequest(1, Bytes.of("hi")),
            new Frame.RpcResponse(-2, Bytes.of("")),
            new Frame.RpcFailure(3, "défaut"),
            new Frame.StreamRequest("s"),
            new Frame.StreamResponse("s", 1),
            new Frame.StreamBytes(Bytes.of("x")),
            new Frame.StreamResponse("empty", 0),
            new Frame.StreamFailure("t", "gone"),
            new Frame.OneWayMessage(Bytes.of("bye")));
    channel.inboundMessages().clear();
  }

  @ParameterizedTest
  @CsvSource({
    "0000000000000008,claims 8 bytes",
    "ffffffffffffffff,claims -1 bytes",
    "0000000000002001,claims 8193 bytes",
    "0000000100000010,claims 4294967312 bytes",
    "0000000000000009 0b,type 11",
    "000000000000000a 03 00,ends too soon",
    "000000000000000d 06 7fffffff,ends too soon",
    "000000000000000d 06 ffffffff,ends too soon",
    "0000000000000015 07 00000000 ffffffffffffffff,cannot have -1 bytes"
  })
  void refusesABadFrameAndAllThatFollows(String hex, String problem) {
    assertThatThrownBy(() -> feed(hex))
        .isInstanceOf(ProtocolException.class)
        .hasMessageContaining(problem);

    feed(EVERY_FRAME, 0, EVERY_FRAME.length);
    assertThat(channel.inboundMessages()).isEmpty();
  }

  @Test
  void takesBodiesUpToTheRaisedLimit() {
    decoder.allowBodiesOf(10_000);
    byte[] largest = Bytes.join(FrameHeaders.rpcRequest(1, 10_000), ByteBuffer.allocate(10_000));
    feed(largest, 0, largest.length);
    assertThat(channel.inboundMessages()).hasSize(1);

    byte[] header = Bytes.join(FrameHeaders.rpcRequest(2, 10_001));
    assertThatThrownBy(() -> feed(header, 0, Long.BYTES)).isInstanceOf(ProtocolException.class);
  }
}
